#pragma once

#include <QWidget>

class QLabel;

namespace loopgraph {

class Canvas;
class PlayTest;

/// The run from its start to its end, with a span of equal width for each change of the stack.
/// A click or a drag goes to that step.
class Timeline final : public QWidget {
    Q_OBJECT

public:
    Timeline(PlayTest& test, const Canvas& canvas);

private:
    void refresh();

    PlayTest& test_;
    QWidget* track_;
    QLabel* position_;
};

}  // namespace loopgraph
