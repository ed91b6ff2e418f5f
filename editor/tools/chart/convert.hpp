#pragma once

#include <string>
#include <vector>

#include "core/format/source.hpp"
#include "core/model/game.hpp"

// Games from and to Graphviz's DOT and Mermaid. docs/import-export.md says what becomes what.

namespace loopgraph {

/// Something that an import left out, or had to guess.
struct ImportRemark {
    std::size_t line;
    std::string text;
};

/// A note of the diagram, which has no place on the canvas yet.
struct ImportedNote {
    std::string text;
    std::string loop;  ///< The id of the loop that it is about, if any.
};

struct Imported {
    Game game;  ///< Not laid out.
    std::vector<ImportedNote> notes;
    std::vector<ImportRemark> remarks;  ///< In the file's order.
    bool isUpdate = false;              ///< The diagram shows the previous game.
};

enum class DiagramLanguage : std::uint8_t {
    Dot,
    Mermaid,
    Markdown,  ///< The first flowchart or state diagram among its `mermaid` blocks.
};

/// `previous` is the game that the result is to replace. If the diagram shows that game, what a diagram
/// cannot hold is kept from it. `name` is the file's, for messages. Throws FileError.
Imported importGame(DiagramLanguage language, const std::string& name, const std::string& bytes,
                    const Game& previous = {});

/// These take any draft.
std::string exportDot(const Game& game);
std::string exportMermaid(const Game& game);

}  // namespace loopgraph
