#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/machine/machine.hpp"

namespace loopgraph::test {

/// A finding without its message. An overflow has no place, as which arrow is to blame is a judgement.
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

    struct ExploredMove {
        std::size_t to;
        TransitionId rule;
        bool endsAStage;
    };
    struct ExploredState {
        State state;  ///< Its stack is empty once the game is over.
        std::vector<ExploredMove> moves = {};
        std::optional<std::size_t> relaunched = {};
        bool isAtRest = false;
        bool escapes = false;
        bool hasNoWayOut = false;
        bool isWinnable = false;
    };
    const ExploredState* find(const State& state) const;
    const std::vector<ExploredState>& states() const { return nodes_; }

private:
    using StateMarks = std::vector<bool>;
    using StateTest = std::function<bool(const ExploredState&)>;
    using MoveTest = std::function<bool(const ExploredState& from, const ExploredMove&)>;

    void explore(std::size_t from);
    /// Offers something with every outcome of its draws.
    void addOutcomes(std::size_t from, const std::function<Outcome(Machine&, State&)>& offer, bool needsRule);
    void addWrites(std::size_t from);
    void listWrites(State state, NameId name, std::vector<std::size_t>& targets);
    void addMove(std::size_t from, const State& after, const Outcome& outcome, bool endsAStage);
    std::size_t add(const State& state);

    StateMarks leadingTo(const StateTest& isGoal, const StateTest& mayPass, bool mayRelaunch = false) const;
    std::set<LoopId> loopsInTraps(const MoveTest& counts, bool marksStates);
    bool givesUp(const ExploredState& from, const ExploredMove& move) const;
    void findTraps();
    /// The places of the points of no return.
    std::set<Place> findPointsOfNoReturn(const StateTest& isWon) const;
    void findUnwinnableStarts();
    void findLockOut();
    void judgeRules();
    void findDeadParts();
    void report(Code code, const Place& place);
    bool isOnTop(const ExploredState& node, LoopKind kind) const;
    bool isInPlay(const ExploredState& node) const;

    const Program& program_;
    std::vector<Event> inputs_;
    std::vector<std::int32_t> texts_;
    std::vector<ExploredState> nodes_;
    std::map<std::vector<std::int64_t>, std::size_t> numbers_;
    std::map<std::size_t, std::shared_ptr<const std::vector<std::size_t>>> writesOf_;
    std::size_t explored_ = 0;
    StateMarks canPlayOn_;
};

}  // namespace loopgraph::test
