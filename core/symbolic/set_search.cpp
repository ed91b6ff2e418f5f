#include "core/symbolic/set_search.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace loopgraph::search {

bdd statesAt(const StateSet& set, StackId node) {
    const auto found = set.find(node);
    return found == set.end() ? bddfalse : found->second;
}

void addStates(StateSet& set, StackId node, const bdd& states) {
    if (!isEmpty(states)) set.insert_or_assign(node, statesAt(set, node) | states);
}

StateSet difference(const StateSet& a, const StateSet& b, Budget& budget) {
    StateSet rest;
    for (const auto& [node, states] : a) {
        budget.tick();
        addStates(rest, node, states - statesAt(b, node));
    }
    return rest;
}

void StatePath::add(const StateGraph& graph, MoveId move, const bdd& into) {
    const Move& made = graph.moves[move];
    if (made.to != none) {
        const bdd after = made.successorsOf(graph.setOf(states.back())) & into;
        states.push_back({made.to, states.back().values.nearestIn(after)});
    }
    moves.push_back(move);
}

void StatePath::add(const StatePath& rest) {
    states.insert(states.end(), rest.states.begin() + 1, rest.states.end());
    moves.insert(moves.end(), rest.moves.begin(), rest.moves.end());
}

StatePath StatePath::inSingleMoves(const StateGraph& graph) const {
    constexpr std::size_t mostMoves = 200'000;
    StatePath single{{states.front()}, {}};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        MoveId move = moves[i];
        std::size_t repeats = 1;
        for (; graph.moves[move].half != none; move = graph.moves[move].half)
            repeats = std::min(2 * repeats, mostMoves + 1);
        if (repeats > 1 && single.moves.size() + repeats > mostMoves) throw Interruption::Effort;
        for (; repeats > 1; --repeats) {
            graph.budget.tick();
            single.add(graph, move);
        }
        single.moves.push_back(move);
        if (i + 1 < states.size()) single.states.push_back(states[i + 1]);
    }
    return single;
}

void SetSearch::add(StackId node, const bdd& states) {
    grow(node, states, none, bddfalse, true);
}

void SetSearch::add(const StatePath& path) {
    for (std::size_t i = 1; i < path.states.size(); ++i) {
        const SingleState& state = path.states[i];
        if (state.values.isIn(statesAt(states_, state.node))) continue;
        ++time_;
        const MoveId move = path.moves[i - 1];
        soleOrigins_.erase(state.node);
        grow(state.node, graph_.setOf(state), move, graph_.setOf(path.states[i - 1]),
             bool(graph_.moves[move].update));
        soleOrigins_.erase(state.node);
    }
}

bool SetSearch::run() {
    while (!isPaused_ && !isDone()) advance();
    return !std::exchange(isPaused_, false);
}

// Each piece of work leaves its list only once it is done.
void SetSearch::advance() {
    graph_.budget.tick();
    if (!round_.empty()) {
        const auto& [node, states] = round_.front();
        for (const MoveId id : movesFrom(node, states)) follow(id, states, true);
        round_.pop_front();
    } else if (rules_.paths == PathKeeping::Shortest) {
        ++time_;
        for (const StackId node : std::exchange(changed_, {})) round_.emplace_back(node, states_[node]);
        isChanged_.clear();
    } else if (!changed_.empty()) {
        const StackId node = changed_.front();
        const bdd states = states_[node];
        for (const MoveId id : movesFrom(node, states)) {
            if (graph_.moves[id].update) {
                scheduleUpdate(id);
            } else {
                follow(id, states, false);
            }
        }
        isChanged_.erase(node);
        changed_.pop_front();
    } else {
        followUpdate(updates_.begin()->second);
        isWaiting_.erase(updates_.begin()->second);
        updates_.erase(updates_.begin());
    }
}

// A move that touches few variables is repeated until it adds nothing, before one that touches more is tried.
// Otherwise each purchase would be combined with each amount of gold earned so far, rather than once with
// all. A move that keeps adding states drops back now and then, so that an endless counter starves nothing.
void SetSearch::scheduleUpdate(MoveId id) {
    constexpr std::uint32_t turnsInARow = 256;
    if (!isWaiting_.insert(id).second) return;
    const std::uint32_t gains = gains_[id];
    updates_.insert(
        {{gains / turnsInARow, graph_.moves[id].variableCount, gains % turnsInARow > 0 ? 0 : ++scheduled_},
         id});
}

void SetSearch::followUpdate(MoveId id) {
    constexpr int repeatsBeforeDoubling = 8;
    const StackId node = isForward() ? graph_.moves[id].from : graph_.moves[id].to;
    MoveId step = id;
    for (int repeats = 1; step != none && !isPaused_; ++repeats) {
        const bdd source = states_[node];
        if (isForward()) graph_.expand(node, source);
        ++time_;
        const bool hasGained = follow(step, source, true);
        if (repeats == 1) gains_[id] = hasGained ? gains_[id] + 1 : 0;
        if (states_[node] == source) break;
        if (repeats >= repeatsBeforeDoubling) step = graph_.doubled(step);
    }
}

std::vector<MoveId> SetSearch::movesFrom(StackId node, const bdd& states) {
    if (!isForward()) return graph_.nodes[node].incoming;
    graph_.expand(node, states);
    return graph_.nodes[node].outgoing;
}

bool SetSearch::follow(MoveId id, const bdd& source, bool isRemembered) {
    const Move& move = graph_.moves[id];
    const StackId node = isForward() ? move.to : move.from;
    if (node == none) return false;
    // All that came from a neighbour unchanged is there already.
    const auto origin = soleOrigins_.find(isForward() ? move.from : move.to);
    if (!move.update && origin != soleOrigins_.end() &&
        (isForward() ? graph_.moves[origin->second].from : graph_.moves[origin->second].to) == node)
        return false;
    const bdd allowed = rules_.within ? statesAt(*rules_.within, node) : bddtrue;
    if (rules_.within && allowed == statesAt(states_, node)) return false;
    const bdd from = rules_.follows ? rules_.follows(move) : bddtrue;
    if (isEmpty(from)) return false;
    graph_.budget.tick();
    const bdd reached = isForward() ? move.successorsOf(source & from) : move.predecessorsOf(source) & from;
    if (isEmpty(reached)) return false;
    return grow(node, (rules_.widen && move.update ? rules_.widen(node, reached) : reached) & allowed, id,
                source, isRemembered);
}

bool SetSearch::grow(StackId node, const bdd& states, MoveId move, const bdd& source, bool isRemembered) {
    const bdd before = statesAt(states_, node);
    const auto origin = soleOrigins_.find(node);
    const bdd after = origin != soleOrigins_.end() && origin->second == move ? states : before | states;
    if (after == before) return false;
    if (after == states && move != none && !graph_.moves[move].update) {
        soleOrigins_[node] = move;
    } else {
        soleOrigins_.erase(node);
    }
    states_[node] = after;
    if (isChanged_.insert(node).second) changed_.push_back(node);
    if (isRemembered && rules_.paths != PathKeeping::None) {
        history_[node].push_back({time_, move, source, before, after});
        historyBytes_ += 2 * sizeof(Growth);
        graph_.budget.addBytes(2 * sizeof(Growth));
    }
    if (rules_.pausesAt && rules_.pausesAt(node, after)) isPaused_ = true;
    return true;
}

StateSet SetSearch::frontier() const {
    StateSet open;
    const auto addSourcesOf = [&](MoveId id) {
        const Move& move = graph_.moves[id];
        if (move.to == none) return;
        graph_.budget.tick();
        const bdd leaving = move.guard - move.predecessorsOf(statesAt(states_, move.to));
        addStates(open, move.from, statesAt(states_, move.from) & leaving);
    };
    const auto addNode = [&](StackId node) {
        addStates(open, node, statesAt(states_, node) - graph_.nodes[node].expanded);
        std::ranges::for_each(graph_.nodes[node].outgoing, addSourcesOf);
    };
    for (const auto& [node, states] : round_) addNode(node);
    std::ranges::for_each(changed_, addNode);
    for (const auto& [priority, id] : updates_) addSourcesOf(id);
    return open;
}

std::pair<bdd, std::uint64_t> SetSearch::earliestOf(StackId node, const bdd& states) const {
    if (const auto found = history_.find(node); found != history_.end()) {
        const auto first = std::ranges::partition_point(
            found->second, [&](const Growth& growth) { return isEmpty(growth.after & states); });
        if (first != found->second.end()) return {first->after & states, first->time};
    }
    return {statesAt(states_, node) & states, time_ + 1};
}

StatePath SetSearch::pathOf(const SingleState& state) const {
    StatePath path{{state}, {}};
    for (std::uint64_t timeLimit = time_ + 1;;) {
        const Growth& growth = walkBackToGrowth(path, timeLimit);
        if (growth.move == none) break;
        const Move& move = graph_.moves[growth.move];
        const bdd here = graph_.setOf(path.states.back());
        const bdd there = growth.source & (isForward() ? move.predecessorsOf(here) : move.successorsOf(here));
        path.states.push_back(
            {isForward() ? move.from : move.to, path.states.back().values.nearestIn(there)});
        path.moves.push_back(growth.move);
        timeLimit = growth.time;
    }
    if (isForward()) {
        std::ranges::reverse(path.states);
        std::ranges::reverse(path.moves);
    }
    return path;
}

const SetSearch::Growth* SetSearch::growthThatAdded(StackId node, const Valuation& values,
                                                    std::uint64_t timeLimit) const {
    const auto found = history_.find(node);
    if (found == history_.end()) return nullptr;
    const auto first = std::ranges::partition_point(
        found->second, [&](const Growth& growth) { return !values.isIn(growth.after); });
    return first != found->second.end() && first->time < timeLimit && !values.isIn(first->before) ? &*first
                                                                                                  : nullptr;
}

// Remembering every growth would keep every intermediate set alive. So the moves that change no variable are
// found again here, for the one valuation, by the fewest steps.
const SetSearch::Growth& SetSearch::walkBackToGrowth(StatePath& path, std::uint64_t timeLimit) const {
    const SingleState start = path.states.back();
    std::map<StackId, MoveId> reachedBy{{start.node, none}};
    for (std::deque<StackId> open{start.node}; !open.empty(); open.pop_front()) {
        graph_.budget.tick();
        const StackNode& node = graph_.nodes[open.front()];
        if (const Growth* growth = growthThatAdded(open.front(), start.values, timeLimit)) {
            std::vector<std::pair<StackId, MoveId>> steps;
            for (StackId at = open.front(); at != start.node;) {
                const MoveId id = steps.emplace_back(at, reachedBy[at]).second;
                at = isForward() ? graph_.moves[id].to : graph_.moves[id].from;
            }
            for (; !steps.empty(); steps.pop_back()) {
                path.states.push_back({steps.back().first, start.values});
                path.moves.push_back(steps.back().second);
            }
            return *growth;
        }
        for (const MoveId id : isForward() ? node.incoming : node.outgoing) {
            const Move& move = graph_.moves[id];
            const StackId other = isForward() ? move.from : move.to;
            if (other == none || move.update || !start.values.isIn(move.guard)) continue;
            if (rules_.follows && !start.values.isIn(rules_.follows(move))) continue;
            if (reachedBy.emplace(other, id).second) open.push_back(other);
        }
    }
    throw std::logic_error("The search has a state that it never reached.");
}

}  // namespace loopgraph::search
