#pragma once

#include <map>
#include <string>
#include <tuple>

#include <QTextLayout>

#include "loopgraph/drawing.hpp"
#include "player/render/atlas.hpp"

namespace loopgraph {

/// Turns texts into white pictures at the screen's own resolution, and keeps those that are in use.
/// A text is shaped and painted whole, which suits every script.
class Lettering {
public:
    struct Placed {
        const Patch* patch;  ///< Null if nothing shows. Valid until forgetUnused().
        QPoint corner;
    };

    explicit Lettering(Atlas& atlas) : atlas_(atlas) {}

    /// `anchor` and `screen` are in real pixels, `zoom` of which make a logical one.
    Placed place(const DrawList::Text& text, QPointF anchor, QSize screen, double zoom);
    /// Those that were not placed since the last call.
    void forgetUnused();

private:
    /// The letters; the size and the width, in real pixels; the alignment; bold.
    using Key = std::tuple<std::string, double, double, TextStyle::Align, bool>;
    struct Entry {
        QTextLayout layout;
        double scale = 1;  // From the layout to real pixels.
        QRect bounds;      // From the anchor.
        std::map<std::pair<int, int>, Patch>
            patches;  // By their corner: a text larger than the screen has many.
        bool isUsed = true;
    };

    static void layOut(Entry& entry, const Key& key);
    static QImage paint(const Entry& entry, QRect part);

    Atlas& atlas_;
    std::map<Key, Entry> entries_;
};

}  // namespace loopgraph
