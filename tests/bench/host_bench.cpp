// A host's transitions through C beside C++, and how far the editor is behind a host that it watches.

#include <thread>

#include <QApplication>
#include <QTest>

#include "core/format/game_writer.hpp"
#include "core/model/text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/window/file_menu.hpp"
#include "loopgraph/loopgraph.h"
#include "tests/bench/report.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

namespace {

using Clock = std::chrono::steady_clock;

std::string ringJson() {
    constexpr int ringSize = 35;
    Game game{.start = "s0"};
    game.timing.rate = 60;
    for (int i = 0; i < ringSize; ++i) {
        const Transition next{.on = {{TriggerKind::Signal, "next"}}, .to = concat("s", (i + 1) % ringSize)};
        game.loops.append({{.id = concat("s", i), .transitions = {next}}});
    }
    return writeGame(game);
}

/// Each is raised, stepped, and polled as an end and a start.
void reportTransitions() {
    constexpr int transitions = 100'000;
    const std::string json = ringJson();
    Engine engine("ring", {.source = json, .keepsEvents = true});
    lg_Game* game = lg_openMemory(json.data(), json.size(), "ring", nullptr);
    std::uint32_t cppTop = 1;
    std::uint32_t cTop = 1;
    const auto inCpp = [&] {
        for (int i = 0; i < transitions; ++i) {
            engine.raise(cppTop, "next");
            engine.step();
            while (const std::optional<GameEvent> event = engine.poll())
                cppTop = event->kind == GameEvent::Kind::Start ? event->instance : cppTop;
        }
    };
    const auto inC = [&] {
        for (int i = 0; i < transitions; ++i) {
            lg_raise(game, cTop, "next");
            lg_step(game);
            while (const lg_Event* event = lg_poll(game))
                cTop = event->kind == lg_start ? event->instance : cTop;
        }
    };
    constexpr int rounds = 7;
    double cpp = std::numeric_limits<double>::infinity();
    double c = cpp;
    for (int round = 0; round < rounds; ++round) {
        cpp = std::min(cpp, bestSeconds(1, inCpp));
        c = std::min(c, bestSeconds(1, inC));
    }
    lg_close(game);
    if (cTop != cppTop || cTop != rounds * transitions + 1)
        throw std::logic_error("A ring has not gone round.");
    report({"A transition through C, with its events", figure(c / transitions * 1e9, "ns"),
            "Engine: " + figure(cpp / transitions * 1e9, "ns"), figure(c / cpp, "times as long"), "at most 2",
            c <= 2 * cpp});
}

/// From each step of the host until the panels have been filled in with it.
void reportLag() {
    constexpr std::size_t steps = 600;
    constexpr std::size_t stepsToJoin = 60;
    const test::EditorDriver editor;
    test::writeFile(editor.path("ring.loops.json"), QByteArray::fromStdString(ringJson()));
    editor.window().files().open(editor.path("ring.loops.json"));
    editor.window().watch(editor.path("ring.play"));
    std::vector<Clock::time_point> taken(steps + 1);
    std::vector<Clock::time_point> shown;
    const PlayTest& test = editor.window().playTest();
    const auto watching = QObject::connect(&test, &PlayTest::changed, [&] {
        shown.resize(std::max<std::size_t>(shown.size(), test.debugger()->run().stepNumber() + 1),
                     Clock::now());
    });
    std::thread host([&] {
        Engine engine(editor.path("ring.loops.json").toStdString(),
                      {.recordTo = editor.path("ring.play").toStdString()});
        const Clock::time_point start = Clock::now();
        for (std::size_t step = 1; step <= steps; ++step) {
            std::this_thread::sleep_until(start + step * periodOf(60));
            if (step % 20 == 0) engine.signal("next");
            taken[step] = Clock::now();
            engine.step();
        }
    });
    const bool hasFollowed = QTest::qWaitFor([&] { return shown.size() > steps; }, 60'000);
    host.join();
    QObject::disconnect(watching);
    if (!hasFollowed) throw std::logic_error("The editor has not followed the host.");
    std::vector<double> lags;
    for (std::size_t step = stepsToJoin; step <= steps; ++step)
        lags.push_back(std::chrono::duration<double>(shown[step] - taken[step]).count());
    std::ranges::sort(lags);
    report({"The panels' lag behind a watched host at 60 steps/s, at its worst", milliseconds(lags.back()),
            "", "median: " + milliseconds(lags[lags.size() / 2]), "under 250 ms", lags.back() < 0.25});
}

}  // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    reportTransitions();
    reportLag();
}
