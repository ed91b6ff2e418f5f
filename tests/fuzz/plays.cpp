#include "core/model/text.hpp"
#include "core/session/session.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

/// The first steps of a play, as it may ask for very many.
struct Played final : RunObserver {
    explicit Played(const Play& play) {
        Recorder recorder({.seed = play.seed, .saved = play.saved});
        Session session({smallGame()}, {.play = play, .observers = {this, &recorder}});
        for (int steps = 0; steps < 200 && session.step();) ++steps;
        const Run& run = session.run();
        failure = session.playbackFailure();
        recording = playLines(recorder.play());
        for (const NamedValue& variable : run.variables().inReach())
            trace += concat(variable.name, " ", toJson(variable.value), "\n");
    }

    void happened(const TraceEvent& traceEvent) override {
        trace += traceLine(traceEvent).value_or("") + '\n';
    }

    std::string trace;
    std::string recording;
    std::optional<std::string> failure;
};

Play read(const Source& source) {
    return readPlay(source, *smallGame());
}

}  // namespace

bool tryPlay(std::string_view bytes) {
    const std::optional<Play> play = readOrRefuse(bytes, read);
    if (!play) return false;
    const Played first(*play);
    if (first.failure) {
        requireOneLine(*first.failure);
        return true;
    }
    const Played again(read(Source("recording", first.recording)));
    require(!again.failure && again.trace == first.trace, "a recording repeats its run",
            concat(first.recording, first.trace, "\n", again.trace));
    return true;
}

}  // namespace loopgraph::fuzz
