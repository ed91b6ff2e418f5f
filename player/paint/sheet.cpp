#include "player/paint/sheet.hpp"

#include <QFontMetricsF>
#include <QPainter>

#include "player/paint/backdrop.hpp"
#include "player/paint/parts.hpp"

namespace loopgraph::paint {
namespace {

constexpr qreal leastZoom = 0.7;

void moveDown(std::span<Page> pages, qreal distance) {
    for (Page& page : pages) page.frame.translate(0, distance);
}

void paintPanel(QPainter& painter, const QRectF& box, const QColor& accent) {
    painter.setPen(QPen(withAlpha(accent, 70), 1.5));
    painter.setBrush(QColor(21, 25, 46));
    painter.drawRoundedRect(box, 22, 22);
}

/// No wider and no taller than that, in the middle of the screen.
QRectF middleOf(QSizeF size, QSizeF most) {
    const QSizeF taken = most.boundedTo(size - QSizeF(120, 0));
    return {QPointF(size.width() - taken.width(), size.height() - taken.height()) / 2, taken};
}

class SheetMaker {
public:
    SheetMaker(const SheetContent& content, QSizeF size)
        : content_(content), card_(content.card), accent_(accentOf(card_.kind)), size_(size) {}

    /// The whole screen: variables at the top, ways out at the foot, and all else between them.
    Sheet fullCard() const {
        const QRectF area = middleOf(size_, {1120, size_.height() - 56});
        std::vector<Page> pages =
            stack({variables(Qt::AlignHCenter), head(92, 28), buttons(420), ways(Qt::AlignHCenter)}, area, 34,
                  leastZoom);
        const qreal spare = area.bottom() - extentOf(pages).bottom();
        // A little above the middle is where the eye takes the middle to be.
        moveDown(std::span(pages).subspan(1, 2), spare * 0.42);
        moveDown(std::span(pages).last(1), spare);
        return {[card = card_, size = size_](QPainter& painter) { paintBackdrop(painter, card, size); },
                std::move(pages)};
    }

    /// A panel over the dimmed loop beneath.
    Sheet overlay() const {
        const bool isFull = card_.text.size() > 240 || card_.buttons.size() > 6;
        const QRectF area = middleOf(size_, {isFull ? 940.0 : 620.0, size_.height() - 150});
        std::vector<Page> pages =
            stack({head(48, 25), buttons(420), ways(Qt::AlignHCenter), variables(Qt::AlignHCenter)}, area, 24,
                  leastZoom);
        moveDown(pages, (area.bottom() - extentOf(pages).bottom()) / 2);
        const QRectF panel = extentOf(pages).adjusted(-40, -34, 40, 36);
        return {[card = card_, size = size_, isLowest = content_.isLowest, panel](QPainter& painter) {
                    if (isLowest) paintBackdrop(painter, card, size);
                    painter.fillRect(QRectF({}, size), QColor(5, 7, 16, 165));
                    paintPanel(painter, panel, accentOf(card.kind));
                },
                std::move(pages)};
    }

    /// Low on the screen, to leave the body's picture free.
    Sheet menuAlone() const {
        if (card_.menu.empty()) return {};
        const qreal width = menuWidth(420, 720);
        const QRectF area((size_.width() - width) / 2, size_.height() * 0.4, width,
                          size_.height() * 0.6 - 56);
        std::vector<Page> pages = stack({buttons(420)}, area, 0, leastZoom);

        moveDown(pages, area.bottom() - extentOf(pages).bottom());
        const QRectF panel = extentOf(pages).adjusted(-26, -22, 26, 22);
        return {[accent = accent_, panel](QPainter& painter) { paintPanel(painter, panel, accent); },
                std::move(pages)};
    }

    /// The transcript and the prompt, beside the variables and the ways out.
    Sheet transcript() const {
        const bool hasSide = !card_.variables.empty() || !card_.ways.empty();
        QRectF whole = middleOf(size_, {hasSide ? 1140.0 : 900.0, size_.height() - 88});
        if (content_.hasDrawing) whole.setTop(size_.height() * 0.52);
        const QRectF panel = whole.adjusted(0, 0, hasSide ? -whole.width() * 0.28 : 0, 0);
        QRectF area = panel.adjusted(36, 26, -36, -26);

        Sheet sheet;
        if (card_.hasPrompt) {
            sheet.prompt = QRectF(panel.left() + 20, panel.bottom() - 76, panel.width() - 40, 56);
            area.setBottom(sheet.prompt->top() - 18);
        }
        sheet.pages = stack({passages(), buttons(area.width())}, area, 18, 1);
        sheet.pages[0].scrollTo(sheet.pages[0].fullHeight());
        moveDown(std::span(sheet.pages).last(1), area.bottom() - sheet.pages[1].frame.bottom());
        const QRectF side(panel.topRight() + QPointF(24, 26), whole.bottomRight() - QPointF(28, 26));
        for (Page& page : stack({variables(Qt::AlignLeft), ways(Qt::AlignLeft)}, side, 26, 0.8))
            sheet.pages.push_back(std::move(page));

        const bool hasBackdrop = content_.isLowest && !content_.hasDrawing;
        sheet.ground = [card = card_, size = size_, hasBackdrop, hasSide, panel, whole](QPainter& painter) {
            if (hasBackdrop) paintBackdrop(painter, card, size);

            paintPanel(painter, whole, quietInk);
            painter.setPen(withAlpha(quietInk, 40));
            if (hasSide) painter.drawLine(panel.topRight(), panel.bottomRight());
        };
        return sheet;
    }

private:
    /// A title's card is headed by the game's title, and any other by its label; the other stands above it.
    Section head(int headlineSize, int textSize) const {
        return [=, this](qreal width) {
            QString small = card_.isOverlay ? QString() : QString::fromStdString(content_.title);
            QString large = QString::fromStdString(card_.label);
            if (card_.kind == LoopKind::Title && !small.isEmpty()) small.swap(large);
            // That names the loop for its author, and tells a player nothing.
            if (small.compare("title", Qt::CaseInsensitive) == 0) small.clear();

            Flow flow(width, Qt::AlignHCenter);
            if (!small.isEmpty() && small != large)
                flow.add(line(small, {font(21, QFont::Medium), withAlpha(accent_, 180)}, width), 0);
            const int size = large.size() > 22 ? headlineSize * 2 / 3 : headlineSize;
            flow.add(paragraph(large, {font(size, QFont::ExtraBold), accent_, Qt::AlignHCenter, 1.15}, width),
                     8);
            if (!card_.text.empty()) {
                const TextStyle style{font(textSize), ink, Qt::AlignHCenter, 1.42};
                flow.add(paragraph(QString::fromStdString(card_.text), style,
                                   width * (card_.isOverlay ? 1 : 0.78)),
                         14);
            }
            return flow;
        };
    }

    qreal menuWidth(qreal least, qreal most) const {
        const QFontMetricsF metrics(font(25, QFont::DemiBold));
        for (const Button& entry : card_.menu)
            least = std::max(
                least, metrics.horizontalAdvance(QString::fromStdString(entry.input.text).left(200)) + 110);
        return std::min(least, most);
    }

    Section buttons(qreal leastMenuWidth) const {
        return [=, this](qreal width) {
            Flow flow(width, card_.isCommand ? Qt::AlignLeft : Qt::AlignHCenter);
            const qreal entryWidth = menuWidth(leastMenuWidth, width);
            for (const Button& entry : card_.menu) flow.add(menuEntry(entry, accent_, entryWidth), 8);
            Pieces pieces;
            for (const Button& button : card_.buttons) pieces.push_back(signalButton(button, accent_, width));
            flow.addRows(std::move(pieces), 22, {12, 12});
            return flow;
        };
    }

    Section ways(Qt::Alignment alignment) const {
        return [=, this](qreal width) {
            Flow flow(width, alignment);
            Pieces pieces;
            for (const Way& way : card_.ways) pieces.push_back(wayOut(way, width, card_.isCommand));
            flow.addRows(std::move(pieces), 0, {card_.isCommand ? width : 40, card_.isCommand ? 14.0 : 8.0});
            return flow;
        };
    }

    Section variables(Qt::Alignment alignment) const {
        return [=, this](qreal width) {
            Flow flow(width, alignment);
            Pieces pieces;
            for (const ShownVariable& variable : card_.variables) {
                // A message box would say its line twice.
                if (card_.text.empty() || variable.value != Value(card_.text))
                    pieces.push_back(variableChip(variable, width));
            }
            flow.addRows(std::move(pieces), 0, {8, 8});
            return flow;
        };
    }

    Section passages() const {
        return [this](qreal width) {
            Flow flow(width, Qt::AlignLeft);
            for (const Passage& passage : content_.transcript) {
                const QString text = QString::fromStdString(passage.text);
                switch (passage.kind) {
                    using enum Passage::Kind;
                    case Heading:
                        flow.add(paragraph(text, {font(31, QFont::Bold), accent_}, width), 16);
                        break;
                    case Told:
                        flow.add(paragraph(text, {font(23), ink, Qt::AlignLeft, 1.42}, width), 6);
                        break;
                    case Typed:
                        flow.add(paragraph("› " + text, {font(21, QFont::Medium), accentOf(LoopKind::Menu)},
                                           width),
                                 20);
                }
            }
            return flow;
        };
    }

    const SheetContent& content_;
    const Card& card_;
    QColor accent_;
    QSizeF size_;
};

}  // namespace

std::optional<Input> Sheet::inputAt(QPointF point) const {
    for (const Page& page : pages) {
        if (auto input = page.inputAt(point)) return input;
    }
    return std::nullopt;
}

Sheet layOut(const SheetContent& content, QSizeF size) {
    const SheetMaker maker(content, size);
    if (content.card.isCommand) return maker.transcript();
    if (content.card.hasBody) return maker.menuAlone();
    return content.card.isOverlay ? maker.overlay() : maker.fullCard();
}

Sheet layOutCaptions(const std::vector<std::string>& captions, QSizeF size) {
    const Section section = [&](qreal width) {
        Flow flow(width, Qt::AlignHCenter);
        for (const std::string& caption : captions) {
            const TextStyle style{font(24, QFont::Medium), ink, Qt::AlignHCenter};
            flow.add(plate(paragraph(QString::fromStdString(caption), style, width - 48), {24, 11},
                           QColor(6, 8, 18, 235), 14),
                     6);
        }
        return flow;
    };
    const QRectF area = middleOf(size, {960, size.height()}).adjusted(0, size.height() / 2, 0, -78);
    std::vector<Page> pages = stack({section}, area, 0, leastZoom);
    moveDown(pages, area.bottom() - pages[0].frame.bottom());
    return {.pages = std::move(pages)};
}

}  // namespace loopgraph::paint
