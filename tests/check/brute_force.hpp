#pragma once

#include <map>
#include <set>

#include "core/machine/machine.hpp"

namespace loopgraph::test {

/// A finding without its message. An overflow has no place, as which push is to blame is a judgement.
using Verdict = std::pair<Code, Place>;

/// docs/check.md to the letter, for the games of randomGame(): every variable, every write and every state.
class BruteForce {
public:
    BruteForce(const Program& program, std::size_t mostStates);

    /// If not, there were too many states, and the rest means nothing.
    bool isComplete() const { return explored_ == nodes_.size(); }

    std::set<Verdict> verdicts;
    std::set<TransitionId> fired;

    struct Node {
        State state;
        std::vector<std::pair<std::size_t, TransitionId>> moves;
        bool isAtRest = false;
        bool getsOut = false;
        bool hasNoWayOut = false;
        bool isWinnable = false;
        bool canPlayOn = false;
    };
    const Node* find(const State& state) const;

private:
    void explore(std::size_t from);
    void addWrites(std::size_t from, State state, NameId name);
    void addMove(std::size_t from, const State& after, const Outcome& outcome);
    std::size_t add(const State& state);
    void findTraps();
    void findSoftLocks();
    void findDeadParts();
    void report(Code code, const Place& place);
    const Loop& topOf(const Node& node) const { return program_.game.loops[node.state.stack.back().loop]; }

    const Program& program_;
    Machine machine_;
    std::vector<Event> inputs_;
    std::vector<std::int32_t> texts_;
    std::vector<Node> nodes_;
    std::map<std::vector<std::int64_t>, std::size_t> numbers_;
    std::size_t explored_ = 0;
};

}  // namespace loopgraph::test
