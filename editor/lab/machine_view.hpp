#pragma once

#include <QWidget>

namespace loopgraph::lab {

class Experiment;

/// One side of an experiment: what its screen shows, and plots of its last seconds.
class MachineView final : public QWidget {
public:
    explicit MachineView(std::size_t side);

    /// It must live until another is shown. Null shows nothing.
    void display(const Experiment* experiment);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Experiment* experiment_ = nullptr;
    std::size_t side_;
};

}  // namespace loopgraph::lab
