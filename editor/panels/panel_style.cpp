#include "editor/panels/panel_style.hpp"

#include <array>
#include <map>

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

#include "editor/diagram/theme.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/painted_icon.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {
namespace {

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

class SwatchIcon final : public PaintedIcon {
public:
    explicit SwatchIcon(std::optional<LoopKind> kind) : kind_(kind) {}

    QIconEngine* clone() const override { return new SwatchIcon(kind_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        const Theme theme = themeOf(QGuiApplication::palette());
        painter->save();
        painter->translate(QRectF(rect).center());
        painter->scale(rect.width() / 16.0, rect.width() / 16.0);
        if (kind_) {
            drawRounded(*painter, {-7, -5, 14, 10}, theme.fillOf(*kind_), theme.outlineOf(*kind_));
        } else {
            drawRounded(*painter, {-7, -6, 14, 12}, theme.frame.fill, theme.arrow);
            painter->fillRect(QRectF(-6, -3, 12, 1), theme.arrow);
        }
        painter->restore();
    }

private:
    std::optional<LoopKind> kind_;
};

}  // namespace

QColor colourOf(Tone tone, const QPalette& palette) {
    const QColor text = palette.windowText().color();
    const QColor accent = palette.color(QPalette::Active, QPalette::Highlight);
    switch (tone) {
        case Tone::Normal: break;
        case Tone::Quiet: return faded(text, 0.66F);
        case Tone::Line: return faded(text, 0.17F);
        case Tone::Hover: return faded(text, 0.07F);
        case Tone::Chosen: return faded(accent, 0.2F);
        case Tone::Accent: return accent;
        case Tone::Warning: return themeOf(palette).warning;
        case Tone::Error: return themeOf(palette).error;
    }
    return text;
}

int controlHeight(const QWidget& widget) {
    return widget.fontMetrics().height() + 9;
}

void drawRounded(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& edge) {
    const double radius = box.height() < 18 ? 2.5 : 4;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

void drawFieldFrame(QPainter& painter, const QWidget& field, std::optional<Tone> edge) {
    drawRounded(painter, field.rect(), field.palette().base().color(),
                colourOf(edge.value_or(field.hasFocus() ? Tone::Accent : Tone::Line), field.palette()));
}

int drawElidedText(QPainter& painter, const QRect& box, const QString& text, const QColor& colour,
                   Qt::Alignment side) {
    const QString shown = painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, box.width());
    QRect taken;
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine, shown, &taken);
    return taken.width();
}

void drawFitted(QPainter& painter, const QRect& box, const QImage& image) {
    if (image.isNull()) return;
    QRect fitted({}, image.size().scaled(box.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(box.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(fitted, image);
}

QIcon iconOf(Glyph glyph) {
    constexpr std::array names{"",     "plus", "close", "two-sheets", "minus", "up",
                               "down", "left", "right", "play",       "stop",  "undo"};
    return icon(names[static_cast<std::size_t>(glyph)]);
}

QIcon swatchOf(std::optional<LoopKind> kind) {
    // Always the same one, so that a list can tell whether a row has changed.
    static std::map<std::optional<LoopKind>, QIcon> swatches;
    QIcon& swatch = swatches[kind];
    if (swatch.isNull()) swatch = QIcon(new SwatchIcon(kind));
    return swatch;
}

QIcon swatchOf(const Game& game, const Place& owner) {
    return swatchOf(owner.kind == PlaceKind::Loop ? std::optional(game.loops[owner.index].kind)
                                                  : std::nullopt);
}

QFont emphasised(QFont font) {
    font.setWeight(QFont::DemiBold);
    return font;
}

void setName(QWidget& widget, const QString& name) {
    widget.setObjectName(name);
    widget.setAccessibleName(name);
}

FlatButton::FlatButton(const QString& name, Glyph glyph, const std::function<void()>& onClick,
                       const QString& text) {
    setName(*this, name);
    setText(text);
    setIcon(iconOf(glyph));
    setIconSize({14, 14});
    setFixedHeight(controlHeight(*this));
    setAutoRaise(true);
    setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    if (text.isEmpty()) setToolTip(plainToolTip(name));
    // A click takes the focus, so that a name which is still being typed is committed first.
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QAbstractButton::clicked, this, onClick);
}

void FlatButton::keyPressEvent(QKeyEvent* event) {
    if (isEnter(event->key())) return click();
    QToolButton::keyPressEvent(event);
}

}  // namespace loopgraph
