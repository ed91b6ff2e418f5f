#include "core/screen/rehearsal.hpp"

#include "core/screen/production.hpp"

namespace loopgraph {

Rehearsal rehearse(std::shared_ptr<const Program> program, const Play& play, RunOptions options,
                   const std::function<bool()>& goesOn) {
    Production production(std::move(program), std::move(options), Director::Closing::Window);
    Playback playback(play, production.run);
    while ((!goesOn || goesOn()) && playback.prepareStep()) {
        playback.step();
        production.director.compose(production.run, 1, Microseconds(0));
    }
    return {playback.failure(), production.run.halt()};
}

}  // namespace loopgraph
