#include "editor/tools/chart/appendix.hpp"

#include <algorithm>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/text.hpp"

namespace loopgraph::chart {
namespace {

constexpr std::string_view heading = " loopgraph reads the labels as rules, with these declarations:";

template <class Item>
void keep(const SharedList<Item>& items, SharedList<Item>& kept) {
    for (const Item& item : items) {
        Item part;
        restore(part, item);
        if (part == Item()) continue;
        part.id = item.id;
        kept.append(std::move(part));
    }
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

void restore(Loop& loop, const Loop& kept) {
    loop.home = kept.home;
    loop.overlay = kept.overlay;
    loop.timing = kept.timing;
    loop.variables = kept.variables;
    loop.allow = kept.allow;
}

void restore(Group& group, const Group& kept) {
    group.allow = kept.allow;
}

Game appendixOf(const Game& game) {
    Game kept{.title = game.title,
              .maxDepth = game.maxDepth,
              .timing = game.timing,
              .actions = game.actions,
              .variables = game.variables};
    keep(game.groups, kept.groups);
    keep(game.loops, kept.loops);
    return kept;
}

std::string writeAppendix(const Chart& chart, std::string_view comment) {
    if (!chart.appendix) return "";
    std::string text = concat("\n", comment, heading);
    const std::string json = writeGame(*chart.appendix);
    for (std::string_view rest = json; !rest.empty();) {
        std::string_view line = takeLine(rest);
        // A line for each loop is enough.
        const bool continues = line.starts_with("      ") || line.starts_with("    }");
        if (continues) line = trimmed(line);
        if (!continues) text += concat("\n", comment, " ");
        if (continues && text.ends_with(',')) text += ' ';
        // Mermaid finds its directives even in a comment.
        for (const char c : line) text += c == '%' ? std::string_view("\\u0025") : std::string_view(&c, 1);
    }
    return text + '\n';
}

std::optional<Game> readAppendix(const Source& source, std::string_view diagram, std::string_view comment) {
    const std::optional<std::string_view> appendix = afterLastLineEndingIn(concat(comment, heading), diagram);
    if (!appendix) return std::nullopt;
    std::string_view rest = *appendix;
    // Each character keeps its line and column, for messages.
    std::string json(std::count(source.text().data(), rest.data(), '\n'), '\n');
    while (!rest.empty()) {
        const std::string_view line = takeLine(rest);
        if (!trimmed(line).starts_with(comment)) break;
        const std::size_t column = line.find(comment) + comment.size();
        json.append(column, ' ').append(line.substr(column)) += '\n';
        if (line.substr(column).starts_with(" }")) break;
    }
    return readGame(Source(source.name(), std::move(json)));
}

}  // namespace loopgraph::chart
