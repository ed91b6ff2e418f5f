#include "editor/playtest/run_panel.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeWidget>

#include "core/model/typing.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"

namespace loopgraph {
namespace {

enum Column : std::uint8_t { NameColumn, ValueColumn, ButtonColumn };

struct Row final : QTreeWidgetItem {
    using QTreeWidgetItem::QTreeWidgetItem;
    Fact fact;
};

class Roomy final : public QStyledItemDelegate {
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

RunPanel::RunPanel(PlayTest& test, QWidget* parent)
    : QWidget(parent),
      test_(test),
      tree_(new QTreeWidget),
      conditions_(new QLineEdit),
      complaint_(new QLabel) {
    tree_->setObjectName("runFacts");
    tree_->setAccessibleName(tr("The run"));
    tree_->setColumnCount(3);
    tree_->setHeaderHidden(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setIndentation(14);
    tree_->setItemDelegate(new Roomy(tree_));
    tree_->setWordWrap(true);
    tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(ValueColumn, QHeaderView::Stretch);
    tree_->setColumnWidth(NameColumn, 160);
    tree_->setColumnWidth(ButtonColumn, 50);
    conditions_->setObjectName("breakWhen");
    conditions_->setAccessibleName(tr("Pause when"));
    conditions_->setPlaceholderText(tr("Pause when…   lives == 0; keys > 1"));
    complaint_->setTextFormat(Qt::PlainText);
    complaint_->setWordWrap(true);
    complaint_->setMargin(4);
    complaint_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->setSpacing(2);
    layout->addWidget(tree_, 1);
    layout->addWidget(complaint_);
    layout->addWidget(conditions_);

    connect(&test, &PlayTest::changed, this, &RunPanel::refresh);
    connect(&test, &PlayTest::stackChanged, complaint_, &QLabel::hide);
    connect(&test.document(), &Document::selectionChanged, this, &RunPanel::refresh);
    connect(&test.document(), &Document::wasReset, conditions_, &QLineEdit::clear);
    connect(tree_, &QTreeWidget::itemExpanded, this, &RunPanel::refresh, Qt::QueuedConnection);
    connect(tree_, &QTreeWidget::itemChanged, this, &RunPanel::assign);
    connect(tree_, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        if (!static_cast<Row*>(item)->fact.variable.isEmpty()) tree_->editItem(item, ValueColumn);
    });
    connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        const Fact& fact = static_cast<Row*>(item)->fact;
        if (!fact.variable.isEmpty()) tree_->editItem(item, ValueColumn);
        if (const std::optional<Place> place = fact.place) test_.document().goTo(*place);
    });
    connect(conditions_, &QLineEdit::editingFinished, this, &RunPanel::takeConditions);
}

void RunPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void RunPanel::refresh() {
    // New rows under a field that is being typed in would change what it sets.
    const auto* field = tree_->findChild<QLineEdit*>();
    if (!isVisible() || (field && field->hasFocus())) return;
    const QSignalBlocker blocker(tree_);
    showFacts(tree_->invisibleRootItem(), factsOf(test_));
    // A reason may now wrap onto more lines, or fewer.
    tree_->doItemsLayout();
}

void RunPanel::showFacts(QTreeWidgetItem* parent, const std::vector<Fact>& facts) {
    while (parent->childCount() > std::ssize(facts)) delete parent->child(parent->childCount() - 1);
    for (int i = 0; i < std::ssize(facts); ++i) {
        const bool isNew = i == parent->childCount();
        showFact(isNew ? new Row(parent) : parent->child(i), facts[i], isNew);
    }
}

void RunPanel::showFact(QTreeWidgetItem* item, const Fact& fact, bool isNew) {
    const Fact old = std::exchange(static_cast<Row*>(item)->fact, fact);
    QFont weight = font();
    weight.setBold(fact.look == Fact::Look::Heading);
    item->setFont(NameColumn, weight);
    item->setText(NameColumn, fact.name);
    item->setText(ValueColumn, fact.value);
    item->setToolTip(NameColumn, plainToolTip(fact.name));
    item->setToolTip(ValueColumn, plainToolTip(fact.value));
    item->setForeground(NameColumn,
                        fact.look == Fact::Look::Quiet ? palette().placeholderText() : palette().text());
    item->setForeground(ValueColumn, !fact.variable.isEmpty()           ? palette().link()
                                     : fact.look == Fact::Look::Heading ? palette().placeholderText()
                                                                        : palette().text());
    item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, !fact.variable.isEmpty()));
    if (fact.signal != old.signal) {
        auto* button = fact.signal.isEmpty() ? nullptr : new QToolButton;
        if (button) {
            button->setText(tr("Raise"));
            button->setAccessibleName(tr("Raise %1").arg(fact.signal));
            button->setFocusPolicy(Qt::TabFocus);
            button->setMaximumHeight(button->sizeHint().height());
            connect(button, &QToolButton::clicked, this, [this, name = fact.signal.toStdString()] {
                test_.command([&](Debugger& debugger) { debugger.give(Input::signal(name)); });
            });
        }
        tree_->setItemWidget(item, ButtonColumn, button);
    }
    if (isNew || fact.name != old.name) item->setExpanded(fact.startsOpen);
    showFacts(item, fact.children && item->isExpanded() ? fact.children() : std::vector<Fact>());
    item->setChildIndicatorPolicy(fact.children && !item->isExpanded()
                                      ? QTreeWidgetItem::ShowIndicator
                                      : QTreeWidgetItem::DontShowIndicatorWhenChildless);
}

void RunPanel::assign(QTreeWidgetItem* item) {
    const std::string assignment =
        (static_cast<Row*>(item)->fact.variable + " = " + item->text(ValueColumn)).toStdString();
    // Later, when the field has closed.
    QMetaObject::invokeMethod(
        this,
        [this, assignment] {
            try {
                complain({});
                test_.command([&](Debugger& debugger) { debugger.assign(assignment); });
            } catch (const EvaluationError& error) {
                complain(toQt(error.what()));
                refresh();
            }
        },
        Qt::QueuedConnection);
}

void RunPanel::takeConditions() {
    const VariableIndex variables(test_.document().game());
    std::vector<std::string> conditions;
    for (const QString& part : conditions_->text().split(';')) {
        if (!part.trimmed().isEmpty()) conditions.push_back(part.trimmed().toStdString());
    }
    try {
        for (const std::string& condition : conditions) checkCondition(condition, variables);
        complain({});
        if (conditions != test_.conditions()) test_.setConditions(std::move(conditions));
    } catch (const ExpressionError& error) {
        complain(toQt(error.what()));
    }
}

void RunPanel::complain(const QString& reason) {
    complaint_->setText(reason);
    complaint_->setVisible(!reason.isEmpty());
}

}  // namespace loopgraph
