#include "editor/exchange/diagram_file.hpp"

#include <filesystem>
#include <utility>

#include "core/disk/disk.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/layout/layout.hpp"
#include "editor/scene/boxes.hpp"

namespace loopgraph {
namespace {

enum class Format : std::uint8_t { Unknown, Dot, Mermaid, Markdown, Svg, Png, Pdf };

Format formatOf(const std::string& path) {
    const std::string extension = lowerAscii(std::filesystem::path(path).extension().native());
    if (extension == ".dot" || extension == ".gv") return Format::Dot;
    if (extension == ".mmd" || extension == ".mermaid") return Format::Mermaid;
    if (extension == ".md" || extension == ".markdown") return Format::Markdown;
    if (extension == ".svg") return Format::Svg;
    if (extension == ".png") return Format::Png;
    return extension == ".pdf" ? Format::Pdf : Format::Unknown;
}

Imported read(const std::string& path) {
    switch (formatOf(path)) {
        case Format::Dot: return importDot(dotSource(path, readBytes(path)));
        case Format::Mermaid: return importMermaid(readSource(path));
        case Format::Markdown: return importMarkdown(readSource(path));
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

std::string bytesOf(const Game& game, const std::string& path, const PictureOptions& options) {
    switch (formatOf(path)) {
        case Format::Dot: return exportDot(game);
        case Format::Mermaid: return exportMermaid(game);
        case Format::Svg: return svgOf(game, options);
        case Format::Png: return pngOf(game, options, path);
        case Format::Pdf: return pdfOf(game, options);
        default:
            throw FileError(
                concat(path, ": The name must end in .svg, .png, .pdf, .dot, .gv, .mmd or .mermaid."));
    }
}

}  // namespace

bool isDiagramName(const std::string& path) {
    const Format format = formatOf(path);
    return format == Format::Dot || format == Format::Mermaid || format == Format::Markdown;
}

bool isPictureName(const std::string& path) {
    return formatOf(path) != Format::Unknown && !isDiagramName(path);
}

Imported importDiagram(const std::string& path) {
    Imported imported = read(path);
    imported.game = laidOut(std::move(imported.game), imported.noteSubjects);
    return imported;
}

void exportDiagram(const Game& game, const std::string& path, const PictureOptions& options) {
    writeAtomically(path, bytesOf(game, path, options));
}

}  // namespace loopgraph
