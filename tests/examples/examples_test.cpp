// What the scripted example games promise beyond their play files, which core.play_files runs.

#include <clocale>

#include <QRegularExpression>
#include <QTest>

#include <sqlite3.h>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/disk/save.hpp"
#include "core/runtime/loop_resources.hpp"
#include "tests/cli/call.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/games.hpp"
#include "tests/support/heap.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void theCheckFindsNothingInAnyExample();
    void aWalkOf100000BlocksKeepsMemoryFlat();
    void farBlocksAndSheepComeBackAfterARestart();
    void hashesAreTheSameInAnyProcessAndLocale();
    void thePlatformersMusicPlaysOnAcrossStages();
    void theAdventureIsWonInTheTerminal();
    void theFirstGamesPageHasTheExamplesDialogue();
};

namespace {

std::string gameFile(std::string_view example) {
    return findGameFile(sourcePath(concat("resources/examples/", example)));
}

/// The block world, with its store on disk in that folder.
class Field : public Trial {
public:
    explicit Field(const ScratchFolder& saves)
        : Field(std::make_shared<Save>(SaveLocation{saves.path("save")},
                                       [](const std::string& warning) { QFAIL(warning.c_str()); })) {}

    explicit Field(const std::shared_ptr<Save>& opened)
        : Trial(compile(loadGame(gameFile("blocks"))),
                {.files = std::make_shared<GameFolder>(gameFile("blocks")), .store = opened}),
          save(opened) {
        play("choose Play\nstep 2");
    }

    const Simulation& world() const { return run.resources(1)->world; }

    /// The chunk at which the game starts. Null while it is not in the pool.
    const TileGrid* home() const {
        for (const auto& map : world().tileMaps())
            if (map->origin.x == 0) return map.get();
        return nullptr;
    }

    std::string blocksAtHome() const {
        std::string blocks;
        home()->forEachIn(Cell{0, 0}, Cell{31, 39}, [&](Cell cell, TileGrid::Code tile) {
            blocks += concat(cell.column, ",", cell.row, ":", tile);
        });
        return blocks;
    }

    std::vector<double> sheepAtHome() const {
        std::vector<double> places;
        for (const ObjectId id : world().objectsIn({0, 0, 32 * 16, 40 * 16}))
            if (const Object* object = world().find(id); object->tag == "sheep") places.push_back(object->x);
        return places;
    }

    std::shared_ptr<Save> save;
};

/// Without the store's cache, which fills up to a limit of its own.
std::size_t ownHeapBytes() {
    return heapBytes() - static_cast<std::size_t>(sqlite3_memory_used());
}

}  // namespace

void ExamplesTest::theCheckFindsNothingInAnyExample() {
    const std::vector<std::string> folders = test::filesIn("resources/examples", "");
    QVERIFY(!folders.empty());
    for (const std::string& folder : folders) {
        Call call({"check", folder});
        QCOMPARE(call.finish(), 0);
        VERIFY_CONTAINS(call.out, "Proved for every play");
        QVERIFY2(call.out.find("warning") == std::string::npos, call.out.c_str());
    }
}

void ExamplesTest::aWalkOf100000BlocksKeepsMemoryFlat() {
    const ScratchFolder saves;
    Field field(saves);
    const std::size_t objects = field.world().count();
    // Lua's garbage comes and goes, so it is the peaks that are compared.
    const auto peakOver = [&](int legs) {
        std::size_t peak = 0;
        for (int leg = 0; leg < legs; ++leg) {
            field.play("step 1000");
            field.save->flush();
            peak = std::max(peak, ownHeapBytes());
        }
        return peak;
    };
    field.play("press Shift\npress Right");
    const std::size_t early = peakOver(100);
    const std::size_t late = peakOver(400);
    QCOMPARE(field.play("expect east >= 100000"), "");
    QCOMPARE(field.world().count(), objects);
    QVERIFY2(late < early + 100'000, concat(early, " bytes have become ", late).c_str());
    QVERIFY(sqlite3_memory_used() < 3'000'000);
}

void ExamplesTest::farBlocksAndSheepComeBackAfterARestart() {
    const ScratchFolder saves;
    std::string dug;
    std::vector<double> sheep;
    {
        Field field(saves);
        const std::string untouched = field.blocksAtHome();
        const std::vector<double> lambs = field.sheepAtHome();
        field.play("press Down\npress X\nstep 30\nrelease X\nrelease Down\nstep 600\npress Right");
        dug = field.blocksAtHome();
        for (int step = 0; step < 2000 && field.home(); ++step) {
            sheep = field.sheepAtHome();
            field.run.step();
        }
        QVERIFY(dug != untouched && sheep != lambs);
        QCOMPARE(field.play("step 2000\nexpect east > 200\nquit"), "");
    }

    Field field(saves);
    QCOMPARE(field.play("expect east > 200\npress Left"), "");
    for (int step = 0; step < 4000 && !field.home(); ++step) field.run.step();
    QVERIFY(field.home());
    QCOMPARE(field.blocksAtHome(), dug);
    // They were last seen one step before they were stored.
    QVERIFY(std::ranges::equal(field.sheepAtHome(), sheep,
                               [](double now, double then) { return std::abs(now - then) < 0.5; }));
}

void ExamplesTest::hashesAreTheSameInAnyProcessAndLocale() {
    // The command line never sets a locale, but Qt does: so this process is the German one.
    const QTemporaryDir locales;
    QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", locales.filePath("de")}), 0);
    qputenv("LOCPATH", locales.path().toLocal8Bit());
    const auto restore = qScopeGuard([] { std::setlocale(LC_ALL, "C"); });
    QVERIFY(std::setlocale(LC_ALL, "de"));
    QCOMPARE(std::to_string(0.5), "0,500000");

    for (const char* example : {"platformer", "blocks", "adventure", "puzzle", "breakout", "mystery"}) {
        const std::string game = gameFile(example);
        const auto program = compile(loadGame(game));
        for (const std::string& file : playFilesOf(game)) {
            const Play play = readPlay(readSource(file), *program);
            RunOptions options = optionsFor(play);
            options.files = std::make_shared<GameFolder>(game);
            Trial german(program, std::move(options));
            QCOMPARE(german.play(play), "");
            Call plain({"run", game, "--play", file, "--hash"});
            QCOMPARE(plain.finish(), 0);
            VERIFY_CONTAINS(plain.out, QByteArray::number(quint64{german.run.hash()}, 16).toStdString());
        }
    }
}

void ExamplesTest::thePlatformersMusicPlaysOnAcrossStages() {
    const std::string game = gameFile("platformer");
    RunOptions options;
    options.files = std::make_shared<GameFolder>(game);
    Trial trial(compile(loadGame(game)), std::move(options));
    const auto musicAfter = [&](const std::string& lines) {
        trial.play(lines);
        const std::vector<Voice> voices = trial.run.voices();
        const auto music = std::ranges::find(voices, "sound/stroll.ogg", &Voice::path);
        return music == voices.end() || music->isEnding ? 0 : music->id;
    };
    const std::uint64_t first = musicAfter("choose New game\nstep-until meadow");
    QVERIFY(first != 0);
    QCOMPARE(musicAfter("signal cleared\nstep-until cave\nstep 100"), first);
    QCOMPARE(trial.run.stackIds().back(), "cave");
}

void ExamplesTest::theAdventureIsWonInTheTerminal() {
    Call call({"run", gameFile("adventure")});
    QCOMPARE(call.finish("Show the knocker my card\nn\npick up the umbrella\ne\nopen umbrella\nget flowers\n"
                         "w\nw\nx salamander\nfeed it the notice\nmake tea\ne\nup\ngive the wizard tea\n"
                         "take book\n"),
             0);
    VERIFY_CONTAINS(call.out, "== The hall ==\nA stuffed owl");
    VERIFY_CONTAINS(call.out, "== Returned ==");
}

void ExamplesTest::theFirstGamesPageHasTheExamplesDialogue() {
    const std::string game = readBytes(gameFile("mystery"));
    const QString page = QString::fromStdString(readBytes(sourcePath("docs/first-game.md")));
    const QRegularExpression screenplay("```text\n([^`]*)```");
    const QRegularExpression line(R"(^ *(?:\[(.*)\] )?(?:(\w+): )?(\S.*)$)",
                                  QRegularExpression::MultilineOption);
    int count = 0;
    for (const QRegularExpressionMatch& block : screenplay.globalMatch(page)) {
        for (const QRegularExpressionMatch& parts : line.globalMatch(block.captured(1))) {
            const auto field = [&](const char* name, int part) {
                const std::string value = parts.captured(part).toStdString();
                return value.empty() ? value : concat("\"", name, "\": \"", value, part < 3 ? "\", " : "\"");
            };
            VERIFY_CONTAINS(game, concat("{", field("if", 1), field("who", 2), field("text", 3)));
            ++count;
        }
    }
    QVERIFY(count > 5);
}

QTEST_GUILESS_MAIN(ExamplesTest)
#include "examples_test.moc"
