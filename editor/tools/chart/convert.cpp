#include "editor/tools/chart/convert.hpp"

#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/dot_parser.hpp"

namespace loopgraph {

Imported importGame(DiagramLanguage language, const std::string& name, const std::string& bytes,
                    const Game& previous) {
    const bool isDot = language == DiagramLanguage::Dot;
    const Source source(name, bytes, isDot ? chart::dot::declaredCharset(name, bytes) : "UTF-8");
    const auto read = isDot                                  ? chart::readDot
                      : language == DiagramLanguage::Mermaid ? chart::readMermaid
                                                             : chart::readMarkdown;
    return chart::chartToGame(read(source), source, previous);
}

std::string exportDot(const Game& game) {
    return chart::writeDot(chart::gameToChart(game));
}

std::string exportMermaid(const Game& game) {
    return chart::writeMermaid(chart::gameToChart(game));
}

}  // namespace loopgraph
