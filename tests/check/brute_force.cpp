#include "tests/check/brute_force.hpp"

#include <utility>

#include "core/model/keys.hpp"

namespace loopgraph::test {
namespace {

std::vector<std::int64_t> keyOf(const State& state) {
    std::vector<std::int64_t> key{std::ssize(state.stack)};
    for (const StackFrame& frame : state.stack) {
        key.insert(key.end(),
                   {frame.loop, frame.firstUnspent, frame.result, static_cast<int>(frame.waiting)});
    }
    key.insert(key.end(), state.values.begin(), state.values.end());
    return key;
}

}  // namespace

BruteForce::BruteForce(const Program& program, std::size_t mostStates)
    : program_(program), machine_(program) {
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

    State first = machine_.stateBeforeStart();
    machine_.startGame(first);
    for (add(first); explored_ < nodes_.size() && nodes_.size() <= mostStates;) explore(explored_++);
    if (!isComplete()) return;
    findTraps();
    findSoftLocks();
    findDeadParts();
}

const BruteForce::ExploredState* BruteForce::find(const State& state) const {
    const auto found = numbers_.find(keyOf(state));
    return found == numbers_.end() ? nullptr : &nodes_[found->second];
}

void BruteForce::explore(std::size_t from) {
    const State state = nodes_[from].state;
    State after = state;
    if (state.stack.back().waiting != StackFrame::Pending::Nothing) {
        addMove(from, after, machine_.offerWaiting(after));
    } else if (const Outcome outcome = machine_.tryConditions(after); outcome.rule != none) {
        return addMove(from, after, outcome);
    } else {
        nodes_[from].isAtRest = true;
        for (const Event& input : inputs_) {
            after = state;
            const Outcome answer = machine_.offer(after, input);
            if (answer.rule != none) addMove(from, after, answer);
        }
        after = state;
        const TimerId timer = machine_.nextTimer(state);
        if (timer != none) addMove(from, after, machine_.spendTimer(after, timer));
    }
    addWrites(from, state, 0);
}

void BruteForce::addWrites(std::size_t from, State state, NameId name) {
    if (name == program_.bindings.size()) return addMove(from, state, {});
    const auto slot = findSlot(program_, state.stack, name);
    if (!slot || !slot->declaration->scripted) return addWrites(from, std::move(state), name + 1);
    const Declaration& variable = *slot->declaration;
    std::vector<std::int32_t> values;
    if (variable.type == ValueType::Text) values = texts_;
    if (variable.type == ValueType::Boolean) values = {0, 1};
    for (auto n = variable.min; variable.type == ValueType::Number && n <= variable.max; ++n)
        values.push_back(n);
    for (const std::int32_t value : values) {
        state.values[slot->index] = value;
        addWrites(from, state, name + 1);
    }
}

void BruteForce::addMove(std::size_t from, const State& after, const Outcome& outcome) {
    if (outcome.fired) fired.insert(outcome.rule);
    if (outcome.fault) {
        report(outcome.fault->code, Place::loop(after.stack.back().loop));
        nodes_[from].escapes = true;
    } else if (after.stack.empty()) {
        nodes_[from].escapes |= topOf(nodes_[from]).kind == LoopKind::GameOver;
    } else {
        const std::size_t to = add(after);
        nodes_[from].moves.emplace_back(to, outcome.rule);
    }
}

std::size_t BruteForce::add(const State& state) {
    const auto [entry, isNew] = numbers_.try_emplace(keyOf(state), nodes_.size());
    if (isNew) nodes_.push_back({state});
    return entry->second;
}

// A state is in a trap if it cannot escape, and every state that it reaches can reach as many states.
void BruteForce::findTraps() {
    const auto isGood = [&](const ExploredState& node) {
        const Loop& top = topOf(node);
        return node.escapes || top.id == program_.game.start || top.home || top.kind == LoopKind::Title ||
               top.kind == LoopKind::Ending;
    };
    std::vector<std::vector<std::size_t>> reach(nodes_.size());  // Empty if it leads to something good.
    for (std::size_t from = 0; from < nodes_.size(); ++from) {
        std::vector<bool> seen(nodes_.size());
        seen[from] = true;
        std::vector<std::size_t>& all = reach[from] = {from};
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (isGood(nodes_[all[i]]) || (all[i] < from && reach[all[i]].empty())) all.clear();
            if (all.empty()) break;
            for (const auto& [to, rule] : nodes_[all[i]].moves) {
                if (!seen[to]) all.push_back(to);
                seen[to] = true;
            }
        }
    }
    for (std::size_t from = 0; from < nodes_.size(); ++from) {
        const auto leadsBack = [&](std::size_t to) { return reach[to].size() == reach[from].size(); };
        nodes_[from].hasNoWayOut = !reach[from].empty();
        if (nodes_[from].hasNoWayOut && std::ranges::all_of(reach[from], leadsBack)) {
            report(Code::DeadEnd, Place::loop(nodes_[from].state.stack.back().loop));
        }
    }
}

void BruteForce::findSoftLocks() {
    for (bool changed = true; std::exchange(changed, false);) {
        for (ExploredState& node : nodes_) {
            const LoopKind kind = topOf(node).kind;
            if (kind == LoopKind::Title || kind == LoopKind::GameOver) continue;
            bool isWinnable = kind == LoopKind::Ending;
            bool canPlayOn = kind == LoopKind::Stage && node.isAtRest;
            for (const auto& [to, rule] : node.moves) {
                isWinnable |= nodes_[to].isWinnable;
                canPlayOn |= nodes_[to].canPlayOn;
            }
            changed |= std::exchange(node.isWinnable, isWinnable) != isWinnable;
            changed |= std::exchange(node.canPlayOn, canPlayOn) != canPlayOn;
        }
    }
    for (const ExploredState& node : nodes_) {
        if (!node.isWinnable || topOf(node).kind == LoopKind::Ending) continue;
        for (const auto& [to, rule] : node.moves) {
            if (nodes_[to].isWinnable || !nodes_[to].canPlayOn) continue;
            report(Code::SoftLock,
                   rule == none ? Place::loop(node.state.stack.back().loop) : program_.places[rule]);
        }
    }
}

void BruteForce::findDeadParts() {
    const GroupTree groups(program_.game);
    for (LoopId loop = 0; loop < program_.loops.size(); ++loop) {
        if (std::ranges::none_of(
                nodes_, [&](const ExploredState& node) { return node.state.stack.back().loop == loop; })) {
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

}  // namespace loopgraph::test
