#include "editor/tools/chart/convert.hpp"

#include "editor/tools/chart/cursor.hpp"
#include "editor/tools/chart/game_of_chart.hpp"
#include "editor/tools/chart/languages.hpp"
#include "editor/tools/chart/markup.hpp"

namespace loopgraph {
namespace {

using namespace chart;

bool declaresLatin1(std::string_view bytes) {
    constexpr std::string_view attribute = "charset";
    for (std::size_t at = bytes.find(attribute); at != none; at = bytes.find(attribute, at + 1)) {
        std::string value = lowerAscii(bytes.substr(at + attribute.size(), 24));
        std::erase_if(value, [](char c) { return isAmong(c, " \t\"-_"); });
        for (const auto* name : {"=latin1", "=l1", "=iso88591", "=isoir100"}) {
            if (value.starts_with(name)) return true;
        }
    }
    return false;
}

}  // namespace

Source dotSource(std::string name, std::string bytes) {
    if (!firstInvalidByte(bytes) || !declaresLatin1(bytes)) return {std::move(name), std::move(bytes)};
    std::string text;
    for (const char byte : bytes) appendCharacter(text, static_cast<std::uint8_t>(byte));
    return {std::move(name), std::move(text)};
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
