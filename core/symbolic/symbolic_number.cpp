#include "core/symbolic/symbolic_number.hpp"

#include <algorithm>

namespace loopgraph::search {
namespace {

bdd bitAt(const SymbolicBits& bits, std::size_t index) {
    return index < bits.size() ? bits[index] : bddfalse;
}

/// In two's complement.
SymbolicBits constantBits(WideInteger value, std::size_t width) {
    SymbolicBits bits;
    for (; bits.size() < width; value >>= 1) bits.push_back((value & 1) != 0 ? bddtrue : bddfalse);
    return bits;
}

SymbolicBits addBits(const SymbolicBits& a, const SymbolicBits& b, std::size_t width) {
    SymbolicBits bits;
    bdd carry = bddfalse;
    for (std::size_t i = 0; i < width; ++i) {
        const bdd differ = bitAt(a, i) ^ bitAt(b, i);
        bits.push_back(differ ^ carry);
        if (i + 1 < width) carry = bdd_ite(differ, carry, bitAt(a, i));
    }
    return bits;
}

/// `a` where the condition holds, and `b` elsewhere.
SymbolicNumber selected(const bdd& condition, const SymbolicNumber& a, const SymbolicNumber& b) {
    if (isEmpty(condition)) return b;
    SymbolicNumber result{std::min(a.lowest, b.lowest), std::max(a.highest, b.highest), {}};
    const std::size_t width = widthFor(result.highest - result.lowest);
    const SymbolicBits ofA = a.bitsAbove(result.lowest, width);
    const SymbolicBits ofB = b.bitsAbove(result.lowest, width);
    for (std::size_t i = 0; i < width; ++i) result.bits.push_back(bdd_ite(condition, ofA[i], ofB[i]));
    return result;
}

SymbolicNumber scaled(const SymbolicNumber& a, WideInteger factor) {
    if (factor < 0) return negated(scaled(a, -factor));
    SymbolicNumber result{a.lowest * factor, a.highest * factor, {}};
    const std::size_t width = widthFor(result.highest - result.lowest);
    for (SymbolicBits shifted = a.bits; factor > 0; factor >>= 1) {
        if ((factor & 1) != 0) result.bits = addBits(result.bits, shifted, width);
        shifted.insert(shifted.begin(), bddfalse);
    }
    return result;
}

WideInteger floorDivide(WideInteger a, WideInteger positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
}

struct LongDivision {
    SymbolicNumber whole;
    SymbolicNumber rest;
};

LongDivision divideByConstant(const SymbolicNumber& a, WideInteger divisor) {
    if (divisor == 0) return {};
    if (divisor < 0) {
        const LongDivision mirrored = divideByConstant(negated(a), -divisor);
        return {mirrored.whole, negated(mirrored.rest)};
    }
    SymbolicNumber whole{floorDivide(a.lowest, divisor), floorDivide(a.highest, divisor), {}};
    const WideInteger base = whole.lowest * divisor;
    const SymbolicBits dividend = a.bitsAbove(base, widthFor(a.highest - base));
    const std::size_t width = widthFor(divisor - 1);
    whole.bits.resize(dividend.size());
    SymbolicBits rest(width, bddfalse);
    for (std::size_t i = dividend.size(); i-- > 0;) {
        rest.insert(rest.begin(), dividend[i]);
        whole.bits[i] = !whereLess({0, 2 * divisor - 1, rest}, SymbolicNumber::constant(divisor));
        const SymbolicBits reduced = addBits(rest, constantBits(-divisor, width), width);
        rest.pop_back();
        for (std::size_t k = 0; k < width; ++k) rest[k] = bdd_ite(whole.bits[i], reduced[k], rest[k]);
    }
    whole.bits.resize(widthFor(whole.highest - whole.lowest));
    return {whole, {0, divisor - 1, rest}};
}

bool hasPlainBits(const SymbolicNumber& a) {
    return std::ranges::all_of(a.bits, [](const bdd& bit) { return bdd_nodecount(bit) <= 1; });
}

/// Far quicker than long division, for a variable and a small divisor.
SymbolicNumber restByTable(const SymbolicNumber& a, std::size_t divisor) {
    // Row r is the answer if the bits not yet read leave the remainder r.
    std::vector<SymbolicBits> table;
    const auto modulus = static_cast<WideInteger>(divisor);
    for (WideInteger value = a.lowest; table.size() < divisor; ++value)
        table.push_back(constantBits(value - floorDivide(value, modulus) * modulus, widthFor(modulus - 1)));
    for (const bdd& bit : a.bits) {
        std::vector<SymbolicBits> next(divisor);
        for (std::size_t r = 0; r < divisor; ++r) {
            for (std::size_t k = 0; k < table[r].size(); ++k)
                next[r].push_back(bdd_ite(bit, table[(2 * r + 1) % divisor][k], table[2 * r % divisor][k]));
        }
        table = std::move(next);
    }
    return {0, modulus - 1, table.front()};
}

using ValueVisitor = std::function<bool(WideInteger value, const bdd& states)>;

/// Visits each value that the lowest `width` bits give in those states, ascending, until `visit` returns
/// false.
bool forEachValue(const SymbolicNumber& a, std::size_t width, WideInteger base, const bdd& states,
                  const ValueVisitor& visit) {
    if (isEmpty(states) || base > a.highest) return true;
    if (width-- == 0) return visit(base, states);
    return forEachValue(a, width, base, states - a.bits[width], visit) &&
           forEachValue(a, width, base + (WideInteger{1} << width), states & a.bits[width], visit);
}

/// Diagrams can only multiply and divide by constants, so this computes `operation(a, value)` for each value
/// of `b`.
SymbolicNumber byCases(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget,
                       const std::function<SymbolicNumber(const SymbolicNumber&, WideInteger)>& operation) {
    std::optional<SymbolicNumber> result;
    forEachValue(b, b.bits.size(), b.lowest, care, [&](WideInteger value, const bdd& states) {
        budget.tick();
        SymbolicNumber part = a;
        for (bdd& bit : part.bits) bit &= states;
        part = operation(part, value);
        result = result ? selected(states, part, *result) : part;
        return true;
    });
    return result.value_or(SymbolicNumber());
}

}  // namespace

SymbolicNumber SymbolicNumber::truth(const bdd& states) {
    if (isEmpty(states) || isEverything(states)) return constant(isEverything(states) ? 1 : 0);
    return {0, 1, {states}};
}

SymbolicBits SymbolicNumber::bitsAbove(WideInteger base, std::size_t width) const {
    return addBits(bits, constantBits(lowest - base, width), width);
}

bool SymbolicNumber::operator==(const SymbolicNumber& other) const {
    return lowest == other.lowest && highest == other.highest &&
           std::ranges::equal(bits, other.bits, {}, &bdd::id, &bdd::id);
}

std::size_t widthFor(WideInteger span) {
    std::size_t width = 0;
    for (; span > 0; span >>= 1) ++width;
    return width;
}

bdd whereLess(const SymbolicNumber& a, const SymbolicNumber& b) {
    if (a.highest < b.lowest) return bddtrue;
    if (a.lowest >= b.highest) return bddfalse;
    const WideInteger base = std::min(a.lowest, b.lowest);
    const std::size_t width = widthFor(std::max(a.highest, b.highest) - base);
    const SymbolicBits ofA = a.bitsAbove(base, width);
    const SymbolicBits ofB = b.bitsAbove(base, width);
    bdd less = bddfalse;
    for (std::size_t i = 0; i < width; ++i) less = bdd_ite(ofA[i] ^ ofB[i], ofB[i], less);
    return less;
}

bdd whereEqual(const SymbolicNumber& a, const SymbolicNumber& b) {
    if (a.highest < b.lowest || a.lowest > b.highest) return bddfalse;
    const WideInteger base = std::min(a.lowest, b.lowest);
    const std::size_t width = widthFor(std::max(a.highest, b.highest) - base);
    const SymbolicBits ofA = a.bitsAbove(base, width);
    const SymbolicBits ofB = b.bitsAbove(base, width);
    bdd equal = bddtrue;
    for (std::size_t i = 0; i < width; ++i) equal &= bdd_biimp(ofA[i], ofB[i]);
    return equal;
}

SymbolicNumber clamped(const SymbolicNumber& a, WideInteger lowest, WideInteger highest) {
    if (a.lowest >= lowest && a.highest <= highest) return a;
    SymbolicNumber inside{std::clamp(a.lowest, lowest, highest), std::clamp(a.highest, lowest, highest), {}};
    inside.bits = a.bitsAbove(inside.lowest, widthFor(inside.highest - inside.lowest));
    const SymbolicNumber least = SymbolicNumber::constant(inside.lowest);
    const SymbolicNumber most = SymbolicNumber::constant(inside.highest);
    return selected(whereLess(a, least), least, selected(whereLess(most, a), most, inside));
}

SymbolicNumber negated(const SymbolicNumber& a) {
    SymbolicBits inverted;
    for (const bdd& bit : a.bits) inverted.push_back(!bit);
    const std::size_t width = inverted.size();
    return {-a.highest, -a.lowest, addBits(inverted, constantBits(a.highest - a.lowest + 1, width), width)};
}

SymbolicNumber sum(const SymbolicNumber& a, const SymbolicNumber& b) {
    const WideInteger lowest = a.lowest + b.lowest;
    const WideInteger highest = a.highest + b.highest;
    return {lowest, highest, addBits(a.bits, b.bits, widthFor(highest - lowest))};
}

SymbolicNumber product(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget) {
    constexpr std::size_t few = 256;
    const auto sizeOf = [&](const SymbolicNumber& each) {
        return std::pair(countValues(each, care, few), each.bits.size());
    };
    return sizeOf(a) < sizeOf(b) ? byCases(b, a, care, budget, scaled) : byCases(a, b, care, budget, scaled);
}

SymbolicNumber quotient(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget) {
    return byCases(a, b, care, budget, [](const SymbolicNumber& dividend, WideInteger divisor) {
        return divideByConstant(dividend, divisor).whole;
    });
}

SymbolicNumber modulo(const SymbolicNumber& a, const SymbolicNumber& b, const bdd& care, Budget& budget) {
    return byCases(a, b, care, budget, [](const SymbolicNumber& dividend, WideInteger divisor) {
        const bool suitsTable = divisor > 0 && divisor <= mostCheapDivisor && hasPlainBits(dividend);
        return suitsTable ? restByTable(dividend, static_cast<std::size_t>(divisor))
                          : divideByConstant(dividend, divisor).rest;
    });
}

std::size_t countValues(const SymbolicNumber& a, const bdd& states, std::size_t most) {
    std::size_t count = 0;
    forEachValue(a, a.bits.size(), a.lowest, states, [&](WideInteger, const bdd&) { return ++count < most; });
    return count;
}

WideInteger leastValue(const SymbolicNumber& a, const bdd& states) {
    WideInteger least = a.lowest;
    forEachValue(a, a.bits.size(), a.lowest, states, [&](WideInteger value, const bdd&) {
        least = value;
        return false;
    });
    return least;
}

}  // namespace loopgraph::search
