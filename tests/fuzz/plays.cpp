#include "core/model/text.hpp"
#include "core/play/playback.hpp"
#include "core/play/recorder.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

/// The first steps of a play, as it may ask for very many.
struct Played final : RunObserver {
    explicit Played(const Play& play) {
        Recorder recorder(play.seed.value_or(0), play.saved);
        RunOptions options = optionsFor(play);
        options.observers = {this, &recorder};
        Run run(smallGame(), options);
        Playback playback(play, run);
        for (int steps = 0; steps < 200 && playback.prepareStep(); ++steps) playback.step();
        playback.prepareStep();
        failure = playback.failure();
        recording = recorder.text();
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
