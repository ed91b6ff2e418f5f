#pragma once

#include <string>
#include <vector>

#include "editor/tools/edit/edit.hpp"

// The field `formerly`, which lets players keep their progress across a rename.

namespace loopgraph {

/// What a player's save can hold of a game, which must outlive this.
class SaveContents {
public:
    explicit SaveContents(const Game& game);

    /// A checkpoint can hold the loop, with its variables.
    bool holdsLoop(std::size_t loop) const { return loops_.contains(Place::loop(loop)); }
    /// For one of the game's own variables.
    bool holds(const Variable& variable) const { return variable.saved || !loops_.empty(); }

    // These go by a present or a former name.
    bool knowsLoop(const std::string& id) const;
    bool knowsVariable(const std::string& name) const;

private:
    const Game& game_;
    Selection loops_;
};

/// Updates `formerly` for a rename. The old name is added only if a save can hold it.
void noteRename(std::vector<std::string>& formerly, const std::string& from, const std::string& to,
                bool isInSaves);

/// Takes back each former name that the edit from `before` to `after` has added, unless saves of the game as
/// its file has it can hold that name. So the names that a designer only tries out do not pile up.
void dropUnstoredFormerNames(Game& after, const Game& before, const Game& stored);

}  // namespace loopgraph
