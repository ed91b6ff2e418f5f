#pragma once

#include <string>
#include <string_view>

#include "core/model/files.hpp"
#include "core/model/game.hpp"

namespace loopgraph {

constexpr std::string_view gameFileSuffix = ".loops.json";

/// The folder that a game file lies in.
class GameFolder final : public Files {
public:
    explicit GameFolder(const std::string& gamePath);
    Presence look(std::string_view path) const override;
    MediaFacts inspect(std::string_view path, MediaKind kind) const override;
    std::optional<Head> head(std::string_view path) const override;

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override;

    std::string folder_;
};

/// The path itself; or, for a folder that holds exactly one game, that game's. A link to a game in
/// another folder is followed.
std::string findGameFile(const std::string& path);

/// `tests/*.play` beside the game.
std::vector<std::string> playFilesOf(const std::string& gamePath);

/// These throw FileError.
std::string readGameBytes(const std::string& path);
Game loadGame(const std::string& path);
/// Refuses to write what could not be read again.
void saveGame(const std::string& path, const Game& game);

/// `castle`, for `games/castle.loops.json`.
std::string gameNameOf(const std::string& path);

/// The game's `title` and `id`, or what its file's name gives where it has none.
std::string titleOf(const Game& game, const std::string& path);
std::string idOf(const Game& game, const std::string& path);

}  // namespace loopgraph
