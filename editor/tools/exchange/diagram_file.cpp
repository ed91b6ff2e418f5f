#include "editor/tools/exchange/diagram_file.hpp"

#include <filesystem>
#include <utility>

#include "core/disk/disk.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/geometry/boxes.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

Imported read(const std::string& path) {
    switch (formatOf(path)) {
        case DiagramFormat::Dot: return importDot(dotSource(path, readBytes(path)));
        case DiagramFormat::Mermaid: return importMermaid(readSource(path));
        case DiagramFormat::Markdown: return importMarkdown(readSource(path));
        default:
            throw FileError(concat(path,
                                   ": The name of a diagram ends in .dot or .gv for Graphviz, and in .mmd, ",
                                   ".mermaid or .md for Mermaid."));
    }
}

Game withNotesInAColumn(Game game, const SharedList<Note>& notes) {
    using namespace scene;
    constexpr double gap = 2 * gridStep;
    Rect bounds;
    Boxes(game).forEach([&](const Node& node) { bounds |= node.rect; });
    double top = bounds.top;
    for (const Note& note : notes) {
        const Size size = faceOf(note).size;
        game.notes.append(
            {note.text, snapped(Point{bounds.right + 4 * gap + size.width / 2, top + size.height / 2})});
        top += size.height + gap;
    }
    return game;
}

/// Each note comes to lie as near to its loop as there is room.
Game laidOut(Game game, const std::vector<std::string>& noteSubjects) {
    const SharedList<Note> notes = std::exchange(game.notes, {});
    game = layOut(std::move(game));
    if (notes.empty()) return game;
    // The search for room is slow in a crowd.
    constexpr std::size_t mostNotesToFitIn = 100;
    if (notes.size() > mostNotesToFitIn) return withNotesInAColumn(std::move(game), notes);
    const LoopIndex loops(game);
    std::set<Place> places;
    for (std::size_t i = 0; i < notes.size(); ++i) {
        const std::size_t subject = loops.find(noteSubjects[i]).value_or(*loops.find(game.start));
        game.notes.append({notes[i].text, *game.loops[subject].position});
        places.insert(Place::note(i));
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

Imported importDiagram(const std::string& path) {
    Imported imported = read(path);
    imported.game = laidOut(std::move(imported.game), imported.noteSubjects);
    return imported;
}

void exportDiagram(const Game& game, const std::string& path) {
    const DiagramFormat format = formatOf(path);
    if (format != DiagramFormat::Dot && format != DiagramFormat::Mermaid)
        throw FileError(
            concat(path, ": The name must end in .svg, .png, .pdf, .dot, .gv, .mmd or .mermaid."));
    writeAtomically(path, format == DiagramFormat::Dot ? exportDot(game) : exportMermaid(game));
}

}  // namespace loopgraph
