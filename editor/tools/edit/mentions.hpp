#pragma once

#include <string_view>

#include "editor/tools/edit/renames.hpp"

// Finds where the files beside a game still use an old name.

namespace loopgraph {

struct Mention {
    std::size_t offset;
    std::size_t length;
    int line;  ///< From 1.
    /// None if there is no new name, or if the text may mean something else, such as an object's tag.
    std::optional<std::string> replacement;
};

std::vector<Mention> mentionsInPlayFile(std::string_view text, const Rename& rename);

/// `isInData` says that the old name also occurs as a string or a field anywhere in the game's scripts or
/// `params`, from where a use such as `signal(name)` could get it.
std::vector<Mention> mentionsInScript(std::string_view text, const Rename& rename, bool isInData = false);

/// A Lua string literal: in single quotes if `quote` is one, and otherwise in double quotes.
std::string luaString(std::string_view text, char quote);

/// Replaces each mention that has a replacement, and keeps all other bytes.
std::string rewritten(std::string text, std::vector<Mention> mentions);

}  // namespace loopgraph
