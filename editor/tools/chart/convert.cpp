#include "editor/tools/chart/convert.hpp"

#include "editor/tools/chart/dot_syntax.hpp"
#include "editor/tools/chart/game_of_chart.hpp"
#include "editor/tools/chart/languages.hpp"

namespace loopgraph {

using namespace chart;

Source dotSource(const std::string& name, const std::string& bytes) {
    if (bytes.find("charset") == none) return {name, bytes};
    // Any bytes are valid Latin-1, and the declaration itself is ASCII.
    return {name, bytes, dot::declaredCharset(Source(name, bytes, "ISO-8859-1"))};
}

Imported importDot(const Source& source) {
    return gameOf(readDot(source), source);
}

Imported importMermaid(const Source& source) {
    return gameOf(readMermaid(source), source);
}

Imported importMarkdown(const Source& source) {
    return gameOf(readMarkdown(source), source);
}

std::string exportDot(const Game& game) {
    return writeDot(chartOf(game));
}

std::string exportMermaid(const Game& game) {
    return writeMermaid(chartOf(game));
}

}  // namespace loopgraph
