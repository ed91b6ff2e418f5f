#include "editor/window/check_docks.hpp"

#include <algorithm>

#include <QDockWidget>
#include <QMenu>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/tools/edit/game_rules.hpp"
#include "editor/window/play_menu.hpp"

namespace loopgraph {

CheckDocks::CheckDocks(Canvas& canvas)
    : document_(canvas.document()),
      check_(document_),
      route_(canvas),
      findings_(canvas, check_, route_),
      rules_(document_, check_, route_) {
    connect(&check_, &LiveCheck::outdated, &route_, &Route::clear);
}

QDockWidget* CheckDocks::addTo(QMainWindow& window, PlayMenu& play, ScriptPane& scripts) {
    findingsDock_ = addDock(window, Qt::BottomDockWidgetArea, "findings", tr("Problems"), &findings_);
    rulesDock_ = addDock(window, Qt::BottomDockWidgetArea, "rules", tr("Rules"), &rules_, findingsDock_);
    connect(&findings_, &FindingsPanel::playRequested, &play, &PlayMenu::playWitness);
    connect(&rules_, &RulesPanel::playRequested, &play, &PlayMenu::playWitness);
    connect(&findings_, &FindingsPanel::scriptRequested, &scripts,
            [&scripts](const QString& path, int line) { scripts.showLine(path, std::max(line, 1)); });
    connect(&findings_, &FindingsPanel::scriptFixed, &scripts, qOverload<>(&QWidget::setFocus));
    connect(&findings_, &FindingsPanel::ruleRequested, this, &CheckDocks::showRule);
    connect(&document_, &Document::revealRequested, this, [this](const Place& place) {
        if (place.isRule()) showRule(place.index);
    });
    connect(&findings_, &FindingsPanel::countChanged, this, [this](int count) {
        findingsDock_->setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%L1)").arg(count));
        const auto broken = std::ranges::count(check_.result().report.rules, RuleStatus::Broken);
        rulesDock_->setWindowTitle(broken == 0 ? tr("Rules") : tr("Rules (%L1 broken)").arg(broken));
    });
    return findingsDock_;
}

void CheckDocks::addCommands(Commands& commands, QMenu* select, QMenu* insert) {
    commands.add(select, {"next-problem", tr("Next P&roblem"), "F8", [this] {
                              showDock(findingsDock_);
                              findings_.chooseNext();
                          }});
    commands.add(select, {"ask", tr("Can the Player &Get There?…"), "Shift+F8", [this] {
                              showDock(rulesDock_);
                              rules_.focusQuestion();
                          }});
    const auto require = [this] {
        document_.edit(tr("Add Rule"),
                       [this](Game& game) { requireReachable(game, *document_.selection().begin()); });
        showDock(rulesDock_);
    };
    insert->addSeparator();
    commands.add(insert, {"stay-reachable", tr("Must Stay &Reachable"), {}, require, [this] {
                              return selectedLoopOf(document_) != nullptr;
                          }});
}

void CheckDocks::showRule(std::size_t index) {
    showDock(rulesDock_);
    rules_.focusRule(index);
}

}  // namespace loopgraph
