#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <filesystem>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "tests/support/games.hpp"

namespace loopgraph::fuzz {

std::span<const Target> targets() {
    static const std::vector<Target> all{
        {"game", tryGame, {".loops.json"}},
        {"expression", tryExpression},
        {"play", tryPlay, {".play"}},
        {"save", trySave},
        {"state", tryState},
        {"dot", tryDot, {".dot", ".gv"}},
        {"mermaid", tryMermaid, {".mmd"}},
        {"pattern", tryPattern},
        {"map", tryMap},
        {"media", tryMedia, {"/sheet.png", "/photo.jpg", "/tone.wav", "/tone.ogg"}},
    };
    return all;
}

std::vector<std::string> seedsOf(const Target& target) {
    const std::string own = test::sourcePath(concat("tests/fuzz/inputs/", target.name, "/"));
    std::vector<std::string> seeds;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::sourcePath("tests"))) {
        const std::string path = entry.path();
        const auto endsSo = [&](std::string_view suffix) { return path.ends_with(suffix); };
        if (path.starts_with(own) || std::ranges::any_of(target.suffixes, endsSo)) seeds.push_back(path);
    }
    std::ranges::sort(seeds);
    return seeds;
}

const std::shared_ptr<const Program>& smallGame() {
    static const auto program = test::programOf(loadGame(test::sourcePath("tests/fuzz/small.loops.json")));
    return program;
}

void require(bool holds, std::string_view promise, std::string_view seen) {
    if (!holds) throw std::logic_error(concat("A promise is broken: ", promise, ".\n", seen));
}

void requireOneLine(std::string_view message) {
    require(!message.empty() && !firstInvalidByte(message) && message.find('\n') == std::string_view::npos,
            "a message is one line of UTF-8", message);
}

void requirePlaced(const FileError& refusal) {
    const std::string_view message = refusal.what();
    requireOneLine(message);
    require(refusal.line > 0 && message.starts_with(concat("input:", refusal.line, ":")),
            "a refusal names its place", message);
    require(message.ends_with('.') || message.ends_with('?'), "a refusal is a whole sentence", message);
}

}  // namespace loopgraph::fuzz
