#pragma once

#include <set>
#include <stdexcept>

#include "core/model/place.hpp"

// Edits are plain functions on a game. Apply them to a copy, which is cheap: one that is refused throws
// EditError, and may have left the copy half changed.

namespace loopgraph {

using Selection = std::set<Place>;

/// The message is the reason, for the user.
struct EditError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

bool exists(const Game& game, const Place& place);

/// Calls `change` on the loop or group at that place.
template <class Change>
void updateOwner(Game& game, const Place& place, Change&& change) {
    if (place.kind == PlaceKind::Loop) {
        game.loops.update(place.index, change);
    } else {
        game.groups.update(place.index, change);
    }
}

/// Calls `change` on every group and loop. Those that come out the same stay shared.
template <class Change>
void updateOwners(Game& game, Change&& change) {
    game.groups.updateAll(change);
    game.loops.updateAll(change);
}

template <class Change>
void updateTransition(Game& game, const Place& place, Change&& change) {
    updateOwner(game, place, [&](Owner& owner) { change(owner.transitions[*place.transition]); });
}

/// Calls `change` on every transition of every group and loop.
template <class Change>
void updateAllTransitions(Game& game, Change&& change) {
    updateOwners(game, [&](Owner& owner) {
        for (Transition& transition : owner.transitions) change(transition);
    });
}

/// The loops, groups and notes of the selection, and all that lies in those groups.
Selection withContents(const Game& game, const Selection& selection);

/// The selected loops, and those in the selected groups.
Selection loopsIn(const Game& game, const Selection& selection);

/// The selected loops and groups that lie in no selected group.
std::vector<Place> outermost(const Game& game, const Selection& selection);

/// Adds the loop under an id that is free. A game that has no start gets it as its start.
Place addLoop(Game& game, Loop loop);
Place addNote(Game& game, Note note);
Place addTransition(Game& game, const Place& owner, Transition transition);

/// The text without the white space at its ends. Throws if a file could not hold it as an expression.
std::string expressionFrom(std::string_view text);

/// Drops the fields that do not go with the new verb.
void setVerb(Transition& transition, Verb verb);

/// An ending or a game-over loses its checkpoint, as Continue and Retry would only lead back to it.
void setKind(Loop& loop, LoopKind kind);

/// Changes a transition's priority, and returns its new place.
Place reorderTransition(Game& game, const Place& place, std::size_t position);

/// A group goes with its contents, and a loop with the arrows that point at it.
void erase(Game& game, const Selection& selection);

/// Moves loops and notes, and groups with their contents.
void shift(Game& game, const Selection& selection, Point by);

/// Puts the selected loops and groups into that group, or into none.
void moveIntoGroup(Game& game, const Selection& selection, std::optional<std::size_t> group);

/// Makes a group around the selected loops and groups.
Place makeGroup(Game& game, const Selection& selection);

/// Removes the selected groups. Their members stay, and get copies of their transitions and their look,
/// so the game plays as before.
void ungroup(Game& game, const Selection& selection);

/// Throws if a file may not hold so many.
void refuseTooManyLoops(std::size_t count);

/// Throws if the game has more loops, or deeper groups, than a file may hold.
void refusePastLimits(const Game& game);

}  // namespace loopgraph
