#include "editor/tools/debugger/trials.hpp"

namespace loopgraph {

Trials::Trials(ReplaySetup setup) : setup_(std::move(setup)), fired_(setup_.program->rules.size()) {}

Rehearsal Trials::run(const Play& play, RunObserver* listener, const std::stop_token& stop) {
    RunOptions options = optionsFor(play);
    options.files = setup_.files;
    options.runBodies = setup_.runBodies;
    options.observers = {this};
    if (listener) options.observers.push_back(listener);
    return rehearse(setup_.program, play, std::move(options), [&] { return !stop.stop_requested(); });
}

void Trials::happened(const TraceEvent& traceEvent) {
    if (traceEvent.kind == TraceEvent::Kind::Fire) fired_[traceEvent.rule] = true;
}

}  // namespace loopgraph
