#pragma once

#include <QImage>
#include <QTextLayout>

#include "loopgraph/frame.hpp"

namespace loopgraph {

/// A text that is shaped and broken into lines. That is always done at one font size and then scaled, so that
/// lines break in the same places when a text is measured and when it is drawn, in a window of any size.
class TextLayout {
public:
    TextLayout(std::string_view text, const TextStyle& style);

    // These are in the style's pixels, from the point at which the text is drawn.

    QRectF bounds() const { return bounds_; }
    double cursorX(int position) const { return layout_.lineAt(0).cursorToX(position) * scale_; }
    /// That part of the text, opaque. Emoji keep their own colours.
    QImage paint(QRect part, Color color) const;
    /// With the painter's pen. What lies outside `part`, if that is given, may be left out.
    void draw(QPainter& painter, const QRectF& part = {}) const;

private:
    QTextLayout layout_;
    double scale_;
    bool isThickened_;  // Bold in a font file, whose widths must stay as they were measured.
    QRectF bounds_;
};

class QtTextMeasurer final : public TextMeasurer {
public:
    Point measure(std::string_view text, const TextStyle& style) override;
    double cursorX(std::string_view line, const TextStyle& style, std::size_t offset) override;
};

}  // namespace loopgraph
