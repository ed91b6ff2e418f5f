#include "editor/panels/look.hpp"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

#include "editor/diagram/theme.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/painted_icon.hpp"
#include "editor/shell/typing.hpp"

namespace loopgraph {
namespace {

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

class SwatchEngine final : public PaintedIcon {
public:
    explicit SwatchEngine(std::optional<LoopKind> kind) : kind_(kind) {}

    QIconEngine* clone() const override { return new SwatchEngine(kind_); }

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

QList<QPolygonF> strokesOf(Glyph glyph) {
    using Points = QList<QPointF>;
    switch (glyph) {
        case Glyph::None: break;
        case Glyph::Plus: return {Points{{-4.5, 0}, {4.5, 0}}, Points{{0, -4.5}, {0, 4.5}}};
        case Glyph::Cross: return {Points{{-3.5, -3.5}, {3.5, 3.5}}, Points{{-3.5, 3.5}, {3.5, -3.5}}};
        case Glyph::Copy:
            return {Points{{-2, -2}, {5, -2}, {5, 5}, {-2, 5}, {-2, -2}}, Points{{-5, 2}, {-5, -5}, {2, -5}}};
        case Glyph::Tick: return {Points{{-3.5, 0}, {-1, 2.5}, {3.5, -2.5}}};
        case Glyph::Dash: return {Points{{-3, 0}, {3, 0}}};
        case Glyph::Up: return {Points{{-3.5, 2}, {0, -1.5}, {3.5, 2}}};
        case Glyph::Down: return {Points{{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}};
        case Glyph::Left: return {Points{{2, -3.5}, {-1.5, 0}, {2, 3.5}}};
        case Glyph::Right: return {Points{{-1.5, -3.5}, {2, 0}, {-1.5, 3.5}}};
    }
    return {};
}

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

void drawGlyph(QPainter& painter, const QPointF& centre, Glyph glyph, const QColor& colour) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : strokesOf(glyph)) painter.drawPolyline(stroke.translated(centre));
}

void drawRounded(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& edge) {
    const double radius = box.height() < 18 ? 2.5 : 4;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

void drawWell(QPainter& painter, const QWidget& field, std::optional<Tone> edge) {
    drawRounded(painter, field.rect(), field.palette().base().color(),
                colourOf(edge.value_or(field.hasFocus() ? Tone::Accent : Tone::Line), field.palette()));
}

int drawLine(QPainter& painter, const QRect& box, const QString& text, const QColor& colour,
             Qt::Alignment side) {
    const QString shown = painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, box.width());
    QRect taken;
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine, shown, &taken);
    return taken.width();
}

QIcon swatchOf(std::optional<LoopKind> kind) {
    return QIcon(new SwatchEngine(kind));
}

QIcon swatchOf(const Game& game, const Place& owner) {
    return swatchOf(owner.kind == Place::Kind::Loop ? std::optional(game.loops[owner.index].kind)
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

FlatButton::FlatButton(const QString& name, Glyph glyph, const std::function<void()>& act,
                       const QString& text)
    : glyph_(glyph) {
    setName(*this, name);
    setText(text);
    if (text.isEmpty()) setToolTip(plainToolTip(name));
    setAttribute(Qt::WA_Hover);
    // A click takes the focus, so that a name which is still being typed is committed first.
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(this, &QAbstractButton::clicked, this, act);
}

QSize FlatButton::sizeHint() const {
    const int side = controlHeight(*this);
    if (text().isEmpty()) return {side - 2, side};
    return {fontMetrics().horizontalAdvance(text()) + (glyph_ == Glyph::None ? 16 : side + 6), side};
}

void FlatButton::drawBackground(QPainter& painter) const {
    const bool showsFocus = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    drawRounded(painter, rect(),
                underMouse() && isEnabled() ? colourOf(isDown() ? Tone::Line : Tone::Hover, palette())
                                            : Qt::transparent,
                showsFocus ? colourOf(Tone::Accent, palette()) : Qt::transparent);
}

void FlatButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawBackground(painter);
    const QColor colour = colourOf(underMouse() ? Tone::Normal : Tone::Quiet, palette());
    const int glyphWidth = glyph_ == Glyph::None ? 7 : height() - 2;
    drawGlyph(painter, {glyphWidth / 2.0, height() / 2.0}, glyph_, colour);
    drawLine(painter, rect().adjusted(glyphWidth, 0, 0, 0), text(), colour);
}

void FlatButton::keyPressEvent(QKeyEvent* event) {
    if (isEnter(event->key())) return click();
    QAbstractButton::keyPressEvent(event);
}

}  // namespace loopgraph
