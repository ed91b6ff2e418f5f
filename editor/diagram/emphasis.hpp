#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/model/place.hpp"

namespace loopgraph {

/// What is highlighted in the picture. Places that the game does not have are ignored.
struct Emphasis {
    std::set<Place> selected;
    std::optional<Place> hovered;
    std::optional<std::size_t> dropGroup;
    std::vector<std::size_t> stack;  ///< The loops of a play-test, bottom up: the last one runs.
    std::set<Place> fired;
    std::set<Place> related;         ///< Faintly highlighted: what a loop inherits, where an exit can return.
    std::set<Place> shadowed;        ///< Transitions that are hidden by priority.
    std::map<Place, bool> problems;  ///< True for an error, false for a warning.
    std::vector<Place> path;         ///< The path to a finding.
    std::optional<Place> blamed;
    std::set<Place> incoming;  ///< The transitions that lead to the selected loop.
    std::set<Place> writers;   ///< Those that set the selected variable.
    std::set<Place> readers;   ///< Those whose condition needs it.
    bool dimsTheRest = false;
    bool hidesConditions = false;
    bool operator==(const Emphasis&) const = default;
};

}  // namespace loopgraph
