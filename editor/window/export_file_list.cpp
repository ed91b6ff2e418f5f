#include "editor/window/export_file_list.hpp"

#include <algorithm>

#include <QSettings>

#include "editor/document/qt_text.hpp"

namespace loopgraph {

ExportFileList::ExportFileList(const QString& gamePath)
    : setting_("exportTicks/" + gamePath.toUtf8().toPercentEncoding()) {
    setObjectName("files");
    setHeaderLabels({tr("File"), tr("Why")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* changed) {
        if (changed->isSelected()) {
            const QSignalBlocker blocker(this);
            for (QTreeWidgetItem* row : selectedItems()) row->setCheckState(0, changed->checkState(0));
        }
        showCount();
    });
}

void ExportFileList::showPlan(const pack::PackPlan& plan) {
    plan_ = plan;
    std::ranges::stable_sort(plan_.files, std::greater(), &pack::PlannedFile::isPacked);
    const QSignalBlocker blocker(this);
    clear();
    if (!plan.errors.empty()) return;
    const auto addRow = [&](const std::string& path, const QString& reason, bool isTicked) {
        auto* row = new QTreeWidgetItem(this, {toQt(path), reason});
        row->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
        return row;
    };
    addRow(plan.gameName, tr("the game, without its notes and x- fields"), true)->setFlags(Qt::ItemIsEnabled);
    const QVariantMap ticks = QSettings().value(setting_).toMap();
    for (const pack::PlannedFile& file : plan_.files) {
        addRow(file.path, file.reason.empty() ? tr("not seen to be used") : toQt(file.reason),
               ticks.value(toQt(file.path), file.isPacked).toBool());
    }
    showCount();
    setColumnWidth(0, std::min(std::max(sizeHintForColumn(0) + 24, width() / 3), width() / 2));
}

void ExportFileList::showCount() {
    int ticked = 0;
    for (int i = 0; i < topLevelItemCount(); ++i)
        ticked += topLevelItem(i)->checkState(0) == Qt::Checked ? 1 : 0;
    const QSignalBlocker blocker(this);
    headerItem()->setText(0, tr("%1 packed, %2 left out").arg(ticked).arg(topLevelItemCount() - ticked));
}

pack::PackPlan ExportFileList::tickedPlan() const {
    pack::PackPlan plan = plan_;
    int row = 0;  // The game's own file comes first.
    for (pack::PlannedFile& file : plan.files)
        file.isPacked = topLevelItem(++row)->checkState(0) == Qt::Checked;
    return plan;
}

void ExportFileList::rememberTicks() const {
    const pack::PackPlan ticked = tickedPlan();
    QVariantMap ticks;
    for (std::size_t i = 0; i < ticked.files.size(); ++i) {
        const pack::PlannedFile& file = ticked.files[i];
        if (file.isPacked != plan_.files[i].isPacked) ticks[toQt(file.path)] = file.isPacked;
    }
    QSettings().setValue(setting_, ticks);
}

}  // namespace loopgraph
