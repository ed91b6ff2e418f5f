#include "core/check/graph.hpp"

namespace loopgraph::search {

StateGraph::StateGraph(StateSpace& space, const State& first)
    : budget_(space.budget), packer_(space.program, space.layout, space.budget) {
    const std::span<const Word> row = packer_.pack(first);
    states_.widen(row.size());
    states_.makeRoom(1, budget_);
    states_.add(row.data(), row.size(), PackedSet::hashOf(row.data(), row.size()));
    budget_.countStates(1);
    firstEdge_.append(0);
    parents_.append(none);
}

State StateGraph::state(StateId id) const {
    State state;
    packer_.unpack(packed(id), state);
    return state;
}

bool StateGraph::is(StateId id, const State& state) {
    if (state.stack.empty() || state.stack.back() != top(id)) return false;
    const std::span<const Word> row = packer_.pack(state);
    return row.size() <= width() && std::ranges::equal(row, packed(id).first(row.size()));
}

std::vector<StateId> StateGraph::pathTo(StateId state) {
    for (; parents_.size() <= state; ++nextParent_) {
        budget_.tick();
        for (const StateId next : successors(nextParent_)) {
            if (next == parents_.size()) parents_.append(nextParent_);
        }
    }
    std::vector<StateId> path;
    for (; state != 0; state = parents_[state]) path.push_back(state);
    std::ranges::reverse(path);
    return path;
}

void StateGraph::widen(std::size_t width) {
    budget_.need(bytesAt(width, 0));
    states_.widen(width);
}

void StateGraph::link(std::span<const Expansion> expansions, const Word* successors, auto width) {
    const std::span<Word> hashes = hashes_;
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        states_.prefetch(hashes[i] = PackedSet::hashOf(successors + i * width, width));
    }
    for (const Word hash : hashes) states_.prefetchRow(hash, width);
    auto edgeCount = static_cast<std::uint32_t>(edges_.size());
    edges_.extend(hashes.size());
    std::size_t i = 0;
    for (const auto [endOfSuccessors, exits] : expansions) {
        const StateId from = expanded();
        for (StateId last = from; i * width < endOfSuccessors; ++i) {
            const StateId to = states_.add(successors + i * width, width, hashes[i]);
            if (to != from && to != last) edges_[edgeCount++] = last = to;
        }
        firstEdge_.append(edgeCount);
        exits_.append(exits);
    }
    edges_.shrinkTo(edgeCount);
}

void StateGraph::add(std::span<const Expansion> expansions, std::span<const Word> successors,
                     std::size_t otherBytes) {
    const std::size_t count = successors.size() / width();
    budget_.need(bytesNeeded(count) + otherBytes);
    if (edges_.size() + count >= none) throw Interruption::Memory;
    states_.makeRoom(size() + count, budget_);

    const std::uint32_t before = size();
    hashes_.resize(count);
    withWidth(width(), [&](auto width) { link(expansions, successors.data(), width); });
    budget_.countStates(size() - before);
}

std::size_t StateGraph::bytesInUse() const {
    return size() * (width() * sizeof(Word) + 3 * sizeof(StateId)) + edges_.size() * sizeof(StateId) +
           packer_.bytes();
}

std::size_t StateGraph::bytesAt(std::size_t width, std::size_t more) const {
    // Analysis turns the edges round, and has a mark, an offset, a queue and a parent for each state.
    constexpr std::size_t perState = 6 * sizeof(StateId);
    constexpr std::size_t perEdge = 2 * sizeof(StateId);
    const std::size_t states = size() + more;
    return PackedSet::bytesFor(states, width) + states * perState + (edges_.size() + more) * perEdge +
           packer_.bytes();
}

}  // namespace loopgraph::search
