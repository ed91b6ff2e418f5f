#include "editor/tools/exchange/diagram_file.hpp"

#include <filesystem>
#include <utility>

#include "core/disk/disk.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/geometry/node_tree.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/tools/templates/templates.hpp"

namespace loopgraph {
namespace {

DiagramLanguage languageOf(const std::string& path) {
    switch (formatOf(path)) {
        case DiagramFormat::Dot: return DiagramLanguage::Dot;
        case DiagramFormat::Mermaid: return DiagramLanguage::Mermaid;
        case DiagramFormat::Markdown: return DiagramLanguage::Markdown;
        default:
            throw FileError(concat(path,
                                   ": The name of a diagram ends in .dot or .gv for Graphviz, and in .mmd, ",
                                   ".mermaid or .md for Mermaid."));
    }
}

Game withNotesInAColumn(Game game, const SharedList<Note>& notes) {
    using namespace geometry;
    constexpr double gap = 2 * gridStep;
    Rect bounds;
    NodeTree(game).forEach([&](const DiagramNode& node) { bounds |= node.rect; });
    double top = bounds.top;
    for (const Note& note : notes) {
        const Size size = shapeOf(note).size;
        game.notes.append(
            {note.text, snapped(Point{bounds.right + 4 * gap + size.width / 2, top + size.height / 2})});
        top += size.height + gap;
    }
    return game;
}

/// Each note is placed as near to its loop as there is room.
Game withNotes(Game game, const std::vector<ImportedNote>& imported) {
    const LoopIndex loops(game);
    SharedList<Note> notes;
    for (const auto& [text, loop] : imported)
        notes.append({text, *game.loops[loops.find(loop).value_or(*loops.find(game.start))].position});
    if (notes.empty()) return game;
    // The search for room is slow in a crowd.
    constexpr std::size_t mostNotesToFitIn = 100;
    if (notes.size() > mostNotesToFitIn) return withNotesInAColumn(std::move(game), notes);
    std::set<Place> places;
    for (const Note& note : notes) {
        places.insert(Place::note(game.notes.size()));
        game.notes.append(note);
    }
    return layOut(std::move(game), places);
}

}  // namespace

DiagramFormat formatOf(const std::string& path) {
    const std::string extension = lowerAscii(std::filesystem::path(path).extension().native());
    if (extension == ".dot" || extension == ".gv") return DiagramFormat::Dot;
    if (extension == ".mmd" || extension == ".mermaid") return DiagramFormat::Mermaid;
    if (extension == ".md" || extension == ".markdown") return DiagramFormat::Markdown;
    if (extension == ".svg") return DiagramFormat::Svg;
    if (extension == ".html" || extension == ".htm") return DiagramFormat::Html;
    if (extension == ".png") return DiagramFormat::Png;
    return extension == ".pdf" ? DiagramFormat::Pdf : DiagramFormat::Unknown;
}

bool isDiagramName(const std::string& path) {
    const DiagramFormat format = formatOf(path);
    return format == DiagramFormat::Dot || format == DiagramFormat::Mermaid ||
           format == DiagramFormat::Markdown;
}

bool isPictureName(const std::string& path) {
    return formatOf(path) != DiagramFormat::Unknown && !isDiagramName(path);
}

Imported importDiagram(const std::string& path, const Game& previous) {
    const DiagramLanguage language = languageOf(path);
    Imported imported = importGame(language, path, readBytes(path), previous);
    Game& game = imported.game;
    game = withNotes(imported.isUpdate ? placeUnplaced(game) : layOut(game), imported.notes);
    // A game that had no id keeps its saves under its file's name, and would lose them by getting one.
    if (!imported.isUpdate) game.id = newGameId(game.title);
    return imported;
}

void exportDiagram(const Game& game, const std::string& path) {
    const DiagramFormat format = formatOf(path);
    if (format != DiagramFormat::Dot && format != DiagramFormat::Mermaid)
        throw FileError(
            concat(path, ": The name must end in .svg, .png, .pdf, .html, .dot, .gv, .mmd or .mermaid."));
    writeAtomically(path, format == DiagramFormat::Dot ? exportDot(game) : exportMermaid(game));
}

}  // namespace loopgraph
