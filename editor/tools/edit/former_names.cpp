#include "editor/tools/edit/former_names.hpp"

#include <algorithm>

#include "core/model/look.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

bool isListedIn(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::count(names, name) > 0;
}

}  // namespace

SaveContents::SaveContents(const Game& game) : game_(game) {
    const GroupTree groups(game);
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        if (takesCheckpoint(game, groups, game.loops[i])) loops_.insert(loops_.end(), Place::loop(i));
    }
    if (!loops_.empty()) loops_.merge(loopsBeneath(game, loops_));
}

bool SaveContents::knowsLoop(const std::string& id) const {
    return std::ranges::any_of(loops_, [&](const Place& place) {
        const Loop& loop = game_.loops[place.index];
        return loop.id == id || isListedIn(loop.formerly, id);
    });
}

bool SaveContents::knowsVariable(const std::string& name) const {
    const auto isIt = [&](const Variable& variable) {
        return variable.name == name || isListedIn(variable.formerly, name);
    };
    return std::ranges::any_of(game_.variables,
                               [&](const Variable& each) { return holds(each) && isIt(each); }) ||
           std::ranges::any_of(loops_, [&](const Place& place) {
               return std::ranges::any_of(game_.loops[place.index].variables, isIt);
           });
}

void noteRename(std::vector<std::string>& formerly, const std::string& from, const std::string& to,
                bool isInSaves) {
    std::erase(formerly, to);
    if (isInSaves && !from.empty() && !isListedIn(formerly, from)) formerly.push_back(from);
}

void dropUnstoredFormerNames(Game& after, const Game& before, const Game& stored) {
    // Most edits rename nothing, and must not pay for a search of the whole game.
    std::optional<SaveContents> contents;
    const auto saves = [&]() -> const SaveContents& {
        return contents ? *contents : contents.emplace(stored);
    };
    const auto dropFromVariables = [&](std::vector<Variable>& now, const std::vector<Variable>& old) {
        for (std::size_t i = 0; i < now.size() && now.size() == old.size(); ++i) {
            const std::string& name = old[i].name;
            if (now[i].name != name && isListedIn(now[i].formerly, name) && !saves().knowsVariable(name))
                std::erase(now[i].formerly, name);
        }
    };
    dropFromVariables(after.variables, before.variables);
    for (std::size_t i = 0; i < after.loops.size() && after.loops.size() == before.loops.size(); ++i) {
        const Loop& old = before.loops[i];
        if (&old == &after.loops[i]) continue;
        after.loops.update(i, [&](Loop& loop) {
            dropFromVariables(loop.variables, old.variables);
            if (loop.id != old.id && isListedIn(loop.formerly, old.id) && !saves().knowsLoop(old.id))
                std::erase(loop.formerly, old.id);
        });
    }
}

}  // namespace loopgraph
