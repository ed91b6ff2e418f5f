#pragma once

#include <span>

#include <QListWidget>

#include "editor/findings/live_check.hpp"

namespace loopgraph {

/// A row for each problem, errors first. One that has several findings can be unfolded into a row for each.
class FindingsList final : public QListWidget {
    Q_OBJECT

public:
    static constexpr int mostRows = 300;

    FindingsList();

    /// Returns the number of problems.
    std::size_t showReport(std::shared_ptr<const LiveCheck::CheckedGame> checked);

    /// What the chosen row stands for: a whole problem, or one finding of an unfolded one. Empty if none is.
    std::span<const CheckFinding> chosen() const;
    void chooseNext();

    bool isChosenUnfolded() const;
    void setChosenUnfolded(bool isUnfolded);

private:
    QListWidgetItem* makeRow(const CheckFinding& finding, std::size_t findings, bool liesInProblem) const;
    bool isNested(int position) const;
    int chosenRow() const;

    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    std::shared_ptr<const LiveCheck::CheckedGame> checked_;
};

}  // namespace loopgraph
