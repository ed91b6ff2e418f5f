#include <QAction>
#include <QDirIterator>
#include <QDockWidget>
#include <QLabel>
#include <QScrollArea>

#include "core/format/game_writer.hpp"
#include "editor/document/document.hpp"
#include "editor/findings/live_check.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/docks.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/random_user/action_log.hpp"
#include "tests/random_user/random_user.hpp"
#include "tests/support/games.hpp"

namespace loopgraph::test {
namespace {

constexpr std::array screenplayLines{
    "Ann: Hello.", "Bob:", "The door creaks.", "[lives > 0] Ann: Go", "[nobody] Boo", "{lives} left",
    "Ann: {",      "[",    "<b>&x</b>: 🎮",     "Ann (x.png): ",       "\\n: \\",      ""};

/// Null unless one of that name is shown.
QWidget* shownChild(const QWidget& pane, const QString& name) {
    const QWidgetList named = pane.findChildren<QWidget*>(name);
    const auto shown = std::ranges::find_if(named, &QWidget::isVisible);
    return shown == named.end() ? nullptr : *shown;
}

QStringList filesIn(const QString& folder, const QStringList& patterns) {
    QStringList files;
    for (QDirIterator found(folder, patterns, QDir::Files, QDirIterator::Subdirectories); found.hasNext();)
        files << found.next();
    files.sort();
    return files;
}

}  // namespace

/// As a click on its tab, or on its entry in the menu of panels, does.
QWidget& RandomUser::bringUp(const QString& dock) {
    auto* found = fixture_.window().findChild<QDockWidget*>(dock + "Dock");
    showDock(found);
    wait(2);
    return *found->widget();
}

/// As the command palette does. False if it is disabled.
bool RandomUser::run(const QString& command) {
    logDetail(command);
    auto* action = fixture_.window().findChild<QAction*>(command);
    if (!action) fail("There is no command " + command);
    if (!action->isEnabled()) return false;
    action->trigger();
    return true;
}

/// Scrolls to it first. False if the pane shows no such control.
bool RandomUser::clickOn(const QWidget& pane, const QString& name) {
    wait(2);
    QWidget* control = shownChild(pane, name);
    if (!control) return false;
    for (QScrollArea* area : fixture_.window().findChildren<QScrollArea*>()) {
        if (area->isAncestorOf(control)) area->ensureWidgetVisible(control, 0, 0);
    }
    if (control->visibleRegion().isEmpty()) return false;
    click(anywhereOn(*control));
    return true;
}

void RandomUser::selectALoop() {
    Document& document = fixture_.window().document();
    document.goTo(Place::loop(upTo(std::ssize(document.game().loops))));
}

QString RandomUser::someCondition() {
    const Game& game = fixture_.window().document().game();
    if (game.loops.empty() || oneIn(6)) return someText();
    const QString at = QString("at(%1)").arg(QString::fromStdString(oneOf(game.loops).id));
    if (game.variables.empty() || oneIn(2)) return at;
    return at + " and " + QString::fromStdString(oneOf(game.variables).name) + oneOf(std::array{"", " > 1"});
}

/// Games and play files come from the scratch folder, as the editor may write to what it opens.
QString RandomUser::someFile() {
    const QString examples = QString::fromStdString(sourcePath("resources/examples"));
    if (!oneIn(4)) return oneOf(filesIn(examples, {oneIn(2) ? "*.png" : "*.jpg", "*.wav", "*.ogg"}));
    QString damaged =
        fixture_.folder().filePath(oneOf(std::array{"bad.png", "bad.ogg", "bad.ttf", "bad.play"}));
    writeFile(damaged, oneIn(2) ? "" : "\x89PNG\r\n");
    return oneIn(2) ? damaged : oneOf(filesIn(fixture_.folder().path(), {}));
}

void RandomUser::editAreas() {
    const QWidget* preview = shownChild(bringUp("preview"), "preview");
    if (!preview || preview->visibleRegion().isEmpty()) return;
    if (oneIn(3)) selectALoop();
    const WindowPoint from = anywhereOn(*preview);
    if (!oneIn(3)) return drag(from, anywhereOn(*preview), Qt::LeftButton);
    use(from);
    press(oneOf(std::array{"Tab Left", "Tab Ctrl+Down", "Tab Del", "Del", "A", "PgDown", "PgUp", "Return"}));
}

void RandomUser::writeDialogue() {
    if (!run("dialogue")) {
        selectALoop();
        if (!run("dialogue")) return;
    }
    activate(*bringUp("dialogue").window());
    if (oneIn(3)) return use(somewhereIn(bringUp("dialogue")));
    if (oneIn(2)) press("Ctrl+End Return");
    type(oneOf(screenplayLines));
    if (oneIn(2)) pressKey();
}

void RandomUser::useStoryCommand() {
    if (oneIn(2)) selectALoop();
    run(oneOf(std::array{"storyboard", "add-continue", "add-options", "stay-reachable"}));
}

void RandomUser::changeLook() {
    oneIn(2) ? selectALoop() : fixture_.window().document().select({});
    const QWidget& inspector = bringUp("inspector");
    if (!shownChild(inspector, "Theme")) clickOn(inspector, "Look and sound");
    if (oneIn(2)) return void(clickOn(inspector, "Choose a theme"));
    if (!shownChild(inspector, "font")) clickOn(inspector, "Theme");
    clickOn(inspector, oneOf(std::array{"image", "music", "font", "Pick the panel colour", "Remove the theme",
                                        "Switch the image off", "text position"}));
}

void RandomUser::dropFile() {
    const QString file = someFile();
    if (oneIn(3)) return drop(file, onTheDrawing());
    drop(file, somewhereIn(oneIn(4) ? fixture_.window()
                                    : bringUp(oneOf(std::array{"preview", "inspector", "dialogue"}))));
}

void RandomUser::useRules() {
    QWidget& rules = bringUp("rules");
    if (oneIn(3)) return use(somewhereIn(rules));
    const bool asks = oneIn(2);
    if (!clickOn(rules, asks ? "question" : "new rule")) return;
    press("Ctrl+A");
    type(someCondition());
    press("Return");
    if (!asks) return;
    const auto* answer = rules.findChild<QLabel*>("answer");
    waitUntil([&] { return !answer->text().startsWith("Searching"); }, 1000);
    if (!shownChild(rules, "Keep as a Rule")) return;
    countOutcome("questions answered");
    clickOn(rules, oneOf(std::array{"Keep as a Rule", "Show the Route", "Play the Route"}));
}

void RandomUser::applyFix() {
    MainWindow& window = fixture_.window();
    const auto* check = window.document().findChild<LiveCheck*>();
    waitUntil([&] { return !check->isBusy(); }, 1000);
    const QWidget& findings = bringUp("findings");
    for (int tries = 0; tries < 3 && !check->result().report.findings.empty(); ++tries) {
        run("next-problem");
        if (!waitUntil([&] { return shownChild(findings, "applyFix") != nullptr; }, 150)) continue;
        const Game before = window.document().game();
        if (clickOn(findings, "applyFix") && window.document().game() != before)
            countOutcome("fixes applied");
        return;
    }
}

void RandomUser::watchAHost() {
    MainWindow& window = fixture_.window();
    const Debugger* debugger = window.playTest().debugger();
    if (!host_ || !debugger || !debugger->isWatching() || oneIn(10)) {
        const QString recording = fixture_.folder().filePath("host.play");
        const Document& document = window.document();
        host_.reset();
        try {
            host_ = std::make_unique<Engine>(document.path().toStdString(),
                                             Options{.onWarning = [](std::string_view) {},
                                                     .recordTo = recording.toStdString(),
                                                     .source = writeGame(document.game())});
        } catch (const std::runtime_error& error) {
            logDetail(error.what());  // The user's edits have left errors in the game.
        }
        window.watch(recording);
    }
    if (!host_) return;
    const char* key = oneOf(std::array{"Enter", "Enter", "Down", "Right", "Escape", "1"});
    host_->press(key);
    for (int steps = 1 + upTo(20); steps > 0; --steps) host_->step();
    host_->release(key);
    host_->step();
    wait(60);
}

}  // namespace loopgraph::test
