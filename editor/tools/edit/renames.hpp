#pragma once

#include <string>
#include <vector>

#include "core/model/game.hpp"

namespace loopgraph {

/// Of a name that play files or scripts may use.
struct Rename {
    enum class Kind : std::uint8_t { Loop, Variable, Action, Signal, Choice };

    Kind kind;
    std::string from;
    std::string to;
    bool operator==(const Rename&) const = default;
};

/// Works out what has been renamed by comparing versions of a game, so it is all one how that was done: by a
/// command, letter by letter, or by undoing.
class RenameLog {
public:
    explicit RenameLog(Game game = {}) : game_(std::move(game)) {}

    /// Says whether that version may have renamed something.
    bool follow(const Game& game);

    /// Those whose old name the game no longer has. The others are forgotten.
    const std::vector<Rename>& settle();

private:
    void note(Rename rename);

    Game game_;
    std::vector<Rename> renames_;
    std::size_t settled_ = 0;  // How many of them have been told of, so that files may use their new names.
};

}  // namespace loopgraph
