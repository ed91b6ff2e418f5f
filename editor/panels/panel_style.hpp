#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <QToolButton>

#include "core/model/place.hpp"

// The colours, icons and small controls that all panels share. Colours follow the palette.

namespace loopgraph {

enum class Tone : std::uint8_t { Normal, Quiet, Line, Hover, Chosen, Accent, Warning, Error };
enum class Glyph : std::uint8_t { None, Plus, Cross, Copy, Minus, Up, Down, Left, Right, Play, Stop, Undo };

QColor colourOf(Tone tone, const QPalette& palette);

/// The height of a field or a button with one line of text.
int controlHeight(const QWidget& widget);

void drawRounded(QPainter& painter, const QRectF& box, const QColor& fill,
                 const QColor& edge = Qt::transparent);
/// The box of a field. Its edge shows the focus, unless it is given.
void drawFieldFrame(QPainter& painter, const QWidget& field, std::optional<Tone> edge = {});
/// One line in the middle of the box's height, cut short to fit. Returns the width that it took.
int drawElidedText(QPainter& painter, const QRect& box, const QString& text, const QColor& colour,
                   Qt::Alignment side = Qt::AlignLeft);

/// As large as keeps its shape, in the middle of the box.
void drawFitted(QPainter& painter, const QRect& box, const QImage& image);

QIcon iconOf(Glyph glyph);
/// A small box in the colours of that kind, or a group's frame for none.
QIcon swatchOf(std::optional<LoopKind> kind);
QIcon swatchOf(const Game& game, const Place& owner);

QFont emphasised(QFont font);

/// For tests and screen readers.
void setName(QWidget& widget, const QString& name);

/// A glyph, a text or both, with no frame until the pointer or the focus comes.
class FlatButton : public QToolButton {
public:
    FlatButton(const QString& name, Glyph glyph, const std::function<void()>& onClick,
               const QString& text = {});

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

}  // namespace loopgraph
