#include "editor/playtest/timeline.hpp"

#include <cmath>

#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>

#include "editor/canvas/canvas.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"

namespace loopgraph {
namespace {

class TimelineTrack final : public QWidget {
public:
    TimelineTrack(PlayTest& test, const Canvas& canvas) : test_(test), canvas_(canvas) {
        setObjectName("timeline");
        setAccessibleName(Timeline::tr("Timeline"));
        setFixedHeight(32);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!test_.debugger()) return;
        const TimeMachine& machine = test_.debugger()->machine();
        QPainter painter(this);
        painter.fillRect(band(), palette().base());
        // By pixels rather than by moves, of which an hour has many thousands.
        for (int x = band().left(); x <= band().right();) {
            const std::size_t move = moveAt(x);
            const int end = std::max(x + 1, xOf(static_cast<double>(move + 1)));
            paintSpan(painter, QRect(x, band().top(), end - x, band().height()), moves()[move]);
            x = end;
        }
        const int head = xOfStep(machine.goal());
        QColor veil = palette().window().color();
        veil.setAlpha(140);
        painter.fillRect(QRect(QPoint(head, band().top()), band().bottomRight()), veil);
        painter.setPen(palette().mid().color());
        painter.drawRect(band().adjusted(0, 0, -1, -1));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(canvas_.theme().accent);
        painter.drawRoundedRect(QRectF(head - 2, 1, 4, height() - 2), 2, 2);
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!test_.debugger() || !event->buttons().testFlag(Qt::LeftButton)) return;
        constexpr int snapDistance = 3;
        const int x = event->position().toPoint().x();
        const std::size_t move = moveAt(x + snapDistance);
        const double share = x - xOf(static_cast<double>(move)) <= snapDistance
                                 ? 0
                                 : positionAt(x) - static_cast<double>(move);
        const std::int64_t step = moves()[move].step + std::llround(std::min(share, 1.0) * stepsOf(move));
        test_.command([&](Debugger& debugger) { debugger.seek(step); });
    }

private:
    // Each change of the stack gets the same width, however long the player stayed after it. A position
    // counts such moves, and its fraction is the share of the steps until the next.

    QRect band() const { return rect().adjusted(4, 5, -4, -5); }
    const std::vector<StackChange>& moves() const { return test_.debugger()->machine().journal().changes(); }

    double stepsOf(std::size_t move) const {
        const std::int64_t end =
            move + 1 < moves().size() ? moves()[move + 1].step : test_.debugger()->machine().length();
        return static_cast<double>(end - moves()[move].step);
    }

    double moveWidth() const { return std::max(band().width(), 1) / static_cast<double>(moves().size()); }
    double positionAt(int x) const { return std::max(x - band().left(), 0) / moveWidth(); }
    std::size_t moveAt(int x) const {
        return std::min(static_cast<std::size_t>(positionAt(x)), moves().size() - 1);
    }
    int xOf(double position) const {
        return band().left() + static_cast<int>(std::ceil(position * moveWidth()));
    }

    int xOfStep(std::int64_t step) const {
        const StackChange& last = test_.debugger()->machine().journal().changeAt(step);
        const std::size_t move = &last - moves().data();
        const double share = stepsOf(move) > 0 ? static_cast<double>(step - last.step) / stepsOf(move) : 1;
        return xOf(static_cast<double>(move) + std::min(share, 1.0));
    }

    void paintSpan(QPainter& painter, const QRect& span, const StackChange& mark) const {
        if (mark.top == none) return;
        const Theme& theme = canvas_.theme();
        const Loop& loop = test_.debugger()->run().program().game.loops[mark.top];
        painter.fillRect(span, theme.fillOf(loop.kind));
        painter.fillRect(QRect(span.topLeft(), QSize(1, span.height())), theme.outlineOf(loop.kind));
        if (span.width() < 22) return;
        const QString name =
            fontMetrics().elidedText(toQt(loop.shownName()).simplified(), Qt::ElideRight, span.width() - 6);
        painter.setPen(theme.text);
        painter.drawText(span.adjusted(4, 0, 0, 0), Qt::AlignVCenter, name);
    }

    PlayTest& test_;
    const Canvas& canvas_;
};

QString stateOf(const Debugger& debugger) {
    if (debugger.run().halt()) return Timeline::tr("Halted");
    if (!debugger.run().isRunning()) return Timeline::tr("Over");
    if (debugger.isPaused()) return Timeline::tr("Paused");
    if (debugger.isWatching()) return Timeline::tr("Watching");
    return debugger.machine().isInThePast() ? Timeline::tr("Replaying") : Timeline::tr("Live");
}

}  // namespace

Timeline::Timeline(PlayTest& test, const Canvas& canvas)
    : test_(test), track_(new TimelineTrack(test, canvas)), position_(new QLabel) {
    position_->setObjectName("position");
    // A fixed size, or each new number would lay the whole window out again.
    position_->setFixedSize(fontMetrics().horizontalAdvance("Replaying · step 000,000"), 24);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 2, 4, 2);
    row->addWidget(track_, 1);
    row->addWidget(position_);
    connect(&test, &PlayTest::changed, this, &Timeline::refresh);
    hide();
}

void Timeline::refresh() {
    const Debugger* debugger = test_.debugger();
    setVisible(debugger);
    if (!debugger) return;
    track_->update();
    position_->setText(tr("%1 · step %L2").arg(stateOf(*debugger)).arg(debugger->machine().goal()));
}

}  // namespace loopgraph
