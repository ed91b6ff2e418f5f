#pragma once

#include <QListView>

namespace loopgraph {

class PlayTest;

/// The trace and the log of a play-test. A click on a line goes to its step.
class TracePanel final : public QListView {
    Q_OBJECT

public:
    explicit TracePanel(PlayTest& test);
    QSize sizeHint() const override { return {600, 90}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    class TraceModel;
    void refresh();

    PlayTest& test_;
    TraceModel* lines_;
};

}  // namespace loopgraph
