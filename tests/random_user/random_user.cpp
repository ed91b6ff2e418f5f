#include "tests/random_user/random_user.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QColorDialog>
#include <QDirIterator>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/playtest/play_test.hpp"
#include "tests/random_user/action_log.hpp"

namespace loopgraph::test {
namespace {

constexpr std::array games{"resources/examples/adventure",
                           "resources/examples/cloak",
                           "resources/examples/platformer",
                           "resources/examples/pokemon",
                           "resources/examples/puzzle",
                           "resources/examples/sfml_book",
                           "resources/examples/metroid",
                           "resources/examples/mystery",
                           "resources/examples/mystery",
                           "tests/cases/large/rpg_faulty.loops.json",
                           "tests/cases/files/utf16-little-endian.loops.json",
                           "tests/cases/files/misspelt-target.loops.json"};

constexpr std::array texts{"cave",
                           "Boss fight",
                           "lives",
                           "next",
                           "Enter",
                           "any key",
                           "after 0.1 s",
                           "choice Quit",
                           "on start",
                           "hit [lives > 1] / lives -= 1",
                           "lives > 0",
                           "n = 1 / 0",
                           "[true]",
                           "0",
                           "1",
                           "-1",
                           "2,5",
                           "60",
                           "1e999",
                           "99999999999",
                           " ",
                           "<b>&x</b>",
                           "%1 [*]",
                           "Ünï 日本 🎮",
                           "\"'\\",
                           "{lives}",
                           "Stage {1..3}",
                           "{\"a\": 1}",
                           "stage.lua",
                           "../x.lua",
                           "signal('next')",
                           "end",
                           "west",
                           "*"};

constexpr std::array keys{
    "Return", "Esc",    "Tab",        "Shift+Backtab",    "Space",      "Up",     "Down",
    "Left",   "Right",  "Ctrl+Down",  "Ctrl+Shift+Right", "Shift+Left", "Alt+Up", "Alt+Down",
    "Home",   "End",    "PgDown",     "Backspace",        "Del",        "F2",     "Ctrl+A",
    "Ctrl+C", "Ctrl+V", "Ctrl+Space", "Ctrl+/",           "Ctrl+F"};

constexpr std::array debuggerKeys{"F6",        "F6",        "F10",      "F10",
                                  "Shift+F10", "Shift+F10", "Ctrl+F10", "Ctrl+Shift+F10",
                                  "Shift+F6",  "F7",        "Shift+F7", "F9"};

/// Those that a click could reach.
QWidgetList controlsOf(const QWidget& window) {
    QWidgetList controls = window.findChildren<QWidget*>();
    controls.removeIf([](const QWidget* widget) {
        const bool takesInput = widget->focusPolicy() != Qt::NoFocus || widget->inherits("QAbstractButton") ||
                                widget->inherits("QTabBar");
        return !takesInput || !widget->isVisible() || !widget->isEnabled() ||
               widget->visibleRegion().isEmpty();
    });
    return controls;
}

}  // namespace

void RandomUser::act() {
    if (QWidget* popup = QApplication::activePopupWidget()) return chooseFrom(*popup);
    if (QWidget* dialog = QApplication::activeModalWidget()) return answer(*dialog);
    MainWindow& window = fixture_.window();
    if (--actionsLeftOnThisGame_ < 0) return changeGames();
    if (!QApplication::activeWindow() || !QApplication::activeWindow()->isVisible()) activate(window);

    struct ActionKind {
        const char* name;
        void (RandomUser::*act)();
        int weight;
    };
    const bool isPlaying = window.playTest().debugger() != nullptr;
    const bool isWatching = isPlaying && window.playTest().debugger()->isWatching();
    const bool isAsked = window.findChild<QWidget*>("prompt")->hasFocus();
    const std::array<ActionKind, 22> kinds{{{"click on the canvas", &RandomUser::clickCanvas, 14},
                                            {"double-click on the canvas", &RandomUser::doubleClickCanvas, 4},
                                            {"drag on the canvas", &RandomUser::dragOnCanvas, 12},
                                            {"edit areas", &RandomUser::editAreas, 7},
                                            {"write dialogue", &RandomUser::writeDialogue, 4},
                                            {"use a story command", &RandomUser::useStoryCommand, 5},
                                            {"change the look", &RandomUser::changeLook, 4},
                                            {"use rules", &RandomUser::useRules, 5},
                                            {"apply a fix", &RandomUser::applyFix, 3},
                                            {"watch a host", &RandomUser::watchAHost, isWatching ? 14 : 2},
                                            {"drop a file", &RandomUser::dropFile, 3},
                                            {"wheel", &RandomUser::zoom, 2},
                                            {"open a menu", &RandomUser::openMenu, 5},
                                            {"shortcut", &RandomUser::useShortcut, 14},
                                            {"use a panel", &RandomUser::usePanel, 16},
                                            {"fill in a field", &RandomUser::fillField, 6},
                                            {"type", &RandomUser::typeText, isAsked ? 150 : 2},
                                            {"key", &RandomUser::pressKey, 8},
                                            {"undo or redo", &RandomUser::undoOrRedo, 7},
                                            {"play", &RandomUser::play, isPlaying ? 14 : 2},
                                            {"debug", &RandomUser::debug, isPlaying ? 20 : 0},
                                            {"wait", &RandomUser::pause, 1}}};
    std::vector<int> weights;
    for (const ActionKind& kind : kinds) weights.push_back(kind.weight);
    const ActionKind& kind = kinds[std::discrete_distribution(weights.begin(), weights.end())(random_)];
    beginAction(kind.name);
    (this->*kind.act)();
}

void RandomUser::changeGames() {
    beginAction("change games");
    actionsLeftOnThisGame_ = 20 + upTo(200);
    if (fixture_.folder().isAbsolute()) fixture_.checkSaveAndHistory();
    host_.reset();
    fixture_.open(oneOf(games));
    activate(fixture_.window());
    if (oneIn(2)) fixture_.window().findChild<QAction*>("reset-layout")->trigger();
    if (oneIn(2)) return;
    // While it is still sound, and past its title.
    press("F5");
    hold(Qt::Key_Return, 80);
}

WindowPoint RandomUser::anywhereOn(const QWidget& widget) {
    const QRect room = widget.visibleRegion().boundingRect();
    return {widget, room.topLeft() + QPoint(upTo(room.width()), upTo(room.height()) / (1 + upTo(3)))};
}

WindowPoint RandomUser::somewhereIn(QWidget& window) {
    const QWidgetList controls = controlsOf(window);
    return anywhereOn(controls.isEmpty() || oneIn(10) ? window : *oneOf(controls));
}

/// Mostly on a part of the game: its middle, its rim, or an arrow's head.
WindowPoint RandomUser::onTheDrawing() {
    const Canvas& canvas = fixture_.window().canvas();
    std::vector<QPointF> points;
    for (Place place : canvas.diagram().placesIn(canvas.visibleScene())) {
        const QRectF box = canvas.diagram().rectOf(place);
        points.insert(points.end(), {box.topLeft() + QPointF(40, 18), {box.center().x(), box.bottom() - 1}});
        const std::size_t arrows =
            place.hasOwner() ? ownerAt(canvas.document().game(), place).transitions.size() : 0;
        if (arrows == 0) continue;
        place.transition = upTo(static_cast<qsizetype>(arrows));
        const QPainterPath line = canvas.diagram().pathOf(place);
        points.push_back(line.isEmpty() || !oneIn(3) ? canvas.diagram().rectOf(place).center()
                                                     : line.currentPosition());
    }
    std::erase_if(points, [&](QPointF point) { return !canvas.visibleScene().contains(point); });
    if (points.empty() || oneIn(6)) return anywhereOn(canvas);
    return {canvas, canvas.camera().toView(oneOf(points)).toPoint()};
}

QString RandomUser::someText() {
    const Game& game = fixture_.window().document().game();
    return !game.loops.empty() && oneIn(6) ? QString::fromStdString(oneOf(game.loops).id) : oneOf(texts);
}

Qt::KeyboardModifiers RandomUser::someModifiers() {
    return oneIn(4) ? oneOf(std::array{Qt::ShiftModifier, Qt::ControlModifier}) : Qt::NoModifier;
}

void RandomUser::answer(QWidget& dialog) {
    beginAction("answer a dialog");
    logDetail(dialog.windowTitle());
    countOutcome("dialogs answered");
    const QPointer<QWidget> open = &dialog;
    activate(dialog);
    if (!open) return;
    if (auto* files = qobject_cast<QFileDialog*>(&dialog)) return chooseFile(*files);
    // The only such dialog asks for a program to start.
    if (qobject_cast<QInputDialog*>(&dialog) || oneIn(8)) return press("Esc");
    // Its button for a colour of the screen would grab the mouse.
    if (auto* picker = qobject_cast<QColorDialog*>(&dialog)) {
        picker->setCurrentColor(QColor::fromRgba(static_cast<QRgb>(random_())));
        return oneIn(2) ? picker->accept() : picker->reject();
    }
    if (const auto* box = qobject_cast<QMessageBox*>(&dialog))
        return click(anywhereOn(*oneOf(box->buttons())));
    if (const auto* gallery = dialog.findChild<QWidget*>("gallery"); gallery && !oneIn(4)) {
        click(anywhereOn(*gallery));
        return press(oneIn(2) ? "Down Return" : "Right Return");
    }
    if (oneIn(4)) return press("Return");
    if (oneIn(3)) return typeText();
    oneIn(2) ? type(someText()) : use(somewhereIn(dialog));
}

/// Never by chance, as it leads anywhere on the disk.
void RandomUser::chooseFile(QFileDialog& dialog) {
    QStringList paths;
    if (dialog.acceptMode() == QFileDialog::AcceptOpen && dialog.fileMode() != QFileDialog::Directory) {
        QDirIterator files(fixture_.folder().path(), {"*.json", "*.play", "*.dot", "*.mmd", "*.png", "*.wav"},
                           QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) paths << files.next();
    } else if (dialog.acceptMode() == QFileDialog::AcceptSave) {
        paths << fixture_.folder().filePath(QString("copy %1").arg(upTo(3)));
    }
    if (paths.isEmpty() || oneIn(4)) return dialog.reject();
    dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(oneOf(paths));
    static_cast<QDialog&>(dialog).accept();
}

void RandomUser::chooseFrom(QWidget& popup) {
    beginAction("choose from a menu");
    const auto* menu = qobject_cast<QMenu*>(&popup);
    if (oneIn(8) || (menu && menu->isEmpty())) return press("Esc");
    if (!menu && oneIn(2)) return typeText();
    if (!menu) return click(anywhereOn(popup));
    QAction* entry = oneOf(menu->actions());
    logDetail(entry->text());
    const WindowPoint spot(popup, menu->actionGeometry(entry).center());
    mouseMove(spot);
    click(spot);
}

void RandomUser::use(const WindowPoint& spot) {
    const int how = upTo(20);
    if (how == 0) return turnWheel(spot, upTo(7) - 3, {});
    if (how == 1) return click(spot, Qt::RightButton);
    if (how < 4) return doubleClick(spot);
    if (how > 5) return click(spot, Qt::LeftButton, someModifiers());
    WindowPoint to = spot;
    to.point += QPoint(upTo(120) - 60, upTo(120) - 60);
    drag(spot, to, Qt::LeftButton);
}

void RandomUser::drag(const WindowPoint& from, const WindowPoint& to, Qt::MouseButton button) {
    const Qt::KeyboardModifiers modifiers = someModifiers();
    mouseDown(from, button, modifiers);
    WindowPoint halfway = from;
    halfway.point = (from.point + to.point) / 2;
    mouseMove(halfway, modifiers);
    if (oneIn(8))
        press(oneOf(
            std::array{"Esc", "Del", "Ctrl+Z", "Ctrl+A", "Ctrl+E", "]", "U", "F2", "Ctrl+,", "F8", "F5"}));
    mouseMove(to, modifiers);
    mouseUp(to, button, modifiers);
}

void RandomUser::clickCanvas() {
    const WindowPoint spot = onTheDrawing();
    mouseMove(spot);
    click(spot, Qt::LeftButton, someModifiers());
}

void RandomUser::doubleClickCanvas() {
    doubleClick(onTheDrawing());
}

void RandomUser::dragOnCanvas() {
    const WindowPoint from = onTheDrawing();
    const WindowPoint to = oneIn(2) ? onTheDrawing() : anywhereOn(fixture_.window().canvas());
    drag(from, to, oneIn(20) ? Qt::MiddleButton : Qt::LeftButton);
}

void RandomUser::zoom() {
    const WindowPoint spot = onTheDrawing();
    turnWheel(spot, upTo(9) - 4, someModifiers());
}

void RandomUser::openMenu() {
    if (oneIn(2)) return click(onTheDrawing(), Qt::RightButton);
    const QMenuBar& bar = *fixture_.window().menuBar();
    click({bar, bar.actionGeometry(oneOf(bar.actions())).center()});
}

void RandomUser::useShortcut() {
    MainWindow& window = fixture_.window();
    QList<QAction*> commands = window.canvas().actions();
    if (oneIn(3)) commands = window.actions();
    commands.removeIf(
        [](const QAction* action) { return !action->isEnabled() || action->shortcut().isEmpty(); });
    activate(window);
    if (!window.canvas().hasFocus() && !oneIn(4)) press("Ctrl+E");
    press(oneOf(commands)->shortcut()[0]);
}

void RandomUser::usePanel() {
    // Its children include the floating docks, the timing lab and the sheet of keys.
    use(somewhereIn(fixture_.window()));
    if (qobject_cast<QDialog*>(QApplication::activeWindow()) && !QApplication::activeModalWidget() &&
        oneIn(4))
        press("Esc");
}

void RandomUser::fillField() {
    QWidgetList fields = controlsOf(fixture_.window());
    fields.removeIf([](const QWidget* widget) { return !widget->testAttribute(Qt::WA_InputMethodEnabled); });
    if (fields.isEmpty()) return;
    click(anywhereOn(*oneOf(fields)));
    if (oneIn(2)) press("Ctrl+A");
    typeText();
}

void RandomUser::typeText() {
    type(someText());
    if (!oneIn(4)) press(oneOf(std::array{"Return", "Return", "Tab"}));
}

void RandomUser::pressKey() {
    press(oneOf(keys));
}

void RandomUser::undoOrRedo() {
    const char* chord = oneIn(4) ? "Ctrl+Y" : "Ctrl+Z";
    for (int times = 1 + upTo(3); times > 0; --times) press(chord);
}

void RandomUser::play() {
    MainWindow& window = fixture_.window();
    if (!window.playTest().debugger()) return press(oneIn(3) ? "Ctrl+F5" : "F5");
    if (oneIn(12)) return press("Shift+F5");
    const QWidget& pane = *window.findChild<QWidget*>("gamePane");
    if (!pane.hasFocus() || oneIn(6)) click(anywhereOn(pane));
    if (oneIn(8)) return typeText();
    hold(oneOf(std::array{Qt::Key_Return, Qt::Key_Return, Qt::Key_1, Qt::Key_2, Qt::Key_Escape, Qt::Key_Right,
                          Qt::Key_Down, Qt::Key_Space}),
         upTo(30));
}

void RandomUser::debug() {
    if (!oneIn(3)) return press(oneOf(debuggerKeys));
    const QWidget& timeline = *fixture_.window().findChild<QWidget*>("timeline");
    const WindowPoint from = anywhereOn(timeline);
    drag(from, anywhereOn(timeline), Qt::LeftButton);
}

void RandomUser::pause() {
    // Long enough, at times, for all that waits for the user to pause.
    wait(oneIn(6) ? 700 : 150);
}

}  // namespace loopgraph::test
