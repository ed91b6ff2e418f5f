#include "editor/playtest/run_highlighter.hpp"

#include <QPainter>
#include <QTimer>

#include "editor/canvas/canvas.hpp"
#include "editor/playtest/play_test.hpp"

namespace loopgraph {
namespace {

constexpr int flashMilliseconds = 600;

}  // namespace

RunHighlighter::RunHighlighter(Canvas& canvas, PlayTest& test) : canvas_(canvas), test_(test) {
    canvas.addOverlay([this](QPainter& painter) { paintBreakpoints(painter); });
    connect(&test, &PlayTest::stackChanged, this, &RunHighlighter::updateHighlights);
    connect(&test, &PlayTest::changed, this, &RunHighlighter::updateHighlights);
    connect(&test, &PlayTest::fired, this, [this](TransitionId rule) {
        if (const auto place = test_.placeInDocument(test_.debugger()->run().program().places[rule]))
            flash(*place);
    });
}

void RunHighlighter::flash(const Place& place) {
    std::erase_if(flashes_, [&](const Flash& old) { return old.place == place; });
    flashes_.push_back({place, QDeadlineTimer(flashMilliseconds)});
}

void RunHighlighter::updateHighlights() {
    const Debugger* debugger = test_.debugger();
    std::erase_if(flashes_, [&](const Flash& old) { return !debugger || old.until.hasExpired(); });
    if (!flashes_.empty() && !std::exchange(isUpdateScheduled_, true)) {
        QTimer::singleShot(flashes_.front().until.remainingTime() + 1, this, [this] {
            isUpdateScheduled_ = false;
            updateHighlights();
        });
    }

    std::vector<std::size_t> stack;
    Selection fired;
    for (const Flash& recent : flashes_) fired.insert(recent.place);
    if (debugger) {
        const Run& run = debugger->run();
        for (const StackFrame& frame : run.state().stack) {
            if (const auto loop = test_.placeInDocument(Place::loop(frame.loop)))
                stack.push_back(loop->index);
        }
        // At rest, the arrow that has just led here stays lit, and so does one that has halted the game.
        const StackChange& change = debugger->machine().journal().changeAt(run.stepNumber());
        const bool isPausedAtChange = debugger->isPaused() && change.step == run.stepNumber();
        const TransitionId lit = run.halt() ? run.halt()->rule : (isPausedAtChange ? change.rule : none);
        if (const auto arrow = lit == none ? std::nullopt : test_.placeInDocument(run.program().places[lit]))
            fired.insert(*arrow);
    }

    if (std::exchange(breakpointsShown_, test_.breakpoints().size()) != test_.breakpoints().size())
        canvas_.update();
    const Emphasis& old = canvas_.emphasis();
    if (stack == old.stack && fired == old.fired) return;
    if (!stack.empty() && stack != old.stack && !canvas_.hasFocus())
        canvas_.bringIntoView(Place::loop(stack.back()));
    canvas_.emphasize([&](Emphasis& emphasis) {
        emphasis.stack = stack;
        emphasis.fired = fired;
    });
}

void RunHighlighter::paintBreakpoints(QPainter& painter) const {
    const double radius = std::max(6.0, 4.5 / canvas_.camera().zoom);
    painter.setPen(QPen(canvas_.theme().background, radius / 3));
    painter.setBrush(canvas_.theme().error);
    for (const Place& place : test_.breakpoints()) {
        const QRectF box = canvas_.diagram().rectOf(place);
        const QPointF centre = place.isLoop() ? box.bottomLeft() + QPointF(3, -3)
                                              : QPointF(box.left() - radius / 2, box.center().y());
        if (!box.isNull()) painter.drawEllipse(centre, radius, radius);
    }
}

}  // namespace loopgraph
