#include "editor/window/script_menu.hpp"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

#include "core/format/source.hpp"
#include "core/model/game_index.hpp"
#include "core/model/names.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/scripts/cpp_source.hpp"
#include "editor/scripts/external_editor.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/tools/templates/new_script.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {
namespace {

constexpr auto addScriptTopic = "script";
constexpr auto vanishedTopic = "vanished ";
constexpr int roomForCode = 560;

Selection selectedLoops(const Document& document) {
    return loopsIn(document.game(), document.selection());
}

/// The first of those that has a script; or, if all have C++ bodies, the first.
const Loop* loopWithCode(const Document& document) {
    const Loop* withBody = nullptr;
    bool isAnyBare = false;
    for (const Place& place : selectedLoops(document)) {
        const Loop& loop = document.game().loops[place.index];
        if (!loop.script.empty()) return &loop;
        if (!withBody && runsCppBody(loop)) withBody = &loop;
        isAnyBare = isAnyBare || loop.body.empty();
    }
    return isAnyBare ? nullptr : withBody;
}

}  // namespace

ScriptMenu::ScriptMenu(QMainWindow& window, Document& document, FileMenu& files, Banner& banner)
    : window_(window), document_(document), files_(files), banner_(banner), pane_(document) {
    connect(&pane_, &ScriptPane::addRequested, this, &ScriptMenu::addOrOpen);
    connect(&pane_, &ScriptPane::externalEditorRequested, this, &ScriptMenu::openInExternalEditor);
    connect(&pane_, &ScriptPane::showRequested, this, [this] {
        showDock(dock_);
        pane_.setInFront(true);
    });
    OpenScripts& scripts = document.scripts();
    connect(&scripts, &OpenScripts::vanished, this, [this, &scripts](const QString& path) {
        banner_.post(vanishedTopic + path,
                     tr("%1 is gone from the disk. The next save writes it again.").arg(path),
                     {{tr("Let It Go"), [&scripts, path] { scripts.reload(path); }}, {tr("Keep It")}});
    });
    connect(&scripts, &OpenScripts::changed, this, [this, &scripts](const QString& path) {
        if (!scripts.isModified(path)) banner_.withdraw(vanishedTopic + path);
    });
}

void ScriptMenu::addDock(QDockWidget* beside) {
    beside_ = beside;
    dock_ = loopgraph::addDock(window_, Qt::RightDockWidgetArea, "script", tr("Script"), &pane_, beside);
    connect(dock_, &QDockWidget::visibilityChanged, &pane_, &ScriptPane::setInFront);
    connect(dock_, &QDockWidget::visibilityChanged, this, &ScriptMenu::adjustDockWidth, Qt::QueuedConnection);
}

void ScriptMenu::follow(const PlayTest& test) {
    connect(&test, &PlayTest::halted, this, [this](const Halt& halt) {
        if (!halt.where.file.empty())
            pane_.showError(toQt(halt.where.file), halt.where.line, toQt(halt.message));
    });
    connect(&test, &PlayTest::changed, this, [this, &test] {
        if (test.debugger() && !test.debugger()->run().halt()) pane_.clearError();
    });
}

/// Code needs more width than the panels that it shares a place with, and gives it back to the canvas.
void ScriptMenu::adjustDockWidth() {
    const bool isInFront = pane_.isInFront();
    if (isInFront && !widthBefore_ && dock_->width() < roomForCode && !dock_->isFloating()) {
        widthBefore_ = dock_->width();
        resizeDock(window_, dock_, std::min(roomForCode, window_.width() / 2), Qt::Horizontal);
    } else if (!isInFront && widthBefore_ && !window_.findChild<QDockWidget*>("gameDock")->isVisible()) {
        resizeDock(window_, beside_, *std::exchange(widthBefore_, std::nullopt), Qt::Horizontal);
    }
}

void ScriptMenu::addCommands(Commands& commands, QMenu* menu) {
    menu->addSeparator();
    const auto applies = [this] { return std::ranges::any_of(document_.selection(), &Place::isLoopOrGroup); };
    QAction* add = commands.add(menu, {"script", tr("Add &Script"), "F4", [this] { addOrOpen(); }, applies});
    const auto rename = [this, add] {
        const Loop* loop = selectedLoopOf(document_);
        if (!loop) return add->setText(tr("Add or Open &Script"));
        if (runsCppBody(*loop)) return add->setText(tr("Open C++ &Source"));
        add->setText(loop->script.empty() ? tr("Add &Script") : tr("Open &Script"));
    };
    connect(&document_, &Document::selectionChanged, this, rename);
    connect(&document_, &Document::changed, this, rename);

    commands.add(
        menu, {"own-editor", tr("Open Script in My &Editor"), "Shift+F4", [this] { openInExternalEditor(); },
               [this] { return !pane_.path().isEmpty() || loopWithCode(document_); }});
    commands.add(menu,
                 {"choose-editor", tr("Choose &My Editor…"), {}, [this] { chooseExternalEditor(window_); }});
    connect(&pane_, &ScriptPane::pathChanged, this, [&commands] { commands.refresh(); });
}

void ScriptMenu::addOrOpen() {
    banner_.withdraw(addScriptTopic);
    if (selectedLoops(document_).empty())
        return banner_.post(addScriptTopic, tr("Select a loop for the script first."));
    if (!loopWithCode(document_) && !addScript()) return;
    emit pane_.showRequested();
    if (const Loop* loop = loopWithCode(document_)) pane_.openCodeOf(*loop);
    pane_.setFocus();
}

bool ScriptMenu::addScript() {
    if (document_.path().isEmpty()) {
        banner_.post(
            addScriptTopic,
            tr("A script is a file beside the game, so first save the game, in a folder of its own."),
            {{tr("Save the Game…"),
              [this] {
                  if (files_.saveAs()) addOrOpen();
              }},
             {tr("Cancel")}});
        return false;
    }
    const std::string id =
        ownerAt(document_.game(), outermost(document_.game(), document_.selection()).front()).id;
    if (const auto reason = whyNotAnId(id)) {
        banner_.post(addScriptTopic,
                     tr("A script is named after the id of its loop or group. %1").arg(toQt(*reason)));
        return false;
    }
    const std::string name = id + ".lua";
    if (document_.files()->look(name) == Files::Presence::Found) {
        offerExisting(name);
        return false;
    }
    try {
        NewFiles written;
        addLuaScript(written, std::filesystem::path(document_.path().toStdString()).parent_path(), id);
        assignScript(name);
        written.keep();
        return true;
    } catch (const FileError& error) {
        banner_.post(addScriptTopic, tr("No script was added.") + '\n' + toQt(error.what()));
        return false;
    }
}

void ScriptMenu::offerExisting(const std::string& name) {
    const auto use = [this, name, then = document_.game(), loops = selectedLoops(document_)] {
        const LoopIndex index(document_.game());
        Selection now;
        for (const Place& loop : loops) {
            if (const auto found = index.find(then.loops[loop.index].id)) now.insert(Place::loop(*found));
        }
        if (now.empty()) return;
        document_.select(std::move(now));
        assignScript(name);
        addOrOpen();
    };
    banner_.post(addScriptTopic, tr("%1 is there already, so nothing was written.").arg(toQt(name)),
                 {{tr("Use That File"), use}, {tr("Cancel")}});
}

void ScriptMenu::assignScript(const std::string& name) {
    const Selection loops = selectedLoops(document_);
    document_.edit(tr("Add Script"), [&](Game& game) {
        for (const Place& place : loops) {
            if (!runsCppBody(game.loops[place.index]))
                game.loops.update(place.index, [&](Loop& loop) { loop.script = name; });
        }
    });
}

QString ScriptMenu::currentScript() const {
    const Loop* loop = selectedLoopOf(document_);
    if (!loop || loop->script.empty() || (pane_.isInFront() && !pane_.path().isEmpty())) return pane_.path();
    return toQt(loop->script);
}

void ScriptMenu::openInExternalEditor() {
    banner_.withdraw(addScriptTopic);
    const Loop* loop = selectedLoopOf(document_);
    if (loop && runsCppBody(*loop) && !pane_.isInFront()) pane_.openCodeOf(*loop);
    const QString path = currentScript();
    if (path.isEmpty()) return addOrOpen();
    if (document_.files()->look(path.toStdString()) != Files::Presence::Found)
        return banner_.post(addScriptTopic, tr("%1 is not in the game's folder.").arg(path));
    // The other editor should start from what is on the screen.
    if (document_.scripts().isModified(path) && !files_.saveScripts()) return;
    const auto reason = loopgraph::openInExternalEditor(document_.scripts().absolute(path),
                                                        path == pane_.path() ? pane_.line() : 1);
    const auto choose = [this] {
        if (chooseExternalEditor(window_)) openInExternalEditor();
    };
    if (reason) banner_.post(addScriptTopic, *reason, {{tr("Choose My Editor…"), choose}, {tr("Close")}});
}

}  // namespace loopgraph
