#pragma once

#include "core/check/walk.hpp"

namespace loopgraph::search {

struct PlayFile {
    std::string text;
    bool halts = false;  ///< Its last step may carry on into a run-time error, though the walk meets none.
};

/// With them, a play file states the stack and the variables wherever they change.
enum class Expectations : bool { Without, With };

/// A play file that makes the walk's moves, once running it has shown that it does. Nothing where no file
/// can: for a timer of years, or a text that no expression can spell.
std::optional<PlayFile> playFileFor(const std::shared_ptr<const Program>& program, const Walk& walk,
                                    Expectations expectations, Budget& budget);

}  // namespace loopgraph::search
