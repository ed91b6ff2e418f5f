#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// What the text of one script says about the files that it loads.

namespace loopgraph {

enum class ReferenceKind : std::uint8_t {
    Module,  ///< Passed to `require`.
    Media,   ///< Passed to `gfx.image`, `sound.play` or the like.
    Data,    ///< Passed to `world.load_map` or `read_json`.
    Text,    ///< Any other, which may or may not be a file's name.
};

/// A string, or strings and computed values that are joined into one.
struct FileReference {
    ReferenceKind kind = ReferenceKind::Text;
    std::string name;  ///< If it is computed, a glob with `*` for each unknown part.
    bool isComputed = false;
    bool isWholeArgument = false;
    bool isConditional = false;  ///< It stands in a function or another block, or after `and` or `or`.
    int line = 0;
    std::size_t offset = 0;  ///< Of its first string, with the quotes.
    std::size_t length = 0;
};

struct FileReferences {
    std::vector<FileReference> references;
    std::set<std::string> fieldNames;  ///< Those after a dot.
    std::set<std::string> tableKeys;   ///< As in `{hero = 1}`.
    bool requiresUnknownName = false;  ///< As in `require(name)` or `pcall(require, name)`.
};

FileReferences findFileReferences(std::string_view script);

/// The files that `require` tries for that name, in order. Also takes a glob.
std::vector<std::string> modulePaths(std::string name);

/// A glob that matches just that text.
std::string escapeGlob(std::string_view text);

/// A glob with `*` for each placeholder such as `%02d`, `{name}` or `$name`.
std::string globOfFormat(std::string_view format);

}  // namespace loopgraph
