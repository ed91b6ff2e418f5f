#pragma once

#include <QWidget>

#include "editor/playtest/run_rows.hpp"

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace loopgraph {

/// Shows the stack with its variables, worlds and transitions, and takes the conditions to stop at.
class RunPanel final : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(PlayTest& test);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    /// Changes the rows in place, so that what is open, chosen or being edited stays so.
    void showRows(QTreeWidgetItem* parent, const std::vector<RunRow>& rows);
    void showRow(QTreeWidgetItem* item, const RunRow& row, bool isNew);
    void assign(QTreeWidgetItem* item);
    void applyConditions();
    void showError(const QString& reason);

    PlayTest& test_;
    QTreeWidget* tree_;
    QLineEdit* conditions_;
    QLabel* error_;
};

}  // namespace loopgraph
