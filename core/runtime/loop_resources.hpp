#pragma once

#include <any>
#include <map>
#include <string>

#include "core/model/game.hpp"
#include "core/runtime/body_keys.hpp"
#include "core/runtime/body_requests.hpp"
#include "core/world/simulation.hpp"
#include "core/world/timer_queue.hpp"
#include "core/world/voice_list.hpp"

namespace loopgraph {

/// All that a body has made, which is freed when its loop ends.
struct LoopResources {
    LoopResources(std::size_t level, const Screen& screen, VoiceList& voices)
        : world(screen.width, screen.height), sounds(voices, level) {}

    Simulation world;
    TimerQueue timers;
    LoopSounds sounds;
    BodyKeys keys;
    BodyRequests requests;
    std::map<std::string, std::any, std::less<>> kept;
};

}  // namespace loopgraph
