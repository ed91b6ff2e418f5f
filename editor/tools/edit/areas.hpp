#pragma once

#include <string>
#include <vector>

#include "editor/tools/edit/edit.hpp"

// Edits of the clickable areas of a loop's picture.

namespace loopgraph {

/// Its first choice or signal, which an area stands for. Empty if it has none, and so cannot have an area.
std::string areaNameOf(const Transition& transition);

/// The transitions that apply to the loop and can have an area, in their order of priority.
std::vector<Place> clickableTransitions(const Game& game, std::size_t loop);

/// A quarter of the screen's width and height, in its middle.
Box defaultArea(const Screen& screen);

/// Also changes the owner's other transitions of the same name and area: a door is one area, although it has
/// one transition while it is locked and another once it is open.
void setArea(Game& game, const Place& transition, const std::optional<Box>& area);

struct NewArea {
    Box box;
    std::string name;
    std::string target;  ///< A loop's name. A new name makes a loop without a position, and none stays.
    std::string say;
};

/// Gives the area to the loop's choice or signal of that name, or else adds a transition for it.
Place addArea(Game& game, std::size_t loop, const NewArea& area);

}  // namespace loopgraph
