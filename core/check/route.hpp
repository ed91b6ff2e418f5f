#pragma once

#include "core/check/check.hpp"

namespace loopgraph {

struct Route {
    std::optional<std::string> play;  ///< A play file, as a witness is.
    bool isCertain = false;           ///< Without a play: none exists, rather than none was found.
};

/// A shortest play that brings that loop on top. The game must be sound.
Route shortestPlayTo(const Game& game, std::size_t loop, const CheckOptions& options = {});

}  // namespace loopgraph
