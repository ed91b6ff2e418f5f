#pragma once

#include "core/check/diagnosis.hpp"

namespace loopgraph::search {

/// Whether the game runs, with neither a `title` nor a `game-over` on top.
bool isInPlay(const StateGraph& graph, StackId node);

/// Where play can lead before a `title` or a `game-over` comes on top, with some states taken as the endings.
struct Winnability {
    Winnability(Diagnosis& diagnosis, StateSet won);

    /// The moves from a winnable state to a lost one: by transition, or by the loop on top if they fire none.
    std::map<Place, Goal> pointsOfNoReturn(const StateGraph& graph) const;

    StateSet endings;
    StateSet winnable;
    /// Not winnable, while the player can still come to rest in a stage.
    StateSet lost;
};

/// What the last move of a play to a point of no return does wrong.
struct FatalMove {
    FatalMove(const StateGraph& graph, const Winnability& winnability, const Playthrough& play);

    TransitionId rule;
    std::string action;  ///< "Taking `drop` from “Shaft” without `morph`".
    std::string neededGuard;
    std::string cure;
};

}  // namespace loopgraph::search
