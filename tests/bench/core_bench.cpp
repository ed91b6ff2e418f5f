// The machine beside Qt's state machine, and loading beside a bare parse of the same JSON.

#include <thread>

#include <QBuffer>
#include <QCoreApplication>
#include <QScxmlStateMachine>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include "core/disk/disk.hpp"
#include "core/disk/save.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "core/runtime/run.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

namespace {

constexpr int ringSize = 35;
constexpr int transitions = 1000 * ringSize + 1;  // A round moves a machine on by one loop.
constexpr int rounds = 7;

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

/// Each transition is a whole step, from an input that is queued by name.
double secondsOnOurRing() {
    Game game{.start = "s0"};
    for (int i = 0; i < ringSize; ++i) {
        const Transition next{.on = {{TriggerKind::Signal, "next"}}, .to = concat("s", (i + 1) % ringSize)};
        game.loops.append({{.id = concat("s", i), .transitions = {next}}});
    }
    Run run(test::programOf(game));
    const double seconds = bestSeconds(rounds, [&] {
        for (int i = 0; i < transitions; ++i) {
            run.queue(Input::signal("next"));
            run.step();
        }
    });
    require(run.stackIds().back() == concat("s", rounds), "Our ring has not gone round.");
    return seconds;
}

/// With no data model, and that many events submitted before each turn of the event loop.
double secondsOnQtsRing(int batch) {
    std::string xml =
        R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="null" initial="s0">)";
    for (int i = 0; i < ringSize; ++i) {
        xml += concat("<state id='s", i, "'><transition event='next' target='s", (i + 1) % ringSize,
                      "'/></state>");
    }
    QBuffer buffer;
    buffer.setData(QByteArray::fromStdString(xml + "</scxml>"));
    buffer.open(QIODevice::ReadOnly);
    const std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&buffer));
    machine->start();
    QCoreApplication::processEvents();
    const QString next = "next";
    const double seconds = bestSeconds(rounds, [&] {
        for (int i = 1; i <= transitions; ++i) {
            machine->submitEvent(next);
            if (i % batch == 0 || i == transitions) QCoreApplication::processEvents();
        }
    });
    require(machine->isActive(QString("s%1").arg(rounds)), "Qt's ring has not gone round.");
    return seconds;
}

void reportTransitions() {
    // The two take turns, so that a busy moment hits both.
    double ours = std::numeric_limits<double>::infinity();
    double qts = ours;
    for (const int batch : {100, 1000, transitions}) {
        ours = std::min(ours, secondsOnOurRing());
        qts = std::min(qts, secondsOnQtsRing(batch));
    }
    const auto rate = [](double seconds) { return figure(transitions / seconds / 1e6, "million/s"); };
    report({"Transitions on a ring of 35", rate(ours), rate(qts) + ", QScxmlStateMachine at its best batch",
            figure(qts / ours, "times as fast"), "at least 10", qts / ours >= 10});
}

/// Stages in groups, each with a variable, guards, assignments and three transitions.
std::string stagesJson(std::size_t count) {
    constexpr std::size_t groupSize = 50;
    Game game{.start = "stage_0", .variables = {{"lives", 3, 0, 9}, {"score", 0}}};
    for (std::size_t i = 0; i < count; ++i) {
        const std::string group = concat("world_", i / groupSize);
        const Transition died{.on = {{TriggerKind::Signal, "died"}},
                              .guard = "lives > 1",
                              .set = {"lives -= 1"},
                              .verb = Verb::Restart};
        if (i % groupSize == 0) game.groups.append({{.id = group, .transitions = {died}}});
        Loop loop{{.id = concat("stage_", i),
                   .label = concat("Stage ", i),
                   .group = group,
                   .position = Point{static_cast<double>(i % 100) * 200, static_cast<double>(i - i % 100)}}};
        loop.variables = {{"coins", 0, 0, 99}};
        loop.transitions = {{.on = {{TriggerKind::Signal, "flag"}},
                             .set = {concat("score += coins * 10 + ", i)},
                             .to = concat("stage_", (i + 1) % count)},
                            {.on = {{TriggerKind::Key, "Up"}},
                             .guard = concat("coins >= ", i % 99, " and lives < 9"),
                             .to = concat("stage_", i * 7 % count)},
                            {.on = {{TriggerKind::After, "", 300}}, .verb = Verb::Exit}};
        game.loops.append(std::move(loop));
    }
    return writeGame(game);
}

struct LoadTimes {
    double ours = std::numeric_limits<double>::infinity();
    double bare = std::numeric_limits<double>::infinity();
};

/// The two take turns, so that a busy moment hits both. Freeing the result counts for each.
LoadTimes timeLoading(const std::string& json, int runs) {
    const auto load = [&] {
        Game game = readGame(Source("game", json));
        require(findProblems(game, NoFiles()).empty(), "The game has problems.");
        compile(std::move(game));
    };
    const auto parse = [&] { require(nlohmann::json::parse(json).is_object(), "The game is no object."); };
    LoadTimes best;
    for (int i = 0; i < runs; ++i) {
        best = {std::min(best.ours, bestSeconds(1, load)), std::min(best.bare, bestSeconds(1, parse))};
    }
    return best;
}

double reportLoading(std::string_view what, const std::string& json, int runs) {
    const auto [ours, bare] = timeLoading(json, runs);
    report({concat("Load, find problems and compile ", what), milliseconds(ours),
            milliseconds(bare) + ", nlohmann::json::parse", figure(ours / bare, "times as long"), "at most 3",
            ours <= 3 * bare});
    return ours;
}

/// The slowest step that takes a checkpoint of a large game, with a real save, as the player has it.
void reportCheckpoints() {
    constexpr int depth = 16;
    Game game{.start = "room", .maxDepth = depth};
    for (int i = 0; i < 1000; ++i) game.variables.push_back({concat("clue_", i), i});
    Loop room;
    room.id = "room";
    room.checkpoint = true;
    for (int i = 0; i < 10; ++i) room.variables.push_back({concat("note_", i), "a short text"});
    room.transitions = {
        {.on = {{TriggerKind::Signal, "in"}}, .verb = Verb::Push, .to = "room"},
        {.on = {{TriggerKind::Signal, "again"}}, .set = {"clue_0 += 1"}, .verb = Verb::Restart}};
    game.loops.append(room);

    const QTemporaryDir folder;
    const auto save =
        std::make_shared<Save>(SaveLocation{folder.path().toStdString()}, [](const std::string&) {});
    Run run(compile(game), {.store = save});
    double slowest = 0;
    for (int step = 1; step <= 300; ++step) {
        run.queue(Input::signal(step < depth ? "in" : "again"));
        slowest = std::max(slowest, bestSeconds(1, [&] { run.step(); }));
        std::this_thread::sleep_for(std::chrono::milliseconds(4));  // So that some steps meet a write.
    }
    require(save->flush() && run.state().checkpoint.stack.size() == depth, "No checkpoint was saved.");
    report({"Taking a checkpoint of 1,160 variables and 16 loops, the slowest of 300", milliseconds(slowest),
            "", "", "under 16.7 ms", slowest < 1.0 / 60});
}

}  // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    reportTransitions();
    reportCheckpoints();
    reportLoading("Mario's 35 loops", readBytes(test::sourcePath("tests/cases/games/mario.loops.json")), 200);
    double before = reportLoading("1,000 loops", stagesJson(1000), 30);
    for (const auto& [what, count, runs] :
         {std::tuple("10,000 loops", 10'000, 7), {"100,000 loops", 100'000, 3}}) {
        const double seconds = reportLoading(what, stagesJson(count), runs);
        report({concat("The same for ", what, ", beside a tenth of them"), milliseconds(seconds),
                milliseconds(before), figure(seconds / before, "times as long"), "about 10 (at most 13)",
                seconds <= 13 * before});
        before = seconds;
    }
}
