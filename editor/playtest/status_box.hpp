#pragma once

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace loopgraph {

class Canvas;
class PlayTest;

/// Says why a run has stopped, and how far long work has come. It lies over the foot of the canvas, which
/// would be zoomed anew if it had to make room.
class StatusBox final : public QFrame {
    Q_OBJECT

public:
    StatusBox(PlayTest& test, Canvas& canvas);

private:
    void refresh();
    void place();

    PlayTest& test_;
    QLabel* message_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QPushButton* restart_;
};

}  // namespace loopgraph
