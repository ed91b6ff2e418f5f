#include "editor/tools/edit/bulk.hpp"

#include <algorithm>

#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph {
namespace {

using Names = std::vector<std::string>;

template <class Spell>
Names countFrom(int first, int last, Spell spell) {
    const int steps = std::abs(last - first);
    refuseTooManyLoops(steps + std::size_t{1});
    Names names;
    for (int step = 0; step <= steps; ++step) names.push_back(spell(first + (first < last ? step : -step)));
    return names;
}

Names expandRange(std::string_view from, std::string_view to) {
    if (const auto first = parseNumber<int>(from), last = parseNumber<int>(to); first >= 0 && last >= 0) {
        const std::size_t width = std::max(from[0] == '0' ? from.size() : 0, to[0] == '0' ? to.size() : 0);
        return countFrom(*first, *last, [&](int number) {
            const std::string digits = std::to_string(number);
            return std::string(width - std::min(width, digits.size()), '0') + digits;
        });
    }
    const auto bothWithin = [&](char low, char high) {
        return std::min(from[0], to[0]) >= low && std::max(from[0], to[0]) <= high;
    };
    if (from.size() == 1 && to.size() == 1 && (bothWithin('a', 'z') || bothWithin('A', 'Z'))) {
        return countFrom(from[0], to[0],
                         [](int letter) { return std::string(1, static_cast<char>(letter)); });
    }
    throw EditError("A range runs between two whole numbers or two letters, as in {1..8} or {A..D}.");
}

Names expandBraces(std::string_view inside) {
    if (const std::size_t dots = inside.find(".."); dots != std::string_view::npos) {
        return expandRange(trimmed(inside.substr(0, dots)), trimmed(inside.substr(dots + 2)));
    }
    Names names;
    for (std::size_t begin = 0; begin <= inside.size();) {
        const std::size_t end = std::min(inside.find(',', begin), inside.size());
        names.emplace_back(trimmed(inside.substr(begin, end - begin)));
        begin = end + 1;
    }
    if (names.size() < 2)
        throw EditError("Braces hold a range such as {1..8}, or a list such as {Forest, Cave}.");
    return names;
}

Names combine(const Names& heads, const Names& tails) {
    refuseTooManyLoops(heads.size() * tails.size());
    Names names;
    for (const std::string& head : heads) {
        for (const std::string& tail : tails) names.push_back(head + tail);
    }
    return names;
}

void giveName(Owner& owner, const std::string& name, std::string_view fallback, FreeIds& ids) {
    const bool isId = !whyNotAnId(name);
    owner.id = ids.take(isId ? name : idFrom(name, fallback));
    if (!isId) owner.label = name;
}

Selection requireLoops(Selection selection) {
    std::erase_if(selection, [](const Place& place) { return !place.isLoop(); });
    if (selection.empty()) throw EditError("Select the loops that are to get the transition first.");
    return selection;
}

}  // namespace

std::vector<std::string> expandPattern(std::string_view pattern) {
    Names names{""};
    for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
        const std::size_t close = pattern.find('}', open);
        if (close == std::string_view::npos) throw EditError("A `{` lacks its `}`.");
        names = combine(combine(names, {std::string(pattern.substr(0, open))}),
                        expandBraces(pattern.substr(open + 1, close - open - 1)));
        pattern.remove_prefix(close + 1);
    }
    for (std::string& name : names) {
        name = std::string(trimmed(concat(name, pattern)));
        if (name.empty()) throw EditError("A name cannot be empty.");
    }
    return names;
}

Selection addChain(Game& game, const Chain& chain) {
    FreeIds ids(game);
    std::string around = chain.after ? game.loops[*chain.after].group : "";
    if (!chain.group.empty()) {
        Group group;
        giveName(group, chain.group, "group", ids);
        around = group.id;
        game.groups.append(std::move(group));
    }
    Selection added;
    std::optional<std::size_t> previous = chain.after;
    for (const std::string& name : chain.names) {
        Loop loop;
        giveName(loop, name, "stage", ids);
        loop.group = around;
        loop.position = chain.position;
        if (game.start.empty()) game.start = loop.id;
        Transition link = chain.link;
        link.to = loop.id;
        if (previous) addTransition(game, Place::loop(*previous), std::move(link));
        previous = game.loops.size();
        game.loops.append(std::move(loop));
        added.insert(added.end(), Place::loop(*previous));
    }
    refusePastLimits(game);
    return added;
}

void giveEach(Game& game, const Selection& selection, const Transition& transition) {
    for (const Place& loop : requireLoops(selection)) addTransition(game, loop, transition);
}

bool shareAGroup(const Game& game, const Selection& selection) {
    std::set<std::string_view> groups;
    for (const Place& place : selection) {
        if (place.isLoop()) groups.insert(game.loops[place.index].group);
    }
    return groups.size() <= 1;
}

Place giveAsGroup(Game& game, const Selection& selection, const Transition& transition) {
    if (!shareAGroup(game, selection)) {
        throw EditError("These loops lie in different groups, which they would have to leave.");
    }
    return addTransition(game, makeGroup(game, requireLoops(selection)), transition);
}

Place duplicateTransition(Game& game, const Place& place) {
    Transition copy = transitionAt(game, place);
    copy.bend.reset();
    return reorderTransition(game, addTransition(game, place.owner(), std::move(copy)),
                             *place.transition + 1);
}

}  // namespace loopgraph
