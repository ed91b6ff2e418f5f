#pragma once

#include <map>
#include <set>

#include "core/machine/machine.hpp"

namespace loopgraph::test {

/// A finding without its message. An overflow has no place, as which push is to blame is a judgement.
using FindingKey = std::pair<Code, Place>;

/// Follows docs/check.md literally, for the games of randomGame(): it tries every write and keeps every
/// state.
class BruteForce {
public:
    BruteForce(const Program& program, std::size_t mostStates);

    /// If not, there were too many states, and the rest means nothing.
    bool isComplete() const { return explored_ == nodes_.size(); }

    std::set<FindingKey> findings;
    std::set<TransitionId> fired;

    struct ExploredState {
        State state;
        std::vector<std::pair<std::size_t, TransitionId>> moves;
        bool isAtRest = false;
        bool escapes = false;
        bool hasNoWayOut = false;
        bool isWinnable = false;
        bool canPlayOn = false;
    };
    const ExploredState* find(const State& state) const;

private:
    void explore(std::size_t from);
    void addWrites(std::size_t from, State state, NameId name);
    void addMove(std::size_t from, const State& after, const Outcome& outcome);
    std::size_t add(const State& state);
    void findTraps();
    void findSoftLocks();
    void findDeadParts();
    void report(Code code, const Place& place);
    const Loop& topOf(const ExploredState& node) const {
        return program_.game.loops[node.state.stack.back().loop];
    }

    const Program& program_;
    Machine machine_;
    std::vector<Event> inputs_;
    std::vector<std::int32_t> texts_;
    std::vector<ExploredState> nodes_;
    std::map<std::vector<std::int64_t>, std::size_t> numbers_;
    std::size_t explored_ = 0;
};

}  // namespace loopgraph::test
