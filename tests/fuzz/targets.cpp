#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "core/runtime/run.hpp"
#include "tests/support/games.hpp"

namespace loopgraph::fuzz {

std::span<const Target> targets() {
    static const std::vector<Target> all{
        {"game", tryGame, {".loops.json"}},
        {"merge", tryMerge},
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

const std::shared_ptr<const Program>& editedGame() {
    static const auto program = test::programOf(loadGame(test::sourcePath("tests/fuzz/edited.loops.json")));
    return program;
}

std::string_view takeFile(std::string_view& bytes) {
    constexpr std::string_view separator = "\n====\n";
    const std::string_view file = bytes.substr(0, bytes.find(separator));
    bytes.remove_prefix(std::min(file.size() + separator.size(), bytes.size()));
    return file;
}

std::string emptyFolder() {
    namespace fs = std::filesystem;
    struct TemporaryFolder {
        TemporaryFolder() { require(mkdtemp(path.data()) != nullptr, "a temporary folder can be made"); }
        ~TemporaryFolder() {
            std::error_code ignored;
            fs::remove_all(path, ignored);
        }
        std::string path = fs::temp_directory_path() / "loopgraph-fuzz-XXXXXX";
    };
    static const TemporaryFolder folder;
    for (const auto& entry : fs::directory_iterator(folder.path)) fs::remove_all(entry);
    return folder.path;
}

void appendTo(const std::string& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary | std::ios::app) << bytes;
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

void requireSound(const Run& run) {
    const Game& game = run.program().game;
    require(std::ssize(run.state().stack) <= game.maxDepth, "the stack stays within `maxDepth`");
    for (const Variable& variable : game.variables) {
        const Value value = run.variables().get(variable.name, 0).value();
        require(typeOf(value) == typeOf(variable.initial), "a variable keeps its type", variable.name);
        if (const auto* number = std::get_if<std::int64_t>(&value)) {
            require(*number >= variable.min.value_or(*number) && *number <= variable.max.value_or(*number),
                    "a variable stays in its range", variable.name);
        }
    }
    if (run.halt()) requireOneLine(run.halt()->message);
}

}  // namespace loopgraph::fuzz
