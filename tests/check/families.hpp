#pragma once

#include "core/model/game.hpp"

// Games that designers would draw, at any size, of the kinds that overwhelm a naive search.

namespace loopgraph::family {

/// N stages in a group, with lives, a pause overlay, a game over and an ending.
Game stages(int n);
/// `stages`, with a score and a count of coins that have no bounds, and that no guard reads.
Game score(int n);
/// `score`, where the hundredth coin gives a life.
Game coins(int n);
/// `stages`, where scripts write a 32-bit `health`, and each stage's flag asks for more of it.
Game scripted(int n);
/// 32 stages, and a menu of N switches, each read by its own toggle and nowhere else.
Game options(int n);
/// A hub with N keys to take in any order, N doors, and a last door that needs every key.
Game keys(int n);
/// `keys`, with a trapdoor that opens one key too soon.
Game keysLocked(int n);
/// N menus, each of which can push every other.
Game menus(int n);
/// Two counters that depend on each other, so that no search ends, and a trap that it meets at once.
Game endless();

}  // namespace loopgraph::family
