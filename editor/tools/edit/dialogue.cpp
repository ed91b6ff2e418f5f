#include "editor/tools/edit/dialogue.hpp"

#include <utility>

namespace loopgraph {

const DialogueLines& linesAt(const Game& game, const Place& place) {
    return place.transition ? transitionAt(game, place).lines : game.loops[place.index].lines;
}

void setLines(Game& game, const Place& place, const DialogueLines& lines) {
    const auto set = [&](auto& record) { record.lines = lines; };
    place.transition ? updateTransition(game, place, set) : game.loops.update(place.index, set);
}

Cast castOf(const Game& game) {
    Cast cast;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> uses;
    const auto count = [&](const DialogueLines& lines) {
        for (const DialogueLine& line : lines) {
            if (line.who.empty()) continue;
            std::string& usual = cast.try_emplace(line.who, line.image).first->second;
            const std::size_t used = ++uses[{line.who, line.image}];
            if (used > uses.at({line.who, usual})) usual = line.image;
        }
    };
    for (const Loop& loop : game.loops) count(loop.lines);
    forEachTransition(game, [&](const Place&, const Transition& transition) { count(transition.lines); });
    return cast;
}

std::string usualPortrait(const Cast& cast, std::string_view who) {
    const auto found = cast.find(who);
    return found == cast.end() ? "" : found->second;
}

void replacePortrait(Game& game, const std::string& who, const std::string& from, const std::string& to) {
    const auto replaceIn = [&](auto& record) {
        for (DialogueLine& line : record.lines) {
            if (line.who == who && line.image == from) line.image = to;
        }
    };
    game.loops.updateAll(replaceIn);
    updateAllTransitions(game, replaceIn);
}

}  // namespace loopgraph
