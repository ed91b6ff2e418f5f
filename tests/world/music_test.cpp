// Which voices a run asks for. heard_test.cpp listens to what comes of them.

#include <random>

#include "core/session/session.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/text_files.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// Each key leads to the loop of that letter. The signal `out` replaces a room with the next.
constexpr std::string_view castle = R"("start": "a", "music": "game.wav",
    "groups": [
        {"id": "all", "transitions": [
            {"on": {"key": "A"}, "do": "replace", "to": "a"}, {"on": {"key": "B"}, "do": "replace", "to": "b", "sound": "door.wav"},
            {"on": {"key": "C"}, "do": "replace", "to": "c"}, {"on": {"key": "G"}, "do": "replace", "to": "g"},
            {"on": {"key": "F"}, "do": "push", "to": "f"}, {"on": {"key": "M"}, "do": "push", "to": "m"},
            {"on": {"key": "P"}, "do": "push", "to": "p"}, {"on": {"key": "S"}, "do": "push", "to": "s"},
            {"on": {"key": "X"}, "do": "exit"}, {"on": {"key": "Q"}, "do": "quit", "sound": "door.wav"},
            {"on": {"signal": "out"}, "do": "replace", "to": "g"}, {"on": {"signal": "up"}, "do": "push", "to": "m"}]},
        {"id": "rooms", "group": "all", "music": "rooms.wav"}],
    "loops": [
        {"id": "a", "group": "rooms", "script": "a.lua"}, {"id": "b", "group": "rooms"},
        {"id": "c", "group": "rooms", "music": "cave.wav"}, {"id": "g", "group": "all"},
        {"id": "f", "group": "all", "music": "fight.wav", "overlay": true}, {"id": "m", "group": "all"},
        {"id": "p", "group": "rooms", "overlay": true}, {"id": "s", "group": "all", "music": ""}])";

TextFiles::Texts filesWith(const std::string& script) {
    TextFiles::Texts files{{"a.lua", script}};
    for (const char* name : {"game", "rooms", "cave", "fight", "door", "own", "other", "hit"})
        files[concat(name, ".wav")] = assetBytes("tone.wav");
    return files;
}

struct Castle : Trial {
    explicit Castle(const std::string& script = "", const Game& game = gameWithSound(castle))
        : Trial(compile(game), {.files = std::make_shared<TextFiles>(filesWith(script))}) {}

    /// Taps each key, and gives the voices as `name@volume~fade`, with a waiting one in parentheses.
    std::string after(std::string_view keys) {
        for (const char letter : keys) play(concat("tap ", std::string(1, letter), "\nstep 2"));
        if (run.halt()) return run.halt()->message;
        std::vector<std::string> words;
        for (const Voice& voice : run.voices()) {
            std::string word = voice.path.substr(0, voice.path.size() - 4);
            if (voice.style.volume != 1) word += concat("@", numberText(voice.style.volume));
            if (!voice.isEnding) words.push_back(voice.isPaused ? concat("(", word, ")") : word);
        }
        return join(words, " ");
    }

    /// The newest of that file.
    Voice voice(std::string_view path) const {
        Voice found;
        for (const Voice& each : run.voices()) found = each.path == path ? each : found;
        return found;
    }
};

}  // namespace

class MusicTest : public QObject {
    Q_OBJECT

private slots:
    void theSameFilePlaysOnAndAnotherCrossFades() {
        Castle game;
        const Voice first = game.voice("rooms.wav");
        QVERIFY(first.style.repeats && first.style.fade == 0);
        QCOMPARE(game.after("BAM"), "rooms door");
        QVERIFY(game.voice("rooms.wav") == first);
        QCOMPARE(game.after("XC"), "door cave");
        QVERIFY(game.voice("rooms.wav").isEnding);
        QCOMPARE(game.voice("rooms.wav").style.fade, VoiceList::crossFadeSeconds);
        QCOMPARE(game.voice("cave.wav").style.fade, VoiceList::crossFadeSeconds);
        QCOMPARE(game.after("G"), "door game");
    }

    void coveredMusicWaitsOrIsQuieter() {
        Castle game;
        const std::uint64_t id = game.voice("rooms.wav").id;
        QCOMPARE(game.after("P"), "rooms@0.4");
        QCOMPARE(game.after("F"), "(rooms@0.4) fight");
        QCOMPARE(game.after("S"), "(rooms@0.4) (fight)");
        QCOMPARE(game.after("XXX"), "rooms");
        QCOMPARE(game.voice("rooms.wav").id, id);
    }

    void aScriptsMusicSilencesTheStacksWhileItPlays() {
        Castle game(R"(function update()
            if input.pressed("Z") then sound.music("own.wav", 0.5) elseif input.pressed("Y") then sound.music() end end)");
        QCOMPARE(game.after("Z"), "(rooms) own@0.5");
        QCOMPARE(game.after("M"), "rooms (own@0.5)");
        QCOMPARE(game.after("X"), "(rooms) own@0.5");
        QCOMPARE(game.after("Y"), "rooms");
        QCOMPARE(game.after("ZA"), "rooms");
    }

    void lastingMusicPlaysOnUntilALoopNamesAnother() {
        Castle game("function init() sound.music('own.wav', {lasting = true}) end");
        const Voice first = game.voice("own.wav");
        QCOMPARE(game.after("BAM"), "own door");
        QVERIFY(game.voice("own.wav") == first);
        QCOMPARE(game.after("XP"), "own@0.4 door");
        QCOMPARE(game.after("XF"), "(own) door fight");
        QCOMPARE(game.after("XS"), "(own) door");
        QCOMPARE(game.after("XG"), "own door");
        QCOMPARE(game.voice("own.wav").id, first.id);
        QCOMPARE(game.after("C"), "door cave");
        QCOMPARE(game.after("A"), "own door");
        QVERIFY(game.run.voices().front().id != first.id);
    }

    void anEffectOfTheLeavingStepIsHeardToItsEnd() {
        const std::string script = R"(function update()
            if input.pressed("Z") then sound.play("other.wav") sound.play("own.wav", {lasting = true, repeats = true}) end
            if input.pressed("O") then sound.play("hit.wav") sound.play("cave.wav", {repeats = true}) signal("out") end
            if input.pressed("U") then sound.play("hit.wav") signal("up") end end)";
        QCOMPARE(Castle(script).after("ZO"), "own hit game");
        QCOMPARE(Castle(script).after("ZU"), "rooms (other) own hit");
        QCOMPARE(Castle("function init() sound.play('hit.wav') signal('out') end").after("Z"), "hit game");
        QCOMPARE(Castle("function finish() sound.play('hit.wav') end").after("ZG"), "hit game");
        QCOMPARE(Castle(script).after("ZQ"), "door");
        Castle closed(script);
        closed.after("ZB");
        closed.run.quit();
        QVERIFY(closed.run.voices().empty());
    }

    void fadesReachTheHost() {
        Castle game(
            R"(function init() hit = sound.play("hit.wav", {fade = 1}) sound.music("own.wav", {fade = 2}) end
            function update()
                if input.held("Z") then sound.set_volume(hit, 0.5, 3) sound.music("other.wav", {fade = 4}) end
                if input.pressed("Y") then sound.stop(hit, 5) sound.music(nil, {fade = -1}) end end)");
        const auto fadeOf = [&](std::string_view path) { return game.voice(path).style.fade; };
        QVERIFY(fadeOf("hit.wav") == 1 && fadeOf("own.wav") == 2);
        game.play("press Z\nstep 3\nrelease Z\nstep");
        QCOMPARE(game.after(""), "hit@0.5 other");
        QVERIFY(fadeOf("hit.wav") == 3 && fadeOf("own.wav") == 4 && fadeOf("other.wav") == 4);
        QCOMPARE(game.after("Y"), "rooms");
        QVERIFY(fadeOf("hit.wav") == 5 && game.voice("hit.wav").isEnding && game.voice("other.wav").id == 0);
    }

    void thePlayersVolumesApplyAtOnce() {
        Castle game(
            "function update() if input.pressed('Z') then sound.play('hit.wav', {volume = 0.5}) end end");
        game.run.setVolumes({});
        game.after("BGAZ");
        game.run.setVolumes({.music = 0.25, .sound = 0.5});
        QCOMPARE(game.after(""), "door@0.5 rooms@0.25 hit@0.25");
        QCOMPARE(game.voice("rooms.wav").style.fade, 0.0);
    }

    void randomPlaysKeepTheirTraceAndHashAndOneMusic() {
        const std::string script = R"(function update()
            if input.pressed("Z") then voice = sound.music("own.wav", {lasting = math.random() < 0.5, fade = 1}) end
            if input.pressed("Y") then voice = sound.play("hit.wav", {lasting = true}) log(voice) end end)";
        // In version 1, `music` and `sound` are unknown fields.
        const Game silent =
            readGame(Source("game", concat(R"({"format": "loopgraph", "version": 1, )", castle, "}")));
        std::mt19937 random(1);
        Castle with(script);
        Castle without(script, silent);
        QCOMPARE(without.after(""), "");
        for (int move = 0; move < 1500; ++move) {
            const std::size_t height = with.run.state().stack.size();
            const std::string_view keys = height == 1 ? "AABCGFMPSZY" : height < 5 ? "AABCGFMPSZYXXXX" : "X";
            const std::string_view letter = keys.substr(random() % keys.size(), 1);
            with.after(letter);
            without.after(letter);
            QCOMPARE(with.news(), without.news());
            QCOMPARE(with.run.hash(), without.run.hash());
            const std::vector<Voice> voices = with.run.voices();
            QVERIFY(std::ranges::count_if(
                        voices, [](const Voice& v) { return v.style.repeats && !v.isPaused; }) <= 1);
            QVERIFY(voices.size() <= VoiceList::maxPerLoop + 10);
        }
        QVERIFY(with.run.isRunning());
    }

    void anEngineListsTheMusic() {
        const ScratchFolder folder;
        folder.write("tune.wav", assetBytes("tone.wav"));
        const Engine engine(
            folder.write("g.loops.json", R"({"format": "loopgraph", "version": 2, "start": "a",
            "music": "tune.wav", "loops": [{"id": "a", "transitions": [{"on": {"key": "A"}, "do": "quit"}]}]})"));
        QCOMPARE(engine.voices().size(), 1U);
        QCOMPARE(engine.voices()[0].path, folder.path("tune.wav"));
    }
};

QTEST_GUILESS_MAIN(MusicTest)
#include "music_test.moc"
