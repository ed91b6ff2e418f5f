// DOT and Mermaid.

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "editor/tools/chart/convert.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

bool holdsToPromises(const Imported& imported) {
    for (const ImportRemark& remark : imported.remarks) requireOneLine(remark.text);
    const Game& game = imported.game;
    const std::string text = writeGame(game);
    require(writeGame(readGame(Source("written", text))) == text, "what is imported can be saved and opened",
            text);

    const auto requireBack = [&](const std::string& exported, DiagramLanguage language) {
        require(importGame(language, "exported", exported).game.loops.size() >= game.loops.size(),
                "what is exported is imported with all its loops", exported);
    };
    requireBack(exportDot(game), DiagramLanguage::Dot);
    requireBack(exportMermaid(game), DiagramLanguage::Mermaid);
    return true;
}

bool tryDiagram(DiagramLanguage language, std::string_view bytes) {
    try {
        return holdsToPromises(importGame(language, "input", std::string(bytes)));
    } catch (const FileError& refusal) {
        requirePlaced(refusal);  // Any but the input's own is a fault.
        return false;
    }
}

}  // namespace

bool tryDot(std::string_view bytes) {
    return tryDiagram(DiagramLanguage::Dot, bytes);
}

bool tryMermaid(std::string_view bytes) {
    const bool isMarkdown = bytes.find("```mermaid") != std::string_view::npos;
    return tryDiagram(isMarkdown ? DiagramLanguage::Markdown : DiagramLanguage::Mermaid, bytes);
}

}  // namespace loopgraph::fuzz
