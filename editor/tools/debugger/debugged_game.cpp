#include "editor/tools/debugger/debugged_game.hpp"

#include "editor/tools/debugger/body_crash.hpp"

namespace loopgraph {

std::shared_ptr<Session> startReplay(const DebuggedGame& game, const Play& play,
                                     std::vector<RunObserver*> observers) {
    return std::make_shared<Session>(game, SessionOptions{.bodies = game.bodies,
                                                          .play = play,
                                                          .playbackMode = PlaybackMode::InputOnly,
                                                          .observers = std::move(observers),
                                                          .keepsEntries = true,
                                                          .reportsEffects = !game.bodies.empty(),
                                                          .bodyMonitor = &bodyMonitor(BodyUse::PlayTest)});
}

}  // namespace loopgraph
