#pragma once

#include "core/symbolic/state_graph.hpp"
#include "core/symbolic/symbolic_evaluator.hpp"

namespace loopgraph::search {

/// Finds the moves of a node. This is a second reading of what Machine does, for sets of states, so every
/// play that is shown is first replayed through Machine, and tests compare the two on random games.
class MoveBuilder {
public:
    explicit MoveBuilder(StateGraph& graph);

    /// Adds the moves from those states, and widens the guards of moves that the node has already.
    void build(StackId id, const bdd& states);

private:
    /// What a verb does to the stacks.
    struct StackChange {
        Stacks after;
        std::uint32_t keptValues;  // How many of State::values survive.
        bool takesCheckpoint = false;
    };
    struct GuardResult {
        SymbolicFaults faults;
        bdd holds;
    };
    struct EffectResult {
        SymbolicFaults faults;
        std::shared_ptr<const VariableUpdate> update;
    };
    /// All that an update depends on, so that the many stacks with the same variables share it.
    using EffectKey = std::tuple<MoveKind, TransitionId, const ValueLayout*, const ValueLayout*,
                                 const ValueLayout*, const ValueLayout*, std::uint32_t, bool>;

    bdd careFor(const bdd& states) const;
    void addEventsAtRest(const bdd& states);
    /// Returns the states in which none of the rules need fire.
    bdd addFirings(MoveLabel label, std::span<const TransitionId> rules, const Stacks& before, bdd states);
    void addFiring(const MoveLabel& label, const Stacks& before, const bdd& states);
    void addFaults(MoveLabel label, const SymbolicFaults& faults, const bdd& states);
    void addSilentMove(const MoveLabel& label, const StackChange& change, const bdd& states);

    StackChange changeStack(const CompiledTransition& rule, Stacks stacks) const;
    StackChange start(LoopId loop, Stacks stacks, bool keepsCheckpoint) const;
    std::uint32_t valueCount(std::span<const StackFrame> stack) const;

    GuardResult guardOf(TransitionId rule);
    EffectResult effectOf(const MoveLabel& label, const StackChange& change);
    void assignVariables(const CompiledTransition& rule, SymbolicEvaluator& evaluator,
                         SymbolicFaults& faults) const;
    /// The values after the move that are not those before it, by their index in State::values.
    std::map<std::uint32_t, SymbolicNumber> newValues(const MoveLabel& label, const StackChange& change,
                                                      SymbolicEvaluator& evaluator, SymbolicFaults& faults);
    std::map<std::uint32_t, SymbolicNumber> loadedValues(const CompiledTransition& rule,
                                                         const SymbolicEvaluator& evaluator);
    void resetUnsaved(SymbolicEvaluator& evaluator) const;
    SymbolicNumber clampedFor(const Declaration& variable, const SymbolicNumber& value) const;

    StateGraph& graph_;
    const Program& program_;
    StateEncoding& encoding_;
    bool relaunchMatters_;
    std::vector<bool> isCostly_;  // By transition, as is the next.
    std::vector<std::uint32_t> variableCounts_;
    std::map<std::pair<TransitionId, const ValueLayout*>, GuardResult> guards_;
    std::map<EffectKey, EffectResult> effects_;

    // Of the node that is being built.
    StackId id_ = none;
    const StackNode* node_ = nullptr;
    bdd care_;
    std::vector<Move> built_;
};

}  // namespace loopgraph::search
