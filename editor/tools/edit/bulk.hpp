#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/tools/edit/edit.hpp"

// Work on many loops in one edit.

namespace loopgraph {

/// The names that a pattern stands for. Braces hold a range, as in `Stage {1..32}`, `{01..12}` or `{A..F}`,
/// or a list, as in `{Forest, Cave}`. Of several, the last runs fastest. Throws EditError.
std::vector<std::string> expandPattern(std::string_view pattern);

struct Chain {
    std::vector<std::string> names;
    Transition link;                   ///< Each loop gets a copy, with the next one as its target.
    std::optional<std::size_t> after;  ///< The loop that leads to the first.
    std::string group;                 ///< The name of a new group around them; empty for none.
    Point position;                    ///< Of them all, until they are laid out.
};

/// Returns the new loops. Unless they get a group of their own, they join that of the loop before them.
Selection addChain(Game& game, const Chain& chain);

/// Gives each selected loop a copy.
void giveEach(Game& game, const Selection& selection, const Transition& transition);

/// Whether a new group around the selected loops would leave them all that they inherit now.
bool shareAGroup(const Game& game, const Selection& selection);

/// Puts the selected loops into a new group that has the transition, and returns the transition's place.
Place giveAsGroup(Game& game, const Selection& selection, const Transition& transition);

/// Puts a copy right after the transition, and returns its place.
Place duplicateTransition(Game& game, const Place& place);

}  // namespace loopgraph
