#include "core/symbolic/move_builder.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/machine/machine.hpp"

namespace loopgraph::search {

MoveBuilder::MoveBuilder(StateGraph& graph)
    : graph_(graph),
      program_(graph.program),
      encoding_(graph.encoding),
      relaunchMatters_(encoding_.tracksCheckpoint) {
    const ValueLayout& ofGame = encoding_.layoutOf({});
    for (std::size_t i = 0; i < ofGame.slots.size(); ++i)
        relaunchMatters_ |= ofGame.slots[i] && ofGame.declarations[i]->saved;
    for (const CompiledTransition& rule : program_.rules) {
        bool isCostly = false;
        std::set<NameId> names;
        forEachExpression(program_, rule, [&](ExpressionNodeId id) {
            isCostly |= encoding_.usage.isCostly[id];
            forEachName(program_, id, [&](NameId name) { names.insert(name); });
        });
        forEachAssignment(program_, rule, [&](const CompiledAssignment& each) { names.insert(each.target); });
        std::erase_if(names, [&](NameId name) { return !encoding_.usage.isTracked[name]; });
        const bool touchesAll = rule.resets || rule.verb == Verb::Load;
        variableCounts_.push_back(touchesAll ? none : static_cast<std::uint32_t>(names.size()));
        isCostly_.push_back(isCostly);
    }
}

void MoveBuilder::build(StackId id, const bdd& states) {
    id_ = id;
    node_ = &graph_.nodes[id];
    care_ = careFor(states);
    built_.clear();
    const Stacks& stacks = *node_;
    bdd betweenSteps = care_;
    bdd atRest = bddfalse;
    if (stacks.isClosed) {
        addSilentMove({MoveKind::Launch},
                      start(program_.start, {{}, stacks.checkpoint}, !stacks.checkpoint.empty()), care_);
    } else if (!stacks.stack.empty() && stacks.stack.back().waiting == StackFrame::Pending::Nothing) {
        atRest = betweenSteps =
            addFirings({MoveKind::Condition}, graph_.reactionsOf(node_->top()).conditions, stacks, care_);
        addEventsAtRest(atRest);
    } else if (!stacks.stack.empty()) {
        StackChange change{stacks, valueCount(stacks.stack)};
        StackFrame& top = change.after.stack.back();
        const bool starts =
            std::exchange(top.waiting, StackFrame::Pending::Nothing) == StackFrame::Pending::Start;
        const MoveLabel label{
            MoveKind::Event,
            {starts ? EventKind::Start : EventKind::Resume, std::exchange(top.result, emptyText)}};
        addSilentMove(
            label, change,
            addFirings(label, graph_.reactionsOf(top.loop).rulesFor(label.event), change.after, care_));
    }
    if (!stacks.stack.empty())
        addSilentMove({MoveKind::Write}, {stacks, valueCount(stacks.stack)}, betweenSteps);
    if (relaunchMatters_ && !stacks.isClosed)
        addSilentMove({MoveKind::Close}, {{{}, stacks.checkpoint, true}, valueCount({})}, betweenSteps);

    // Nothing below can be interrupted, so a node has all of these moves or none.
    StackNode& node = graph_.nodes[id];
    const bool isFirstTime = isEmpty(node.expanded);
    node.expanded = care_;
    node.atRest = atRest;
    for (const Move& move : built_) {
        const auto known =
            isFirstTime ? node.outgoing.end() : std::ranges::find_if(node.outgoing, [&](MoveId each) {
                return static_cast<const MoveLabel&>(graph_.moves[each]) == move;
            });
        if (known != node.outgoing.end()) {
            graph_.moves[*known] = move;
            continue;
        }
        node.outgoing.push_back(static_cast<MoveId>(graph_.moves.size()));
        if (move.to != none) graph_.nodes[move.to].incoming.push_back(node.outgoing.back());
        graph_.moves.push_back(move);
        graph_.budget.addBytes(sizeof(Move) + 4 * sizeof(MoveId));
    }
}

// Multiplying for all values of two wide variables is out of reach, and most have few values in any play.
// So a costly transition is computed only for the values that its variables have had.
bdd MoveBuilder::careFor(const bdd& states) const {
    if (node_->stack.empty()) return bddtrue;
    std::vector<int> others;
    bool isCostly = false;
    for (const TransitionId rule : program_.rulesOf(node_->top())) {
        if (!isCostly_[rule]) continue;
        if (!std::exchange(isCostly, true)) others = node_->bits();
        forEachExpression(program_, program_.rules[rule], [&](ExpressionNodeId id) {
            forEachName(program_, id, [&](NameId name) {
                const auto found = findSlot(program_, node_->stack, name);
                const BitSlot* slot = found ? node_->layout->slots[found->index] : nullptr;
                if (slot)
                    std::erase_if(others, [&](int bit) { return std::ranges::count(slot->bits, bit) > 0; });
            });
        });
    }
    return isCostly ? node_->expanded | bdd_exist(states, setOfBits(others)) : bddtrue;
}

void MoveBuilder::addEventsAtRest(const bdd& states) {
    const LoopReactions& reactions = graph_.reactionsOf(node_->top());
    for (const Event& input : reactions.inputs)
        addFirings({MoveKind::Event, input}, reactions.rulesFor(input), *node_, states);
    const TimerId timer = Machine(program_).nextTimer({{node_->stack.back()}, {}});
    if (timer == none) return;
    StackChange change{{node_->stack, node_->checkpoint}, valueCount(node_->stack)};
    change.after.stack.back().firstUnspent = timer + 1;
    const MoveLabel label{MoveKind::Event, {EventKind::Timer, timer}};
    addSilentMove(label, change, addFirings(label, reactions.rulesFor(label.event), change.after, states));
}

bdd MoveBuilder::addFirings(MoveLabel label, std::span<const TransitionId> rules, const Stacks& before,
                            bdd states) {
    for (const TransitionId id : rules) {
        graph_.budget.tick();
        const CompiledTransition& rule = program_.rules[id];
        if (isEmpty(states) || (rule.verb == Verb::Load && before.checkpoint.empty())) continue;
        const GuardResult guard = guardOf(id);
        label.rule = id;
        label.fires = false;
        addFaults(label, guard.faults, states);
        states &= guard.faults.none;
        label.fires = true;
        addFiring(label, before, states & guard.holds);
        if (rule.chance == 0) states -= guard.holds;
    }
    return states;
}

void MoveBuilder::addFiring(const MoveLabel& label, const Stacks& before, const bdd& states) {
    if (isEmpty(states)) return;
    const CompiledTransition& rule = program_.rules[label.rule];
    const StackChange change = changeStack(rule, before);
    const EffectResult effect = effectOf(label, change);
    addFaults(label, effect.faults, states);
    Move move{label, id_, none, states & effect.faults.none, effect.update, variableCounts_[label.rule]};
    if (isEmpty(move.guard)) return;
    if (std::ssize(change.after.stack) > program_.game.maxDepth) {
        move.fault = Code::StackOverflow;
    } else {
        move.to = graph_.nodeFor(change.after);
    }
    built_.push_back(move);
}

void MoveBuilder::addFaults(MoveLabel label, const SymbolicFaults& faults, const bdd& states) {
    for (const Code code : {Code::MissingVariable, Code::DivisionByZero}) {
        label.fault = code;
        const bdd guard =
            states & (code == Code::MissingVariable ? faults.missingVariable : faults.divisionByZero);
        if (!isEmpty(guard)) built_.push_back({label, id_, none, guard, nullptr});
    }
}

void MoveBuilder::addSilentMove(const MoveLabel& label, const StackChange& change, const bdd& states) {
    if (isEmpty(states)) return;
    const EffectResult effect = effectOf(label, change);
    if (label.kind == MoveKind::Write && !effect.update) return;
    built_.push_back({label, id_, graph_.nodeFor(change.after), states, effect.update,
                      label.kind >= MoveKind::Close ? none : 0});
}

MoveBuilder::StackChange MoveBuilder::changeStack(const CompiledTransition& rule, Stacks stacks) const {
    std::vector<StackFrame>& stack = stacks.stack;
    if (rule.erases) stacks.checkpoint.clear();
    const LoopId top = stack.back().loop;
    if (rule.verb == Verb::Load) return {{stacks.checkpoint, stacks.checkpoint}, valueCount({})};
    if (rule.verb == Verb::Quit) stack.clear();
    if (rule.verb == Verb::Push) stack.back().result = rule.result;
    if (rule.verb != Verb::Push && rule.verb != Verb::Stay && !stack.empty()) stack.pop_back();
    while (rule.verb == Verb::Unwind && !stack.empty() && stack.back().loop != rule.to) stack.pop_back();

    if (rule.verb == Verb::Restart) return start(top, std::move(stacks), false);
    if (rule.verb == Verb::Unwind ? stack.empty() : takesTarget(rule.verb))
        return start(rule.to, std::move(stacks), false);
    if (rule.verb != Verb::Stay && !stack.empty()) {
        stack.back().waiting = StackFrame::Pending::Result;
        if (rule.result != emptyText) stack.back().result = rule.result;
    }
    const std::uint32_t kept = valueCount(stack);
    return {std::move(stacks), kept};
}

MoveBuilder::StackChange MoveBuilder::start(LoopId loop, Stacks stacks, bool keepsCheckpoint) const {
    const std::uint32_t kept = valueCount(stacks.stack);
    stacks.stack.push_back({loop, kept});
    const bool takesOne =
        encoding_.tracksCheckpoint && program_.loops[loop].takesCheckpoint && !keepsCheckpoint;
    if (takesOne) stacks.checkpoint = stacks.stack;
    return {std::move(stacks), kept, takesOne};
}

std::uint32_t MoveBuilder::valueCount(std::span<const StackFrame> stack) const {
    if (stack.empty()) return program_.gameVariables.size();
    return stack.back().firstValue + program_.loops[stack.back().loop].variables.size();
}

}  // namespace loopgraph::search
