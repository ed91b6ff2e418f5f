#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/model/game.hpp"

namespace loopgraph {

enum class PlaceKind : std::uint8_t { Game, Loop, Group, Note, Rule };

/// A part of a game, by its position in the file's lists, which is unique even in a draft whose ids are not.
struct Place {
    PlaceKind kind = PlaceKind::Game;
    std::size_t index = 0;
    std::optional<std::size_t> transition;  ///< In the list of that loop or group.

    static Place loop(std::size_t index) { return {PlaceKind::Loop, index}; }
    static Place group(std::size_t index) { return {PlaceKind::Group, index}; }
    static Place note(std::size_t index) { return {PlaceKind::Note, index}; }
    static Place rule(std::size_t index) { return {PlaceKind::Rule, index}; }

    Place owner() const { return {kind, index}; }
    Place transitionAt(std::size_t position) const { return {kind, index, position}; }
    bool isLoop() const { return kind == PlaceKind::Loop && !transition; }
    bool isGroup() const { return kind == PlaceKind::Group && !transition; }
    bool isLoopOrGroup() const { return isLoop() || isGroup(); }
    bool isNote() const { return kind == PlaceKind::Note; }
    bool isRule() const { return kind == PlaceKind::Rule; }
    bool hasOwner() const { return kind == PlaceKind::Loop || kind == PlaceKind::Group; }

    auto operator<=>(const Place&) const = default;
};

/// The place must have an owner.
inline const Owner& ownerAt(const Game& game, const Place& place) {
    if (place.kind == PlaceKind::Loop) return game.loops[place.index];
    return game.groups[place.index];
}

/// The place must be a transition's.
inline const Transition& transitionAt(const Game& game, const Place& place) {
    return ownerAt(game, place).transitions[*place.transition];
}

/// Calls `visit(Place, const Owner&)` for each group, then for each loop.
template <class Visit>
void forEachOwner(const Game& game, Visit&& visit) {
    for (std::size_t i = 0; i < game.groups.size(); ++i) visit(Place::group(i), game.groups[i]);
    for (std::size_t i = 0; i < game.loops.size(); ++i) visit(Place::loop(i), game.loops[i]);
}

/// Calls `visit(Place, const Transition&)` for each transition of the game.
template <class Visit>
void forEachTransition(const Game& game, Visit&& visit) {
    forEachOwner(game, [&](const Place& place, const Owner& owner) {
        for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
            visit(place.transitionAt(i), owner.transitions[i]);
        }
    });
}

}  // namespace loopgraph
