#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

#include "core/model/expression.hpp"
#include "core/model/place.hpp"
#include "core/model/placeholders.hpp"

// The one list of the texts that can name a variable. Renaming, copying and finding uses all follow it.

namespace loopgraph {

enum class TextSyntax : std::uint8_t { Formula, Placeholders };

/// As views into the text.
inline std::vector<std::string_view> variablesIn(std::string_view text, TextSyntax syntax) {
    return syntax == TextSyntax::Formula ? namesIn(text) : placeholdersIn(text);
}

/// Calls `visit(text, TextSyntax)` for the texts of a game, rule, group, loop or transition, which may be
/// const. Those of the loops, rules and transitions in it are left out.
template <class Record, class Visit>
void forEachVariableText(Record& record, Visit&& visit) {
    using Plain = std::remove_const_t<Record>;
    const auto expression = [&](auto& source) {
        if (source) visit(*source, TextSyntax::Formula);
    };
    if constexpr (std::is_same_v<Plain, GameRule>) {
        for (auto* source : {&record.never, &record.possible, &record.staysPossible}) expression(*source);
    } else if constexpr (std::is_same_v<Plain, Transition>) {
        expression(record.guard);
        for (auto& source : record.set) visit(source, TextSyntax::Formula);
        for (auto& source : record.with) visit(source, TextSyntax::Formula);
        visit(record.say, TextSyntax::Placeholders);
        for (auto& trigger : record.on) {
            if (trigger.kind == TriggerKind::Choice) visit(trigger.text, TextSyntax::Placeholders);
        }
    } else if (record.status) {
        visit(*record.status, TextSyntax::Placeholders);
    }
    if constexpr (std::is_same_v<Plain, Loop>) visit(record.text, TextSyntax::Placeholders);
    if constexpr (std::is_same_v<Plain, Loop> || std::is_same_v<Plain, Transition>) {
        for (auto& line : record.lines) {
            expression(line.guard);
            visit(line.who, TextSyntax::Placeholders);
            visit(line.text, TextSyntax::Placeholders);
        }
    }
}

/// Likewise for what is at that place, which is no note.
template <class Visit>
void forEachVariableTextAt(const Game& game, const Place& place, Visit&& visit) {
    if (place.transition) return forEachVariableText(transitionAt(game, place), visit);
    if (place.isLoop()) return forEachVariableText(game.loops[place.index], visit);
    if (place.isGroup()) return forEachVariableText(game.groups[place.index], visit);
    place.isRule() ? forEachVariableText(game.rules[place.index], visit) : forEachVariableText(game, visit);
}

/// Calls `visit(Place, const std::string&, TextSyntax)` for all of them.
template <class Visit>
void forEachVariableTextIn(const Game& game, Visit&& visit) {
    const auto visitPlace = [&](const Place& place) {
        forEachVariableTextAt(
            game, place, [&](const std::string& text, TextSyntax syntax) { visit(place, text, syntax); });
    };
    visitPlace({});
    forEachOwner(game, [&](const Place& place, const Owner& owner) {
        visitPlace(place);
        for (std::size_t i = 0; i < owner.transitions.size(); ++i) visitPlace(place.transitionAt(i));
    });
    for (std::size_t i = 0; i < game.rules.size(); ++i) visitPlace(Place::rule(i));
}

}  // namespace loopgraph
