#include "core/symbolic/state_graph.hpp"

#include <algorithm>

#include "core/machine/machine.hpp"
#include "core/symbolic/move_builder.hpp"

namespace loopgraph::search {
namespace {

std::size_t hashOf(const Stacks& stacks) {
    std::size_t hash = stacks.stack.size();
    for (const auto* frames : {&stacks.stack, &stacks.checkpoint}) {
        for (const StackFrame& frame : *frames) {
            for (const std::uint32_t part : {frame.loop, frame.firstUnspent, frame.result})
                hash = hash * 1'000'003 + part;
        }
    }
    return hash;
}

}  // namespace

bdd Move::successorsOf(const bdd& states) const {
    const bdd enabled = states & guard;
    return update ? update->successorsOf(enabled) : enabled;
}

bdd Move::predecessorsOf(const bdd& states) const {
    return guard & (update ? update->predecessorsOf(states) : states);
}

std::vector<int> StackNode::bits() const {
    std::vector<int> all;
    std::ranges::merge(layout->bits, checkpointLayout->bits, std::back_inserter(all), std::greater());
    return all;
}

StateGraph::StateGraph(const Program& game, Budget& limits)
    : program(game),
      budget(limits),
      encoding(game, limits),
      reactions_(game.loops.size()),
      builder_(std::make_unique<MoveBuilder>(*this)) {}

StateGraph::~StateGraph() = default;

SingleState StateGraph::firstState() {
    Machine machine(program);
    State state = machine.stateBeforeStart();
    machine.startGame(state);
    if (!encoding.tracksCheckpoint) state.checkpoint = {};
    SingleState first{nodeFor({state.stack, state.checkpoint.stack}), {}};
    for (const ValueLayout* layout : {nodes[first.node].layout, nodes[first.node].checkpointLayout}) {
        for (std::size_t i = 0; i < layout->slots.size(); ++i) {
            if (layout->slots[i]) layout->slots[i]->write(state.values[i], first.values);
        }
    }
    return first;
}

bdd StateGraph::setOf(const SingleState& state) const {
    bdd set = bddtrue;
    for (const int bit : nodes[state.node].bits())
        set &= state.values[bit] ? bdd_ithvar(bit) : bdd_nithvar(bit);
    return set;
}

void StateGraph::expand(StackId node, const bdd& states) {
    const bdd& known = nodes[node].expanded;
    if (!isEverything(known) && !isEmpty(states - known)) builder_->build(node, states);
}

MoveId StateGraph::doubled(MoveId id) {
    if (const auto known = doubles_.find(id); known != doubles_.end()) return known->second;
    const Move& move = moves[id];
    const std::optional<VariableUpdate> update =
        move.kind == MoveKind::Event ? move.update->doubled() : std::nullopt;
    if (!update) return doubles_[id] = none;
    Move twice = move;
    twice.guard = move.predecessorsOf(move.guard);
    twice.update = std::make_shared<const VariableUpdate>(*update);
    twice.half = id;
    moves.push_back(twice);
    return doubles_[id] = static_cast<MoveId>(moves.size() - 1);
}

bdd StateGraph::whereQueryHolds(StackId node, const bdd& states, ExpressionNodeId expression) {
    budget.tick();
    if (nodes[node].isClosed) return bddfalse;
    SymbolicEvaluator evaluator(encoding, nodes[node].stack, states);
    SymbolicFaults faults;
    evaluator.addFaults(expression, faults);
    return states & (faults.none & evaluator.whereTrue(expression));
}

StackId StateGraph::nodeFor(Stacks stacks) {
    skipIgnoredEvent(stacks.stack);
    const std::size_t hash = hashOf(stacks);
    for (auto [at, end] = nodesByHash_.equal_range(hash); at != end; ++at) {
        if (static_cast<const Stacks&>(nodes[at->second]) == stacks) return at->second;
    }
    const ValueLayout& layout = encoding.layoutOf(stacks.stack);
    const ValueLayout& checkpointLayout = encoding.layoutOfCheckpoint(stacks.checkpoint);
    constexpr std::size_t bytesInSearches = 500;
    budget.addBytes(sizeof(StackNode) + bytesInSearches +
                    (stacks.stack.size() + stacks.checkpoint.size()) * sizeof(StackFrame));
    nodes.push_back({std::move(stacks), &layout, &checkpointLayout});
    return nodesByHash_.emplace(hash, static_cast<StackId>(nodes.size() - 1))->second;
}

const LoopReactions& StateGraph::reactionsOf(LoopId loop) {
    if (!reactions_[loop]) reactions_[loop] = std::make_unique<LoopReactions>(program, loop);
    return *reactions_[loop];
}

void StateGraph::skipIgnoredEvent(std::vector<StackFrame>& stack) {
    if (stack.empty() || stack.back().waiting == StackFrame::Pending::Nothing) return;
    StackFrame& top = stack.back();
    const bool starts = top.waiting == StackFrame::Pending::Start;
    if (reactionsOf(top.loop).heeds(starts ? EventKind::Start : EventKind::Resume)) return;
    top.waiting = StackFrame::Pending::Nothing;
    top.result = emptyText;
}

bool StateGraph::isOnTop(StackId node, LoopKind kind) const {
    const LoopId top = nodes[node].top();
    return top != none && program.loops[top].kind == kind;
}

}  // namespace loopgraph::search
