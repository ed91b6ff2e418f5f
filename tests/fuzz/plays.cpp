#include <stdexcept>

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

bool tryState(std::string_view bytes) {
    Session session({smallGame()});
    const std::string before = session.save();
    const auto restores = [&](std::string_view slot) {
        try {
            session.restore(slot);
            return true;
        } catch (const std::runtime_error& refusal) {
            requireOneLine(refusal.what());
            require(session.save() == before, "a refused state changes nothing");
            return false;
        }
    };
    // No fuzzer would find the checksum.
    if (!restores(bytes) && !restores(withChecksum(takeLine(bytes)))) return false;
    const std::string restored = session.save();
    Session other({smallGame()});
    other.restore(restored);
    require(other.save() == restored, "a state that was saved is restored as it was", restored);
    for (int steps = 0; steps < 20; ++steps) {
        session.step();
        other.step();
    }
    require(session.run().hash() == other.run().hash(), "the same state gives the same run", restored);
    return true;
}

}  // namespace loopgraph::fuzz
