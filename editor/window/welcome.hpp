#pragma once

#include <QWidget>

namespace loopgraph {

class Canvas;
class FileMenu;

/// Lies on a canvas while that is empty: it says what to do, and offers games to start from.
/// Clicks beside its buttons go through to the canvas.
class Welcome final : public QWidget {
    Q_OBJECT

public:
    Welcome(Canvas& canvas, FileMenu& files);

private:
    void refresh();
    void fillLists();

    Canvas& canvas_;
    FileMenu& files_;
    QWidget* lists_ = nullptr;
};

}  // namespace loopgraph
