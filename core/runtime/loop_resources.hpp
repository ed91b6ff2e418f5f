#pragma once

#include <any>
#include <map>
#include <string>

#include "core/model/game.hpp"
#include "core/world/assets.hpp"
#include "core/world/simulation.hpp"
#include "core/world/timer_queue.hpp"
#include "core/world/voice_list.hpp"

namespace loopgraph {

/// All that a body has made in one life of its loop, and that is freed with it.
struct LoopResources {
    LoopResources(std::size_t level, const Screen& screen, Assets& all, VoiceList& voices)
        : assets(all), world(screen.width, screen.height), sounds(voices, level) {}

    AssetUse assets;
    Simulation world;
    TimerQueue timers;
    LoopSounds sounds;
    std::map<std::string, std::any, std::less<>> kept;
};

}  // namespace loopgraph
