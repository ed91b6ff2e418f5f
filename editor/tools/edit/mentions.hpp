#pragma once

#include <string_view>

#include "editor/tools/edit/renames.hpp"

// Where an old name still stands in the files beside a game. These work on the bytes, and so keep all else.

namespace loopgraph {

struct Mention {
    std::size_t offset;
    std::size_t length;
    int line;  ///< From 1.
    /// None for a text in a script that may mean something else, such as an object's tag.
    std::optional<std::string> replacement;
};

std::vector<Mention> mentionsInPlayFile(std::string_view text, const Rename& rename);
std::vector<Mention> mentionsInScript(std::string_view text, const Rename& rename);

/// With each of its mentions that has a replacement replaced. They may come in any order.
std::string rewritten(std::string text, std::vector<Mention> mentions);

}  // namespace loopgraph
