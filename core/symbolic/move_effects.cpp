// The half of MoveBuilder that evaluates guards and assignments.

#include <utility>

#include "core/symbolic/move_builder.hpp"

namespace loopgraph::search {

MoveBuilder::GuardResult MoveBuilder::guardOf(TransitionId rule) {
    const ExpressionNodeId guard = program_.rules[rule].guard;
    if (guard == none) return {{}, bddtrue};
    const std::pair key(rule, node_->layout);
    if (const auto known = guards_.find(key); known != guards_.end()) return known->second;
    SymbolicEvaluator evaluator(encoding_, node_->stack, care_);
    GuardResult result{{}, evaluator.whereTrue(guard)};
    evaluator.addFaults(guard, result.faults);
    if (!isCostly_[rule] || isEverything(care_)) guards_.emplace(key, result);
    return result;
}

MoveBuilder::EffectResult MoveBuilder::effectOf(const MoveLabel& label, const StackChange& change) {
    const ValueLayout& before = *node_->layout;
    const ValueLayout& after = encoding_.layoutOf(change.after.stack);
    const ValueLayout& checkpoint = encoding_.layoutOfCheckpoint(change.after.checkpoint);
    const EffectKey key(label.kind, label.rule, &before, node_->checkpointLayout, &after, &checkpoint,
                        change.keptValues, change.takesCheckpoint);
    if (const auto known = effects_.find(key); known != effects_.end()) return known->second;

    EffectResult result;
    SymbolicEvaluator evaluator(encoding_, node_->stack, care_);
    const std::map<std::uint32_t, SymbolicNumber> values = newValues(label, change, evaluator, result.faults);
    VariableUpdate::Builder builder;
    for (std::uint32_t i = change.keptValues; i < before.slots.size(); ++i) {
        if (before.slots[i]) builder.drop(*before.slots[i]);
    }
    for (const BitSlot* slot : node_->checkpointLayout->slots) {
        if (slot && (change.takesCheckpoint || change.after.checkpoint.empty())) builder.drop(*slot);
    }
    for (const auto& [index, value] : values) {
        if (after.slots[index]) builder.assign(*after.slots[index], value);
    }
    for (std::uint32_t i = 0; change.takesCheckpoint && i < checkpoint.slots.size(); ++i) {
        if (checkpoint.slots[i])
            builder.assign(*checkpoint.slots[i], values.contains(i) ? values.at(i) : evaluator.valueAt(i));
    }
    for (std::uint32_t i = 0; label.kind == MoveKind::Write && i < before.slots.size(); ++i) {
        const Declaration& variable = *before.declarations[i];
        if (variable.scripted && before.slots[i] &&
            findSlot(program_, node_->stack, variable.name)->index == i)
            builder.assignAnyOf(*before.slots[i], encoding_.usage.limitsOf(variable));
    }
    if (const VariableUpdate update = builder.build(); !update.changesNothing())
        result.update = std::make_shared<const VariableUpdate>(update);
    if (label.rule == none || !isCostly_[label.rule] || isEverything(care_)) effects_.emplace(key, result);
    return result;
}

std::map<std::uint32_t, SymbolicNumber> MoveBuilder::newValues(const MoveLabel& label,
                                                               const StackChange& change,
                                                               SymbolicEvaluator& evaluator,
                                                               SymbolicFaults& faults) {
    const CompiledTransition rule =
        label.rule == none ? CompiledTransition{Verb::Stay} : program_.rules[label.rule];
    if (rule.resets || label.kind == MoveKind::Close) resetUnsaved(evaluator);
    assignVariables(rule, evaluator, faults);
    if (rule.verb == Verb::Load) return loadedValues(rule, evaluator);

    std::map<std::uint32_t, SymbolicNumber> values(evaluator.assigned.begin(),
                                                   evaluator.assigned.lower_bound(change.keptValues));
    const ValueLayout& after = encoding_.layoutOf(change.after.stack);
    for (std::uint32_t i = change.keptValues; i < after.slots.size(); ++i)
        values[i] = SymbolicNumber::constant(after.declarations[i]->initial);
    for (const auto& [target, value] : rule.with.of(program_.assignments)) {
        evaluator.addFaults(value, faults);
        const VariableSlot slot = findSlot(program_, change.after.stack, target).value();
        if (after.slots[slot.index])
            values[slot.index] = clampedFor(*slot.declaration, evaluator.valueOf(value));
    }
    return values;
}

void MoveBuilder::assignVariables(const CompiledTransition& rule, SymbolicEvaluator& evaluator,
                                  SymbolicFaults& faults) const {
    for (const auto& [target, value] : rule.set.of(program_.assignments)) {
        evaluator.addFaults(value, faults);
        const std::optional<VariableSlot> slot = findSlot(program_, node_->stack, target);
        if (!slot) {
            faults.missingVariable |= std::exchange(faults.none, bddfalse);
        } else if (node_->layout->slots[slot->index]) {
            evaluator.assigned[slot->index] = clampedFor(*slot->declaration, evaluator.valueOf(value));
        }
    }
}

std::map<std::uint32_t, SymbolicNumber> MoveBuilder::loadedValues(const CompiledTransition& rule,
                                                                  const SymbolicEvaluator& evaluator) {
    const ValueLayout& checkpoint = *node_->checkpointLayout;
    std::map<std::uint32_t, SymbolicNumber> values;
    for (std::uint32_t i = 0; i < checkpoint.slots.size(); ++i) {
        if (checkpoint.slots[i]) values[i] = checkpoint.slots[i]->symbolicValue();
        if (checkpoint.declarations[i]->saved && evaluator.assigned.contains(i))
            values[i] = evaluator.valueAt(i);
    }
    // What the transition itself has set keeps its value.
    for (const CompiledAssignment& assignment : rule.set.of(program_.assignments)) {
        const auto from = findSlot(program_, node_->stack, assignment.target);
        const auto to = findSlot(program_, node_->checkpoint, assignment.target);
        if (from && to && checkpoint.slots[to->index])
            values[to->index] = clampedFor(*to->declaration, evaluator.valueAt(from->index));
    }
    return values;
}

void MoveBuilder::resetUnsaved(SymbolicEvaluator& evaluator) const {
    const std::span<const Declaration> variables = program_.gameVariables.of(program_.declarations);
    for (std::uint32_t i = 0; i < variables.size(); ++i) {
        if (!variables[i].saved) evaluator.assigned[i] = SymbolicNumber::constant(variables[i].initial);
    }
}

SymbolicNumber MoveBuilder::clampedFor(const Declaration& variable, const SymbolicNumber& value) const {
    const ValueRange limits = encoding_.usage.limitsOf(variable);
    return clamped(value, limits.lowest, limits.highest);
}

}  // namespace loopgraph::search
