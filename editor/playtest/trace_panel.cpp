#include "editor/playtest/trace_panel.hpp"

#include <QAbstractListModel>

#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/appearance.hpp"

namespace loopgraph {

/// A copy of the journal's lines round the present, which stays readable after the play has stopped.
class TracePanel::TraceModel final : public QAbstractListModel {
public:
    explicit TraceModel(TracePanel* panel) : QAbstractListModel(panel), panel_(*panel) {}

    /// Gives the row of the last line that has happened, or nothing if all is as it was.
    std::optional<int> showAround(const std::deque<Journal::Line>& all, std::int64_t step) {
        constexpr std::ptrdiff_t mostEitherWay = 500;
        const auto ahead = std::ranges::upper_bound(all, step, {}, &Journal::Line::step);
        const std::ptrdiff_t past = std::min(ahead - all.begin(), mostEitherWay);
        const auto end = ahead + std::min(all.end() - ahead, mostEitherWay);
        if (past == past_ && std::equal(ahead - past, end, lines_.begin(), lines_.end())) return std::nullopt;
        beginResetModel();
        lines_.assign(ahead - past, end);
        past_ = past;
        endResetModel();
        return static_cast<int>(past) - 1;
    }

    std::int64_t stepOf(const QModelIndex& row) const { return lines_[row.row()].step; }
    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(lines_.size()); }

    QVariant data(const QModelIndex& row, int role) const override {
        using enum TraceKind;
        const Journal::Line& line = lines_[row.row()];
        const QPalette& colors = panel_.palette();
        if (role == Qt::DisplayRole) return toQt(line.text).simplified();
        if (role == Qt::ToolTipRole) return plainToolTip(toQt(line.text));
        if (role == Qt::DecorationRole && (line.kind == Error || line.kind == Warning))
            return icon(line.kind == Error ? "error" : "warning");
        if (role != Qt::ForegroundRole) return {};
        if (row.row() >= past_) return colors.placeholderText();
        return line.kind == Log || line.kind == Say ? colors.link() : colors.text();
    }

private:
    const TracePanel& panel_;
    std::vector<Journal::Line> lines_;
    std::ptrdiff_t past_ = 0;
};

TracePanel::TracePanel(PlayTest& test) : test_(test), lines_(new TraceModel(this)) {
    setObjectName("trace");
    setAccessibleName(tr("Trace and log"));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(24);
    setModel(lines_);
    const auto goToLine = [this](const QModelIndex& row) {
        test_.command([step = lines_->stepOf(row)](Debugger& debugger) { debugger.seek(step); });
    };
    connect(this, &QListView::clicked, this, goToLine);
    connect(&test, &PlayTest::changed, this, &TracePanel::refresh);
}

void TracePanel::showEvent(QShowEvent* event) {
    QListView::showEvent(event);
    refresh();
}

void TracePanel::refresh() {
    if (!test_.debugger()) return;
    const TimeMachine& machine = test_.debugger()->machine();
    if (const auto last = lines_->showAround(machine.journal().lines(), machine.run().stepNumber()))
        scrollTo(lines_->index(*last));
}

}  // namespace loopgraph
