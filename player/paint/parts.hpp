#pragma once

#include <QColor>
#include <QFont>

#include "core/ui/card.hpp"
#include "player/paint/page.hpp"
#include "player/prompt_line.hpp"

// The small things that cards are made of. None is wider than the width that it is given.

namespace loopgraph::paint {

constexpr QColor ink(244, 246, 252);
constexpr QColor quietInk(190, 198, 220);
constexpr QColor darkInk(17, 20, 34);

QColor accentOf(LoopKind kind);
QColor withAlpha(QColor color, int alpha);

/// Inter, or else the system's own. Its widths do not depend on the scale that it is painted at.
QFont font(int size, QFont::Weight weight = QFont::Normal);

struct TextStyle {
    QFont font;
    QColor color = ink;
    Qt::Alignment alignment = Qt::AlignLeft;
    qreal leading = 1.3;  ///< The distance between lines, in sizes of the font.
};

/// Wrapped, anywhere if it must be.
Piece paragraph(const QString& text, const TextStyle& style, qreal width);
/// On one line, and cut short if it must be.
Piece line(const QString& text, const TextStyle& style, qreal width);

/// On a rounded plate, with that much room around it.
Piece plate(Piece content, QSizeF margin, const QColor& fill, qreal radius);

Piece variableChip(const ShownVariable& variable, qreal width);
/// Its keys and words, and then where it leads: beside them, or beneath them if `isStacked`.
Piece wayOut(const Way& way, qreal width, bool isStacked);
Piece menuEntry(const Button& entry, const QColor& accent, qreal width);
Piece signalButton(const Button& button, const QColor& accent, qreal width);

/// Paints the line that is being typed, in that box. Gives the place of the caret.
QRectF paintPrompt(QPainter& painter, const PromptLine& prompt, const QRectF& box, const QColor& accent);

}  // namespace loopgraph::paint
