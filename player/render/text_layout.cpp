#include "player/render/text_layout.hpp"

#include <algorithm>
#include <map>

#include <QFontDatabase>
#include <QPainter>

#include "core/media/font_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr int layoutFontSize = 48;
/// Laying out more would stall the game.
constexpr std::size_t maxLayoutBytes = 80'004;
/// Qt's layout counts in 26 bits.
constexpr double maxLayoutExtent = 1e7;

/// Qt finds fonts by name, and would take an installed font, or another of the game's, for one with the same
/// name. So each file gets a name of its own. It stays registered until it is edited, as that is slow.
QString registeredFamily(const Font& file) {
    struct Registration {
        int id;
        std::string path;
    };
    static std::map<std::uint64_t, Registration> known;
    const std::string family = concat("loopgraph", file.hash());
    if (!known.contains(file.hash())) {
        std::erase_if(known, [&](const auto& entry) {
            return entry.second.path == file.path() && QFontDatabase::removeApplicationFont(entry.second.id);
        });
        const QByteArray bytes = QByteArray::fromStdString(renamedFont(file.bytes(), family));
        known[file.hash()] = {QFontDatabase::addApplicationFontFromData(bytes), std::string(file.path())};
    }
    return QString::fromStdString(family);
}

QFont gameFont(const TextStyle& style) {
    QFont font;
    QStringList families{"Inter", "Noto Sans", font.family()};
    if (style.font) families.prepend(registeredFamily(*style.font));
    font.setFamilies(families);
    font.setWeight(style.font ? QFont::Normal : style.bold ? QFont::Bold : QFont::Medium);
    font.setPixelSize(layoutFontSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Coloured fringes suit only the screen's own pixels, and pictures are faded and saved.
    font.setStyleStrategy(style.smooth ? QFont::NoSubpixelAntialias : QFont::NoAntialias);
    return font;
}

}  // namespace

TextLayout::TextLayout(std::string_view text, const TextStyle& style)
    : layout_(QString::fromStdString(std::string(text.substr(0, maxLayoutBytes)))
                  .replace('\n', QChar::LineSeparator),
              gameFont(style)),
      scale_(std::max(style.size, 0.01) / layoutFontSize),
      isThickened_(style.bold && style.font) {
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
    draw(painter, part);
    return image;
}

void TextLayout::draw(QPainter& painter, const QRectF& part) const {
    painter.scale(scale_, scale_);
    const QRectF clip(part.topLeft() / scale_, part.size() / scale_);
    layout_.draw(&painter, {}, {}, clip);
    if (isThickened_) layout_.draw(&painter, {layoutFontSize / 24.0, 0}, {}, clip);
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
