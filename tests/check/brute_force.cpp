#include "tests/check/brute_force.hpp"

#include <utility>

#include "core/model/keys.hpp"
#include "tests/support/query.hpp"

namespace loopgraph::test {
namespace {

std::vector<std::int64_t> keyOf(const State& state) {
    std::vector<std::int64_t> key;
    for (const auto* stack : {&state.stack, &state.checkpoint.stack}) {
        key.push_back(std::ssize(*stack));
        for (const StackFrame& frame : *stack)
            key.insert(key.end(),
                       {frame.loop, frame.firstUnspent, frame.result, static_cast<int>(frame.waiting)});
    }
    key.insert(key.end(), state.values.begin(), state.values.end());
    key.insert(key.end(), state.checkpoint.values.begin(), state.checkpoint.values.end());
    return key;
}

class StageEndWatcher final : public MachineObserver {
public:
    StageEndWatcher(const Program& program, const State& state) : program_(program), state_(state) {}

    void firing(TransitionId /*rule*/) override {}
    void assigned(const VariableSlot& /*slot*/) override {}
    void saying(TransitionId /*rule*/) override {}
    void erasedCheckpoint() override {}
    void started(LoopStart /*how*/) override {}
    void pausing() override {}
    void resumed() override {}
    void ending() override { hasSeenOne |= program_.loops[state_.stack.back().loop].kind == LoopKind::Stage; }

    bool hasSeenOne = false;

private:
    const Program& program_;
    const State& state_;
};

}  // namespace

BruteForce::BruteForce(const Program& program, std::size_t mostStates) : program_(program) {
    using enum EventKind;
    for (const char* key : {"A", "B", "Enter", "Z"})
        inputs_.push_back({Key, static_cast<std::uint32_t>(*keyNamed(key))});
    for (const EventKind kind : {Command, Choice, Signal}) {
        for (const char* text : {"x", "y", "z"})
            inputs_.push_back({kind, program.texts.find(text).value_or(Event::any)});
    }
    for (const char* text : {"a", "b"}) {
        if (const auto id = program.texts.find(text)) texts_.push_back(static_cast<std::int32_t>(*id));
    }
    for (const std::uint32_t other : {0, 1, 2})
        texts_.push_back(static_cast<std::int32_t>(program.texts.size() + other));

    Machine machine(program);
    State first = machine.stateBeforeStart();
    machine.startGame(first);
    for (add(first); explored_ < nodes_.size() && nodes_.size() <= mostStates;) explore(explored_++);
    if (!isComplete()) return;
    const auto inPlay = std::bind_front(&BruteForce::isInPlay, this);
    const auto isWon = [&](const ExploredState& node) { return isOnTop(node, LoopKind::Ending); };
    canPlayOn_ = leadingTo(
        [&](const ExploredState& node) { return isOnTop(node, LoopKind::Stage) && node.isAtRest; }, inPlay);
    const StateMarks isWinnable = leadingTo(isWon, inPlay);
    for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i].isWinnable = isWinnable[i];
    findTraps();
    for (const Place& place : findPointsOfNoReturn(isWon)) report(Code::SoftLock, place);
    findUnwinnableStarts();
    findLockOut();
    judgeRules();
    findDeadParts();
}

const BruteForce::ExploredState* BruteForce::find(const State& state) const {
    const auto found = numbers_.find(keyOf(state));
    return found == numbers_.end() ? nullptr : &nodes_[found->second];
}

void BruteForce::explore(std::size_t from) {
    const State state = nodes_[from].state;
    Machine plain(program_);
    if (State copy = state; state.stack.empty()) {
        // Only relaunching is left.
    } else if (state.stack.back().waiting != StackFrame::Pending::Nothing) {
        addOutcomes(from, &Machine::offerWaiting, false);
    } else if (plain.tryConditions(copy).rule != none) {
        return addOutcomes(from, &Machine::tryConditions, true);
    } else {
        nodes_[from].isAtRest = true;
        for (const Event& input : inputs_)
            addOutcomes(
                from, [&](Machine& machine, State& after) { return machine.offer(after, input); }, true);
        if (const TimerId timer = plain.nextTimer(state); timer != none)
            addOutcomes(
                from, [&](Machine& machine, State& after) { return machine.spendTimer(after, timer); },
                false);
    }
    if (!state.stack.empty()) addWrites(from);
    State next = state;
    plain.relaunch(next);
    const std::size_t relaunched = add(next);
    nodes_[from].relaunched = relaunched;
}

void BruteForce::addOutcomes(std::size_t from, const std::function<Outcome(Machine&, State&)>& offer,
                             bool needsRule) {
    for (std::size_t failures = 0;; ++failures) {
        State after = nodes_[from].state;
        StageEndWatcher watcher(program_, after);
        Machine machine(program_, &watcher);
        for (std::size_t i = 0; i <= failures; ++i) machine.luck().queue(i == failures);
        const Outcome outcome = offer(machine, after);
        if (outcome.rule != none || !needsRule) addMove(from, after, outcome, watcher.hasSeenOne);
        if (machine.luck().draws() <= failures) return;
    }
}

void BruteForce::addWrites(std::size_t from) {
    // The states that writes lead to have the same writes, which are only listed once.
    if (!writesOf_.contains(from)) {
        const auto targets = std::make_shared<std::vector<std::size_t>>();
        listWrites(nodes_[from].state, 0, *targets);
        for (const std::size_t target : *targets) writesOf_[target] = targets;
        writesOf_[from] = targets;
    }
    for (const std::size_t to : *writesOf_[from]) nodes_[from].moves.push_back({to, none, false});
}

void BruteForce::listWrites(State state, NameId name, std::vector<std::size_t>& targets) {
    if (name == program_.bindings.size()) return targets.push_back(add(state));
    const auto slot = findSlot(program_, state.stack, name);
    if (!slot || !slot->declaration->scripted) return listWrites(std::move(state), name + 1, targets);
    const Declaration& variable = *slot->declaration;
    std::vector<std::int32_t> values;
    if (variable.type == ValueType::Text) values = texts_;
    if (variable.type == ValueType::Boolean) values = {0, 1};
    for (auto n = variable.min; variable.type == ValueType::Number && n <= variable.max; ++n)
        values.push_back(n);
    for (const std::int32_t value : values) {
        state.values[slot->index] = value;
        listWrites(state, name + 1, targets);
    }
}

void BruteForce::addMove(std::size_t from, const State& after, const Outcome& outcome, bool endsAStage) {
    if (outcome.fired) fired.insert(outcome.rule);
    if (outcome.fault) {
        report(outcome.fault->code, Place::loop(after.stack.back().loop));
        nodes_[from].escapes = true;
        return;
    }
    if (after.stack.empty() && isOnTop(nodes_[from], LoopKind::GameOver)) nodes_[from].escapes = true;
    const std::size_t to = add(after);
    nodes_[from].moves.push_back({to, outcome.rule, endsAStage});
}

std::size_t BruteForce::add(const State& state) {
    const auto [entry, isNew] = numbers_.try_emplace(keyOf(state), nodes_.size());
    if (isNew) nodes_.push_back({state});
    return entry->second;
}

BruteForce::StateMarks BruteForce::leadingTo(const StateTest& isGoal, const StateTest& mayPass,
                                             bool mayRelaunch) const {
    StateMarks marks;
    for (const ExploredState& node : nodes_) marks.push_back(isGoal(node));
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t i = nodes_.size(); i-- > 0;) {
            const ExploredState& node = nodes_[i];
            if (marks[i] || !mayPass(node)) continue;
            marks[i] = std::ranges::any_of(
                           node.moves, [&](const ExploredMove& move) -> bool { return marks[move.to]; }) ||
                       (mayRelaunch && node.relaunched && marks[*node.relaunched]);
            changed |= marks[i];
        }
    }
    return marks;
}

// A state is in a trap if it cannot escape, and every state that it reaches can reach as many states.
std::set<LoopId> BruteForce::loopsInTraps(const MoveTest& counts, bool marksStates) {
    const auto isGood = [&](const ExploredState& node) {
        const Loop& top = program_.game.loops[node.state.stack.back().loop];
        return node.escapes || top.id == program_.game.start || top.home || top.kind == LoopKind::Title ||
               top.kind == LoopKind::Ending;
    };
    std::vector<std::vector<std::size_t>> reach(nodes_.size());  // Empty if it leads to something good.
    for (std::size_t from = 0; from < nodes_.size(); ++from) {
        if (nodes_[from].state.stack.empty()) continue;
        std::vector<bool> seen(nodes_.size());
        seen[from] = true;
        std::vector<std::size_t>& all = reach[from] = {from};
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (isGood(nodes_[all[i]]) || (all[i] < from && reach[all[i]].empty())) all.clear();
            if (all.empty()) break;
            const ExploredState& node = nodes_[all[i]];
            for (const ExploredMove& move : node.moves) {
                if (seen[move.to] || nodes_[move.to].state.stack.empty() || !counts(node, move)) continue;
                all.push_back(move.to);
                seen[move.to] = true;
            }
        }
    }
    std::set<LoopId> loops;
    for (std::size_t from = 0; from < nodes_.size(); ++from) {
        const auto leadsBack = [&](std::size_t to) { return reach[to].size() == reach[from].size(); };
        if (marksStates) nodes_[from].hasNoWayOut = !reach[from].empty();
        if (!reach[from].empty() && std::ranges::all_of(reach[from], leadsBack))
            loops.insert(nodes_[from].state.stack.back().loop);
    }
    return loops;
}

bool BruteForce::givesUp(const ExploredState& from, const ExploredMove& move) const {
    const auto isPauseMenu = [&](const StackFrame& frame) {
        return program_.loops[frame.loop].kind == LoopKind::Menu &&
               std::ranges::any_of(program_.listeners, [&](const Listener& listener) {
                   const CompiledTransition& rule = program_.rules[listener.rule];
                   return listener.trigger.kind == EventKind::Key && rule.verb == Verb::Push &&
                          rule.to == frame.loop;
               });
    };
    const std::function<bool(const ExploredMove&)> endsAStage = [&](const ExploredMove& each) {
        const ExploredState& next = nodes_[each.to];
        if (each.endsAStage || each.rule == none || next.state.stack.empty()) return each.endsAStage;
        return next.state.stack.back().waiting == StackFrame::Pending::Result &&
               std::ranges::any_of(next.moves, endsAStage);
    };
    return isOnTop(from, LoopKind::Menu) && std::ranges::any_of(from.state.stack, isPauseMenu) &&
           endsAStage(move);
}

void BruteForce::findTraps() {
    const std::set<LoopId> deadEnds =
        loopsInTraps([](const ExploredState&, const ExploredMove&) { return true; }, true);
    for (const LoopId loop : deadEnds) report(Code::DeadEnd, Place::loop(loop));
    if (std::ranges::count(program_.loops, LoopKind::Ending, &CompiledLoop::kind) > 0) return;
    for (const LoopId loop : loopsInTraps(std::not_fn(std::bind_front(&BruteForce::givesUp, this)), false)) {
        if (program_.loops[loop].kind == LoopKind::Stage && !deadEnds.contains(loop))
            report(Code::Stranded, Place::loop(loop));
    }
}

std::set<Place> BruteForce::findPointsOfNoReturn(const StateTest& isWon) const {
    const StateMarks isWinnable = leadingTo(isWon, std::bind_front(&BruteForce::isInPlay, this));
    std::set<Place> places;
    for (std::size_t from = 0; from < nodes_.size(); ++from) {
        if (!isWinnable[from] || isWon(nodes_[from])) continue;
        for (const ExploredMove& move : nodes_[from].moves) {
            if (isWinnable[move.to] || !canPlayOn_[move.to]) continue;
            places.insert(move.rule == none ? Place::loop(nodes_[from].state.stack.back().loop)
                                            : program_.places[move.rule]);
        }
    }
    return places;
}

void BruteForce::findUnwinnableStarts() {
    std::set<TransitionId> canWin;
    std::set<LoopId> winnableLoops;
    std::set<std::pair<TransitionId, LoopId>> canLose;
    for (const ExploredState& node : nodes_) {
        if (node.isWinnable) winnableLoops.insert(node.state.stack.back().loop);
        for (const ExploredMove& move : node.moves) {
            const ExploredState& next = nodes_[move.to];
            if (isInPlay(node) || move.rule == none) continue;
            if (next.isWinnable) canWin.insert(move.rule);
            if (!next.isWinnable && canPlayOn_[move.to])
                canLose.emplace(move.rule, next.state.stack.back().loop);
        }
    }
    for (const auto& [rule, loop] : canLose) {
        const Transition& transition = program_.transition(rule);
        const std::string guard = transition.guard.value_or("");
        const std::vector<std::string_view> names = namesIn(guard);
        const bool continues = transition.verb == Verb::Load ||
                               std::ranges::any_of(program_.game.variables, [&](const Variable& variable) {
                                   return variable.saved && std::ranges::count(names, variable.name) > 0;
                               });
        if (canWin.contains(rule) || (continues && winnableLoops.contains(loop)))
            report(Code::UnwinnableStart, program_.places[rule]);
    }
}

void BruteForce::findLockOut() {
    const auto isWon = [&](const ExploredState& node) { return isOnTop(node, LoopKind::Ending); };
    const auto always = [](const ExploredState&) { return true; };
    if (!leadingTo(isWon, always)[0]) return;
    const StateMarks canFinish = leadingTo(isWon, always, true);
    for (const ExploredState& node : nodes_) {
        if (node.relaunched && !canFinish[*node.relaunched])
            report(Code::LockedOut, Place::loop(program_.start));
    }
}

void BruteForce::judgeRules() {
    for (std::size_t i = 0; i < program_.gameRules.size(); ++i) {
        const CompiledGameRule& rule = program_.gameRules[i];
        const auto holds = [&](const ExploredState& node) {
            return queryHolds(program_, node.state, rule.expression);
        };
        const bool isEverTrue = std::ranges::any_of(nodes_, holds);
        const bool isLost = rule.kind == RuleKind::StaysPossible && !findPointsOfNoReturn(holds).empty();
        if (isEverTrue == (rule.kind == RuleKind::Never) || isLost)
            findings.emplace(Code::BrokenRule, Place::rule(i));
    }
}

void BruteForce::findDeadParts() {
    const GroupTree groups(program_.game);
    for (LoopId loop = 0; loop < program_.loops.size(); ++loop) {
        if (std::ranges::none_of(
                nodes_, [&](const ExploredState& node) { return isAt(program_, node.state, loop); })) {
            report(Code::UnreachableLoop, Place::loop(loop));
            continue;
        }
        for (const Place& place : transitionsOf(program_.game, groups, loop)) {
            const auto isIt = [&](TransitionId rule) { return program_.places[rule] == place; };
            if (std::ranges::none_of(fired, isIt)) report(Code::DeadTransition, place);
        }
    }
}

void BruteForce::report(Code code, const Place& place) {
    const Game& game = program_.game;
    if (code == Code::StackOverflow) return void(findings.emplace(code, Place()));
    const GroupTree groups(game);
    for (const Owner* owner = &ownerAt(game, place); owner;) {
        if (std::ranges::count(owner->allow, wordFor(code)) > 0) return;
        const auto outer = groups.find(owner->group);
        owner = outer ? &game.groups[*outer] : nullptr;
    }
    findings.emplace(code, place);
}

bool BruteForce::isOnTop(const ExploredState& node, LoopKind kind) const {
    return !node.state.stack.empty() && program_.loops[node.state.stack.back().loop].kind == kind;
}

bool BruteForce::isInPlay(const ExploredState& node) const {
    return !node.state.stack.empty() && !isOnTop(node, LoopKind::Title) && !isOnTop(node, LoopKind::GameOver);
}

}  // namespace loopgraph::test
