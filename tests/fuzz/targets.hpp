#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/format/source.hpp"

// What the fuzzer tries, and the ordinary tests replay. See docs/architecture.md.

namespace loopgraph {
class Run;
struct Program;
}  // namespace loopgraph

namespace loopgraph::fuzz {

struct Target {
    std::string_view name;
    /// Takes any bytes, and throws only if a promise is broken. Says whether they were accepted.
    bool (*tryInput)(std::string_view bytes);
    /// The endings of the names of the files elsewhere in the source tree that are seeds too.
    std::vector<std::string_view> suffixes;
};

std::span<const Target> targets();

/// The paths of those files, and of the ones in `inputs/NAME`.
std::vector<std::string> seedsOf(const Target& target);

/// What expressions, plays and saves are tried on.
const std::shared_ptr<const Program>& smallGame();
/// A later version of it, in which loops, variables and timers were renamed, changed and removed.
const std::shared_ptr<const Program>& editedGame();

/// An input may hold several files, with a line `====` between them. Takes the first.
std::string_view takeFile(std::string_view& bytes);

/// Empties this process's temporary folder, and gives its path.
std::string emptyFolder();
/// Appends to a file, without waiting for the disk.
void appendTo(const std::string& path, std::string_view bytes);

bool tryGame(std::string_view bytes);
bool tryMerge(std::string_view bytes);
bool trySave(std::string_view bytes);
bool tryExpression(std::string_view bytes);
bool tryPlay(std::string_view bytes);
bool tryState(std::string_view bytes);
bool tryDot(std::string_view bytes);
bool tryMermaid(std::string_view bytes);
bool tryPattern(std::string_view bytes);
bool tryMap(std::string_view bytes);
bool tryMedia(std::string_view bytes);

/// Throws std::logic_error, with the promise and what was seen, unless it holds.
void require(bool holds, std::string_view promise, std::string_view seen = "");
void requireOneLine(std::string_view message);
void requirePlaced(const FileError& refusal);
/// The stack is within `maxDepth`, and each of the game's variables within its range.
void requireSound(const Run& run);

/// What `read(const Source&)` gives; or nothing, if it refuses the bytes with a proper message.
template <class Read>
auto readOrRefuse(std::string_view bytes, Read read) -> std::optional<std::invoke_result_t<Read, Source>> {
    try {
        return read(Source("input", std::string(bytes)));
    } catch (const FileError& refusal) {
        requirePlaced(refusal);
        return std::nullopt;
    }
}

}  // namespace loopgraph::fuzz
