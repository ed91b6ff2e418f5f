#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/text_index.hpp"
#include "editor/tools/edit/edit.hpp"

// Every reference follows a rename. A name that breaks the rules, or is taken, is refused with an EditError.
// A loop or a variable that a save can hold gets its old name as `formerly`.

namespace loopgraph {

/// Hands out ids that no loop or group has, in any letter case.
class FreeIds {
public:
    explicit FreeIds(const Game& game);

    /// The wanted id if it is free; else the next free one in its series, as `stage_3` is for `stage_2`.
    std::string take(std::string_view wanted);

private:
    TextIndex taken_;
    std::map<std::string, std::size_t> lastNumbers_;
};

/// Throws if it is no id, or if a loop or group other than `except` has it.
void refuseAsId(const Game& game, const std::string& id, const std::optional<Place>& except = std::nullopt);

/// Makes `at(id)` ask for any of the others.
void replaceIdInRules(Game& game, const std::string& id, const std::vector<std::string>& replacements);

void renameOwner(Game& game, const Place& owner, const std::string& id);

/// Gives a loop or group the name that a user typed on the canvas. An id is taken as the id. Any other text
/// becomes the label, and the id follows it, unless the id was chosen apart from the old label.
void nameOwner(Game& game, const Place& owner, std::string_view name);

/// The loop with that id, or else the first with that id or label in any letter case.
std::optional<std::size_t> findLoopByName(const Game& game, std::string_view name);

void renameAction(Game& game, const std::string& from, const std::string& to);

/// Renames every declaration of the name, as they hide each other, and every use, `{name}` included.
void renameVariable(Game& game, const std::string& from, const std::string& to);

}  // namespace loopgraph
