#include "editor/playtest/run_panel.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeWidget>

#include "core/model/text.hpp"
#include "core/model/type_check.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/standard_widgets.hpp"

namespace loopgraph {
namespace {

enum Column : std::uint8_t { NameColumn, ValueColumn, ButtonColumn };

struct RunRowItem final : QTreeWidgetItem {
    using QTreeWidgetItem::QTreeWidgetItem;
    RunRow row;
};

class WrappingDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem wrapped = option;
        wrapped.rect = QRect(0, 0, static_cast<QTreeWidget*>(parent())->columnWidth(index.column()) - 8,
                             QWIDGETSIZE_MAX);
        wrapped.features.setFlag(QStyleOptionViewItem::WrapText, index.column() == ValueColumn);
        return QStyledItemDelegate::sizeHint(wrapped, index) + QSize(0, 6);
    }
};

}  // namespace

RunPanel::RunPanel(PlayTest& test)
    : test_(test), tree_(new QTreeWidget), conditions_(new QLineEdit), error_(plainLabel()) {
    tree_->setObjectName("runRows");
    tree_->setAccessibleName(tr("The run"));
    tree_->setColumnCount(3);
    tree_->setHeaderHidden(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setIndentation(14);
    tree_->setItemDelegate(new WrappingDelegate(tree_));
    tree_->setWordWrap(true);
    tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(ValueColumn, QHeaderView::Stretch);
    tree_->setColumnWidth(NameColumn, 160);
    tree_->setColumnWidth(ButtonColumn, 50);
    conditions_->setObjectName("breakWhen");
    conditions_->setAccessibleName(tr("Pause when"));
    conditions_->setPlaceholderText(tr("Pause when…   lives == 0; keys > 1"));
    error_->setMargin(4);
    error_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->setSpacing(2);
    layout->addWidget(tree_, 1);
    layout->addWidget(error_);
    layout->addWidget(conditions_);

    connect(&test, &PlayTest::changed, this, &RunPanel::refresh);
    connect(&test, &PlayTest::stackChanged, error_, &QLabel::hide);
    connect(&test.document(), &Document::selectionChanged, this, &RunPanel::refresh);
    connect(&test.document(), &Document::wasReset, conditions_, &QLineEdit::clear);
    connect(&test, &PlayTest::started, this, [this] {
        // Conditions that were handed over from another editor.
        if (conditions_->text().isEmpty()) conditions_->setText(toQt(join(test_.conditions(), "; ")));
    });
    connect(tree_, &QTreeWidget::itemExpanded, this, &RunPanel::refresh, Qt::QueuedConnection);
    connect(tree_, &QTreeWidget::itemChanged, this, &RunPanel::assign);
    connect(tree_, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        if (!static_cast<RunRowItem*>(item)->row.variable.isEmpty()) tree_->editItem(item, ValueColumn);
    });
    connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        const RunRow& row = static_cast<RunRowItem*>(item)->row;
        if (!row.variable.isEmpty()) tree_->editItem(item, ValueColumn);
        if (const std::optional<Place> place = row.place) test_.document().goTo(*place);
    });
    connect(conditions_, &QLineEdit::editingFinished, this, &RunPanel::applyConditions);
}

void RunPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void RunPanel::refresh() {
    // New rows under a field that is being typed in would change what it sets.
    const auto* field = tree_->findChild<QLineEdit*>();
    if (!isVisible() || (field && field->hasFocus())) return;
    const QSignalBlocker blocker(tree_);
    showRows(tree_->invisibleRootItem(), rowsOf(test_));
    // A reason may now wrap onto more lines, or fewer.
    tree_->doItemsLayout();
}

void RunPanel::showRows(QTreeWidgetItem* parent, const std::vector<RunRow>& rows) {
    while (parent->childCount() > std::ssize(rows)) delete parent->child(parent->childCount() - 1);
    for (int i = 0; i < std::ssize(rows); ++i) {
        const bool isNew = i == parent->childCount();
        showRow(isNew ? new RunRowItem(parent) : parent->child(i), rows[i], isNew);
    }
}

void RunPanel::showRow(QTreeWidgetItem* item, const RunRow& row, bool isNew) {
    const RunRow old = std::exchange(static_cast<RunRowItem*>(item)->row, row);
    QFont weight = font();
    weight.setBold(row.style == RunRow::Style::Heading);
    item->setFont(NameColumn, weight);
    item->setText(NameColumn, row.name);
    item->setText(ValueColumn, row.value);
    item->setToolTip(NameColumn, plainToolTip(row.name));
    item->setToolTip(ValueColumn, plainToolTip(row.value));
    item->setForeground(NameColumn,
                        row.style == RunRow::Style::Quiet ? palette().placeholderText() : palette().text());
    item->setForeground(ValueColumn, !row.variable.isEmpty()               ? palette().link()
                                     : row.style == RunRow::Style::Heading ? palette().placeholderText()
                                                                           : palette().text());
    item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, !row.variable.isEmpty()));
    if (row.signal != old.signal) {
        auto* button = row.signal.isEmpty() ? nullptr : new QToolButton;
        if (button) {
            button->setText(tr("Raise"));
            button->setAccessibleName(tr("Raise %1").arg(row.signal));
            button->setFocusPolicy(Qt::TabFocus);
            button->setMaximumHeight(button->sizeHint().height());
            connect(button, &QToolButton::clicked, this, [this, name = row.signal.toStdString()] {
                test_.command([&](Debugger& debugger) { debugger.give(Input::signal(name)); });
            });
        }
        tree_->setItemWidget(item, ButtonColumn, button);
    }
    if (isNew || row.name != old.name) item->setExpanded(row.startsOpen);
    showRows(item, row.children && item->isExpanded() ? row.children() : std::vector<RunRow>());
    item->setChildIndicatorPolicy(row.children && !item->isExpanded()
                                      ? QTreeWidgetItem::ShowIndicator
                                      : QTreeWidgetItem::DontShowIndicatorWhenChildless);
}

void RunPanel::assign(QTreeWidgetItem* item) {
    const std::string assignment =
        (static_cast<RunRowItem*>(item)->row.variable + " = " + item->text(ValueColumn)).toStdString();
    // Later, when the field has closed.
    QMetaObject::invokeMethod(
        this,
        [this, assignment] {
            try {
                showError({});
                test_.command([&](Debugger& debugger) { debugger.assign(assignment); });
            } catch (const EvaluationError& error) {
                showError(toQt(error.what()));
                refresh();
            }
        },
        Qt::QueuedConnection);
}

void RunPanel::applyConditions() {
    const VariableIndex variables(test_.document().game());
    std::vector<std::string> conditions;
    for (const QString& part : conditions_->text().split(';')) {
        if (!part.trimmed().isEmpty()) conditions.push_back(part.trimmed().toStdString());
    }
    try {
        for (const std::string& condition : conditions)
            checkQuery(condition, variables, test_.document().game());
        showError({});
        if (conditions != test_.conditions()) test_.setConditions(std::move(conditions));
    } catch (const ExpressionError& error) {
        showError(toQt(error.what()));
    }
}

void RunPanel::showError(const QString& reason) {
    error_->setText(reason);
    error_->setVisible(!reason.isEmpty());
}

}  // namespace loopgraph
