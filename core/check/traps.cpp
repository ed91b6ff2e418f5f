// The findings `dead-end` and `stranded`.

#include <algorithm>

#include "core/check/diagnosis.hpp"
#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

/// The states from which a move counts.
using MoveFilter = std::function<bdd(const Move&)>;

constexpr Effort effortToGroupLoops = 300'000;

/// Whether a play may stay for ever with that loop on top.
bool mayStayIn(const Program& program, LoopId loop) {
    const LoopKind kind = program.loops[loop].kind;
    return loop == program.start || kind == LoopKind::Title || kind == LoopKind::Ending ||
           program.game.loops[loop].home;
}

/// Whether the loop is a trap whatever the variables hold.
bool hasNoWayOut(const StateGraph& graph, LoopId loop) {
    if (loop == none || graph.program.loops[loop].kind == LoopKind::GameOver) return false;
    return std::ranges::all_of(graph.program.rulesOf(loop), [&](TransitionId id) {
        const CompiledTransition& rule = graph.program.rules[id];
        bool isSafe = rule.verb == Verb::Stay || rule.verb == Verb::Restart || rule.verb == Verb::Quit;
        forEachExpression(graph.program, rule,
                          [&](ExpressionNodeId each) { isSafe &= !graph.encoding.usage.canFault[each]; });
        for (const CompiledAssignment& assignment : rule.set.of(graph.program.assignments))
            isSafe &= graph.program.bindings[assignment.target].back().loop == none ||
                      offsetOf(graph.program, assignment.target, loop);
        return isSafe;
    });
}

std::string whyNoWayOut(const Program& program, LoopId loop) {
    TransitionId guarded = none;
    TransitionId leaving = none;
    for (const TransitionId id : program.rulesOf(loop)) {
        const CompiledTransition& rule = program.rules[id];
        if (rule.verb == Verb::Stay || rule.verb == Verb::Restart) continue;
        if (rule.guard != none && guarded == none) guarded = id;
        if (!takesTarget(rule.verb)) leaving = std::min(leaving, id);
    }
    if (guarded != none)
        return concat(transitionName(program, guarded), " needs ", cited(*program.transition(guarded).guard));
    if (leaving == none) return "no transition takes the player out of it";
    const Verb verb = program.rules[leaving].verb;
    return transitionName(program, leaving) + (verb == Verb::Quit   ? " only quits the game"
                                               : verb == Verb::Load ? " has no checkpoint outside it to load"
                                                                    : " has no loop to go back to");
}

struct FoundTrap {
    std::vector<LoopId> loops;
    bool isWhole;  ///< It has no other loops.
    std::shared_ptr<const StateSet> doomed;

    /// The first transition after which every play ends in a trap.
    TransitionId entranceOf(const Playthrough& play) const {
        TransitionId last = none;
        for (std::size_t i = 0; i < play.moves.size(); ++i) {
            if (play.moves[i].fires) last = play.moves[i].rule;
            const SingleState& state = play.path.states[i + 1];
            if (state.values.isIn(statesAt(*doomed, state.node))) break;
        }
        return last;
    }
};

Explanation describeDeadEnd(const Program& program, const FoundTrap& trap, const Playthrough* play) {
    const LoopId first = trap.loops.front();
    if (play && trap.loops.size() == 1 && play->state.stack.back().waiting == StackFrame::Pending::Nothing) {
        State after = play->state;
        const TransitionId condition = Machine(program).tryConditions(after).rule;
        if (after.stack.empty()) {
            return {concat(capitalised(transitionName(program, condition)),
                           " closes the game, and leaves the player no choice", distanceOf(play),
                           ". Lead to a `game-over` or an `ending` instead, or make ",
                           loopName(program, first), " one."),
                    condition};
        }
    }
    std::vector<std::string> names;
    for (const LoopId loop : trap.loops) names.push_back(loopName(program, loop));
    if (!trap.isWhole) names.emplace_back("the loops that it leads to");
    const bool isAlone = names.size() == 1;
    const std::string cure = isAlone ? concat(": ", whyNoWayOut(program, first),
                                              ". Add a way out, make the loop an ending, or mark it")
                                     : ". Add a way out of one of them, or mark one";
    return {concat("The player can get stuck ", isAlone ? "in " : "going round ", listOf(names), " for good",
                   distanceOf(play), cure, " `home` if play may stay there."),
            play ? trap.entranceOf(*play) : none, concat("trap ", first)};
}

Explanation describeStranded(const Program& program, const FoundTrap& trap, LoopId loop,
                             const Playthrough* play) {
    return {concat("The player can get stuck in ", loopName(program, loop), distanceOf(play),
                   ", with no way on but to give up from the pause menu. Add a way out, or mark the loop "
                   "`home` if play may stay there."),
            play ? trap.entranceOf(*play) : none, concat("stranded ", trap.loops.front())};
}

/// Finds the loops that are on top in a trap, without listing the traps, of which there can be one for each
/// valuation. A loop is in a trap if, from some doomed state, it can always come on top again.
class TrapFinder {
public:
    TrapFinder(Diagnosis& diagnosis, Code code, const MoveFilter& counts)
        : diagnosis_(diagnosis),
          graph_(diagnosis.graph),
          code_(code),
          follows_([this, counts](const Move& move) {
              return move.to == none || graph_.nodes[move.to].stack.empty() || move.relaunches()
                         ? bddfalse
                         : counts(move);
          }) {}

    void run() {
        const StateSet& all = diagnosis_.exploration.states();
        candidates_ =
            difference(all, diagnosis_.exploration.leadingTo(escapes(), all, follows_), graph_.budget);
        doomed_ = std::make_shared<const StateSet>(candidates_);
        std::map<LoopId, std::vector<StackId>> nodesOf;
        for (const auto& [node, states] : candidates_) nodesOf[graph_.nodes[node].top()].push_back(node);
        // The farthest first, as that rules out the most on the way there.
        for (auto at = doomed_->rbegin(); at != doomed_->rend(); ++at) {
            const auto nodes = nodesOf.extract(graph_.nodes[at->first].top());
            if (nodes && isWanted(nodes.key())) tryLoop(nodes.key(), nodes.mapped());
        }
    }

private:
    StateSet escapes() const {
        StateSet states = diagnosis_.statesWhere([&](StackId node) {
            return graph_.nodes[node].stack.empty() || mayStayIn(graph_.program, graph_.nodes[node].top());
        });
        for (const auto& [node, open] : diagnosis_.frontier) {
            if (!hasNoWayOut(graph_, graph_.nodes[node].top())) addStates(states, node, open);
        }
        for (const Move& move : graph_.moves) {
            const bool leavesGameOver = !move.fault && !move.relaunches() &&
                                        graph_.nodes[move.to].stack.empty() &&
                                        graph_.isOnTop(move.from, LoopKind::GameOver);
            if (move.fault || leavesGameOver)
                addStates(states, move.from,
                          move.guard & statesAt(diagnosis_.exploration.states(), move.from));
        }
        return states;
    }

    bool isWanted(LoopId loop) const {
        if (diagnosis_.has(Code::DeadEnd, Place::loop(loop)) || diagnosis_.has(code_, Place::loop(loop)))
            return false;
        return code_ == Code::DeadEnd || graph_.program.loops[loop].kind == LoopKind::Stage;
    }

    void tryLoop(LoopId loop, const std::vector<StackId>& nodes) {
        StateSet onTop;
        for (const StackId node : nodes) addStates(onTop, node, statesAt(candidates_, node));
        const StateSet returning = diagnosis_.exploration.leadingTo(onTop, candidates_, follows_);
        StateSet leaving;
        for (const auto& [node, states] : returning) {
            for (const MoveId id : graph_.nodes[node].outgoing) {
                graph_.budget.tick();
                const Move& move = graph_.moves[id];
                const bdd gone = statesAt(candidates_, move.to) - statesAt(returning, move.to);
                if (!isEmpty(gone))
                    addStates(leaving, node, states & follows_(move) & move.predecessorsOf(gone));
            }
        }
        // A state that can lead both to the loop and away from it for good is in no trap at all.
        const StateSet passing = diagnosis_.exploration.leadingTo(leaving, returning, follows_);
        for (const auto& [node, states] : passing) candidates_[node] -= states;
        const Goal goal = goalOf(difference(onTop, passing, graph_.budget));
        if (!diagnosis_.exploration.reaches(goal)) return;

        std::optional<StateSet> whole;
        graph_.budget.attempt(effortToGroupLoops,
                              [&] { whole = trapAfter(diagnosis_.exploration.stateOf(goal)); });
        std::map<LoopId, Goal> goals{{loop, goal}};
        const auto trap = std::make_shared<FoundTrap>(FoundTrap{{}, whole.has_value(), doomed_});
        for (const auto& [node, states] :
             whole.value_or(StateSet{{goal.front().node, goal.front().states}})) {
            const LoopId top = graph_.nodes[node].top();
            if (std::ranges::count(trap->loops, top) == 0) trap->loops.push_back(top);
            if (top != loop) goals[top].push_back({node, states});
        }
        for (auto& [top, each] : goals) {
            if (!isWanted(top)) continue;
            diagnosis_.addIfReached(
                code_, Place::loop(top), std::move(each),
                [&program = graph_.program, trap, code = code_, id = top](const Playthrough* play) {
                    return code == Code::DeadEnd ? describeDeadEnd(program, *trap, play)
                                                 : describeStranded(program, *trap, id, play);
                });
        }
    }

    /// One trap that the state leads to.
    StateSet trapAfter(SingleState state) {
        while (true) {
            SetSearch ahead(graph_, {.within = &candidates_, .follows = follows_});
            ahead.add(state.node, graph_.setOf(state));
            ahead.run();
            const StateSet returning = diagnosis_.exploration.leadingTo({{state.node, graph_.setOf(state)}},
                                                                        ahead.states(), follows_);
            const StateSet gone = difference(ahead.states(), returning, graph_.budget);
            if (gone.empty()) return returning;
            state = {gone.rbegin()->first, state.values.nearestIn(gone.rbegin()->second)};
        }
    }

    Diagnosis& diagnosis_;
    StateGraph& graph_;
    Code code_;
    MoveFilter follows_;
    std::shared_ptr<const StateSet> doomed_;  // Every play from these ends in a trap, or quits.
    StateSet candidates_;                     // Those of them that may be in a trap.
};

std::vector<bool> findPauseMenus(const Program& program) {
    std::vector<bool> isPauseMenu(program.loops.size());
    for (const auto& [trigger, id] : program.listeners) {
        const CompiledTransition& rule = program.rules[id];
        if (trigger.kind == EventKind::Key && rule.verb == Verb::Push &&
            program.loops[rule.to].kind == LoopKind::Menu)
            isPauseMenu[rule.to] = true;
    }
    return isPauseMenu;
}

/// The states from which the move ends a stage, itself or by its result.
bdd whereItEndsAStage(const StateGraph& graph, const Move& move) {
    if (!move.fires || move.fault) return bddfalse;
    const Verb verb = graph.program.rules[move.rule].verb;
    const std::vector<StackFrame>& before = graph.nodes[move.from].stack;
    const std::vector<StackFrame>& after = graph.nodes[move.to].stack;
    if (verb == Verb::Stay || verb == Verb::Push) return bddfalse;
    const bool startsOne = verb == Verb::Replace || verb == Verb::Restart;
    const bool resumes =
        !startsOne && verb != Verb::Load && !after.empty() &&
        std::ranges::count(before.begin(), before.end() - 1, after.back().loop, &StackFrame::loop) > 0;
    const std::size_t kept = startsOne ? before.size() - 1 : resumes ? after.size() : 0;
    const auto isStage = [&](const StackFrame& frame) {
        return graph.program.loops[frame.loop].kind == LoopKind::Stage;
    };
    if (std::any_of(before.begin() + static_cast<std::ptrdiff_t>(kept), before.end(), isStage))
        return bddtrue;
    if (!resumes || after.back().waiting != StackFrame::Pending::Result) return bddfalse;
    bdd byResult = bddfalse;
    for (const MoveId id : graph.nodes[move.to].outgoing)
        byResult |= graph.moves[id].guard & whereItEndsAStage(graph, graph.moves[id]);
    return move.predecessorsOf(byResult);
}

}  // namespace

void findDeadEnds(Diagnosis& diagnosis) {
    TrapFinder(diagnosis, Code::DeadEnd, [](const Move&) { return bddtrue; }).run();
}

void findStrandedStages(Diagnosis& diagnosis) {
    const StateGraph& graph = diagnosis.graph;
    const std::vector<bool> isPauseMenu = findPauseMenus(diagnosis.program);
    if (hasEnding(diagnosis.program) || std::ranges::count(isPauseMenu, true) == 0) return;
    TrapFinder(diagnosis, Code::Stranded, [&](const Move& move) {
        const auto pauses = [&](const StackFrame& frame) { return isPauseMenu[frame.loop]; };
        const bool isPaused = graph.isOnTop(move.from, LoopKind::Menu) &&
                              std::ranges::any_of(graph.nodes[move.from].stack, pauses);
        return isPaused ? !whereItEndsAStage(graph, move) : bddtrue;
    }).run();
}

}  // namespace loopgraph::search
