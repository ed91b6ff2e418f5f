// A player's save, through the public Engine where a game can show it.

#include "core/disk/save.hpp"

#include <filesystem>
#include <random>
#include <set>

#include "loopgraph/engine.hpp"
#include "tests/core/save_folder.hpp"
#include "tests/core/sqlite_calls.hpp"
#include "tests/support/heap.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

/// A game of one script, with two saved numbers.
struct SavingGame {
    explicit SavingGame(std::string_view script) {
        files.write("a.lua", script);
        files.write("a.loops.json", R"({"format": "loopgraph", "version": 1, "start": "a", "variables": [
            {"name": "purse", "initial": 100, "saved": true, "scripted": true},
            {"name": "runs", "initial": 0, "min": 0, "max": 9, "saved": true, "scripted": true}],
            "loops": [{"id": "a", "home": true, "script": "a.lua"}]})");
    }

    /// Plays some steps, quits, and gives what the script logged.
    std::string play(int steps) {
        std::string logged;
        const auto onTrace = [&](std::string_view line) {
            if (const auto at = line.find(" log "); at != std::string_view::npos)
                logged += line.substr(at + 5);
        };
        Engine engine(files.path(), {.saveFolder = saves.path,
                                     .onTrace = onTrace,
                                     .onWarning = [&](std::string_view line) { saves.warnings += line; }});
        for (int step = 0; step < steps; ++step) engine.step();
        engine.quit();
        return logged;
    }

    ScratchFolder files;
    SaveFolder saves;
};

Value number(std::int64_t value) {
    return value;
}

}  // namespace

class SaveTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAnyKeyAndAnyVariable() {
        SaveFolder saves;
        QVERIFY(!saves.open()->get("a") && saves.open()->flush());
        QCOMPARE(saves.listing(), "");
        const StoredValues values{{"", "empty"},    {"a", ""},     {"A", "\0\xFF"s},
                                  {"\0\xFF"s, "x"}, {"ключ", "y"}, {std::string(4096, 'k'), "z"}};
        const SavedValues variables{
            {"a", number(INT64_MIN)}, {"b", true}, {"c", false}, {"d", "n1\n"}, {"e", ""}};
        QVERIFY(saves.write(variables, values));
        const auto save = saves.open();
        QVERIFY(save->variables() == variables);
        for (const auto& [key, value] : values) QVERIFY(save->get(key) == value);
        save->put("A", std::nullopt);
        save->commit({});
        QVERIFY(!save->get("A") && save->flush() && !saves.open()->get("A"));
        QVERIFY_THROWS_EXCEPTION(std::length_error, save->put(std::string(4097, 'k'), ""));
        QCOMPARE(saves.listing() + saves.warnings, "save.sqlite");
    }

    void aVariableWrittenInTheFirstInitIsSaved() {
        SavingGame game("function init() log(vars.runs) vars.runs = vars.runs + 1 end");
        for (const char* runs : {"\"0\"", "\"1\"", "\"2\""}) QCOMPARE(game.play(0), runs);
    }

    void aStepThatHaltsWritesNothing() {
        SavingGame game(R"(function init() log(vars.purse, store.get("bank"), vars.runs) end
            function update()
              if vars.runs == 0 then vars.runs = 1 return end
              vars.purse = 0; store.put("bank", 100); error("halt")
            end)");
        QCOMPARE(game.play(3), R"("100 nil 0")");
        QCOMPARE(game.play(3), R"("100 nil 1")");
    }

    void keepsWhatThisVersionOfTheGameDoesNotChange() {
        SavingGame game("function init() log(vars.purse, vars.runs) store.put('seen', true) end");
        const SavedValues others{{"purse", "of another type"}, {"runs", number(50)}, {"unknown", true}};
        QVERIFY(game.saves.write(others));
        QCOMPARE(game.play(2), R"("100 9")");
        QVERIFY(game.saves.open()->variables() == others);
    }

    void theTotalIsWholeAfterAnyKill() {
#ifdef __SANITIZE_THREAD__
        QSKIP("ThreadSanitizer cannot follow a thread that starts after a fork.");
#endif
        SavingGame game(R"(
            function init() log(vars.purse + (store.get("bank") or 0) + #(store.get("coins") or "") // 500) end
            function update()
              local total = vars.purse + (store.get("bank") or 0) + #(store.get("coins") or "") // 500
              local bank = math.random(0, total)
              local coins = math.random(0, total - bank)
              vars.purse = total - bank - coins
              store.put("bank", bank)
              store.put("coins", ("$"):rep(coins * 500))
            end)");
        std::mt19937 random(1);
        std::set<Value> purses;
        for (int kill = 0; kill < 300; ++kill) {
            const std::uint64_t seed = random();
            // Late kills let some writes finish, so that many different saves are tried.
            QVERIFY(killAtDiskCall(static_cast<int>(random() % 200), [&] {
                // Each play writes in the background after its first step, and again on quitting.
                for (std::uint64_t play = seed; play < seed + 100; ++play) {
                    Engine engine(game.files.path(), {.seed = play, .saveFolder = game.saves.path});
                    for (std::uint64_t step = 0; step <= play % 10; ++step) engine.step();
                }
            }));
            QCOMPARE(game.play(0), R"("100")");
            for (const auto& [name, value] : SavedValues(game.saves.open()->variables()))
                purses.insert(value);
        }
        QVERIFY(purses.size() > 10);
        QCOMPARE(game.saves.warnings, "");
    }

    void twoPlayersKeepEachOthersValues() {
        SaveFolder saves;
        const auto first = saves.open();
        const auto second = saves.open();
        first->put("map", "cave");
        first->commit({{"best", number(9000)}});
        QVERIFY(first->flush());
        second->put("pet", "cat");
        second->commit({{"muted", true}});
        QVERIFY(second->flush());
        const auto later = saves.open();
        QVERIFY(later->variables() == (SavedValues{{"best", number(9000)}, {"muted", true}}));
        QVERIFY(later->get("map") == "cave" && later->get("pet") == "cat");
        QCOMPARE(saves.listing() + saves.warnings, "save.sqlite");

        // Only one can have the last word on a value, so the other's save is kept.
        second->commit({{"best", number(5)}});
        QVERIFY(second->flush());
        VERIFY_CONTAINS(saves.warnings, "save.other-1.sqlite");
        QVERIFY(saves.open()->variables().at("best") == number(5));
        fs::rename(saves.path + "/save.other-1.sqlite", saves.file());
        QVERIFY(saves.open()->variables().at("best") == number(9000));
    }

    void everyOverwrittenValueOfTheOtherPlayerIsKept() {
        SaveFolder saves;
        const auto first = saves.open();
        const auto second = saves.open();
        const auto writeInTurn = [&](const std::string& key) {
            first->put(key, "first");
            first->commit({{key, "first"}});
            QVERIFY(first->flush());
            second->put(key, "second");
            second->commit({{key, "second"}});
            QVERIFY(second->flush());
        };
        const auto takeCopy = [&](const SaveFolder& copy) {
            fs::create_directory(copy.path);
            fs::rename(saves.path + "/save.other-1.sqlite", copy.file());
        };
        for (const char* key : {"a", "b", "c"}) writeInTurn(key);
        QCOMPARE(saves.listing(), "save.other-1.sqlite save.sqlite");
        SaveFolder copy;
        takeCopy(copy);
        for (const char* key : {"a", "b", "c"}) {
            QVERIFY(copy.open()->get(key) == "first" && copy.open()->variables().at(key) == Value("first"));
            QVERIFY(saves.open()->get(key) == "second");
        }

        // With that copy gone, the next conflict starts a new one.
        writeInTurn("d");
        takeCopy(copy);
        QVERIFY(copy.open()->get("d") == "first" && saves.open()->get("d") == "second");
    }

    void twoPlayersAtOnceLeaveAWholeTotal() {
        SavingGame game(R"(function init() log(vars.purse + (store.get("bank") or 0)) end
            function update() vars.purse = vars.purse - 1; store.put("bank", (store.get("bank") or 0) + 1) end)");
        const Options options{.saveFolder = game.saves.path, .onWarning = [](std::string_view) {}};
        Engine first(game.files.path(), options);
        Engine second(game.files.path(), options);
        for (int step = 0; step < 7; ++step) first.step();
        first.quit();
        second.step();
        second.quit();
        QCOMPARE(game.play(0), R"("100")");
    }

    void theOneFileCanBeCopiedAndRestoredDuringPlay() {
        SaveFolder saves;
        QVERIFY(saves.write({{"day", number(1)}}, {{"room", "first"}}));
        const auto save = saves.open();
        const std::string backup = readBytes(saves.file());
        save->put("room", "second");
        save->commit({{"day", number(2)}});
        QVERIFY(save->flush());
        QCOMPARE(saves.listing(), "save.sqlite");
        writeAtomically(saves.file(), backup);
        QVERIFY(saves.open()->get("room") == "first" && saves.open()->variables().at("day") == number(1));

        save->commit({{"day", number(3)}});
        QVERIFY(save->flush());
        VERIFY_CONTAINS(saves.warnings, "save.other-1.sqlite");
    }

    void aLongWalkIsOnDiskAndNotInMemory() {
        SaveFolder saves;
        const auto save = saves.open();
        const auto walk = [&](int from, int to) {
            for (int block = from; block < to; ++block) {
                save->put(concat("block ", block), concat(block, std::string(100, '#')));
                if (block % 16 == 15) save->commit({});
            }
            save->flush();
            return heapBytes();
        };
        const std::size_t before = walk(0, 16'000);
        QVERIFY(walk(16'000, 48'000) < before + 200'000);
        for (int block = 0; block < 48'000; block += 7)
            QVERIFY(save->get(concat("block ", block)) == concat(block, std::string(100, '#')));
    }

    void gamesWithoutAnIdHaveASaveEach() {
        const ScratchFolder folder;
        qputenv("XDG_DATA_HOME", folder.path("data").c_str());
        const auto level = [&](const std::string& place, const std::string& title) {
            Save save(saveLocationOf({.title = title}, folder.path(place + "/game.loops.json")),
                      [](const std::string& warning) { QFAIL(warning.c_str()); });
            const auto found = save.variables().find("level");
            const std::int64_t now =
                found == save.variables().end() ? 0 : std::get<std::int64_t>(found->second);
            save.commit({{"level", now + 1}});
            return now;
        };
        QCOMPARE(level("space", "Space"), 0);
        QCOMPARE(level("space", "Space"), 1);
        QCOMPARE(level("farm", "Farm"), 0);
        QCOMPARE(level("one", ""), 0);
        QCOMPARE(level("two", ""), 0);
        QCOMPARE(level("moved", "Space"), 2);
        QCOMPARE(level("farm", "Farm, second edition"), 1);

        folder.write("data/loopgraph/saves/game/save.json",
                     R"({"format": "loopgraph-save", "version": 1, "variables": {"level": 7}})");
        QCOMPARE(level("old", "Old"), 7);
        QCOMPARE(level("old", "Old"), 8);
        QCOMPARE(level("older", "Older"), 7);
    }

    void aRelativeDataFolderIsIgnored() {
        qputenv("HOME", "/home/ada");
        qputenv("XDG_DATA_HOME", "data");
        QCOMPARE(saveLocationOf({.id = "castle"}, "a.loops.json").folder,
                 "/home/ada/.local/share/loopgraph/saves/castle");
    }
};

QTEST_APPLESS_MAIN(SaveTest)
#include "save_test.moc"
