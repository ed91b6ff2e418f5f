#include "editor/tools/chart/export_comment.hpp"

#include <algorithm>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/text.hpp"
#include "editor/tools/chart/previous_game.hpp"

namespace loopgraph::chart {
namespace {

constexpr std::string_view heading = " loopgraph reads the labels as rules, with these declarations:";

template <class Record>
SharedList<Record> declarationsOfOwners(const SharedList<Record>& owners) {
    SharedList<Record> list;
    for (const Record& owner : owners) {
        Record declared;
        fillFields(declared, owner, InDiagram::Export);
        if (declared == defaultsOf<Record>()) continue;
        declared.id = owner.id;
        list.append(std::move(declared));
    }
    return list;
}

std::optional<std::string_view> afterLastLineEndingIn(std::string_view words, std::string_view text) {
    std::optional<std::string_view> after;
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        if (line.find(words) != none && trimmed(line).ends_with(words)) after = text;
    }
    return after;
}

}  // namespace

Game declarationsOf(const Game& game) {
    Game declared{.groups = declarationsOfOwners(game.groups), .loops = declarationsOfOwners(game.loops)};
    fillFields(declared, game, InDiagram::Export);
    declared.version = needsUpgrade(game) ? Game::newestVersion : game.version;
    return declared;
}

std::string writeExportComment(const Chart& chart, std::string_view commentSign) {
    if (!chart.declarations) return "";
    std::string text = concat("\n", commentSign, heading);
    const std::string json = writeGame(*chart.declarations);
    for (std::string_view rest = json; !rest.empty();) {
        std::string_view line = takeLine(rest);
        // A line for each loop is enough.
        const bool continues = line.starts_with("      ") || line.starts_with("    }");
        if (continues) line = trimmed(line);
        if (!continues) text += concat("\n", commentSign, " ");
        if (continues && text.ends_with(',')) text += ' ';
        // Mermaid finds its directives even in a comment.
        for (const char c : line) text += c == '%' ? std::string_view("\\u0025") : std::string_view(&c, 1);
    }
    return text + '\n';
}

std::optional<Game> readExportComment(const Source& source, std::string_view diagram,
                                      std::string_view commentSign) {
    const std::optional<std::string_view> declarations =
        afterLastLineEndingIn(concat(commentSign, heading), diagram);
    if (!declarations) return std::nullopt;
    std::string_view rest = *declarations;
    // Each character keeps its line and column, for messages.
    std::string json(std::count(source.text().data(), rest.data(), '\n'), '\n');
    while (!rest.empty()) {
        const std::string_view line = takeLine(rest);
        if (!trimmed(line).starts_with(commentSign)) break;
        const std::size_t column = line.find(commentSign) + commentSign.size();
        json.append(column, ' ').append(line.substr(column)) += '\n';
        if (line.substr(column).starts_with(" }")) break;
    }
    return readGame(Source(source.name(), std::move(json)));
}

}  // namespace loopgraph::chart
