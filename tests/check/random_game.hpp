#pragma once

#include <initializer_list>
#include <random>

#include "core/model/game.hpp"

namespace loopgraph::test {

/// Gives the same numbers with every standard library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int below(std::size_t limit) { return static_cast<int>(engine_() % limit); }
    bool percent(int chance) { return below(100) < chance; }
    template <class T>
    T oneOf(std::initializer_list<T> items) {
        return items.begin()[below(items.size())];
    }
    template <class T>
    const T& oneOf(const std::vector<T>& items) {
        return items[below(items.size())];
    }

private:
    std::mt19937 engine_;
};

/// A small sound game that may use any feature of the graph. It names only the keys A, B and Enter; the
/// commands, choices and signals `x` and `y`; and the texts `a` and `b`.
Game randomGame(Dice& dice);

}  // namespace loopgraph::test
