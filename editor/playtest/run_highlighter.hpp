#pragma once

#include <deque>

#include <QDeadlineTimer>
#include <QObject>

#include "core/model/place.hpp"

class QPainter;

namespace loopgraph {

class Canvas;
class PlayTest;

/// Shows a play-test on the canvas: the stack, the arrows as they fire, and the breakpoints.
class RunHighlighter final : public QObject {
    Q_OBJECT

public:
    RunHighlighter(Canvas& canvas, PlayTest& test);

private:
    struct Flash {
        Place place;
        QDeadlineTimer until;
    };

    void flash(const Place& place);
    void updateHighlights();
    void paintBreakpoints(QPainter& painter) const;

    Canvas& canvas_;
    PlayTest& test_;
    std::deque<Flash> flashes_;
    std::size_t breakpointsShown_ = 0;
    bool isUpdateScheduled_ = false;
};

}  // namespace loopgraph
