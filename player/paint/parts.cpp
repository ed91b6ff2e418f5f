#include "player/paint/parts.hpp"

#include <array>
#include <cmath>

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

namespace loopgraph::paint {
namespace {

/// Laying out more would stall the game, and nobody scrolls that far.
constexpr qsizetype longestParagraph = 20'000;
constexpr qsizetype longestLine = 500;
constexpr qreal closedOpacity = 0.45;

QString fromStd(const std::string& text) {
    return QString::fromStdString(text);
}

void paintPlate(QPainter& painter, QSizeF size, const QColor& fill, const QColor& edge, qreal radius) {
    painter.setPen(QPen(edge, 1.5));
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF({}, size).adjusted(0.75, 0.75, -0.75, -0.75), radius, radius);
}

void paintAt(QPainter& painter, const Piece& piece, QPointF corner) {
    painter.save();
    painter.translate(corner);
    piece.paint(painter, false);
    painter.restore();
}

/// A chevron, drawn because not every font has one.
Piece chevron(const QColor& color, qreal size) {
    return {{0, 0, size * 0.6, size}, [=](QPainter& painter, bool) {
                painter.setPen(QPen(color, size / 6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
                painter.drawPolyline(
                    QPolygonF{{size * 0.1, size * 0.1}, {size * 0.5, size * 0.5}, {size * 0.1, size * 0.9}});
            }};
}

Piece keyCap(const QString& name) {
    const Piece text = line(name, {font(17, QFont::DemiBold), darkInk}, 200);
    const QSizeF size(std::max(32.0, text.box.width() + 20), 34);
    return {{{}, size}, [=](QPainter& painter, bool) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(QColor(140, 148, 174));
                painter.drawRoundedRect(QRectF(0, 4, size.width(), 30), 7, 7);
                painter.setBrush(QColor(238, 241, 249));
                painter.drawRoundedRect(QRectF(0, 0, size.width(), 30), 7, 7);
                paintAt(painter, text, QPointF(size.width() - text.box.width(), 30 - text.box.height()) / 2);
            }};
}

Piece faded(Piece piece) {
    piece.paint = [paint = std::move(piece.paint)](QPainter& painter, bool isLit) {
        painter.setOpacity(closedOpacity);
        paint(painter, isLit);
    };
    return piece;
}

Piece outcomeOf(const std::string& outcome, int size, qreal width) {
    return row({chevron(quietInk, size * 0.6), line(fromStd(outcome), {font(size), quietInk}, width - size)},
               7);
}

}  // namespace

QColor accentOf(LoopKind kind) {
    constexpr std::array<QRgb, 6> accents{0xffd84d, 0xffffff, 0xff6b66, 0x6fe89a, 0x8dbdff, 0xc7b3ff};
    return accents.at(static_cast<std::size_t>(kind));
}

QColor withAlpha(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

QFont font(int size, QFont::Weight weight) {
    QFont font;
    font.setFamilies({"Inter", "Noto Sans", font.family()});
    font.setPixelSize(size);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Coloured fringes suit only the screen's own pixels, and pictures are faded and saved.
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

Piece paragraph(const QString& text, const TextStyle& style, qreal width) {
    QString shown = text.size() > longestParagraph ? text.left(longestParagraph) + "…" : text;
    const auto layout = std::make_shared<QTextLayout>(shown.replace('\n', QChar::LineSeparator), style.font);
    QTextOption option(style.alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout->setTextOption(option);
    layout->setCacheEnabled(true);
    layout->beginLayout();
    const qreal step = style.font.pixelSize() * style.leading;
    QRectF used;
    qreal height = 0;
    for (QTextLine each = layout->createLine(); each.isValid(); each = layout->createLine(), height += step) {
        each.setLineWidth(width);
        each.setPosition({0, height + (step - each.height()) / 2});
        used |= each.naturalTextRect();
    }
    layout->endLayout();
    const qreal left = style.alignment.testFlag(Qt::AlignHCenter) ? used.left() : 0;
    return {{0, 0, used.right() - left, height}, [=, color = style.color](QPainter& painter, bool) {
                painter.setPen(color);
                layout->draw(&painter, {-left, 0}, {},
                             painter.hasClipping() ? painter.clipBoundingRect() : QRectF());
            }};
}

Piece line(const QString& text, const TextStyle& style, qreal width) {
    const QFontMetricsF metrics(style.font);
    const QString shown = metrics.elidedText(text.left(longestLine).simplified(), Qt::ElideRight, width);
    const qreal height = style.font.pixelSize() * style.leading;
    const qreal baseline = (height + metrics.capHeight()) / 2;
    return {{0, 0, metrics.horizontalAdvance(shown), height}, [=](QPainter& painter, bool) {
                painter.setFont(style.font);
                painter.setPen(style.color);
                painter.drawText(QPointF(0, baseline), shown);
            }};
}

Piece plate(Piece content, QSizeF margin, const QColor& fill, qreal radius) {
    const QSizeF size = content.box.size() + 2 * margin;
    return {{{}, size}, [=, content = std::move(content)](QPainter& painter, bool) {
                paintPlate(painter, size, fill, withAlpha(ink, 30), radius);
                paintAt(painter, content, {margin.width(), margin.height()});
            }};
}

Piece variableChip(const ShownVariable& variable, qreal width) {
    width = std::min(width, 420.0) - 40;
    Piece name = line(fromStd(variable.name), {font(17), quietInk}, width * 0.6);
    const QString text = fromStd(toText(variable.value));
    const bool isOff = variable.value == Value(false) || text.isEmpty();
    Piece value = line(text.isEmpty() ? "“”" : text,
                       {font(17, isOff ? QFont::Normal : QFont::Bold), isOff ? quietInk : ink},
                       width - name.box.width());

    return plate(row({std::move(name), std::move(value)}, 9), {15, 6}, withAlpha(darkInk, 140), 17);
}

Piece wayOut(const Way& way, qreal width, bool isStacked) {
    const qreal triggerWidth = isStacked ? width : width * 0.65;
    Flow triggers(triggerWidth, Qt::AlignLeft);
    Pieces parts;
    for (const std::string& key : way.keys) parts.push_back(keyCap(fromStd(key)));
    if (!way.words.empty())
        parts.push_back(
            paragraph(fromStd(way.words), {font(isStacked ? 17 : 19, QFont::Medium)}, triggerWidth));
    triggers.addRows(std::move(parts), 0, {7, 5});
    Pieces both{triggers.merged(),
                outcomeOf(way.outcome, isStacked ? 16 : 19, isStacked ? width : width * 0.33)};
    Piece piece = isStacked ? column(std::move(both), 2, Qt::AlignLeft) : row(std::move(both), 11);
    return way.isOpen ? piece : faded(std::move(piece));
}

Piece menuEntry(const Button& entry, const QColor& accent, qreal width) {
    const auto contentIn = [&](const QColor& color) {
        Pieces parts;
        if (entry.number != 0) parts.push_back(keyCap(QString::number(entry.number)));
        const TextStyle style{font(25, QFont::DemiBold), color, Qt::AlignHCenter};
        parts.push_back(paragraph(fromStd(entry.input.text), style, width - (entry.number != 0 ? 100 : 90)));
        return row(std::move(parts), 14);
    };
    const Piece plain = contentIn(ink);
    const Piece lit = contentIn(darkInk);
    const QSizeF size(width, plain.box.height() + 20);
    const QPointF corner(entry.number != 0 ? 12 : (width - plain.box.width()) / 2, 10);
    const bool pointsAtIt = entry.number == 0;
    return {{{}, size},
            [=](QPainter& painter, bool isLit) {
                paintPlate(painter, size, isLit ? accent : withAlpha(darkInk, 200),
                           isLit ? accent : withAlpha(ink, 34), 13);
                paintAt(painter, isLit ? lit : plain, corner);
                if (isLit && pointsAtIt) paintAt(painter, chevron(darkInk, 18), {20, size.height() / 2 - 9});
            },
            entry.input};
}

Piece signalButton(const Button& button, const QColor& accent, qreal width) {
    width = std::min(width, 440.0) - 100;
    Pieces words{line(fromStd(button.input.text), {font(22, QFont::DemiBold)}, width)};
    words.push_back(button.outcome.empty() ? line("not now", {font(16), quietInk}, width)
                                           : outcomeOf(button.outcome, 16, width));
    Pieces parts{column(std::move(words), 0, Qt::AlignLeft)};
    if (button.number != 0) parts.insert(parts.begin(), keyCap(QString::number(button.number)));
    Piece content = row(std::move(parts), 14);
    if (button.outcome.empty()) content = faded(std::move(content));
    const QSizeF size(std::max(content.box.width() + 38, 150.0), content.box.height() + 20);
    return {{{}, size},
            [=](QPainter& painter, bool isLit) {
                paintPlate(painter, size, isLit ? QColor(58, 66, 102, 235) : withAlpha(darkInk, 210),
                           isLit ? accent : withAlpha(ink, 44), 14);
                paintAt(painter, content, {16, 10});
            },
            button.input};
}

QRectF paintPrompt(QPainter& painter, const PromptLine& prompt, const QRectF& box, const QColor& accent) {
    painter.save();
    painter.translate(box.topLeft());
    paintPlate(painter, box.size(), withAlpha(darkInk, 210), withAlpha(accent, prompt.hasFocus ? 150 : 40),
               14);
    paintAt(painter, chevron(accent, 18), {22, box.height() / 2 - 9});
    painter.restore();

    const QRectF room = box.adjusted(50, 0, -20, 0);
    QTextLayout layout(prompt.text.isEmpty() ? "Type a command" : prompt.text, font(24));
    layout.beginLayout();
    const QTextLine text = layout.createLine();
    layout.endLayout();
    const qreal caretX = text.cursorToX(prompt.caret);
    const QPointF corner(room.left() - std::max(0.0, caretX - room.width()),
                         room.center().y() - text.height() / 2);
    QTextLayout::FormatRange mark{prompt.markStart, prompt.markLength, {}};
    mark.format.setBackground(withAlpha(accent, 70));
    const QRectF caret(corner.x() + caretX - 1, room.center().y() - 14, 2, 28);

    painter.save();
    painter.setClipRect(room.adjusted(-2, 0, 2, 0));
    painter.setPen(prompt.text.isEmpty() ? withAlpha(quietInk, 110) : ink);
    layout.draw(&painter, corner + QPointF(prompt.text.isEmpty() ? 5 : 0, 0), {mark});
    if (prompt.hasFocus) painter.fillRect(caret, accent);
    painter.restore();
    return caret;
}

}  // namespace loopgraph::paint
