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
#include "editor/scripts/own_editor.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/templates/new_script.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {
namespace {

constexpr auto topic = "script";
constexpr auto vanishedTopic = "vanished ";
constexpr int roomForCode = 560;

}  // namespace

ScriptMenu::ScriptMenu(QMainWindow& window, Document& document, FileMenu& files, Banner& banner)
    : window_(window), document_(document), files_(files), banner_(banner), pane_(document) {
    connect(&pane_, &ScriptPane::addRequested, this, &ScriptMenu::addOrOpen);
    connect(&pane_, &ScriptPane::ownEditorRequested, this, &ScriptMenu::openInOwnEditor);
    connect(&pane_, &ScriptPane::wanted, this, [this] {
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
    connect(dock_, &QDockWidget::visibilityChanged, this, &ScriptMenu::makeRoom, Qt::QueuedConnection);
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
void ScriptMenu::makeRoom() {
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
    QAction* add = commands.add(menu, {"script", tr("Add &Script"), "F4", [this] { addOrOpen(); },
                                       [this] { return selectedLoopOf(document_) != nullptr; }});
    const auto rename = [this, add] {
        const Loop* loop = selectedLoopOf(document_);
        add->setText(loop && !loop->script.empty() ? tr("Open &Script") : tr("Add &Script"));
    };
    connect(&document_, &Document::selectionChanged, this, rename);
    connect(&document_, &Document::changed, this, rename);

    commands.add(menu, {"own-editor", tr("Open Script in My &Editor"), "Shift+F4",
                        [this] { openInOwnEditor(); }, [this] { return !scriptAtHand().isEmpty(); }});
    commands.add(menu, {"choose-editor", tr("Choose &My Editor…"), {}, [this] { chooseOwnEditor(window_); }});
    connect(&pane_, &ScriptPane::pathChanged, this, [&commands] { commands.refresh(); });
}

void ScriptMenu::addOrOpen() {
    banner_.withdraw(topic);
    const Loop* loop = selectedLoopOf(document_);
    if (!loop || (loop->script.empty() && !addScript())) return;
    emit pane_.wanted();
    pane_.open(toQt(selectedLoopOf(document_)->script));
    pane_.setFocus();
}

bool ScriptMenu::addScript() {
    if (document_.path().isEmpty()) {
        banner_.post(topic, tr("A script is a file beside the game, so the game needs a folder first."),
                     {{tr("Save the Game…"),
                       [this] {
                           if (files_.saveAs()) addOrOpen();
                       }},
                      {tr("Cancel")}});
        return false;
    }
    const std::string id = selectedLoopOf(document_)->id;
    if (const auto reason = whyNotAnId(id)) {
        banner_.post(topic, tr("A script is named after its loop's id. %1").arg(toQt(*reason)));
        return false;
    }
    const std::string name = id + ".lua";
    if (document_.files()->look(name) == Files::Presence::Found) {
        offerExisting(name);
        return false;
    }
    try {
        NewScript script(document_.path().toStdString(), id);
        giveScript(script.name());
        script.keep();
        return true;
    } catch (const FileError& error) {
        banner_.post(topic, tr("No script was added.") + '\n' + toQt(error.what()));
        return false;
    }
}

void ScriptMenu::offerExisting(const std::string& name) {
    const auto use = [this, name, id = selectedLoopOf(document_)->id] {
        const std::optional<std::size_t> loop = LoopIndex(document_.game()).find(id);
        if (!loop) return;
        document_.select({Place::loop(*loop)});
        giveScript(name);
        addOrOpen();
    };
    banner_.post(topic, tr("%1 is there already, so nothing was written.").arg(toQt(name)),
                 {{tr("Use That File"), use}, {tr("Cancel")}});
}

void ScriptMenu::giveScript(const std::string& name) {
    document_.edit(tr("Add Script"), [&](Game& game) {
        game.loops.update(document_.selection().begin()->index, [&](Loop& loop) { loop.script = name; });
    });
}

QString ScriptMenu::scriptAtHand() const {
    const Loop* loop = selectedLoopOf(document_);
    if (!loop || loop->script.empty() || (pane_.isInFront() && !pane_.path().isEmpty())) return pane_.path();
    return toQt(loop->script);
}

void ScriptMenu::openInOwnEditor() {
    banner_.withdraw(topic);
    const QString path = scriptAtHand();
    if (document_.files()->look(path.toStdString()) != Files::Presence::Found)
        return banner_.post(topic, tr("%1 is not in the game's folder.").arg(path));
    // The other editor should start from what is on the screen.
    if (document_.scripts().isModified(path) && !files_.saveScripts()) return;
    const auto reason = loopgraph::openInOwnEditor(document_.scripts().absolute(path),
                                                   path == pane_.path() ? pane_.line() : 1);
    const auto choose = [this] {
        if (chooseOwnEditor(window_)) openInOwnEditor();
    };
    if (reason) banner_.post(topic, *reason, {{tr("Choose My Editor…"), choose}, {tr("Close")}});
}

}  // namespace loopgraph
