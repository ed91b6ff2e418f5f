#pragma once

#include "core/play/playback.hpp"

namespace loopgraph::test {

/// A play file, run to its end without scripts.
class WitnessReplay final : public RunObserver {
public:
    WitnessReplay(const std::shared_ptr<const Program>& program, const std::string& text)
        : run(program, {.runBodies = false, .observers = {this}}) {
        const Play play = readPlay(Source("play", text), *program);
        Playback playback(play, run);
        playback.finish();
        failure = playback.failure().value_or("");
    }

    void happened(const TraceEvent& traceEvent) override {
        if (traceEvent.kind == TraceKind::Fire) fired.push_back(run.program().places[traceEvent.rule]);
    }

    std::string_view haltCode() const { return run.halt() ? run.halt()->code : ""; }

    std::vector<Place> fired;
    std::string failure;
    Run run;
};

}  // namespace loopgraph::test
