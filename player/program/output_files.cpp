#include "player/program/output_files.hpp"

#include <algorithm>
#include <filesystem>

#include <QBuffer>
#include <QImage>

#include <unistd.h>

#include "core/assets/folder_listing.hpp"
#include "core/assets/game_assets.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

constexpr auto screenshotKey = "Software";

void requireWritable(const std::string& path, const PlayerOptions& options) {
    std::error_code error;
    if (fs::equivalent(path, options.game, error) || fs::equivalent(path, options.play.value_or(""), error))
        throw FileError(concat(path, ": Cannot write there: the player reads that file."));
    const bool exists = fs::exists(path, error);
    if (path.empty() || (exists && !fs::is_regular_file(path, error)))
        throw FileError(concat(path, ": Cannot write there: it is no ordinary file."));
    const fs::path folder = fs::weakly_canonical(fs::absolute(path, error), error).parent_path();
    if (::access(folder.c_str(), W_OK) != 0 || (exists && ::access(path.c_str(), W_OK) != 0))
        throw FileError(
            concat(path, ": Cannot write the file: ", std::generic_category().message(errno), "."));
}

/// A recording starts with its seed, and only a person adds comments and expectations.
bool isUneditedRecording(const std::string& path) {
    const std::string text = readBytes(path);
    return text.starts_with("seed ") && text.find("\n#") == text.npos && text.find("\nexpect") == text.npos;
}

bool isTestOf(const std::string& game, const std::string& path) {
    std::error_code ignored;
    return std::ranges::any_of(playFilesOf(game),
                               [&](const auto& test) { return fs::equivalent(test, path, ignored); });
}

bool isScreenshot(const std::string& path) {
    return QImage::fromData(QByteArray::fromStdString(readBytes(path)), "PNG").text(screenshotKey) ==
           playerName;
}

/// Nothing is known of what C++ loads, so it may use any file in the game's folder.
bool mayBeUsedBy(const std::string& gamePath, const Game& game, const std::string& path) {
    const fs::path folder = gameFolderOf(gamePath);
    if (hasCppBodies(game) && liesIn(fs::canonical(path), folder)) return true;
    std::error_code ignored;
    return std::ranges::any_of(
        findGameAssets(game, gamePath, GameFolder(gamePath)).used,
        [&](const auto& used) { return fs::equivalent(folder / used.first, path, ignored); });
}

}  // namespace

void checkOutputFiles(const PlayerOptions& options, const Game& game) {
    const auto wouldReplace = [&](const std::optional<std::string>& path) {
        if (!path) return false;
        requireWritable(*path, options);
        return !options.force && fs::exists(*path) && !fs::is_empty(*path);
    };
    const auto refuse = [](const std::string& path, std::string_view cause) {
        throw FileError(concat(path, ": ", cause, ", so nothing was written. --force replaces it."));
    };
    if (wouldReplace(options.record)) {
        if (isTestOf(options.game, *options.record)) refuse(*options.record, "This is a test of the game");
        if (!isUneditedRecording(*options.record))
            refuse(*options.record, "This is no recording, or has been edited");
    }
    if (wouldReplace(options.screenshot)) {
        if (!isScreenshot(*options.screenshot)) refuse(*options.screenshot, "This is no earlier screenshot");
        if (mayBeUsedBy(options.game, game, *options.screenshot))
            refuse(*options.screenshot, "The game may use this image");
    }
    const auto realPath = [](const std::string& path) { return fs::weakly_canonical(fs::absolute(path)); };
    if (options.record && options.screenshot && realPath(*options.record) == realPath(*options.screenshot))
        throw FileError(concat(*options.record, ": --record and --screenshot need a file each."));
}

void writeScreenshot(const std::string& path, const QImage& picture) {
    QImage marked = picture.convertToFormat(QImage::Format_RGB32);
    marked.setText(screenshotKey, playerName);
    QBuffer png;
    marked.save(&png, "PNG");
    writeAtomically(path, png.data().toStdString());
}

}  // namespace loopgraph
