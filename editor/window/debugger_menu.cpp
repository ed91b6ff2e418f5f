#include <QActionGroup>
#include <QMenu>

#include "editor/document/document.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/commands.hpp"
#include "editor/window/menu_commands.hpp"
#include "editor/window/play_docks.hpp"

namespace loopgraph {
namespace {

void addSpeeds(Commands& commands, QMenu* menu, PlayTest& test) {
    static constexpr std::array speeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
    menu->setObjectName("speeds");
    auto* group = new QActionGroup(menu);
    for (const double speed : speeds) {
        const QString text =
            speed < 1 ? PlayTest::tr("1/%1×").arg(1 / speed) : PlayTest::tr("%1×").arg(speed);
        QAction* action = group->addAction(menu->addAction(
            text, menu, [=, &test] { test.command([=](Debugger& debugger) { debugger.setSpeed(speed); }); }));
        action->setCheckable(true);
    }
    const auto current = [&test] {
        return std::ranges::find(speeds, test.debugger() ? test.debugger()->speed() : 1) - speeds.begin();
    };
    const auto shift = [=](int by) {
        group->actions()[std::clamp<qsizetype>(current() + by, 0, speeds.size() - 1)]->trigger();
    };
    const auto isPlaying = [&test] { return test.debugger() != nullptr; };
    menu->addSeparator();
    commands.add(menu, {"slower", PlayTest::tr("&Slower"), "Shift+F7", [=] { shift(-1); }, isPlaying});
    commands.add(menu, {"faster", PlayTest::tr("&Faster"), "F7", [=] { shift(1); }, isPlaying});
    const auto show = [=] {
        group->actions()[current()]->setChecked(true);
        menu->menuAction()->setIconText(group->checkedAction()->text());
        menu->menuAction()->setEnabled(isPlaying());
    };
    QObject::connect(&test, &PlayTest::changed, menu, show);
    show();
}

}  // namespace

void addDebuggerCommands(Commands& commands, QMenu* menu, PlayDocks& docks) {
    PlayTest& test = docks.test();
    const auto add = [&](const QString& name, const QString& text, const QString& keys,
                         const std::function<void(Debugger&)>& work) {
        return commands.add(menu, {name, text, keys, [=, &test] { test.command(work); },
                                   [&test] { return test.debugger() != nullptr; }});
    };
    QAction* pause = add("pause", PlayTest::tr("Pause or &Go On"), "F6",
                         [](Debugger& debugger) { debugger.setPaused(!debugger.isPaused()); });
    QObject::connect(&test, &PlayTest::changed, menu, [=, &test, wasPaused = false]() mutable {
        const bool isPaused = test.debugger() && test.debugger()->isPaused();
        if (std::exchange(wasPaused, isPaused) != isPaused)
            pause->setIcon(icon(isPaused ? "resume" : "pause"));
    });
    add("step", PlayTest::tr("One S&tep"), "F10", &Debugger::stepForward);
    add("step-back", PlayTest::tr("One Step &Back"), "Shift+F10", &Debugger::stepBack);
    add("next-mark", PlayTest::tr("To the &Next Transition"), "Ctrl+F10", &Debugger::seekNextChange);
    add("previous-mark", PlayTest::tr("To the P&revious Transition"), "Ctrl+Shift+F10",
        &Debugger::seekPreviousChange);
    QAction* takeOver =
        add("take-over", PlayTest::tr("Play On from This Step, &Live"), "Shift+F6", &Debugger::goLive);
    QAction* relaunch =
        add("relaunch", PlayTest::tr("Close and Rela&unch the Game"), "Ctrl+F6", &Debugger::relaunch);
    // Otherwise the keys that are meant for the game would edit what was selected during the pause.
    for (QAction* goOn : {pause, takeOver, relaunch}) {
        QObject::connect(goOn, &QAction::triggered, &docks, [&docks, &test] {
            if (test.debugger() && !test.debugger()->isPaused()) docks.giveGameTheKeyboard();
        });
    }
    addSpeeds(commands, menu->addMenu(PlayTest::tr("Sp&eed")), test);
    const Document& document = test.document();
    commands.add(menu, {"breakpoint", PlayTest::tr("Toggle Breakp&oint"), "F9",
                        [&test, &document] { test.toggleBreakpoints(document.selection()); },
                        [&] { return !document.selection().empty(); }});
}

}  // namespace loopgraph
