#pragma once

#include "editor/findings/findings_panel.hpp"
#include "editor/findings/live_check.hpp"
#include "editor/findings/route.hpp"
#include "editor/findings/rules_panel.hpp"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace loopgraph {

class Commands;
class PlayMenu;
class ScriptPane;

/// The live check, with its docks Problems and Rules and their commands.
class CheckDocks final : public QObject {
    Q_OBJECT

public:
    explicit CheckDocks(Canvas& canvas);

    /// Returns the dock of the problems.
    QDockWidget* addTo(QMainWindow& window, PlayMenu& play, ScriptPane& scripts);
    void addCommands(Commands& commands, QMenu* select, QMenu* insert);

private:
    void showRule(std::size_t index);

    Document& document_;
    LiveCheck check_;
    Route route_;
    FindingsPanel findings_;
    RulesPanel rules_;
    QDockWidget* findingsDock_ = nullptr;
    QDockWidget* rulesDock_ = nullptr;
};

}  // namespace loopgraph
