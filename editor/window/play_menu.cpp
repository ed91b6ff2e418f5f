#include "editor/window/play_menu.hpp"

#include <QActionGroup>
#include <QDir>
#include <QDockWidget>
#include <QEvent>
#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include "core/check/route.hpp"
#include "core/disk/disk.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/canvas_lights.hpp"
#include "editor/playtest/game_pane.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/playtest/run_panel.hpp"
#include "editor/playtest/tests_panel.hpp"
#include "editor/playtest/timeline.hpp"
#include "editor/playtest/trace_panel.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/shell/typing.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {
namespace {

constexpr auto playTopic = "play";

/// Named after the loop that the run has come to.
QString freeTestPath(const QDir& folder, const Run& run) {
    const QString stem = run.state().stack.empty() ? "to_the_end" : "to_" + toQt(run.stackIds().back());
    QString name = stem + ".play";
    for (int number = 2; folder.exists(name); ++number) name = QString("%1_%2.play").arg(stem).arg(number);
    return folder.filePath(name);
}

}  // namespace

struct PlayMenu::Parts {
    explicit Parts(Canvas& on) : canvas(on) {}

    Canvas& canvas;
    GamePane pane;
    PlayTest test{canvas.document(), pane};
    CanvasLights lights{canvas, test};
    Timeline timeline{test, canvas};
    RunPanel run{test};
    TracePanel trace{test};
    TestsPanel tests{canvas};
    QDockWidget* gameDock = nullptr;
    QDockWidget* runDock = nullptr;
    QDockWidget* testsDock = nullptr;
    QDockWidget* sideDock = nullptr;
    QSize gameSize{460, 286};
    int editingWidth = 0;  ///< Of the side docks, while the game does not widen them.
};

PlayMenu::PlayMenu(QMainWindow& window, Canvas& canvas, Banner& banner, FileMenu& files)
    : window_(window),
      canvas_(canvas),
      banner_(banner),
      files_(files),
      parts_(std::make_unique<Parts>(canvas)) {
    connect(&test(), &PlayTest::traced, this, &PlayMenu::traced);
    connect(&test(), &PlayTest::changed, this, &PlayMenu::stateChanged);
    connect(&test(), &PlayTest::started, this, &PlayMenu::showGame);
    connect(&test(), &PlayTest::stopped, this, &PlayMenu::hideGame);
    connect(&test(), &PlayTest::halted, this, [this](const Halt& halt) {
        // The script shares the stack's place, and may be in the middle of being typed.
        if (halt.where.file.empty()) return showDock(parts_->runDock);
        emit scriptFailed(toQt(halt.where.file), halt.where.line, toQt(halt.message));
    });
    connect(&test(), &PlayTest::changed, this, [this] {
        if (test().debugger() && !test().debugger()->run().halt()) emit ranSoundly();
    });
    connect(&canvas.document(), &Document::wasReset, this, [this] { banner_.withdraw(playTopic); });
    connect(&canvas.document(), &Document::revealRequested, this, [this] {
        if (parts_->pane.hasFocus()) canvas_.setFocus();
    });
    connect(&parts_->tests, &TestsPanel::openRequested, this, &PlayMenu::openPlayFile);
}

PlayMenu::~PlayMenu() = default;

PlayTest& PlayMenu::test() const {
    return parts_->test;
}

QWidget& PlayMenu::timeline() const {
    return parts_->timeline;
}

void PlayMenu::addGameDock(QDockWidget* side) {
    parts_->sideDock = side;
    parts_->gameDock = addDock(window_, Qt::RightDockWidgetArea, "game", tr("Game"), &parts_->pane);
    window_.splitDockWidget(parts_->gameDock, side, Qt::Vertical);
    parts_->gameDock->hide();
    parts_->gameDock->installEventFilter(this);
}

bool PlayMenu::eventFilter(QObject* /*gameDock*/, QEvent* event) {
    if (event->type() != QEvent::Close) return false;
    // Really closing a floating dock would destroy the game's native window along with its own.
    event->ignore();
    test().debugger() ? stop() : parts_->gameDock->hide();
    return true;
}

void PlayMenu::addPanelDocks(QDockWidget* side, QDockWidget* bottom) {
    parts_->runDock = addDock(window_, Qt::RightDockWidgetArea, "run", tr("Run"), &parts_->run, side);
    parts_->runDock->hide();
    addDock(window_, Qt::BottomDockWidgetArea, "trace", tr("Trace"), &parts_->trace, bottom);
    parts_->testsDock =
        addDock(window_, Qt::BottomDockWidgetArea, "tests", tr("Tests"), &parts_->tests, bottom);
}

QDockWidget* PlayMenu::scriptInFront() const {
    auto* dock = window_.findChild<QDockWidget*>("scriptDock");
    return dock->visibleRegion().isEmpty() ? nullptr : dock;
}

void PlayMenu::showGame() {
    Parts& parts = *parts_;
    if (parts.gameDock->isHidden()) {
        parts.editingWidth = window_.width() - canvas_.mapTo(&window_, canvas_.rect().topRight()).x() - 2;
        QDockWidget* script = scriptInFront();
        showDock(parts.gameDock);
        showDock(parts.runDock);
        if (script) script->raise();
        window_.resizeDocks({parts.gameDock}, {std::max(parts.gameSize.width(), parts.editingWidth)},
                            Qt::Horizontal);
        const int rest =
            window_.statusBar()->y() - window_.centralWidget()->y() - parts.gameSize.height() - 1;
        window_.resizeDocks({parts.gameDock, parts.runDock}, {parts.gameSize.height(), std::max(rest, 100)},
                            Qt::Vertical);
    }
    parts.pane.activateWindow();
    parts.pane.setFocus();
}

void PlayMenu::hideGame() {
    Parts& parts = *parts_;
    if (!parts.gameDock->isFloating()) parts.gameSize.setWidth(parts.gameDock->width());
    parts.gameDock->hide();
    if (!scriptInFront()) {
        parts.sideDock->raise();
        window_.resizeDocks({parts.sideDock}, {parts.editingWidth}, Qt::Horizontal);
    }
    parts.runDock->hide();
    canvas_.activateWindow();
    canvas_.setFocus();
}

void PlayMenu::addCommands(Commands& commands, QMenu* menu) {
    const Document& document = canvas_.document();
    const auto isPlaying = [this] { return test().debugger() != nullptr; };
    const auto selectsALoop = [&] {
        return document.selection().size() == 1 && document.selection().begin()->isLoop();
    };
    const auto play = [this] {
        finishTyping();
        tellIf(test().start());
    };
    const auto runTests = [this] {
        showDock(parts_->testsDock);
        parts_->tests.runAll();
    };
    const auto askForPlayFile = [this, &document] {
        const QString path =
            QFileDialog::getOpenFileName(&window_, tr("Open a Recording"), QFileInfo(document.path()).path(),
                                         tr("Play files (*.play);;All files (*)"));
        if (!path.isEmpty()) openPlayFile(path);
    };
    commands.add(menu, {"play", tr("&Play"), "F5", play});
    commands.add(menu, {"play-from-here", tr("Play from &Here"), "Ctrl+F5", [this] { playFromSelection(); },
                        selectsALoop});
    commands.add(menu, {"stop", tr("&Stop"), "Shift+F5", [this] { stop(); }, isPlaying});
    menu->addSeparator();
    addDebuggerCommands(commands, menu);
    menu->addSeparator();
    commands.add(menu,
                 {"keep", tr("&Keep the Run as a Test"), "Ctrl+T", [this] { keepAsTest(); }, isPlaying});
    commands.add(menu, {"run-tests", tr("Run &All Tests"), "Ctrl+R", runTests});
    commands.add(menu, {"open-recording", tr("&Open a Recording…"), {}, askForPlayFile});
}

void PlayMenu::addDebuggerCommands(Commands& commands, QMenu* menu) {
    const auto add = [&](const QString& name, const QString& text, const QString& keys,
                         const std::function<void(Debugger&)>& order) {
        return commands.add(menu, {name, text, keys, [=, this] { test().command(order); },
                                   [this] { return test().debugger() != nullptr; }});
    };
    QAction* pause = add("pause", tr("Pause or &Go On"), "F6",
                         [](Debugger& debugger) { debugger.setPaused(!debugger.isPaused()); });
    connect(&test(), &PlayTest::changed, this, [=, this, wasPaused = false]() mutable {
        const bool isPaused = test().debugger() && test().debugger()->isPaused();
        if (std::exchange(wasPaused, isPaused) != isPaused)
            pause->setIcon(icon(isPaused ? "resume" : "pause"));
    });
    add("step", tr("One S&tep"), "F10", &Debugger::stepForward);
    add("step-back", tr("One Step &Back"), "Shift+F10", &Debugger::stepBack);
    add("next-mark", tr("To the &Next Transition"), "Ctrl+F10", &Debugger::seekNextMark);
    add("previous-mark", tr("To the P&revious Transition"), "Ctrl+Shift+F10", &Debugger::seekPreviousMark);
    add("take-over", tr("Play On from This Step, &Live"), "Shift+F6", &Debugger::goLive);
    addSpeeds(commands, menu->addMenu(tr("Sp&eed")));
    const Document& document = canvas_.document();
    commands.add(menu, {"breakpoint", tr("Toggle Breakp&oint"), "F9",
                        [this, &document] { test().toggleBreakpoints(document.selection()); },
                        [&] { return !document.selection().empty(); }});
}

void PlayMenu::addSpeeds(Commands& commands, QMenu* menu) {
    static constexpr std::array speeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
    menu->setObjectName("speeds");
    auto* group = new QActionGroup(this);
    for (const double speed : speeds) {
        const QString text = speed < 1 ? tr("1/%1×").arg(1 / speed) : tr("%1×").arg(speed);
        QAction* action = group->addAction(menu->addAction(text, this, [=, this] {
            test().command([=](Debugger& debugger) { debugger.setSpeed(speed); });
        }));
        action->setCheckable(true);
    }
    const auto current = [this] {
        return std::ranges::find(speeds, test().debugger() ? test().debugger()->speed() : 1) - speeds.begin();
    };
    const auto shift = [=](int by) {
        group->actions()[std::clamp<qsizetype>(current() + by, 0, speeds.size() - 1)]->trigger();
    };
    const auto isPlaying = [this] { return test().debugger() != nullptr; };
    menu->addSeparator();
    commands.add(menu, {"slower", tr("&Slower"), "Shift+F7", [=] { shift(-1); }, isPlaying});
    commands.add(menu, {"faster", tr("&Faster"), "F7", [=] { shift(1); }, isPlaying});
    const auto show = [=] {
        group->actions()[current()]->setChecked(true);
        menu->menuAction()->setIconText(group->checkedAction()->text());
        menu->menuAction()->setEnabled(isPlaying());
    };
    connect(&test(), &PlayTest::changed, this, show);
    show();
}

void PlayMenu::addButtons(const Commands& commands, QToolBar& bar) {
    const auto lastButton = [&] {
        return static_cast<QToolButton*>(bar.widgetForAction(bar.actions().back()));
    };
    commands.offer(bar, {"play"});
    lastButton()->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    commands.offer(bar, {"stop", "step-back", "pause", "step"});
    bar.addAction(bar.window()->findChild<QMenu*>("speeds")->menuAction());
    lastButton()->setPopupMode(QToolButton::InstantPopup);
}

void PlayMenu::stop() {
    test().stop();
}

void PlayMenu::playWitness(const QString& witness) {
    tellIf(test().open(Source("witness", witness.toStdString()), Debugger::Opening::MoveByMove, false));
}

void PlayMenu::openPlayFile(const QString& path) {
    try {
        const Source file(QFileInfo(path).fileName().toStdString(), readBytes(path.toStdString()));
        tellIf(test().open(file, Debugger::Opening::PausedAtItsEnd));
    } catch (const FileError& error) {
        banner_.post(playTopic, toQt(error.what()));
    }
}

void PlayMenu::playFromSelection() {
    finishTyping();
    const Document& document = canvas_.document();
    const std::size_t loop = document.selection().begin()->index;
    const std::string id = document.game().loops[loop].id;
    const auto offerBare = [&](const QString& reason) {
        banner_.post(playTopic, reason,
                     {{tr("Start It Bare"), [this, id] { tellIf(test().startBare(id)); }}, {tr("Cancel")}});
    };
    if (const auto obstacle = test().whyNotPlayable()) return tellIf(obstacle);
    constexpr double secondsToSearch = 2;
    const Route route = shortestPlayTo(document.game(), loop, {.seconds = secondsToSearch});
    if (!route.play) {
        return offerBare(
            (route.isCertain ? tr("No play reaches %1.") : tr("No play to %1 was found in time."))
                .arg(toQt(id)));
    }
    tellIf(test().open(Source("the way there", *route.play + "step-until " + id + "\n"),
                       Debugger::Opening::PlayingOnFromItsEnd));
    const Debugger* debugger = test().debugger();
    if (debugger && debugger->machine().playFailure())
        offerBare(tr("The scripts have taken the play elsewhere on the way to %1.").arg(toQt(id)));
}

void PlayMenu::keepAsTest() {
    if (const auto reason = test().whyNotATest()) return banner_.post(playTopic, *reason);
    // The test must also pass against the file.
    if (!files_.save()) return;
    const TimeMachine& machine = test().debugger()->machine();
    const QDir folder(testsFolderOf(canvas_.document().path()));
    const QString path = freeTestPath(folder, machine.run());
    try {
        folder.mkpath(".");
        writeAtomically(path.toStdString(), asTest(machine.tape(), machine.journal(), machine.run()));
    } catch (const FileError& error) {
        return banner_.post(playTopic, toQt(error.what()));
    }
    emit reported(tr("Kept as %1").arg(path));
    showDock(parts_->testsDock);
    parts_->tests.runAll();
}

void PlayMenu::tellIf(const std::optional<QString>& obstacle) {
    banner_.withdraw(playTopic);
    if (obstacle) banner_.post(playTopic, tr("The game cannot be played. %1").arg(*obstacle));
}

}  // namespace loopgraph
