#include "editor/findings/findings_list.hpp"

#include <algorithm>

#include <QKeyEvent>
#include <QStyledItemDelegate>

#include "core/model/text.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/shell/appearance.hpp"

namespace loopgraph {
namespace {

enum FindingRole : std::uint16_t { IndexRole = Qt::UserRole, CountRole, NestedRole };

constexpr int foldWidth = 16;

QString rowText(const Game& game, const GameFinding& finding) {
    const bool namesItsPlace = !finding.place.hasOwner() || finding.code == Code::DeadEnd ||
                               finding.code == Code::SoftLock || finding.code == Code::StackOverflow ||
                               finding.code == Code::Stranded || finding.code == Code::UnwinnableStart;
    if (namesItsPlace) return toQt(finding.message);
    return toQt(ownerAt(game, finding.place).shownName()).simplified() + ":  " + toQt(finding.message);
}

bool hasAnError(std::span<const CheckFinding> findings) {
    return std::ranges::any_of(findings, isError, &CheckFinding::code);
}

/// Leaves room at the left for the triangle that unfolds a row, and indents what it unfolds.
class FindingDelegate final : public QStyledItemDelegate {
public:
    explicit FindingDelegate(QListWidget& list) : QStyledItemDelegate(&list), list_(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, indented(option, index), index);
        if (index.data(CountRole).toInt() == 1) return;
        const bool isOpen = index.siblingAtRow(index.row() + 1).data(NestedRole).toBool();
        iconOf(isOpen ? Glyph::Down : Glyph::Right)
            .paint(painter,
                   {option.rect.left(), option.rect.center().y() - foldWidth / 2, foldWidth, foldWidth});
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem wide = option;
        wide.rect = list_.viewport()->rect();
        return {1, QStyledItemDelegate::sizeHint(indented(wide, index), index).height() + 4};
    }

private:
    static QStyleOptionViewItem indented(QStyleOptionViewItem option, const QModelIndex& index) {
        option.rect.setLeft(option.rect.left() +
                            (index.data(NestedRole).toBool() ? 2 * foldWidth + 4 : foldWidth));
        return option;
    }

    QListWidget& list_;
};

}  // namespace

FindingsList::FindingsList() {
    setObjectName("findings");
    setAccessibleName(tr("Problems"));
    setItemDelegate(new FindingDelegate(*this));
    setWordWrap(true);
    setResizeMode(Adjust);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setMinimumHeight(24);
}

std::size_t FindingsList::showReport(std::shared_ptr<const LiveCheck::CheckedGame> checked) {
    setCurrentRow(-1);
    clear();
    checked_ = std::move(checked);
    std::vector<std::span<const CheckFinding>> problems;
    for (const CheckFinding& finding : checked_->report.findings) {
        if (problems.empty() || problems.back().front().problem != finding.problem)
            problems.emplace_back(&finding, 0);
        problems.back() = {problems.back().data(), problems.back().size() + 1};
    }
    if (checked_->game.loops.empty() && checked_->game.groups.empty()) problems.clear();
    std::stable_partition(problems.begin(), problems.end(), hasAnError);
    for (const std::span<const CheckFinding> problem : problems) {
        if (count() < mostRows) addItem(makeRow(problem.front(), problem.size(), false));
    }
    return problems.size();
}

QListWidgetItem* FindingsList::makeRow(const CheckFinding& finding, std::size_t findings,
                                       bool liesInProblem) const {
    QString text = rowText(checked_->game, finding);
    if (findings > 1) text += tr("  (And %L1 more with this cause.)").arg(findings - 1);
    auto* made = new QListWidgetItem(icon(hasAnError({&finding, findings}) ? "error" : "warning"), text);
    made->setData(IndexRole, qlonglong{&finding - checked_->report.findings.data()});
    made->setData(CountRole, qulonglong{findings});
    made->setData(NestedRole, liesInProblem);
    made->setToolTip(plainToolTip(toQt(concat(finding.message, " [", wordFor(finding.code), "]"))));
    return made;
}

// Not the current row: the list makes one current whenever the focus passes through it.
int FindingsList::chosenRow() const {
    return row(selectedItems().value(0));
}

bool FindingsList::isNested(int position) const {
    return item(position) && item(position)->data(NestedRole).toBool();
}

std::span<const CheckFinding> FindingsList::chosen() const {
    const QListWidgetItem* selected = item(chosenRow());
    if (!selected) return {};
    return std::span(checked_->report.findings)
        .subspan(selected->data(IndexRole).toULongLong(), selected->data(CountRole).toULongLong());
}

void FindingsList::chooseNext() {
    if (count() > 0) setCurrentRow((chosenRow() + 1) % count());
}

bool FindingsList::isChosenUnfolded() const {
    return isNested(chosenRow()) || isNested(chosenRow() + 1);
}

void FindingsList::setChosenUnfolded(bool isUnfolded) {
    int head = chosenRow();
    if (head < 0 || isUnfolded == isChosenUnfolded()) return;
    while (isNested(head)) --head;
    setCurrentRow(head);
    while (isNested(head + 1)) delete item(head + 1);
    const std::span<const CheckFinding> problem = chosen();
    for (int i = 1; isUnfolded && i < std::ssize(problem) && i <= mostRows; ++i)
        insertItem(head + i, makeRow(problem[i], 1, true));
}

void FindingsList::keyPressEvent(QKeyEvent* event) {
    const bool folds = event->key() == Qt::Key_Left || event->key() == Qt::Key_Right;
    folds ? setChosenUnfolded(event->key() == Qt::Key_Right) : QListWidget::keyPressEvent(event);
}

void FindingsList::mousePressEvent(QMouseEvent* event) {
    QListWidget::mousePressEvent(event);
    const bool isOnTriangle =
        event->position().x() < foldWidth && itemAt(event->pos()) && chosen().size() > 1;
    if (isOnTriangle) setChosenUnfolded(!isChosenUnfolded());
}

}  // namespace loopgraph
