#include "core/check/search.hpp"

namespace loopgraph::search {
namespace {

constexpr std::size_t wordsInABatch = 512;
constexpr std::uint32_t visitsBeforeMemos = 32;

}  // namespace

/// What one prompt has done on one stack.
class BreadthFirstSearch::Memo {
public:
    Memo(const Stimulus& of, std::vector<Word> usedBits) : prompt(of), used_(std::move(usedBits)) {}

    Stimulus prompt;

    /// Adds the state's successors, if one like it has been seen.
    bool repeat(const Word* state, auto width, GrowableArray<Word>& successors, Exits& exits) const {
        const Word* values = values_.data();
        for (const Case& known : cases_) {
            Word difference = 0;
            for (std::size_t i = 0; i < width; ++i) difference |= (state[i] & used_[i]) ^ *values++;
            if (difference != 0) continue;
            for (std::uint32_t at = known.effects.begin; at < known.effects.end;) {
                Word* successor = successors.extend(width);
                for (std::size_t i = 0; i < width; ++i, ++at) {
                    successor[i] = (state[i] & effects_[at].kept) | effects_[at].set;
                }
            }
            exits |= known.exits;
            return true;
        }
        return false;
    }

    bool hasRoom() const { return cases_.size() < 12; }

    void addEffect(std::span<const Word> survivingBits, const Word* successor) {
        for (std::size_t i = 0; i < used_.size(); ++i) {
            const Word kept = survivingBits[i] & ~used_[i];
            effects_.push_back({kept, successor[i] & ~kept});
        }
    }

    /// Files the effects that were added last under that state's values.
    void addCase(std::span<const Word> state, Exits exits) {
        for (std::size_t i = 0; i < used_.size(); ++i) values_.push_back(state[i] & used_[i]);
        const std::uint32_t begin = cases_.empty() ? 0 : cases_.back().effects.end;
        cases_.push_back({{begin, static_cast<std::uint32_t>(effects_.size())}, exits});
    }

    std::size_t bytes() const {
        return 2 * sizeof(Memo) + (used_.size() + values_.capacity()) * sizeof(Word) +
               cases_.capacity() * sizeof(Case) + effects_.capacity() * sizeof(Effect);
    }

private:
    struct Effect {
        Word kept;
        Word set;
    };
    struct Case {
        IndexRange effects;
        Exits exits;
    };

    std::vector<Word> used_;
    std::vector<Word> values_;  // A row for each case.
    std::vector<Case> cases_;
    std::vector<Effect> effects_;  // A row for each successor.
};

struct BreadthFirstSearch::StackNotes {
    std::uint32_t visits = 0;
    std::unique_ptr<std::vector<Memo>> memos;
};

BreadthFirstSearch::BreadthFirstSearch(StateSpace& space, const State& first, Watch watch)
    : space_(space), watch_(std::move(watch)), graph_(space, first) {}

BreadthFirstSearch::~BreadthFirstSearch() = default;

StateId BreadthFirstSearch::expandNext() {
    space_.budget.tick();
    while (!expand(next_)) {
        successors_.shrinkTo(expansions_.empty() ? 0 : expansions_.back().endOfSuccessors);
        commit();
        graph_.widen(std::max(widthNeeded_, graph_.width() * 5 / 4));
        notes_.clear();
        memoBytes_ = 0;
    }
    const StateId expanded = next_++;
    if (isDone() || successors_.size() >= wordsInABatch || expansions_.size() >= wordsInABatch) commit();
    return expanded;
}

/// Fails if a successor is wider than the graph's states.
bool BreadthFirstSearch::expand(StateId id) {
    Exits exits;
    if (const auto& memos = notesOn(id).memos) {
        const Word* state = graph_.packed(id).data();
        withWidth(graph_.width(), [&](auto width) {
            for (Memo& memo : *memos) {
                if (memo.repeat(state, width, successors_, exits)) continue;
                exits |= ask(id, memo.prompt, memo.hasRoom() ? &memo : nullptr);
            }
        });
    } else {
        for (const Stimulus& prompt : space_.mover.promptsAt(unpacked(id))) exits |= ask(id, prompt, nullptr);
    }
    if (widthNeeded_ > graph_.width()) return false;
    expansions_.push_back({successors_.size(), exits});
    return true;
}

BreadthFirstSearch::StackNotes& BreadthFirstSearch::notesOn(StateId id) {
    const StackId stack = StatePacker::stackOf(graph_.packed(id));
    if (stack >= notes_.size()) notes_.resize(stack + 1);
    StackNotes& notes = notes_[stack];
    if (notes.memos) return notes;
    if (notes.visits == 0) space_.mover.confirmSlice(unpacked(id));
    if (++notes.visits < visitsBeforeMemos) return notes;
    notes.memos = std::make_unique<std::vector<Memo>>();
    for (const Stimulus& prompt : space_.mover.promptsAt(unpacked(id))) {
        std::vector<NameId> names;
        space_.mover.addNamesUsed(graph_.top(id).loop, prompt, names);
        std::vector<Word> usedBits(graph_.width());
        graph_.packer().markVariables(stack, names, usedBits);
        memoBytes_ += notes.memos->emplace_back(prompt, std::move(usedBits)).bytes();
    }
    return notes;
}

/// Has the Machine make the prompt's moves, and teaches them to the memo if there is one.
Exits BreadthFirstSearch::ask(StateId id, const Stimulus& prompt, Memo* memo) {
    const State& state = unpacked(id);
    const std::size_t width = graph_.width();
    if (memo) memoBytes_ -= memo->bytes();
    Exits exits;
    const auto addSuccessor = [&](const Move& move, const State& after) {
        watch_(id, move, after);
        if (move.fault || after.stack.empty()) {
            const bool isGameOver = space_.program.loops[state.stack.back().loop].kind == LoopKind::GameOver;
            exits.escapes |= move.fault || move.condition != none || isGameOver;
            return;
        }
        const std::span<const Word> packed = graph_.packer().pack(after);
        widthNeeded_ = std::max(widthNeeded_, packed.size());
        if (packed.size() > width) return;
        // Scripts can give one state a great many successors.
        if (successors_.size() > wordsInABatch * wordsInABatch) {
            space_.budget.need(graph_.bytesNeeded(successors_.size() / width));
        }
        Word* successor = successors_.extend(width);
        for (std::size_t i = 0; i < width; ++i) successor[i] = i < packed.size() ? packed[i] : 0;
        if (!memo) return;
        std::vector<Word> survivingBits(width);
        graph_.packer().markFrames(state, move.keptFrames, survivingBits);
        memo->addEffect(survivingBits, successor);
    };
    const NameId sampled = space_.mover.forEachMove(state, prompt, std::cref(addSuccessor));
    exits.unsure = sampled != none;
    sampled_ = std::min(sampled_, sampled);
    if (memo) {
        memo->addCase(graph_.packed(id), exits);
        memoBytes_ += memo->bytes();
    }
    return exits;
}

const State& BreadthFirstSearch::unpacked(StateId id) {
    if (stateId_ != id) graph_.packer().unpack(graph_.packed(stateId_ = id), state_);
    return state_;
}

void BreadthFirstSearch::commit() {
    graph_.add(expansions_, {successors_.data(), successors_.size()},
               space_.mover.bytes() + memoBytes_ + notes_.capacity() * sizeof(StackNotes));
    expansions_.clear();
    successors_.shrinkTo(0);
}

}  // namespace loopgraph::search
