// DOT and Mermaid.

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "editor/tools/chart/convert.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

bool holdsToPromises(const std::optional<Imported>& imported) {
    if (!imported) return false;
    for (const Remark& remark : imported->remarks) requireOneLine(remark.text);
    const Game& game = imported->game;
    const std::string text = writeGame(game);
    require(writeGame(readGame(Source("written", text))) == text, "what is imported can be saved and opened",
            text);

    const auto requireBack = [&](const std::string& exported, Imported (*import)(const Source&)) {
        require(import(Source("exported", exported)).game.loops.size() >= game.loops.size(),
                "what is exported is imported with all its loops", exported);
    };
    requireBack(exportDot(game), importDot);
    requireBack(exportMermaid(game), importMermaid);
    return true;
}

}  // namespace

bool tryDot(std::string_view bytes) {
    try {
        return holdsToPromises(readOrRefuse(dotSource("input", std::string(bytes)).text(), importDot));
    } catch (const FileError& refusal) {
        requirePlaced(refusal);  // Any but the input's own is a fault.
        return false;
    }
}

bool tryMermaid(std::string_view bytes) {
    const bool isMarkdown = bytes.find("```mermaid") != std::string_view::npos;
    return holdsToPromises(readOrRefuse(bytes, isMarkdown ? importMarkdown : importMermaid));
}

}  // namespace loopgraph::fuzz
