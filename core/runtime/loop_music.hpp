#pragma once

#include "core/machine/program.hpp"
#include "core/world/voice_list.hpp"

namespace loopgraph {

/// From the loop, else from its nearest group that has any, else from the game. It allocates nothing.
inline LoopMusic musicOf(const Program& program, LoopId loop) {
    const Game& game = program.game;
    const auto from = [&](LoopMusic::Origin origin, std::string_view path) {
        while (path.starts_with("./")) path.remove_prefix(2);
        return LoopMusic{path, origin, game.loops[loop].overlay};
    };
    if (const auto& own = game.loops[loop].music) return from(LoopMusic::Origin::Loop, *own);
    for (std::uint32_t scope = program.scopes[loop].outer; scope != none;
         scope = program.scopes[scope].outer) {
        if (const auto& music = game.groups[scope - game.loops.size()].music)
            return from(LoopMusic::Origin::Group, *music);
    }
    return from(LoopMusic::Origin::Game, game.music ? std::string_view(*game.music) : "");
}

}  // namespace loopgraph
