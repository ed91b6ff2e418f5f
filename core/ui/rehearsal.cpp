#include "core/ui/rehearsal.hpp"

#include "core/ui/production.hpp"

namespace loopgraph {

Rehearsal rehearse(std::shared_ptr<const Program> program, const Play& play, RunOptions options,
                   const std::function<bool()>& goesOn) {
    Production production(std::move(program), std::move(options), FrameBuilder::Closing::Window);
    Playback playback(play, production.run);
    while ((!goesOn || goesOn()) && playback.prepareStep()) {
        playback.step();
        production.frameBuilder.compose(production.run, 1, Microseconds(0));
    }
    return {playback.failure(), production.run.halt()};
}

}  // namespace loopgraph
