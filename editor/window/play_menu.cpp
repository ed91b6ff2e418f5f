#include "editor/window/play_menu.hpp"

#include <algorithm>

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "core/check/check.hpp"
#include "core/disk/disk.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/playtest/tests_panel.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/text_entry.hpp"
#include "editor/window/file_menu.hpp"
#include "editor/window/menu_commands.hpp"
#include "editor/window/play_docks.hpp"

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

PlayMenu::PlayMenu(PlayDocks& docks, Banner& banner, FileMenu& files)
    : docks_(docks), test_(docks.test()), document_(test_.document()), banner_(banner), files_(files) {
    connect(&document_, &Document::wasReset, this, [this] {
        watched_.clear();
        reportObstacle({});
    });
    connect(&test_, &PlayTest::stopped, this, [this] { search_.cancel(); });
    connect(&docks, &PlayDocks::playFileRequested, this, &PlayMenu::openPlayFile);
}

void PlayMenu::addCommands(Commands& commands, QMenu* menu) {
    const auto isPlaying = [this] { return test_.debugger() != nullptr; };
    const auto selectsALoop = [this] { return selectedLoopOf(document_) != nullptr; };
    const auto play = [this] {
        finishTyping();
        reportObstacle(test_.start());
    };
    const auto askForPlayFile = [this] {
        const QString path = QFileDialog::getOpenFileName(banner_.window(), tr("Open a Recording"),
                                                          QFileInfo(document_.path()).path(),
                                                          tr("Play files (*.play);;All files (*)"));
        if (!path.isEmpty()) openPlayFile(path);
    };
    commands.add(menu, {"play", tr("&Play"), "F5", play});
    commands.add(menu, {"play-from-here", tr("Play from &Here"), "Ctrl+F5", [this] { playFromSelection(); },
                        selectsALoop});
    const auto restartLoop = [this] {
        finishTyping();
        test_.restartLoop();
    };
    commands.add(menu, {"restart-loop", tr("Restart Th&is Loop"), "Ctrl+Shift+F5", restartLoop, isPlaying});
    commands.add(menu, {"stop", tr("&Stop"), "Shift+F5", [this] { test_.stop(); }, isPlaying});
    commands.add(
        menu, {"full-screen", tr("&Whole Screen"), "F11", [this] { docks_.toggleFullScreen(); }, isPlaying});
    commands.addSwitch(menu, {"hints", tr("Show &Designer's Hints"), "Ctrl+H", {}, {}}, true,
                       [this](bool isOn) { docks_.pane().setShowsHints(isOn); });
    menu->addSeparator();
    addDebuggerCommands(commands, menu, docks_);
    menu->addSeparator();
    commands.add(menu,
                 {"keep", tr("&Keep the Run as a Test"), "Ctrl+T", [this] { keepAsTest(); }, isPlaying});
    commands.add(menu, {"run-tests", tr("Run &All Tests"), "Ctrl+R", [this] { docks_.runTests(); }});
    commands.add(menu, {"open-recording", tr("&Open a Recording…"), {}, askForPlayFile});
    // KDE and Xfce keep Ctrl+F7 for themselves.
    commands.add(
        menu, {"watch", tr("Watch a Running Ga&me…"), "Ctrl+Shift+W; Ctrl+F7", [this] { askWhatToWatch(); }});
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

void PlayMenu::playWitness(const QString& witness) {
    reportObstacle(test_.open(Source("witness", witness.toStdString()), Debugger::OpenMode::MoveByMove));
}

void PlayMenu::openPlayFile(const QString& path) {
    try {
        reportObstacle(test_.open(playFileAt(document_, path), Debugger::OpenMode::PausedAtItsEnd));
    } catch (const FileError& error) {
        banner_.post(playTopic, toQt(error.what()));
    }
}

void PlayMenu::askWhatToWatch() {
    QFileDialog dialog(banner_.window(), tr("Watch the Game That Records to This File"),
                       QFileInfo(document_.path()).path(), tr("Play files (*.play);;All files (*)"));
    dialog.setFileMode(QFileDialog::AnyFile);  // The host may not have started yet.
    dialog.setLabelText(QFileDialog::Accept, tr("Watch"));
    // A game that is running has just written its recording.
    const QFileInfoList newest = dialog.directory().entryInfoList({"*.play"}, QDir::Files, QDir::Time);
    if (const QString likely = watched_.isEmpty() ? newest.value(0).filePath() : watched_; !likely.isEmpty())
        dialog.selectFile(likely);
    if (dialog.exec() == QDialog::Accepted) watch(dialog.selectedFiles().value(0));
}

void PlayMenu::watch(const QString& path) {
    finishTyping();
    watched_ = QFileInfo(path).absoluteFilePath();
    reportObstacle(test_.watch(watched_));
}

void PlayMenu::playFromSelection() {
    finishTyping();
    const Loop* selected = selectedLoopOf(document_);
    reportObstacle(test_.whyNotPlayable());
    if (!selected || test_.whyNotPlayable()) return;
    emit reported(tr("Looking for a way to %1…").arg(toQt(selected->shownName())));
    search_.start([this, game = document_.game(), id = selected->id](const BackgroundWorker::Job& job) {
        const Reachability route = reach(game, "at(" + id + ")", {.stop = job.stop});
        job.report([this, route, id] { playRoute(route, id); });
    });
}

void PlayMenu::playRoute(const Reachability& route, const std::string& id) {
    const auto offerAlone = [this, id](const QString& reason) {
        const auto loop = std::ranges::find(document_.game().loops, id, &Loop::id);
        banner_.post(
            playTopic, reason.arg(toQt(loop == document_.game().loops.end() ? id : loop->shownName())),
            {{tr("Start It Alone"), [this, id] { reportObstacle(test_.start(id)); }}, {tr("Cancel")}});
    };
    emit reported({});
    if (!route.play)
        return offerAlone(route.isReachable == false ? tr("No play reaches %1.")
                                                     : tr("No play to %1 was found in time."));
    reportObstacle(test_.open(Source("the way there", *route.play + "step-until " + id + "\n"),
                              Debugger::OpenMode::PlayingOnFromItsEnd));
    const auto checkArrival = [=, this] {
        if (test_.debugger() && test_.debugger()->isBusy()) return;
        disconnect(arrival_);
        const Run* run = test_.debugger() ? &test_.debugger()->run() : nullptr;
        if (run && run->isRunning() && run->stackIds().back() == id) return;
        if (run) offerAlone(tr("The scripts have taken the play elsewhere on the way to %1."));
    };
    arrival_ = connect(&test_, &PlayTest::changed, this, checkArrival);
    checkArrival();
}

void PlayMenu::keepAsTest() {
    if (const auto reason = test_.whyNotATest()) return banner_.post(playTopic, *reason);
    // The test must also pass against the file.
    if (!files_.save() || !test_.debugger()) return;
    const TimeMachine& machine = test_.debugger()->machine();
    const QDir folder(testsFolderOf(document_.path()));
    const QString path = freeTestPath(folder, machine.run());
    try {
        folder.mkpath(".");
        writeAtomically(path.toStdString(), asTest(machine.play(), machine.journal(), machine.run()));
    } catch (const FileError& error) {
        return banner_.post(playTopic, toQt(error.what()));
    }
    emit reported(tr("Kept as %1").arg(path));
    docks_.runTests();
}

void PlayMenu::reportObstacle(const std::optional<QString>& obstacle) {
    search_.cancel();
    disconnect(arrival_);
    banner_.withdraw(playTopic);
    if (obstacle) banner_.post(playTopic, tr("The game cannot be played. %1").arg(*obstacle));
}

}  // namespace loopgraph
