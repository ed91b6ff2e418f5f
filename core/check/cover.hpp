#pragma once

#include "core/check/check.hpp"

namespace loopgraph {

struct CoveringPlay {
    std::string text;    ///< A play file with expectations, to run without scripts.
    bool halts = false;  ///< Its last transition runs into a run-time error.
};

struct Coverage {
    std::vector<CoveringPlay> plays;
    std::vector<Place> unfired;  ///< The transitions that none of them fires.
    std::string shortfall;       ///< Why some of those may yet be able to fire; empty if none can.
};

/// A few plays that together fire every transition that can fire. The game must be sound.
Coverage cover(const Game& game, const CheckOptions& options = {});

}  // namespace loopgraph
