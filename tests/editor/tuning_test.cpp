// Changing a game while it is play-tested: restarting a loop, and what is heard meanwhile.

#include <QLabel>
#include <QPushButton>
#include <QSettings>

#include "editor/playtest/play_test.hpp"
#include "editor/window/file_menu.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/ear.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30'000)

namespace {

constexpr auto dungeon = R"({"format": "loopgraph", "version": 2, "start": "world",
    "variables": [{"name": "gold", "initial": 0, "scripted": true}, {"name": "best", "initial": 0, "saved": true}],
    "loops": [
        {"id": "world", "script": "world.lua", "position": [0, 0],
         "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "one"}]},
        {"id": "one", "script": "room.lua", "position": [240, 0], "checkpoint": true,
         "transitions": [{"on": {"signal": "door"}, "set": ["best += 1"], "do": "replace", "to": "two"}]},
        {"id": "two", "script": "room.lua", "position": [480, 0],
         "transitions": [{"on": {"signal": "door"}, "do": "replace", "to": "three", "with": ["size = 9"]}]},
        {"id": "three", "label": "Hall & <b>Stairs", "script": "room.lua", "position": [720, 0],
         "variables": [{"name": "size", "initial": 1}],
         "transitions": [{"on": {"key": "L"}, "do": "load"}, {"on": {"key": "X"}, "do": "exit"}]}]})";

/// `door` is the key that leaves a room.
QByteArray roomScript(const QByteArray& door, const QByteArray& more = "") {
    return "function init() store.put('rooms', (store.get('rooms') or 0) + 1) log('rooms', "
           "store.get('rooms')) end\n"
           "function update() if input.pressed('G') then vars.gold = vars.gold + 1 end\n"
           "  if input.pressed('" +
           door + "') then signal('door') end " + more + " end";
}

class Tuner : public EditorDriver {
public:
    void open(const QByteArray& game) const {
        writeFile(path("g.loops.json"), game);
        window().files().open(path("g.loops.json"));
    }

    const PlayTest& test() const { return window().playTest(); }
    const Debugger& debugger() const { return *test().debugger(); }
    const Run& run() const { return debugger().run(); }
    QPushButton& offer() const { return *find<QPushButton>("restartLoop"); }

    /// The stack, and the variables in reach.
    std::string state() const {
        if (!test().debugger() || debugger().isBusy()) return "";
        std::string text = join(run().stackIds(), " ");
        for (const NamedValue& variable : run().variables().inReach())
            text += concat(" ", variable.name, "=", toText(variable.value));
        return text;
    }

    [[nodiscard]] bool reaches(const QString& keys, std::string_view wanted) const {
        if (!keys.isEmpty()) press(keys);
        if (QTest::qWaitFor([&] { return state() == wanted; }, 30'000)) return true;
        qWarning("The run is at: %s", state().c_str());
        return false;
    }

    /// It enters the third room with 2 gold, and finds a third there.
    [[nodiscard]] bool playsToRoomThree() const {
        writeFile(path("world.lua"), "function init() vars.gold = 1 end");
        writeFile(path("room.lua"), roomScript("D"));
        open(dungeon);
        return reaches("F5", "world gold=1 best=0") && reaches("Return", "world one gold=1 best=0") &&
               reaches("G", "world one gold=2 best=0") && reaches("D", "world two gold=2 best=1") &&
               reaches("D", asEntered) && reaches("G", withMoreGold);
    }

    bool hasLogged(std::string_view text) const {
        return std::ranges::any_of(debugger().machine().journal().lines(), [&](const Journal::Line& line) {
            return line.text.find(text) != std::string::npos;
        });
    }

    static constexpr std::string_view asEntered = "world three gold=2 best=1 size=9";
    static constexpr std::string_view withMoreGold = "world three gold=3 best=1 size=9";
};

}  // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void aSavedMapTileSetOrDataFileIsReloaded() {
        Tuner editor;
        const auto save = [&](const char* file, const QString& text, int number) {
            writeFile(editor.path(file), text.arg(number).toUtf8());
        };
        const QString map =
            "<map width='%1' height='1' tilewidth='8' tileheight='8'><tileset source='a.tsx'/></map>";
        const QString tileSet = "<tileset><tile id='0' type='%1'/></tileset>";
        save("a.tmx", map, 1);
        save("a.tsx", tileSet, 1);
        save("a.json", "%1", 1);
        writeFile(editor.path("room.lua"), "");
        writeFile(editor.path("world.lua"),
                  "local map = world.load_map('a.tmx') "
                  "vars.gold = map.bounds.w // 8 + 10 * map.tiles[1].class + 100 * read_json('a.json')");
        editor.open(dungeon);
        QVERIFY(editor.reaches("F5", "world gold=111 best=0"));
        save("a.tmx", map, 2);
        QVERIFY(editor.reaches("", "world gold=112 best=0"));
        save("a.tsx", tileSet, 3);
        QVERIFY(editor.reaches("", "world gold=132 best=0"));
        save("a.json", "%1", 4);
        QVERIFY(editor.reaches("", "world gold=432 best=0"));
    }

    void aReplayThatEndsElsewhereOffersToRestartTheLoop() {
        Tuner editor;
        QVERIFY(editor.playsToRoomThree());
        QVERIFY(!editor.offer().isVisible());
        writeFile(editor.path("room.lua"), roomScript("E"));
        QVERIFY(editor.reaches("", "world one gold=2 best=0"));
        EVENTUALLY(editor.offer().isVisible());
        editor.clickButton("Restart “Hall && <b>Stairs” with This Change");
        QVERIFY(editor.reaches("", Tuner::asEntered));
        QVERIFY(!editor.offer().isVisible());
        QVERIFY(editor.hasLogged("rooms 3"));

        // The game has the keyboard, and the new timeline goes back and forth.
        QVERIFY(editor.reaches("G", Tuner::withMoreGold));
        QVERIFY(editor.reaches("Ctrl+Shift+F10", Tuner::asEntered));
        QCOMPARE(editor.run().stepNumber(), 0);
        QVERIFY(editor.reaches("F6", Tuner::withMoreGold));
        editor.press("Ctrl+T");
        QVERIFY(editor.notices().contains("began at another loop"));

        // The next edit replays only this room, and the checkpoint and the loop beneath are still there.
        writeFile(editor.path("room.lua"), roomScript("E", "if input.pressed('G') then vars.gold = 7 end"));
        QVERIFY(editor.reaches("", "world three gold=7 best=1 size=9"));
        QVERIFY(editor.reaches("Ctrl+Shift+F5", Tuner::asEntered));
        QVERIFY(editor.reaches("L", "world one gold=1 best=1"));
    }

    void aRestartKeepsThePastThatStillLeadsThere() {
        Tuner editor;
        QVERIFY(editor.playsToRoomThree());
        QVERIFY(editor.reaches("Ctrl+Shift+F5", Tuner::asEntered));
        QVERIFY(!editor.debugger().isPaused() && !editor.test().whyNotATest());
        QCOMPARE(editor.debugger().machine().journal().changes().size(), 4U);
        // Once it is left, the loop beneath is the current one.
        QVERIFY(editor.reaches("X", "world gold=2 best=1"));
        QVERIFY(editor.reaches("Ctrl+Shift+F5", "world gold=1 best=0"));
    }

    void aRestartFollowsARenameAndRefusesALoopThatIsGone() {
        Tuner editor;
        QVERIFY(editor.playsToRoomThree());
        writeFile(editor.path("room.lua"), roomScript("E"));
        EVENTUALLY(editor.offer().isVisible());
        QVERIFY(editor.reaches("Ctrl+Shift+F5", Tuner::asEntered));
        writeFile(editor.path("g.loops.json"), QByteArray(dungeon).replace("three", "hall"));
        QVERIFY(editor.reaches("", "world hall gold=2 best=1 size=9"));
        editor.click(editor.bodyOf("hall"));
        editor.press("Del");
        EVENTUALLY(editor.offer().isVisible());
        editor.press("Ctrl+Shift+F5");
        EVENTUALLY(editor.find<QLabel>("playMessage")->text().contains("cannot be restarted"));
    }

    void musicFollowsPausingGoingBackAndTheDisk() {
        const Ear ear;
        Tuner editor;
        const auto record = [&](const QString& name, const std::string& wav) {
            writeFile(editor.path(name), QByteArray::fromStdString(wav));
        };
        record("left.wav", steadyWav(0.2, 0.5, 0));
        record("right.wav", steadyWav(0.2, 0, 0.5));
        record("door.wav", steadyWav(30, 0.125, 0.125));
        editor.open(R"({"format": "loopgraph", "version": 2, "start": "a", "loops": [
            {"id": "a", "music": "left.wav", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "b", "sound": "door.wav"}]},
            {"id": "b", "music": "right.wav", "transitions": [{"on": {"key": "N"}, "do": "quit"}]}]})");
        QVERIFY(editor.reaches("F5", "a") && ear.hearsLevels(0.5, 0));
        QVERIFY(editor.reaches("N", "b") && ear.hearsLevels(0.125, 0.625));
        editor.press("F6");
        QVERIFY(ear.hears(false, false));
        editor.press("F6");
        QVERIFY(ear.hearsLevels(0, 0.5));

        // The replay passes the door again, and that is not heard.
        record("right.wav", steadyWav(0.3, 0, 0.25));
        QVERIFY(ear.hearsLevels(0, 0.25));

        QVERIFY(editor.reaches("Ctrl+Shift+F10 Shift+F10", "a") && ear.hears(false, false));
        editor.press("Shift+F6");
        QVERIFY(ear.hearsLevels(0.5, 0));
        editor.press("Shift+F5");
        QVERIFY(ear.hears(false, false));
    }
};

QTEST_MAIN(TuningTest)
#include "tuning_test.moc"
