#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace loopgraph {

class Canvas;
class PlayTest;

/// The run from its start to its end, in the colours of its loops. A click or a drag goes to that step.
/// Beneath, it says why the run has stopped, and how far long work has come.
class Timeline final : public QWidget {
    Q_OBJECT

public:
    Timeline(PlayTest& test, const Canvas& canvas, QWidget* parent = nullptr);

private:
    void refresh();

    PlayTest& test_;
    QWidget* track_;
    QLabel* position_;
    QLabel* news_;
    QProgressBar* progress_;
    QPushButton* cancel_;
};

}  // namespace loopgraph
