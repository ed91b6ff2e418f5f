#pragma once

#include <map>
#include <string>
#include <tuple>

#include "player/render/atlas.hpp"
#include "player/render/text_layout.hpp"

namespace loopgraph {

/// Turns texts into pictures at the window's own resolution, and keeps those that are in use.
/// A text is shaped and painted whole, which suits every script.
class TextCache {
public:
    explicit TextCache(Atlas& atlas) : atlas_(atlas) {}

    /// The picture, which is null if nothing shows, and its corner. It is valid until forgetUnused().
    /// `anchor` and `screen` are in real pixels, `zoom` of which make a logical one.
    std::pair<const AtlasRegion*, QPoint> place(const DrawList::Text& text, QPointF anchor, QSize screen,
                                                double zoom);
    /// Those that were not placed since the last call.
    void forgetUnused();

private:
    struct CachedText {
        CachedText(std::string_view text, const TextStyle& style) : layout(text, style) {}

        TextLayout layout;
        // By corner: a text larger than the screen has many.
        std::map<std::pair<int, int>, AtlasRegion> regions;
        bool isUsed = true;
    };

    Atlas& atlas_;
    std::map<
        std::tuple<std::string, double, double, double, TextStyle::Align, bool, QRgb, std::uint64_t, bool>,
        CachedText>
        texts_;
};

}  // namespace loopgraph
