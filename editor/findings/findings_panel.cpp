#include "editor/findings/findings_panel.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/format/source.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/findings/findings_list.hpp"
#include "editor/findings/live_check.hpp"
#include "editor/findings/route.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

bool canBeAllowed(const GameFinding& finding) {
    return finding.code > Code::StackOverflow && finding.place.hasOwner();
}

}  // namespace

FindingsPanel::FindingsPanel(Canvas& canvas, LiveCheck& check, Route& route)
    : canvas_(canvas),
      document_(canvas.document()),
      check_(check),
      route_(route),
      statusBox_(new QWidget),
      statusIcon_(new QLabel),
      status_(plainLabel("checkSummary")),
      longer_(new QPushButton(tr("Search Longer"))),
      list_(new FindingsList),
      fixes_(new QHBoxLayout),
      play_(new QPushButton(icon("play"), tr("Play It"))),
      allow_(new QPushButton(tr("This Is Intended"))),
      create_(new QPushButton(tr("Create It"))),
      editRule_(new QPushButton(tr("Edit the Rule"))) {
    layOut();
    connect(&check_, &LiveCheck::finished, this, &FindingsPanel::showResult);
    connect(&check_, &LiveCheck::progressed, this, [this](double seconds) {
        // Sooner, the summary would flicker with each letter that is typed.
        if (seconds < 0.5) return;
        showStatus("unsure", tr("Checking every play: %L1 s so far…").arg(seconds, 0, 'f', 1));
    });
    connect(&check_, &LiveCheck::outdated, this, [this] {
        list_->setCurrentRow(-1);
        longer_->hide();
        // Marks go by index, so after a deletion they would sit on the wrong loops.
        if (check_.result().game.loops.size() == document_.game().loops.size()) return;
        canvas_.emphasize([](Emphasis& emphasis) { emphasis.problems.clear(); });
    });
    connect(&route_, &Route::left, this, [this] { list_->setCurrentRow(-1); });
    connect(list_, &QListWidget::itemSelectionChanged, this, &FindingsPanel::showChosen);
    connect(list_, &QListWidget::itemActivated, this, &FindingsPanel::playChosen);
    connect(play_, &QPushButton::clicked, this, &FindingsPanel::playChosen);
    connect(allow_, &QPushButton::clicked, this, &FindingsPanel::allowChosen);
    connect(editRule_, &QPushButton::clicked, this, [this] { emit ruleRequested(chosen()->place.index); });
    connect(create_, &QPushButton::clicked, this, [this] {
        document_.edit(tr("Create Variable"), Document::SelectingChange(declareMissingVariables));
    });
    connect(longer_, &QPushButton::clicked, this, [this] {
        longer_->hide();
        check_.searchFor(longerThan(check_.result().seconds));
    });
    longer_->hide();
    showChosen();
}

void FindingsPanel::layOut() {
    status_->setMinimumSize(100, 1);
    play_->setObjectName("playWitness");
    play_->setToolTip(tr("Watch a play that leads to this"));
    allow_->setObjectName("allowFinding");
    allow_->setToolTip(tr("Do not report this here again"));

    auto* statusRow = new QHBoxLayout(statusBox_);
    statusRow->setContentsMargins(8, 3, 4, 3);
    statusRow->addWidget(statusIcon_);
    statusRow->addWidget(status_, 1);
    statusRow->addWidget(longer_);
    // Below the list, so that its rows keep their width and place when one is chosen.
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 0, 4, 2);
    buttons->addWidget(play_);
    for (QPushButton* button : {create_, editRule_, allow_}) buttons->addWidget(button);
    buttons->addLayout(fixes_);
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(4);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(statusBox_);
    column->addWidget(list_, 1);
    column->addLayout(buttons);
}

void FindingsPanel::chooseNext() {
    list_->chooseNext();
}

void FindingsPanel::showResult() {
    const auto& [game, report, seconds] = check_.result();
    const std::size_t problems = list_->showReport(check_.sharedResult());
    list_->setVisible(problems > 0);
    const bool isEmpty = game.loops.empty() && game.groups.empty();
    const bool isCutShort = problems > FindingsList::mostRows;
    QString summary = toQt(report.summary);
    if (isCutShort)
        summary += tr(" The first %1 of %L2 problems are listed.").arg(FindingsList::mostRows).arg(problems);
    if (isEmpty)
        summary =
            tr("While you draw, every possible play is checked, and what could go wrong is listed here.");
    showStatus(report.complete && !isEmpty ? "proved" : "unsure", summary);
    longer_->setVisible(report.ranOutOfTime);
    longer_->setToolTip(tr("Check again, for up to %L1 s").arg(longerThan(seconds)));
    // Beside findings, the summary is shown only to say that the list may be incomplete.
    statusBox_->setVisible(problems == 0 || !report.complete || isCutShort);
    markCanvas();
    emit countChanged(static_cast<int>(problems));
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
            const Place place = finding.place.isRule() ? finding.blamed.value_or(Place{}) : finding.place;
            if (place.hasOwner()) emphasis.problems[place] |= isError(finding.code);
        }
    });
}

void FindingsPanel::showChosen() {
    fixSearch_.cancel();
    offerFixes({});
    const CheckFinding* finding = chosen();
    finding ? route_.show(check_.result().game, *finding) : route_.clear();
    play_->setVisible(finding && !finding->witness.empty());
    allow_->setVisible(finding && canBeAllowed(*finding));
    editRule_->setVisible(finding && finding->place.isRule());
    create_->setVisible(finding && usesMissingVariables(document_.game(), document_.selection()));
    if (!finding) return;
    if (!finding->script.file.empty()) emit scriptRequested(toQt(finding->script.file), finding->script.line);
    if (check_.isBusy()) return;
    fixSearch_.start([this, checked = check_.sharedResult(), findings = list_->chosen(),
                      files = document_.files()](const BackgroundWorker::Job& job) {
        const CheckOptions options{.seconds = checked->seconds, .stop = job.stop};
        job.report([this, fixes = findFixes(checked->game, *files, checked->report, findings, options)] {
            offerFixes(fixes);
        });
    });
}

void FindingsPanel::offerFixes(const std::vector<Fix>& fixes) {
    while (const std::unique_ptr<QLayoutItem> old{fixes_->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();  // It may be the one that was just clicked.
    }
    for (const Fix& fix : fixes) {
        auto* button = new QPushButton(icon("proved"), withoutMnemonics(toQt(fix.title)));
        button->setObjectName("applyFix");
        button->setMinimumWidth(60);  // A long title must not widen the dock.
        button->setToolTip(
            plainToolTip(toQt(fix.title) + tr(". Checked: this problem goes, and no new one comes.")));
        connect(button, &QPushButton::clicked, this, [this, fix] { apply(fix); });
        fixes_->addWidget(button);
    }
}

void FindingsPanel::apply(const Fix& fix) {
    list_->setCurrentRow(-1);
    if (!fix.change) {
        try {
            document_.scripts().edit(toQt(fix.script), fix.scriptBytes);
            emit scriptFixed();
        } catch (const FileError& error) {
            emit document_.refused(toQt(error.what()));
        }
        return;
    }
    document_.edit(toQt(fix.title), [&](Game& game, Selection& selection) {
        fix.change(game);
        if (fix.movedFirst) selection = {fix.movedFirst->transitionAt(0)};
    });
    canvas_.setFocus();
}

void FindingsPanel::allowChosen() {
    document_.edit(tr("Allow Finding"), [&](Game& game) {
        for (const CheckFinding& finding : list_->chosen()) {
            const std::string code(wordFor(finding.code));
            const auto place = counterpart(check_.result().game, finding.place.owner(), game);
            if (!place || !canBeAllowed(finding)) continue;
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
    return list_->chosen().data();
}

}  // namespace loopgraph
