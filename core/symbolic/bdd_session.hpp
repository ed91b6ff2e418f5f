#pragma once

#include <cstddef>
#include <cstdint>

#include <bdd.h>

namespace loopgraph::search {

/// Thrown out of any work that has to stop. The first three are limits of a budget, and other work may
/// follow.
enum class Interruption : std::uint8_t { Effort, Time, Memory, Cancelled, FailedAllocation };

/// Gives its thread the use of BuDDy, the library of binary decision diagrams. BuDDy has one instance in a
/// process, so sessions on several threads take turns. They can share its table of nodes because the order
/// of the variables never changes. Every `bdd` must be destroyed before its session.
class BddSession {
public:
    BddSession();
    BddSession(const BddSession&) = delete;
    BddSession& operator=(const BddSession&) = delete;
    virtual ~BddSession();

    static void requireVariables(int count);

protected:
    /// Lets the other sessions have a turn. It must not be called during an operation.
    void yield();
    /// Only grows, so it measures work without a clock.
    static std::int64_t nodesMade();

    /// Called during an operation, whenever the table of nodes is full. Returns whether the table may grow to
    /// that size, which it must if `isNeeded`. This is the only place where an operation can be stopped, by
    /// throwing.
    virtual bool mayGrowTo(std::size_t bytes, bool isNeeded) = 0;

private:
    void takeTurn();
    static void afterCollection(int isBefore, bddGbcStat* statistics);
};

inline bool isEmpty(const bdd& set) {
    return set.id() == bddfalse.id();
}

inline bool isEverything(const bdd& set) {
    return set.id() == bddtrue.id();
}

}  // namespace loopgraph::search
