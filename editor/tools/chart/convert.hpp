#pragma once

#include <string>
#include <vector>

#include "core/format/source.hpp"
#include "core/model/game.hpp"

// Games from and to Graphviz's DOT and Mermaid. docs/import-export.md says what becomes what.

namespace loopgraph {

/// Something that an import left out, or had to decide.
struct Remark {
    std::size_t line;
    std::string text;
};

struct Imported {
    Game game;                              ///< Not laid out.
    std::vector<std::string> noteSubjects;  ///< For each note, the id of the loop that it is about, if any.
    std::vector<Remark> remarks;            ///< In the file's order.
};

/// These throw FileError.
Imported importDot(const Source& source);
Imported importMermaid(const Source& source);
/// The first flowchart or state diagram among its `mermaid` blocks.
Imported importMarkdown(const Source& source);

/// Like Source's constructor, but in the `charset` that the graph declares.
Source dotSource(const std::string& name, const std::string& bytes);

/// These take any draft.
std::string exportDot(const Game& game);
std::string exportMermaid(const Game& game);

}  // namespace loopgraph
