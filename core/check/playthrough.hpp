#pragma once

#include "core/check/check.hpp"
#include "core/machine/machine.hpp"
#include "core/symbolic/set_search.hpp"

namespace loopgraph::search {

struct ScriptWrite {
    const Declaration* variable;
    std::int32_t value;
};

struct PlayedMove : MoveLabel {
    std::vector<ScriptWrite> writes = {};
    std::vector<bool> luck = {};  ///< The outcomes of its draws.
    NameId missingName = none;
    StackFrame top = {none, 0};  ///< Before the move, as is the depth.
    std::size_t depth = 0;
    std::size_t keptFrames = 0;  ///< How many frames, from the bottom, survive the move.
    bool changedStack = false;
    bool tookCheckpoint = false;
    bool isTimerRunning = false;  ///< After the move, the top loop has a timer that is not spent.
};

/// A play from the start, made by the real Machine. Unlike a search, it knows the value of every variable.
class Playthrough {
public:
    /// Throws std::logic_error if the machine does not go where the path does.
    Playthrough(StateGraph& graph, const StatePath& searched);

    /// Makes a move with the same label and writes, if the machine can. An overflow is allowed too.
    bool repeat(const PlayedMove& like);

    bool hasEnded() const { return state.stack.empty() || (!moves.empty() && moves.back().fault); }
    std::vector<TransitionId> firedRules() const;
    std::vector<Place> firedPlaces() const;

    StatePath path;
    std::vector<PlayedMove> moves;
    State state;

private:
    std::vector<ScriptWrite> writesToReach(const SingleState& target) const;
    bool isIn(const SingleState& expected) const;
    Outcome offer(PlayedMove& move);

    StateGraph* graph_;
};

/// With them, a play file states the stack and the variables wherever they change.
enum class Expectations : bool { Without, With };

/// A play file that makes those moves, which has been run to confirm that it does. Returns nothing if no file
/// can: for a timer of years, or a text that no expression can spell.
std::optional<GeneratedPlay> playFileFor(const Program& program, const Playthrough& play,
                                         Expectations expectations, Budget& budget);

}  // namespace loopgraph::search
