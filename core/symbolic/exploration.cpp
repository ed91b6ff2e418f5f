#include "core/symbolic/exploration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/symbolic/greedy_play.hpp"

namespace loopgraph::search {
namespace {

constexpr Effort breadthFirstEffort = 100'000;
/// Enough to see which numbers are counters.
constexpr Effort firstExactEffort = 300'000;
constexpr Effort firstBoundEffort = 3'000'000;
/// A number that has had this many values is a counter. So is one without limits that has changed at all.
constexpr std::size_t counterValues = 12;
constexpr std::int64_t widestLimits = 1 << 30;

// The search leaves time and memory for the answer, and that leaves time for witnesses.
constexpr double timeToSearch = 0.75;
constexpr double timeForGreedyPlays = 0.8;
constexpr double timeToAnswer = 0.92;
constexpr double memoryToSearch = 0.5;

/// The share of all valuations that are in the set.
long double densityOf(const bdd& set, std::unordered_map<int, long double>& known, Budget& budget) {
    if (isEmpty(set) || isEverything(set)) return isEmpty(set) ? 0 : 1;
    if (const auto found = known.find(set.id()); found != known.end()) return found->second;
    budget.tick();
    const long double sum = densityOf(bdd_low(set), known, budget) + densityOf(bdd_high(set), known, budget);
    return known[set.id()] = sum / 2;
}

}  // namespace

Exploration::Exploration(const Program& program, Budget& budget, Pause pausesAt,
                         std::function<Effort()> onPause)
    : graph(program, budget),
      breadthFirst_(graph, {.paths = PathKeeping::Shortest, .pausesAt = pausesAt}),
      inAnyOrder_(graph, {.paths = PathKeeping::Any, .pausesAt = std::move(pausesAt)}),
      onPause_(std::move(onPause)) {}

void Exploration::solve(const std::function<bool()>& answer) {
    Budget& budget = graph.budget;
    budget.allowShares(timeToSearch, memoryToSearch);
    exact_->add(first_.node, graph.setOf(first_));
    const auto answersOnBound = [&](Effort effort, bool forgetsAll) {
        bool isAnswered = false;
        budget.attempt(effort, [&] {
            std::vector<NameId> forgotten(graph.program.bindings.size());
            std::iota(forgotten.begin(), forgotten.end(), 0);
            if (!forgetsAll) forgotten = counters();
            if (forgotten.empty()) return;
            findBound(forgotten);
            isAnswered = answer();
        });
        if (!isAnswered) bound_ = nullptr;
        return isAnswered;
    };
    if (budget.limits.forgetsAllVariables && answersOnBound(breadthFirstEffort, true)) return;
    const bool isLarge = searchExactly(breadthFirstEffort);
    if (isLarge) {
        exact_ = &inAnyOrder_;
        exact_->add(first_.node, graph.setOf(first_));
    }
    // The two take turns with growing efforts, so the one that suits the game costs a few times what it
    // needs.
    bool hasMore = isLarge && searchExactly(firstExactEffort);
    for (Effort effort = firstBoundEffort; hasMore; effort *= 2) {
        if (answersOnBound(effort, false)) return;
        hasMore = searchExactly(effort);
    }
    budget.allowShares(timeForGreedyPlays, 1);
    if (interruption) budget.attempt(anyEffort, [&] { addGreedyPlays(); });
    budget.allowShares(timeToAnswer, 1);
    answer();
}

// Returns whether there is more to search.
bool Exploration::searchExactly(Effort effort) {
    Budget& budget = graph.budget;
    const Effort end = budget.spent() + effort;
    for (bool hasPaused = true; hasPaused && budget.spent() < lastEffort_;) {
        const std::optional<Interruption> cause =
            budget.attempt(std::min(end, lastEffort_) - budget.spent(), [&] {
                hasPaused = !exact_->run();
                if (hasPaused) lastEffort_ = std::min(lastEffort_, budget.spent() + onPause_());
            });
        if (cause == Interruption::Effort) return lastEffort_ > end;
        interruption = cause;
        if (cause) break;
    }
    return false;
}

void Exploration::addGreedyPlays() {
    std::vector<bool> fired(graph.program.rules.size());
    for (const StatePath& path : playGreedily(graph, fired)) exact_->add(path);
}

void Exploration::findBound(std::vector<NameId> forgotten) {
    std::ranges::sort(forgotten);
    if (!boundSearch_ || forgotten != forgotten_) {
        forgotten_ = std::move(forgotten);
        forgetting_.clear();
        const bdd first = forget(first_.node, graph.setOf(first_));
        boundSearch_.emplace(graph, SearchRules{.widen = std::bind_front(&Exploration::forget, this)});
        boundSearch_->add(first_.node, first);
    }
    boundSearch_->run();
    bound_ = &boundSearch_->states();
}

bdd Exploration::forget(StackId node, const bdd& states) {
    bdd widened = states;
    for (const ValueLayout* layout : {graph.nodes[node].layout, graph.nodes[node].checkpointLayout}) {
        if (!forgetting_.contains(layout)) {
            ForgottenBits forgotten;
            for (const BitSlot* slot : layout->slots) {
                if (!slot || !std::ranges::binary_search(forgotten_, slot->name)) continue;
                forgotten.bits &= setOfBits(slot->bits);
                forgotten.anyValues &= slot->whereWithin(slot->range);
            }
            forgetting_[layout] = forgotten;
        }
        widened = bdd_exist(widened, forgetting_[layout].bits) & forgetting_[layout].anyValues;
    }
    return widened;
}

bool Exploration::reaches(const Goal& goal) {
    const bool isKnown = std::ranges::any_of(goal, [&](const GoalPart& part) {
        graph.budget.tick();
        return !isEmpty(part.states & statesAt(exact_->states(), part.node));
    });
    return isKnown || (bound_ && searchBackwardsFrom(goal));
}

bool Exploration::searchBackwardsFrom(const Goal& goal) {
    std::optional<SingleState> meeting;
    const auto meetsKnownState = [&](StackId node, const bdd& states) {
        const bdd both = states & statesAt(exact_->states(), node);
        if (!isEmpty(both)) meeting = {node, first_.values.nearestIn(both)};
        return meeting.has_value();
    };
    SetSearch search(graph, {.direction = SearchDirection::Backward,
                             .within = bound_,
                             .paths = PathKeeping::Any,
                             .pausesAt = meetsKnownState});
    for (const GoalPart& part : goal)
        search.add(part.node,
                   (part.states & statesAt(*bound_, part.node)) - statesAt(impossible_, part.node));
    if (search.run()) {
        for (const auto& [node, states] : search.states()) addStates(impossible_, node, states);
        return false;
    }
    exact_->add(search.pathOf(*meeting));
    return true;
}

std::optional<std::pair<SingleState, const GoalPart*>> Exploration::nearestOf(const Goal& goal,
                                                                              const SetSearch& search) const {
    const GoalPart* nearest = nullptr;
    std::pair<bdd, std::uint64_t> earliest;
    for (const GoalPart& part : goal) {
        graph.budget.tick();
        const auto found = search.earliestOf(part.node, part.states);
        if (isEmpty(found.first) || (nearest && found.second >= earliest.second)) continue;
        nearest = &part;
        earliest = found;
    }
    if (!nearest) return std::nullopt;
    return {{{nearest->node, first_.values.nearestIn(earliest.first)}, nearest}};
}

StatePath Exploration::pathTo(const Goal& goal) const {
    const SetSearch& search = nearestOf(goal, breadthFirst_) ? breadthFirst_ : *exact_;
    const auto [state, part] = nearestOf(goal, search).value();
    StatePath path = search.pathOf(state);
    if (part->lastMove != none) path.add(graph, part->lastMove, part->into);
    return path;
}

StateSet Exploration::leadingTo(const StateSet& targets, const StateSet& within,
                                std::function<bdd(const Move&)> follows) {
    SetSearch search(
        graph, {.direction = SearchDirection::Backward, .within = &within, .follows = std::move(follows)});
    for (const auto& [node, states] : targets) search.add(node, states);
    search.run();
    return search.states();
}

std::vector<NameId> Exploration::counters() {
    constexpr std::size_t samples = 12;
    constexpr std::size_t mostCounted = 64;
    std::map<NameId, std::size_t> valueCounts;
    const StateSet& known = exact_->states();
    std::size_t position = known.size();
    for (const auto& [id, states] : known) {
        if (--position % (known.size() / samples + 1) != 0) continue;
        const StackNode& node = graph.nodes[id];
        for (std::size_t i = 0; i < node.layout->slots.size(); ++i) {
            const BitSlot* slot = node.layout->slots[i];
            if (!slot || node.layout->declarations[i]->scripted ||
                widthFor(counterValues - 1) > slot->bits.size())
                continue;
            graph.budget.tick();
            const bdd values = bdd_exist(states, bdd_exist(setOfBits(node.bits()), setOfBits(slot->bits)));
            std::size_t& count = valueCounts[slot->name];
            count = std::max(count, countValues(slot->symbolicValue(), values, mostCounted));
        }
    }
    std::vector<NameId> names;
    for (const auto& [name, count] : valueCounts) {
        const ValueRange range = graph.encoding.usage.ranges[name];
        if (count >= (range.highest - range.lowest > widestLimits ? 2 : counterValues)) names.push_back(name);
    }
    std::ranges::stable_sort(names, std::greater(), [&](NameId name) { return valueCounts[name]; });
    return names;
}

long double Exploration::countStates() {
    std::unordered_map<int, long double> known;
    long double count = 0;
    for (const auto& [id, states] : exact_->states()) {
        const StackNode& node = graph.nodes[id];
        const std::size_t bits = node.layout->bits.size() + node.checkpointLayout->bits.size();
        if (!node.stack.empty())
            count += std::ldexp(densityOf(states, known, graph.budget), static_cast<int>(bits));
    }
    return count;
}

}  // namespace loopgraph::search
