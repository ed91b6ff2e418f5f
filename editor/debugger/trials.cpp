#include "editor/debugger/trials.hpp"

namespace loopgraph {

Trials::Trials(Setup setup) : setup_(std::move(setup)), fired_(setup_.program->rules.size()) {}

Rehearsal Trials::run(const Play& play, RunObserver* listener, const std::stop_token& stop) {
    RunOptions options = optionsFor(play);
    options.files = setup_.files;
    options.runBodies = setup_.runBodies;
    options.observers = {this};
    if (listener) options.observers.push_back(listener);
    return rehearse(setup_.program, play, std::move(options), [&] { return !stop.stop_requested(); });
}

void Trials::happened(const Happening& happening) {
    if (happening.kind == Happening::Kind::Fire) fired_[happening.rule] = true;
}

}  // namespace loopgraph
