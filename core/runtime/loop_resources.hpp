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
    LoopResources(std::uint64_t serial, const Screen& screen, Assets& all)
        : number(serial), assets(all), world(screen.width, screen.height) {}

    std::uint64_t number;  ///< No other stage of the run has it.
    AssetUse assets;
    Simulation world;
    TimerQueue timers;
    VoiceList sounds;
    std::map<std::string, std::any, std::less<>> kept;
};

}  // namespace loopgraph
