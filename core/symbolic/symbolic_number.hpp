#pragma once

#include <vector>

#include "core/symbolic/budget.hpp"

// Integers that depend on the state, with the arithmetic of core/machine/evaluator.hpp.

namespace loopgraph::search {

/// Holds the product of any two 64-bit numbers.
__extension__ using WideInteger = __int128;

/// Each bit is the set of states in which it is 1. The lowest bit comes first.
using SymbolicBits = std::vector<bdd>;

/// `lowest` plus the unsigned number in `bits`. The bounds keep it as narrow as its values allow.
struct SymbolicNumber {
    WideInteger lowest = 0;
    WideInteger highest = 0;
    SymbolicBits bits;

    static SymbolicNumber constant(WideInteger value) { return {value, value, {}}; }
    /// 1 in those states, and 0 in the others.
    static SymbolicNumber truth(const bdd& states);

    bool isConstant() const { return lowest == highest; }
    /// Its distance above `base`, in that many bits.
    SymbolicBits bitsAbove(WideInteger base, std::size_t width) const;
    bool operator==(const SymbolicNumber&) const;
};

/// How many bits the numbers from 0 to `span` need.
std::size_t widthFor(WideInteger span);

bdd whereLess(const SymbolicNumber& a, const SymbolicNumber& b);
bdd whereEqual(const SymbolicNumber& a, const SymbolicNumber& b);

SymbolicNumber clamped(const SymbolicNumber& a, WideInteger lowest, WideInteger highest);
SymbolicNumber negated(const SymbolicNumber& a);
SymbolicNumber sum(const SymbolicNumber& a, const SymbolicNumber& b);

/// Up to this, the remainder of a variable is cheap whatever its range.
constexpr int mostCheapDivisor = 1024;

// These are right only in the states of `care`, and cost more the more values an operand has in those.
// A divisor of 0 gives 0.

SymbolicNumber product(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget);
SymbolicNumber quotient(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget);
SymbolicNumber modulo(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget);

/// The number of values that it has in those states, counted up to `most`.
std::size_t countValues(const SymbolicNumber& a, const bdd& states, std::size_t most);
/// The least value that it has in those states, of which there must be some.
WideInteger leastValue(const SymbolicNumber& a, const bdd& states);

}  // namespace loopgraph::search
