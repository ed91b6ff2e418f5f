#include "player/render/text_layout.hpp"

#include <algorithm>

#include <QPainter>

namespace loopgraph {
namespace {

constexpr int layoutFontSize = 48;
/// Laying out more would stall the game.
constexpr std::size_t maxLayoutBytes = 80'004;
/// Qt's layout counts in 26 bits.
constexpr double maxLayoutExtent = 1e7;

QFont gameFont(bool isBold) {
    QFont font;
    font.setFamilies({"Inter", "Noto Sans", font.family()});
    font.setPixelSize(layoutFontSize);
    font.setWeight(isBold ? QFont::Bold : QFont::Medium);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Coloured fringes suit only the screen's own pixels, and pictures are faded and saved.
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

}  // namespace

TextLayout::TextLayout(std::string_view text, const TextStyle& style)
    : layout_(QString::fromStdString(std::string(text.substr(0, maxLayoutBytes)))
                  .replace('\n', QChar::LineSeparator),
              gameFont(style.bold)),
      scale_(std::max(style.size, 0.01) / layoutFontSize) {
    const double room = std::clamp(style.width / scale_, 0.0, maxLayoutExtent);
    const double share = style.align == TextStyle::Align::Left     ? 0
                         : style.align == TextStyle::Align::Center ? 0.5
                                                                   : 1;
    QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
    option.setWrapMode(room > 0 ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::ManualWrap);
    option.setUseDesignMetrics(true);
    option.setTextDirection(Qt::LayoutDirectionAuto);
    layout_.setTextOption(option);
    layout_.setCacheEnabled(true);

    const double step = (style.lineHeight > 0 ? std::min(style.lineHeight, 100.0) : 0) * layoutFontSize;
    QRectF all;
    double top = 0;
    layout_.beginLayout();
    for (QTextLine line; top < maxLayoutExtent && (line = layout_.createLine()).isValid(); top += step) {
        line.setLineWidth(room > 0 ? room : maxLayoutExtent);
        // Every line has its baseline in the same place, whatever fonts its letters come from.
        const double baseline = top + step / 2 + 0.375 * layoutFontSize;
        line.setPosition({(room - line.naturalTextWidth()) * share, baseline - line.ascent()});
        all |= line.naturalTextRect();
    }
    layout_.endLayout();
    bounds_ = {all.x() * scale_, 0, all.width() * scale_, top * scale_};
}

QImage TextLayout::paint(QRect part, Color color) const {
    QImage image(part.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setPen(QColor(color.red, color.green, color.blue));
    painter.translate(-part.topLeft());
    painter.scale(scale_, scale_);
    layout_.draw(&painter, {}, {}, painter.transform().inverted().mapRect(QRectF(image.rect())));
    return image;
}

Point QtTextMeasurer::measure(std::string_view text, const TextStyle& style) {
    const QRectF bounds = TextLayout(text, style).bounds();
    return {bounds.width(), bounds.height()};
}

double QtTextMeasurer::cursorX(std::string_view line, const TextStyle& style, std::size_t offset) {
    const qsizetype position = QString::fromStdString(std::string(line.substr(0, offset))).size();
    return TextLayout(line, style).cursorX(static_cast<int>(position));
}

}  // namespace loopgraph
