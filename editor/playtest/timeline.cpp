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

class Track final : public QWidget {
public:
    Track(PlayTest& test, const Canvas& canvas) : test_(test), canvas_(canvas) {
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
        // By pixels rather than by marks, of which an hour has many thousands.
        for (int x = band().left(); x <= band().right();) {
            const StackChange& mark =
                machine.journal().markAt(std::min(stepAt(x), machine.journal().reached()));
            const bool isLast = &mark == &machine.journal().marks().back();
            const int end = std::max(x + 1, xOf(isLast ? machine.journal().reached() : (&mark)[1].step));
            paintSpan(painter, QRect(x, band().top(), end - x, band().height()), mark);
            x = isLast ? band().right() + 1 : end + (stepAt(end) < (&mark)[1].step ? 1 : 0);
        }
        const int head = xOf(machine.goal());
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
        constexpr int pull = 3;
        const int x = event->position().toPoint().x();
        const StackChange& near = test_.debugger()->machine().journal().markAt(stepAt(x + pull));
        const std::int64_t step =
            std::abs(xOf(near.step) - x) <= pull && stepAt(x + pull) - stepAt(x) > 1 ? near.step : stepAt(x);
        test_.command([&](Debugger& debugger) { debugger.seek(step); });
    }

private:
    QRect band() const { return rect().adjusted(4, 5, -4, -5); }
    double length() const {
        return static_cast<double>(std::max<std::int64_t>(test_.debugger()->machine().tape().length, 1));
    }
    int xOf(std::int64_t step) const {
        return band().left() +
               static_cast<int>(std::lround(static_cast<double>(step) / length() * band().width()));
    }
    std::int64_t stepAt(int x) const { return std::llround((x - band().left()) * length() / band().width()); }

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
    return debugger.machine().isInThePast() ? Timeline::tr("Replaying") : Timeline::tr("Live");
}

}  // namespace

Timeline::Timeline(PlayTest& test, const Canvas& canvas, QWidget* parent)
    : QWidget(parent), test_(test), track_(new Track(test, canvas)), position_(new QLabel) {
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
