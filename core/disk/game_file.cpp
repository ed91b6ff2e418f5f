#include "core/disk/game_file.hpp"

#include <filesystem>

#include "core/disk/disk.hpp"
#include "core/disk/media_inspection.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

namespace fs = std::filesystem;

GameFolder::GameFolder(const std::string& gamePath)
    : folder_(fs::path(platform().realPath(gamePath)).parent_path()) {}

Files::Presence GameFolder::look(std::string_view path) const {
    const auto leaves = [](const fs::path& relative) {
        return relative.empty() || *relative.begin() == "..";
    };
    if (path.find('\0') != std::string_view::npos) return Presence::Missing;
    if (fs::path(path).is_absolute() || leaves(fs::path(path).lexically_normal()))
        return Presence::OutsideTheFolder;
    const std::string file = fs::path(folder_) / path;
    const FileKind kind = platform().status(file).kind;
    if (kind == FileKind::Missing || kind == FileKind::Unreachable) return Presence::Missing;
    if (leaves(fs::path(platform().realPath(file)).lexically_relative(folder_)))
        return Presence::OutsideTheFolder;
    return kind == FileKind::File ? Presence::Found : Presence::Missing;
}

MediaFacts GameFolder::inspect(std::string_view path, MediaKind kind) const {
    const MediaFacts absence = Files::inspect(path, kind);
    return absence.fault.empty() ? inspectMediaFile(*this, path, fs::path(folder_) / path, kind) : absence;
}

std::optional<Files::Head> GameFolder::head(std::string_view path) const {
    constexpr std::size_t headBytes = 16;
    const std::string file = fs::path(folder_) / path;
    return Head{platform().status(file).size, platform().read(file, headBytes)};
}

std::optional<std::string> GameFolder::contents(std::string_view path, std::size_t mostBytes) const {
    const std::string file = fs::path(folder_) / path;
    if (platform().status(file).size > std::min<std::size_t>(mostBytes, limits::fileBytes))
        return std::nullopt;
    return readBytes(file);
}

std::string findGameFile(const std::string& path) {
    const std::vector<std::string> games = filesIn(path, gameFileSuffix);
    const std::string file = games.size() == 1 ? games.front() : path;
    if (platform().status(file).kind != FileKind::File) return file;
    // The game's other files lie beside the real file, and not beside a link to it.
    const fs::path real = platform().realPath(file);
    const bool isInPlace = real.parent_path() == platform().realPath(fs::path(file).replace_filename("."));
    return isInPlace ? file : real.string();
}

std::vector<std::string> playFilesOf(const std::string& gamePath) {
    return filesIn(fs::path(gamePath).replace_filename("tests"), ".play");
}

std::string readGameBytes(const std::string& path) {
    if (platform().status(path).kind == FileKind::Folder) {
        throw FileError(concat(path, ": This is a folder with ",
                               counted(filesIn(path, gameFileSuffix).size(), "game"), " in it. Name a `",
                               gameFileSuffix, "` file."));
    }
    return readBytes(path);
}

Game loadGame(const std::string& path) {
    return readGame(Source(path, readGameBytes(path)));
}

void saveGame(const std::string& path, const Game& game) {
    const std::string text = writeGame(game);
    try {
        readGame(Source(path, text));
    } catch (const FileError& error) {
        throw FileError(concat(error.what(), " Nothing was written, as the file could not be opened again."));
    }
    writeAtomically(path, text);
}

std::string gameNameOf(const std::string& path) {
    const std::string name = fs::path(path).filename();
    if (name.ends_with(gameFileSuffix)) return name.substr(0, name.size() - gameFileSuffix.size());
    return fs::path(path).stem();
}

std::string titleOf(const Game& game, const std::string& path) {
    return game.title.empty() ? gameNameOf(path) : game.title;
}

std::string idOf(const Game& game, const std::string& path) {
    if (!game.id.empty()) return game.id;
    const std::string name = gameNameOf(path);
    if (!whyNotAnId(name)) return name;
    // Names in other scripts would all come out alike, and their games would share one save.
    std::uint32_t checksum = 0;
    for (const char byte : name) checksum = (checksum * 257 + static_cast<std::uint8_t>(byte)) % 9'999'991;
    return concat(idFrom(name, "game"), "_", checksum);
}

}  // namespace loopgraph
