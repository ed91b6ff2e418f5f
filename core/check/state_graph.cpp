#include "core/check/state_graph.hpp"

namespace loopgraph::search {
namespace {

constexpr std::size_t wordsInABatch = 512;
constexpr std::uint32_t visitsBeforeCaching = 32;

}  // namespace

StateGraph::StateGraph(StateSpace& stateSpace, const State& first, MoveObserver observer)
    : space(stateSpace), observer_(std::move(observer)), packer_(stateSpace) {
    const std::span<const PackedWord> row = packer_.pack(first);
    states_.widen(row.size());
    states_.add(row, space.budget);
    ++space.budget.states;
    firstEdge_.append(0);
    parents_.append(none);
}

StateId StateGraph::expandNext() {
    space.budget.tick();
    const auto id = static_cast<StateId>(flags_.size());
    while (!expand(id)) {
        batch_.shrinkTo(batchEnds_.empty() ? 0 : batchEnds_.back());
        addBatch();
        const std::size_t width = std::max(widthNeeded_, states_.width() * 5 / 4);
        stacks_.clear();
        cacheBytes_ = 0;
        requireMemory(width, 0);
        states_.widen(width);
    }
    if (isDone() || batch_.size() >= wordsInABatch || batchEnds_.size() >= wordsInABatch) addBatch();
    return id;
}

/// Fails if a successor is wider than the stored states.
bool StateGraph::expand(StateId id) {
    MoveFlags found;
    if (std::vector<MoveCache>* caches = cachesFor(id)) {
        const PackedWord* packed = states_[id];
        withWidth(states_.width(), [&](auto width) {
            for (MoveCache& cache : *caches) {
                if (cache.addSuccessors(packed, width, batch_, found)) continue;
                found |= addSuccessors(id, cache.stimulus, cache.hasRoom() ? &cache : nullptr);
            }
        });
    } else {
        for (const Stimulus& stimulus : space.stimuliAt(state(id)))
            found |= addSuccessors(id, stimulus, nullptr);
    }
    if (widthNeeded_ > states_.width()) return false;
    batchEnds_.push_back(batch_.size());
    flags_.append(found);
    return true;
}

std::vector<MoveCache>* StateGraph::cachesFor(StateId id) {
    const StackId stackId = StatePacker::stackOf(states_[id]);
    if (stackId >= stacks_.size()) stacks_.resize(stackId + 1);
    auto& [visits, caches] = stacks_[stackId];
    if (caches) return caches.get();
    if (visits == 0) space.confirmSlice(state(id));
    if (++visits < visitsBeforeCaching) return nullptr;
    caches = std::make_unique<std::vector<MoveCache>>();
    for (const Stimulus& stimulus : space.stimuliAt(state(id))) {
        const std::vector<bool> isUsed = space.valuesUsedBy(state(id), stimulus);
        auto usedBits = packer_.mask(state(id), states_.width(), [&](std::uint32_t i) { return isUsed[i]; });
        cacheBytes_ += caches->emplace_back(stimulus, std::move(usedBits)).bytes();
    }
    return caches.get();
}

/// Has the Machine make the moves, and stores their effects in the cache if there is one.
MoveFlags StateGraph::addSuccessors(StateId id, const Stimulus& stimulus, MoveCache* cache) {
    const State& before = state(id);
    const std::size_t width = states_.width();
    if (cache) cacheBytes_ -= cache->bytes();
    MoveFlags found;
    const auto addSuccessor = [&](const Move& move, const State& after) {
        observer_(id, move, after);
        if (move.fault || after.stack.empty()) {
            const bool isGameOver = space.program.loops[before.stack.back().loop].kind == LoopKind::GameOver;
            found.escapes |= move.fault || move.condition != none || isGameOver;
            return;
        }
        const std::span<const PackedWord> packed = packer_.pack(after);
        widthNeeded_ = std::max(widthNeeded_, packed.size());
        if (packed.size() > width) return;
        // Scripts can give one state a great many successors.
        if (batch_.size() > wordsInABatch * wordsInABatch) requireMemory(width, batch_.size() / width);
        PackedWord* successor = batch_.extend(width);
        for (std::size_t i = 0; i < width; ++i) successor[i] = i < packed.size() ? packed[i] : 0;
        const auto survives = [&](std::uint32_t index) {
            return move.keptFrames == before.stack.size() || index < before.stack[move.keptFrames].firstValue;
        };
        if (cache) cache->addEffect(packer_.mask(before, width, survives), successor);
    };
    const NameId sampledHere = space.forEachMove(before, stimulus, std::cref(addSuccessor));
    found.incomplete = sampledHere != none;
    sampled = std::min(sampled, sampledHere);
    if (cache) {
        cache->addEntry(states_[id], found);
        cacheBytes_ += cache->bytes();
    }
    return found;
}

void StateGraph::linkBatch(auto width) {
    const std::span<PackedWord> hashes = hashes_;
    const PackedWord* rows = batch_.data();
    for (std::size_t i = 0; i < hashes.size(); ++i)
        states_.prefetchSlot(hashes[i] = PackedSet::hashOf(rows + i * width, width));
    for (const PackedWord hash : hashes) states_.prefetchRow(hash, width);
    auto count = static_cast<std::uint32_t>(edges_.size());
    edges_.extend(hashes.size());
    std::size_t i = 0;
    for (const std::size_t end : batchEnds_) {
        const StateId from = expanded();
        for (StateId last = from; i * width < end; ++i) {
            const StateId to = states_.add(rows + i * width, width, hashes[i]);
            if (to != from && to != last) edges_[count++] = last = to;
        }
        firstEdge_.append(count);
    }
    edges_.shrinkTo(count);
}

void StateGraph::addBatch() {
    hashes_.resize(batch_.size() / states_.width());
    requireMemory(states_.width(), hashes_.size());
    const std::uint32_t before = size();
    states_.reserve(before + hashes_.size(), space.budget);
    withWidth(states_.width(), [&](auto width) { linkBatch(width); });
    space.budget.states += size() - before;
    batchEnds_.clear();
    batch_.shrinkTo(0);
}

void StateGraph::requireMemory(std::size_t width, std::size_t moreStates) const {
    // The analysis reverses the edges, and needs a mark, an offset, a queue entry and a parent for each
    // state.
    const std::size_t states = size() + moreStates;
    const std::size_t edges = edges_.size() + moreStates;
    if (edges >= none) throw Interruption::Memory;
    space.budget.require(PackedSet::bytesFor(states, width) + (6 * states + 2 * edges) * sizeof(StateId) +
                         packer_.bytes() + space.bytes + cacheBytes_ +
                         stacks_.capacity() * sizeof(StackCaches));
}

std::size_t StateGraph::bytesInUse() const {
    return size() * (states_.width() * sizeof(PackedWord) + 3 * sizeof(StateId)) +
           edges_.size() * sizeof(StateId) + packer_.bytes();
}

const State& StateGraph::state(StateId id) {
    if (unpackedId_ != id) packer_.unpack(states_[unpackedId_ = id], unpacked_);
    return unpacked_;
}

bool StateGraph::is(StateId id, const State& other) {
    if (other.stack.empty() || other.stack.back() != top(id)) return false;
    const std::span<const PackedWord> row = packer_.pack(other);
    return row.size() <= states_.width() && std::equal(row.begin(), row.end(), states_[id]);
}

std::vector<StateId> StateGraph::pathTo(StateId id) {
    for (; parents_.size() <= id; ++nextParent_) {
        space.budget.tick();
        for (const StateId next : successors(nextParent_)) {
            if (next == parents_.size()) parents_.append(nextParent_);
        }
    }
    std::vector<StateId> path;
    for (; id != 0; id = parents_[id]) path.push_back(id);
    std::ranges::reverse(path);
    return path;
}

}  // namespace loopgraph::search
