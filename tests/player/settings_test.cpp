// The `settings` rows, the controls page, and the file of preferences.

#include <QRandomGenerator>
#include <QTest>

#include "core/disk/preferences_file.hpp"
#include "core/ui/key_bindings.hpp"
#include "tests/player/played_game.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using test::PlayedGame;

namespace {

constexpr std::string_view gameWithOptions = R"("start": "options",
    "actions": {"fire": ["X", "PadX"], "jump": ["Space", "PadA"]}, "loops": [
    {"id": "options", "settings": ["music", "sound", "full-screen", "controls"], "transitions": [
      {"on": [{"choice": "Play"}, {"key": "Escape"}], "do": "replace", "to": "a"}]},
    {"id": "a", "script": "a.lua", "transitions": [{"on": {"key": "P"}, "do": "replace", "to": "card"}]},
    {"id": "card", "transitions": [{"on": {"action": "jump"}, "do": "replace", "to": "options"}]}])";

constexpr std::string_view logsActions = R"(function update()
    for _, name in ipairs{"fire", "jump"} do if input.pressed(name) then log(name) end end
end)";

Preferences savedBy(const PlayedGame& game) {
    return PreferencesFile(game.folder.path("save"),
                           [](const std::string& message) { qFatal("%s", message.c_str()); })
        .preferences();
}

Box rowBox(PlayedGame& game, std::string_view label) {
    const std::vector<HitBox>& boxes = game.frame().hitBoxes;
    return boxes.at(static_cast<std::size_t>(std::ranges::find(boxes, label, &HitBox::label) - boxes.begin()))
        .box;
}

void click(PlayedGame& game, std::string_view label) {
    game->moveMouse(rowBox(game, label).center());
    game.tap("MouseLeft");
}

}  // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void volumesApplyAndLast() {
        PlayedGame game(gameWithOptions,
                        R"(function init() sound.music("tone.wav") sound.play("tone.wav") end)");
        game.folder.write("tone.wav", readBytes(test::sourcePath("tests/world/assets/tone.wav")));
        game.tap("Right Left Left Left Left Left PadDown PadLeft PadDown PadA");
        QVERIFY(game->isFullScreen());
        QCOMPARE(savedBy(game), (Preferences{.music = 50, .sound = 90, .fullScreen = true}));
        QVERIFY(game.recording().find("press") == std::string::npos);

        game.launch();
        QVERIFY(game->isFullScreen());
        game.tap("Escape");
        QCOMPARE(game->voices().size(), 2U);
        QCOMPARE(game->voices()[0].style.volume, 0.25);
        QCOMPARE(game->voices()[1].style.volume, 0.81);
    }

    void theMouseDragsASlider() {
        PlayedGame game(gameWithOptions);
        const Box row = rowBox(game, "Sound");
        game->moveMouse({row.x + row.w * 0.7, row.center().y});
        game.tap("MouseLeft");
        QVERIFY(savedBy(game).sound > 0 && savedBy(game).sound < 100);
        for (const auto& [x, volume] : {std::pair(0, 0), {639, 100}}) {
            game->moveMouse({row.x + row.w * 0.7, row.center().y});
            game->press("MouseLeft");
            game->moveMouse({static_cast<double>(x), rowBox(game, "Music").center().y});
            game->release("MouseLeft");
            game.step();
            QCOMPARE(savedBy(game), (Preferences{.sound = volume}));
        }
    }

    void reboundKeysPlayAndReplayAnywhere() {
        PlayedGame game(gameWithOptions, logsActions);
        click(game, "Controls");
        click(game, "Jump");
        QVERIFY(game.shows("Press a key for Jump. Escape cancels."));
        game.tap("J");
        QVERIFY(game.shows("J"));
        game.tap("Escape");
        QCOMPARE(game.stack(), "options");

        game.launch();
        game.tap("Escape Space X J P");
        QCOMPARE(game.log(), "fire, jump");
        QVERIFY(game.shows("J") && !game.shows("Space"));
        game.tap("J");
        QCOMPARE(game.stack(), "options");
        QVERIFY(game.replays());
    }

    void aKeyInUseSwapsPlaces() {
        PlayedGame game(gameWithOptions, logsActions);
        click(game, "Controls");
        click(game, "Jump");
        game.tap("X");
        QVERIFY(game.shows("Fire has moved to Space."));
        game.tap("Enter P");
        QVERIFY(game.shows("X now does what P did."));
        game.tap("Enter Escape");
        QVERIFY(game.shows("P"));
        click(game, "Reset to defaults");
        QCOMPARE(savedBy(game), Preferences());
    }

    void escapeClosesThePageWhateverItIsBoundTo() {
        PlayedGame game(R"("start": "a", "actions": {"back": ["Escape", "PadB"]}, "loops": [
            {"id": "a", "settings": ["controls"], "transitions": [{"on": {"action": "back"}, "do": "quit"}]}])");
        for (const char* keys : {"Enter Down Enter Q Escape", "PadA PadB"}) {
            game.tap(keys);
            QVERIFY(game->isRunning() && !game.shows("Device"));
        }
        game.tap("Q");
        QVERIFY(!game->isRunning());
    }

    void thePadRebindsItself() {
        PlayedGame game(gameWithOptions, logsActions);
        game.tap("PadUp PadUp PadA PadDown PadDown PadA PadDown");
        QVERIFY(game.shows("Pad Down"));
        // The menu keeps its own keys.
        game.tap("PadDown PadDown PadA PadDown PadA");
        QCOMPARE(game.stack(), "a");
        game.tap("PadA PadX PadDown");
        QCOMPARE(game.log(), "fire, jump");
    }

    void rowsLeaveTheOnlyWayOut() {
        PlayedGame game(R"("start": "a", "actions": {"back": ["Backspace"]}, "loops": [
            {"id": "a", "settings": ["controls"], "transitions": [{"on": {"key": "Enter"}, "do": "replace", "to": "b"}]},
            {"id": "b", "transitions": [{"on": {"choice": "Stay"}, "do": "stay"}, {"on": {"action": "back"}, "do": "replace", "to": "a"}]}])");
        game.tap("Right Down Enter Enter Escape Enter");
        QCOMPARE(savedBy(game).keys.size(), 1U);
        QCOMPARE(game.stack(), "b");
        // Enter is this menu's, so the action is back on its own key.
        QVERIFY(game.shows("Backspace"));
        game.tap("Backspace");
        QCOMPARE(game.stack(), "a");
    }

    void noKeyIsEverLost() {
        const auto program = test::programOf(test::gameOf(R"("start": "a", "loops": [{"id": "a"}],
            "actions": {"fire": ["X", "MouseLeft"], "jump": ["Space", "Up"], "up": ["Up", "W"]})"));
        KeyBindings bindings(*program);
        QRandomGenerator random(2);
        const auto below = [&](std::size_t count) { return random.bounded(static_cast<quint32>(count)); };
        for (int i = 0; i < 1000; ++i) {
            const Key key = bindings.actionKeys()[below(bindings.actionKeys().size())].key;
            const auto pressed = static_cast<Key>(below(keyNames().size()));
            bindings.bind(key, pressed);
            QCOMPARE(bindings.swaps()[pressed] == key, isPadKey(key) == isPadKey(pressed));
            for (std::size_t each = 0; each < keyNames().size(); ++each)
                QCOMPARE(bindings.swaps().keysFor(static_cast<Key>(each)).size(), 1U);
        }
    }

    void damageCostsNothingElse() {
        PlayedGame game(gameWithOptions, logsActions);
        for (const auto& [bytes, place] :
             {std::pair("{\"music\": ", "preferences.json:1:"),
              {"[]", "preferences.json:1:1: "},
              {"{\"music\": 900, \"fullScreen\": true}", "preferences.json:1:11: "},
              {"{\"keys\": {\"Space\": \"Nope\"}}", "preferences.json:1:20: "}}) {
            game.folder.write("save/preferences.json", bytes);
            game.warnings.clear();
            game.launch();
            QVERIFY2(game.warnings.find(place) != std::string::npos, game.warnings.c_str());
            QCOMPARE(game->isFullScreen(), std::string_view(bytes).ends_with("true}"));
            game.tap("Left Escape Space");
            QCOMPARE(game.log(), "jump");
            QCOMPARE(savedBy(game).music, 90);
        }
    }

    void playsOnIfTheyCannotBeWritten() {
        PlayedGame game(gameWithOptions);
        QVERIFY(QDir().mkpath(QString::fromStdString(game.folder.path("save/preferences.json"))));
        game.tap("Left Left Escape");
        QCOMPARE(QString::fromStdString(game.warnings).count("The settings are not saved."), 1);
        QCOMPARE(game.stack(), "a");
    }
};

QTEST_GUILESS_MAIN(SettingsTest)
#include "settings_test.moc"
