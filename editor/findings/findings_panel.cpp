#include "editor/findings/findings_panel.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "core/model/text.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

constexpr int mostRows = 300;

bool canBeAllowed(const GameFinding& finding) {
    return finding.code > Code::StackOverflow && finding.place.hasOwner();
}

QString rowText(const Game& game, const GameFinding& finding) {
    const bool namesItsPlace =
        !finding.place.hasOwner() || finding.code == Code::DeadEnd || finding.code == Code::SoftLock;
    if (namesItsPlace) return toQt(finding.message);
    return toQt(ownerAt(game, finding.place).shownName()).simplified() + ":  " + toQt(finding.message);
}

}  // namespace

FindingsPanel::FindingsPanel(Canvas& canvas)
    : canvas_(canvas),
      document_(canvas.document()),
      check_(document_),
      statusBox_(new QWidget),
      statusIcon_(new QLabel),
      status_(plainLabel("checkSummary")),
      list_(new QListWidget),
      play_(new QPushButton(icon("play"), tr("Play It"))),
      allow_(new QPushButton(tr("This Is Intended"))),
      create_(new QPushButton(tr("Create It"))) {
    status_->setMinimumSize(100, 1);
    list_->setObjectName("findings");
    list_->setAccessibleName(tr("Problems"));
    list_->setWordWrap(true);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setMinimumHeight(24);
    play_->setObjectName("playWitness");
    play_->setToolTip(tr("Watch the shortest play that leads to this"));
    allow_->setObjectName("allowFinding");
    allow_->setToolTip(tr("Do not report this here again"));

    auto* statusRow = new QHBoxLayout(statusBox_);
    statusRow->setContentsMargins(8, 3, 4, 3);
    statusRow->addWidget(statusIcon_);
    statusRow->addWidget(status_, 1);
    auto* buttons = new QVBoxLayout;
    buttons->setSpacing(4);
    buttons->addWidget(play_);
    buttons->addWidget(allow_);
    buttons->addWidget(create_);
    buttons->addStretch();
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 2, 0, 0);
    grid->setSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->addWidget(statusBox_, 0, 0);
    grid->addWidget(list_, 1, 0);
    grid->addLayout(buttons, 0, 1, 2, 1);

    connect(&check_, &LiveCheck::finished, this, &FindingsPanel::showResult);
    connect(&check_, &LiveCheck::progressed, this, [this](double seconds) {
        showStatus("unsure", tr("Checking every play: %L1 s so far…").arg(seconds, 0, 'f', 1));
    });
    connect(&document_, &Document::changed, this, [this] {
        if (check_.isBusy()) list_->setCurrentRow(-1);
        // Marks go by index, so after a deletion they would sit on the wrong loops.
        if (check_.result().game.loops.size() == document_.game().loops.size()) return;
        canvas_.emphasize([](Emphasis& emphasis) { emphasis.problems.clear(); });
    });
    connect(&document_, &Document::selectionChanged, this, [this] {
        const CheckFinding* finding = chosen();
        if (!finding || !finding->place.hasOwner()) return;
        if (!document_.selection().contains(placeNow(finding->place).value_or(Place{})))
            list_->setCurrentRow(-1);
    });
    // Not the current row: the list makes one current whenever the focus passes through it.
    connect(list_, &QListWidget::itemSelectionChanged, this, &FindingsPanel::showChosen);
    connect(list_, &QListWidget::itemActivated, this, &FindingsPanel::playChosen);
    connect(play_, &QPushButton::clicked, this, &FindingsPanel::playChosen);
    connect(allow_, &QPushButton::clicked, this, &FindingsPanel::allowChosen);
    connect(create_, &QPushButton::clicked, this, [this] {
        document_.edit(tr("Create Variable"), Document::SelectingChange(declareMissingVariables));
    });
    showChosen();
}

void FindingsPanel::chooseNext() {
    if (list_->count() > 0) list_->setCurrentRow(chosen() ? (list_->currentRow() + 1) % list_->count() : 0);
}

void FindingsPanel::showResult() {
    const auto& [game, report] = check_.result();
    list_->setCurrentRow(-1);
    list_->clear();
    const bool isEmpty = game.loops.empty() && game.groups.empty();
    const QIcon error = icon("error");
    const QIcon warning = icon("warning");
    std::set<std::size_t> problems;
    for (std::size_t i = 0; i < report.findings.size() && !isEmpty; ++i) {
        const CheckFinding& finding = report.findings[i];
        if (!problems.insert(finding.problem).second || list_->count() == mostRows) continue;
        auto* row =
            new QListWidgetItem(isError(finding.code) ? error : warning, rowText(game, finding), list_);
        row->setData(Qt::UserRole, qulonglong{i});
        row->setToolTip(plainToolTip(toQt(concat(finding.message, " [", wordFor(finding.code), "]"))));
    }
    list_->setVisible(list_->count() > 0);
    QString summary = toQt(report.summary);
    if (std::ssize(problems) > mostRows)
        summary += tr(" The first %1 of %L2 problems are listed.").arg(mostRows).arg(problems.size());
    if (isEmpty)
        summary =
            tr("While you draw, every possible play is checked, and what could go wrong is listed here.");
    showStatus(report.complete && !isEmpty ? "proved" : "unsure", summary);
    // Beside findings, the summary is shown only to say that the list may be incomplete.
    statusBox_->setVisible(list_->count() == 0 || !report.complete || std::ssize(problems) > mostRows);
    markCanvas();
    emit countChanged(static_cast<int>(problems.size()));
}

void FindingsPanel::showStatus(const QString& iconName, const QString& text) {
    statusIcon_->setPixmap(icon(iconName).pixmap(QSize(18, 18), devicePixelRatioF()));
    statusBox_->show();
    status_->setForegroundRole(iconName == "proved" ? QPalette::WindowText : QPalette::PlaceholderText);
    status_->setText(text);
}

void FindingsPanel::markCanvas() {
    canvas_.emphasize([&](Emphasis& emphasis) {
        emphasis.problems.clear();
        for (const CheckFinding& finding : check_.result().report.findings) {
            if (finding.place.hasOwner()) emphasis.problems[finding.place] |= isError(finding.code);
        }
    });
}

void FindingsPanel::showChosen() {
    const CheckFinding* finding = chosen();
    play_->setVisible(finding && !finding->witness.empty());
    allow_->setVisible(finding && canBeAllowed(*finding));
    canvas_.emphasize([&](Emphasis& emphasis) {
        emphasis.path.clear();
        emphasis.blamed = finding && finding->blamed ? placeNow(*finding->blamed) : std::nullopt;
        if (!finding) return;
        for (const Place& step : finding->path) {
            if (const auto place = placeNow(step)) emphasis.path.push_back(*place);
        }
    });
    if (const auto place = finding ? placeNow(finding->place) : std::nullopt) document_.goTo(*place);
    create_->setVisible(finding && usesMissingVariables(document_.game(), document_.selection()));
}

void FindingsPanel::allowChosen() {
    const std::vector<const CheckFinding*> findings = chosenProblem();
    document_.edit(tr("Allow Finding"), [&](Game& game) {
        for (const CheckFinding* finding : findings) {
            const std::string code(wordFor(finding->code));
            const auto place = placeNow(finding->place.owner());
            if (!place) continue;
            updateOwner(game, *place, [&](Owner& owner) {
                if (std::ranges::find(owner.allow, code) == owner.allow.end()) owner.allow.push_back(code);
            });
        }
    });
}

void FindingsPanel::playChosen() {
    const CheckFinding* finding = chosen();
    if (finding && !finding->witness.empty()) emit playRequested(toQt(finding->witness));
}

const CheckFinding* FindingsPanel::chosen() const {
    const QListWidgetItem* row = list_->selectedItems().value(0);
    return row ? &check_.result().report.findings.at(row->data(Qt::UserRole).toULongLong()) : nullptr;
}

std::vector<const CheckFinding*> FindingsPanel::chosenProblem() const {
    std::vector<const CheckFinding*> findings;
    const CheckFinding* first = chosen();
    for (const CheckFinding& finding : check_.result().report.findings) {
        if (first && finding.problem == first->problem) findings.push_back(&finding);
    }
    return findings;
}

std::optional<Place> FindingsPanel::placeNow(const Place& checked) const {
    return counterpart(check_.result().game, checked, document_.game());
}

}  // namespace loopgraph
