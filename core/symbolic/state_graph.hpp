#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "core/symbolic/loop_reactions.hpp"
#include "core/symbolic/variable_update.hpp"

// All the states of a game, as a graph with one node for each stack. The states of a node differ only in
// their variables, and sets of them are decision diagrams. Nodes and moves are made as searches meet them.

namespace loopgraph::search {

using StackId = std::uint32_t;
using MoveId = std::uint32_t;

/// A state without its values.
struct Stacks {
    std::vector<StackFrame> stack;  ///< Empty once the game is over.
    std::vector<StackFrame> checkpoint;
    bool isClosed = false;  ///< Between two launches. No rule is judged there.
    bool operator==(const Stacks&) const = default;
};

enum class MoveKind : std::uint8_t {
    Event,      ///< An input, a timer, `start` or a result is offered.
    Condition,  ///< A condition fires.
    Write,      ///< Scripts give any values to the `scripted` variables in reach.
    Close,      ///< The player closes the game,
    Launch,     ///< and starts it again.
};

/// What happens in a move, whatever the variables hold.
struct MoveLabel {
    MoveKind kind;
    Event event = {};
    TransitionId rule = none;  ///< The transition that fires, or whose `if` meets the fault.
    bool fires = false;        ///< A fault may still follow.
    std::optional<Code> fault = {};
    bool operator==(const MoveLabel&) const = default;
};

struct Move : MoveLabel {
    StackId from = none;
    StackId to = none;                             ///< `none` after a fault.
    bdd guard;                                     ///< The states from which it can be made.
    std::shared_ptr<const VariableUpdate> update;  ///< Null if it changes no variable.
    std::uint32_t variableCount = 0;               ///< How many its transition reads or writes.
    MoveId half = none;                            ///< If this stands for another move made twice, that one.

    bool relaunches() const { return kind >= MoveKind::Close; }
    bdd successorsOf(const bdd& states) const;
    bdd predecessorsOf(const bdd& states) const;
};

struct StackNode : Stacks {
    const ValueLayout* layout = nullptr;
    const ValueLayout* checkpointLayout = nullptr;
    std::vector<MoveId> outgoing;
    std::vector<MoveId> incoming;
    bdd expanded = bddfalse;  ///< The states whose moves are known.
    bdd atRest = bddfalse;

    /// `none` once the game is over.
    LoopId top() const { return stack.empty() ? none : stack.back().loop; }
    /// Of the stack and of the checkpoint, descending.
    std::vector<int> bits() const;
};

struct SingleState {
    StackId node;
    Valuation values;
};

class MoveBuilder;

class StateGraph {
public:
    StateGraph(const Program& game, Budget& limits);
    ~StateGraph();

    SingleState firstState();
    /// The set that holds just that state.
    bdd setOf(const SingleState& state) const;
    /// Makes the node's moves known, at least those from these states.
    void expand(StackId node, const bdd& states);
    /// A move that stands for this one made twice, or `none`. The move must lead back to its own node.
    /// Doubling again and again takes a counter to a million in twenty steps. Such moves are in no node's
    /// lists.
    MoveId doubled(MoveId id);
    /// Those of the node's states in which a rule's expression is true.
    bdd whereQueryHolds(StackId node, const bdd& states, ExpressionNodeId expression);

    StackId nodeFor(Stacks stacks);
    const LoopReactions& reactionsOf(LoopId loop);
    /// Most loops do nothing on starting or resuming, so the state in which that waits is left out.
    void skipIgnoredEvent(std::vector<StackFrame>& stack);
    bool isOnTop(StackId node, LoopKind kind) const;

    const Program& program;
    Budget& budget;
    StateEncoding encoding;
    std::deque<StackNode> nodes;
    std::deque<Move> moves;

private:
    std::unordered_multimap<std::size_t, StackId> nodesByHash_;
    std::vector<std::unique_ptr<LoopReactions>> reactions_;
    std::unique_ptr<MoveBuilder> builder_;
    std::map<MoveId, MoveId> doubles_;
};

}  // namespace loopgraph::search
