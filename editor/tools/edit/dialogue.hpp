#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "editor/tools/edit/edit.hpp"

// The `lines` of loops and transitions, and who speaks them.

namespace loopgraph {

using DialogueLines = std::vector<DialogueLine>;

inline bool takesLines(const Place& place) {
    return place.isLoop() || place.transition;
}

// The place must take lines.
const DialogueLines& linesAt(const Game& game, const Place& place);
void setLines(Game& game, const Place& place, const DialogueLines& lines);

/// Each speaker's usual portrait, which may be none.
using Cast = std::map<std::string, std::string, std::less<>>;

/// A speaker's usual portrait is the one that most of their lines have.
Cast castOf(const Game& game);
/// Empty for a speaker who has none, or is not in the cast.
std::string usualPortrait(const Cast& cast, std::string_view who);

/// Gives the new portrait to each line of that speaker, in all the game, that has the old one.
void replacePortrait(Game& game, const std::string& who, const std::string& from, const std::string& to);

}  // namespace loopgraph
