#include "editor/debugger/trials.hpp"

#include "core/play/playback.hpp"

namespace loopgraph {

Trials::Trials(Setup setup) : setup_(std::move(setup)), fired_(setup_.program->rules.size()) {}

Trials::Outcome Trials::run(const Play& play, RunObserver* listener, const std::stop_token& stop) {
    RunOptions options = optionsFor(play);
    options.files = setup_.files;
    options.runBodies = setup_.runBodies;
    options.observers = {this};
    if (listener) options.observers.push_back(listener);
    Production production(setup_.program, std::move(options), Director::Closing::Window);
    Playback playback(play, production.run);
    while (!stop.stop_requested() && playback.prepareStep()) {
        playback.step();
        production.director.compose(production.run, 1, Microseconds(0));
    }
    Outcome outcome{playback.failure()};
    if (production.run.halt()) outcome.halt = production.run.halt()->message;
    return outcome;
}

void Trials::happened(const Happening& happening) {
    if (happening.kind == Happening::Kind::Fire) fired_[happening.rule] = true;
}

}  // namespace loopgraph
