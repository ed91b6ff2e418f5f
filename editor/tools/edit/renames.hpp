#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/model/game.hpp"

namespace loopgraph {

enum class NameKind : std::uint8_t { Loop, Variable, Action, Signal, Choice };

/// A change to a name that play files or scripts may use.
struct Rename {
    NameKind kind;
    std::string from;
    std::optional<std::string> to;  ///< None if it was deleted.
    bool operator==(const Rename&) const = default;
};

/// A rename that files may still have to follow.
struct PendingRename : Rename {
    std::set<std::string> scripts;  ///< Those of the loops that have lost the old name.
    bool isPartial = false;         ///< Other loops still have it.
};

/// Finds renames and deletions by comparing versions of a game, so it does not matter whether they were made
/// by a command, letter by letter, or by undoing.
class RenameLog {
public:
    explicit RenameLog(Game game = {}) : game_(std::move(game)) {}

    /// Says whether that version may have renamed or deleted something.
    bool follow(const Game& game);

    bool contains(const Rename& rename) const;
    void erase(const Rename& rename);

    /// Those that can still break a file. The others are forgotten.
    std::vector<PendingRename> pending();

private:
    struct LoggedRename : Rename {
        Game before;
        bool isReported = false;  ///< Files may use its new name by now, so that is no half-typed one.
    };

    void note(const Rename& rename, const Game& before);

    Game game_;
    std::vector<LoggedRename> entries_;
};

}  // namespace loopgraph
