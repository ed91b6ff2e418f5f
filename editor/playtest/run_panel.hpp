#pragma once

#include <QWidget>

#include "editor/playtest/run_facts.hpp"

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace loopgraph {

/// Shows the stack with its variables, worlds and ways out, and takes the conditions to stop at.
class RunPanel final : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(PlayTest& test, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    /// Changes the rows in place, so that what is open, chosen or being edited stays so.
    void showFacts(QTreeWidgetItem* parent, const std::vector<Fact>& facts);
    void showFact(QTreeWidgetItem* row, const Fact& fact, bool isNew);
    void assign(QTreeWidgetItem* row);
    void takeConditions();
    void complain(const QString& reason);

    PlayTest& test_;
    QTreeWidget* tree_;
    QLineEdit* conditions_;
    QLabel* complaint_;
};

}  // namespace loopgraph
