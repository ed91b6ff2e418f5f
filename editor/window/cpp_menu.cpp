#include "editor/window/cpp_menu.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QMainWindow>
#include <QThread>

#include "core/disk/disk.hpp"
#include "core/disk/install_prefix.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/scripts/cpp_source.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/shell/text_entry.hpp"
#include "editor/tools/debugger/body_crash.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {
namespace {

constexpr auto buildTopic = "build";
constexpr auto crashTopic = "crash";
constexpr auto editorTarget = "game-editor";  // As loopgraph_add_editor() names it.

bool hasPlayerProject(const QString& folder) {
    const auto text = unlessFileError([&] { return readBytes(folder.toStdString() + "/CMakeLists.txt"); });
    return text && text->find("loopgraph::player") != std::string::npos;
}

/// The innermost call that is in the game's own source.
std::optional<SourceLine> placeOfCrash(const BodyCrash& crash, const QString& program,
                                       const QString& folder) {
    if (crash.calls.empty()) return std::nullopt;
    QStringList arguments{"--inlines", "--exe", program};
    for (const std::uintptr_t address : crash.calls) arguments << QString::number(address, 16);
    QProcess lookup;
    lookup.start("addr2line", arguments);
    lookup.waitForFinished(10'000);
    for (const QString& line : QString::fromLocal8Bit(lookup.readAllStandardOutput()).split('\n')) {
        if (auto place = sourceLineIn(line, folder)) return place;
    }
    return std::nullopt;
}

}  // namespace

CppMenu::CppMenu(QMainWindow& window, PlayTest& test, FileMenu& files, Banner& banner, ScriptPane& sources)
    : window_(window),
      test_(test),
      document_(test.document()),
      files_(files),
      banner_(banner),
      sources_(sources),
      program_(QCoreApplication::applicationFilePath()),
      builtAt_(QFileInfo(program_).lastModified()) {
    connect(&document_, &Document::pathChanged, this, &CppMenu::followDocument);
    connect(&document_, &Document::wasReset, this, &CppMenu::followDocument);
    connect(&test, &PlayTest::started, this, &CppMenu::offerBuild);
    connect(&document_.scripts(), &OpenScripts::changed, this, [this](const QString& path) {
        // An edit to a script shows in the play at once, and so the user expects it of the C++ too.
        if (!knowsOfRebuild_ && isCppFile(path) && isOwnEditor()) offerBuild();
    });
    connect(&test, &PlayTest::started, this, [this] { banner_.withdraw(crashTopic); });
    connect(&test, &PlayTest::changed, this, [this] {
        if (handover_) note(state());
    });
    connect(&test, &PlayTest::stopping, this, [this] {
        // Or a body that crashes as it ends would bring back, each time, the play that the user wants to
        // leave.
        EditorState now = state();
        now.step.reset();
        note(now);
    });
    connect(&test, &PlayTest::bodiesWillRun, this, [this] {
        files_.secureUnsavedWork();
        note(state());
    });
    connect(&panel_, &BuildPanel::lineClicked, this, [this](const QString& path, int line) {
        sources_.showLine(path, line);
        sources_.setFocus();
    });
    connect(&panel_, &BuildPanel::succeeded, this, &CppMenu::openBuilt);
    connect(&panel_, &BuildPanel::failed, this, [this] {
        showDock(dock_);
        banner_.post(buildTopic, tr("The build has failed. Click an error under Build to go to its line."),
                     {{tr("Build Again"), [this] { build(); }}, {tr("Close")}});
    });
}

void CppMenu::addDock(QDockWidget* beside) {
    dock_ = loopgraph::addDock(window_, Qt::BottomDockWidgetArea, "build", tr("Build"), &panel_, beside);
    dock_->hide();
}

void CppMenu::addCommands(Commands& commands, QMenu* menu) {
    commands.add(menu, {"build", tr("Build the &C++"), "Ctrl+Shift+B", [this] { build(); }});
}

void CppMenu::link(LinkedCpp linked) {
    linked_ = std::move(linked);
    followDocument();
}

QString CppMenu::gameFolder() const {
    return document_.path().isEmpty() ? QString() : QFileInfo(document_.path()).absolutePath();
}

bool CppMenu::isOwnEditor() const {
    const QFileInfo game(linked_.game);
    return !linked_.bodies.empty() &&
           (linked_.game.isEmpty() ||
            QDir(game.isDir() ? game.filePath() : game.path()) == QDir(gameFolder()) ||
            !hasPlayerProject(gameFolder()));
}

std::optional<QString> CppMenu::buildFolder() const {
    if (gameFolder().isEmpty()) return std::nullopt;
    const QFileInfo program(program_);
    if (isOwnEditor() && program.fileName() == editorTarget && program.dir().exists("CMakeCache.txt"))
        return program.path();
    return hasPlayerProject(gameFolder()) ? std::optional(gameFolder() + "/build") : std::nullopt;
}

void CppMenu::followDocument() {
    panel_.cancel();
    banner_.withdraw(crashTopic);
    test_.setBodies(isOwnEditor() ? linked_.bodies : Bodies());
    offerBuild();
}

void CppMenu::offerBuild() {
    if (panel_.isBuilding()) return;
    banner_.withdraw(buildTopic);
    if (!std::ranges::any_of(document_.game().loops, runsCppBody) || !buildFolder()) return;
    const auto buildNow = [this] { build(); };
    if (!isOwnEditor()) {
        banner_.post(
            buildTopic,
            tr("This editor lacks the game's C++, and shows those loops as cards. It can build one that "
               "has it. That runs the project's code, so do it only if you trust the project."),
            {{tr("Build and Open"), buildNow}, {tr("Not Now")}});
    } else if (std::ranges::any_of(document_.scripts().unsaved(),
                                   [](const auto& file) { return isCppFile(file.first); }) ||
               hasCppChangedSince(gameFolder(), builtAt_)) {
        knowsOfRebuild_ = true;
        banner_.post(buildTopic, tr("The C++ has changed since this editor was built."),
                     {{tr("Rebuild"), buildNow}, {tr("Not Now")}});
    }
}

void CppMenu::build() {
    finishTyping();
    const std::optional<QString> folder = buildFolder();
    if (!folder) {
        return banner_.post(
            buildTopic,
            tr("There is nothing to build: no CMakeLists.txt beside the game links loopgraph::player. "
               "`loopgraph add-loop GAME NAME --cpp` adds one."));
    }
    knowsOfRebuild_ = true;
    if (!files_.saveScripts()) return;
    QList<QStringList> calls;
    // Only this copy of loopgraph is sure to understand what is handed over.
    if (*folder != QFileInfo(program_).path()) {
        calls << QStringList{"-B", *folder, "-Uloopgraph_DIR",
                             "-Dloopgraph_ROOT=" + toQt(installPrefix().native()),
                             "-DLOOPGRAPH_ADD_EDITOR=ON"};
    }
    calls << QStringList{"--build",    *folder, "--target",
                         editorTarget, "-j",    QString::number(QThread::idealThreadCount())};
    banner_.post(buildTopic, tr("Building… The editor will start again, and come back here."),
                 {{tr("Cancel"), [this] { panel_.cancel(); }}});
    showDock(dock_);
    panel_.build(gameFolder(), calls);
}

void CppMenu::openBuilt() {
    finishTyping();
    if (!handover_) handover_.emplace();
    test_.keepPlayIn(handover_->playFile());
    if (!files_.secureUnsavedWork() || !note(state())) {
        return banner_.post(buildTopic,
                            tr("The editor is built, but your work cannot be written down for it. "
                               "Is the disk full?"));
    }
    const QString built = buildFolder().value_or("") + '/' + editorTarget;
    replaceProcess(handover_->command(built, linked_.options));
    const QString cause = QString::fromLocal8Bit(std::strerror(errno));
    banner_.post(buildTopic, tr("%1 cannot be started: %2.").arg(built, cause));
}

EditorState CppMenu::state() const {
    const Debugger* debugger = test_.debugger();
    const bool hasPlay = debugger && !debugger->isWatching();
    return {.game = document_.path(),
            .unsavedWork = files_.unsavedWorkName(),
            .geometry = window_.saveGeometry(),
            .step = hasPlay ? std::optional(debugger->machine().goal()) : std::nullopt,
            .isolatedLoop = test_.isolatedLoop(),
            .selection = document_.selection(),
            .breakpoints = test_.breakpoints(),
            .conditions = test_.conditions(),
            .source = sources_.isInFront() ? sources_.path() : QString(),
            .sourceLine = sources_.line(),
            .crashes = crashes_};
}

bool CppMenu::note(const EditorState& now) {
    return handover_ && !isRestoring_ && handover_->write(now);
}

bool CppMenu::takeOver(const QString& folder) {
    if (folder.isEmpty() && linked_.bodies.empty()) return false;
    handover_.emplace(folder);
    if (!handover_->isUsable()) return false;
    const std::optional<EditorState> before = handover_->read();
    const std::optional<BodyCrash> crash = takeCrashReport(handover_->crashFile());
    restartAfterBodyCrash(handover_->command(program_, linked_.options), handover_->crashFile());
    test_.keepPlayIn(handover_->playFile());
    if (before) restore(*before, crash);
    return before.has_value();
}

void CppMenu::restore(const EditorState& before, const std::optional<BodyCrash>& crash) {
    constexpr int mostCrashesInARow = 3;
    isRestoring_ = true;
    crashes_ = crash ? before.crashes + 1 : 0;
    if (crash) qApp->installEventFilter(this);
    window_.restoreGeometry(before.geometry);
    files_.reopen(before.game, before.unsavedWork);
    const auto thatExist = [this](Selection places) {
        std::erase_if(places, [this](const Place& place) { return !exists(document_.game(), place); });
        return places;
    };
    document_.select(thatExist(before.selection));
    test_.toggleBreakpoints(thatExist(before.breakpoints));
    test_.setConditions(before.conditions);
    window_.show();

    // Each crash on the way back leads to an earlier step, and after a few the play is given up.
    EditorState now = before;
    if (crash && crash->use == BodyUse::PlayTest && before.step) now.step = crash->step - 1;
    if (now.step < 0 || crashes_ > mostCrashesInARow) now.step.reset();
    now.unsavedWork = files_.unsavedWorkName();
    now.crashes = crashes_;
    handover_->write(now);
    const auto play = unlessFileError([&] { return readSource(handover_->playFile().toStdString()); });
    const bool isResumed = now.step && play && !test_.resume(*play, *now.step, before.isolatedLoop);
    if (!before.source.isEmpty()) sources_.showLine(before.source, before.sourceLine);
    isRestoring_ = false;
    if (!crash) return emit cameBack(tr("Built with the game's C++."));
    if (crash->use == BodyUse::Other)
        return reportCrash(*crash, tr("That was in a test, a play file or the timing lab."));
    reportCrash(*crash, isResumed ? tr("The play is back, one step before.")
                                  : tr("The play cannot come back to before that."));
}

void CppMenu::reportCrash(const BodyCrash& crash, const QString& outcome) {
    const std::optional<SourceLine> place = placeOfCrash(crash, program_, gameFolder());
    const SharedList<Loop>& loops = document_.game().loops;
    const auto loop = std::ranges::find(loops, crash.loop, &Loop::id);
    const QString message =
        tr("The C++ of “%1” crashed in step %2%3%4: %5. %6")
            .arg(toQt(loop == loops.end() ? crash.loop : loop->shownName()), QString::number(crash.step),
                 crash.hook.empty() ? "" : tr(", in %1").arg(toQt(crash.hook)),
                 place ? tr(", at %1:%2").arg(place->path, QString::number(place->line)) : "",
                 toQt(crash.cause), outcome);
    std::vector<Banner::NoticeButton> answers{{tr("Close")}};
    if (place)
        answers.insert(answers.begin(), {tr("Show the Line"), [this, place, message] {
                                             sources_.showError(place->path, place->line, message);
                                         }});
    banner_.post(crashTopic, message, answers);
    emit cameBack(message);
}

bool CppMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::Shortcut &&
        event->type() != QEvent::MouseButtonPress)
        return false;
    qApp->removeEventFilter(this);
    crashes_ = 0;
    note(state());
    return false;
}

}  // namespace loopgraph
