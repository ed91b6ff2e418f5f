#include "editor/tools/chart/appendix.hpp"
#include "editor/tools/chart/languages.hpp"
#include "editor/tools/chart/mermaid_syntax.hpp"

namespace loopgraph::chart {
namespace {

std::string_view unquoted(std::string_view text) {
    const bool isQuoted = text.size() > 1 && isAmong(text.front(), "\"'") && text.back() == text.front();
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

void readFrontMatter(Cursor& in, ChartBuilder& builder) {
    in.takeWhile(isWhite);
    const std::size_t start = in.offset();
    if (!in.skip("---")) return;
    std::size_t outermost = none;
    while (true) {
        in.takeRestOfLine();
        if (!in.skip("\n")) in.failUnclosed(start, "---", "---");
        const std::size_t indent = in.takeWhile(isBlank).size();
        if (in.skip("---")) return;
        const std::string_view key = in.takeWhile(isWordPart);
        if (key.empty() || indent > outermost || !in.skip(":")) continue;
        outermost = indent;
        if (key == "title") {
            builder.setTitle(std::string(unquoted(trimmed(in.takeRestOfLine()))));
        } else {
            builder.leaveOutStyle(in.offset(), key);
        }
    }
}

enum class Kind : std::uint8_t { Flowchart, States, Other };

/// Reads up to the end of the word that says what kind of diagram it is, if it is one of ours.
Kind readHeading(Cursor& in, ChartBuilder& builder) {
    readFrontMatter(in, builder);
    while (mermaid::findStatement(in) && mermaid::readDirective(in, builder)) continue;
    if (in.skipWord("flowchart-elk") || in.skipWord("flowchart") || in.skipWord("graph"))
        return Kind::Flowchart;
    return in.skipWord("stateDiagram-v2") || in.skipWord("stateDiagram") ? Kind::States : Kind::Other;
}

/// `diagram` is a part of the source's text.
Cursor cursorOn(const Source& source, std::string_view diagram) {
    const std::size_t start = diagram.data() - source.text().data();
    Cursor in(source, source.text().substr(0, start + diagram.size()));
    in.take(start);
    return in;
}

Chart readDiagram(const Source& source, std::string_view diagram) {
    ChartBuilder builder(source, readAppendix(source, diagram, "%%"));
    Cursor in = cursorOn(source, diagram);
    const Kind kind = readHeading(in, builder);
    if (kind == Kind::Other)
        in.expected(
            "`flowchart`, `graph` or `stateDiagram`, as only those kinds of Mermaid diagram can be games");
    kind == Kind::Flowchart ? mermaid::readFlowchart(in, builder) : mermaid::readStates(in, builder);
    Chart chart = std::move(builder).finish();
    for (Part& part : chart.parts) {
        if (chart.appendix && part.name.starts_with(mermaidAlias)) part.name.erase(0, mermaidAlias.size());
    }
    return chart;
}

/// The insides of the fenced blocks whose language is `mermaid`.
std::vector<std::string_view> mermaidBlocksOf(std::string_view text) {
    std::vector<std::string_view> blocks;
    while (!text.empty()) {
        const std::string_view opening = trimmed(takeLine(text));
        if (!opening.starts_with("```") && !opening.starts_with("~~~")) continue;
        const std::string_view fence = opening.substr(0, opening.find_first_not_of(opening[0]));
        if (opening.find(fence[0], fence.size()) != none) continue;
        const std::string_view inside = text;
        std::size_t length = 0;
        while (!text.empty() && !trimmed(takeLine(text)).starts_with(fence))
            length = inside.size() - text.size();
        if (length > 0 && lowerAscii(opening).find("mermaid") != none)
            blocks.push_back(inside.substr(0, length));
    }
    return blocks;
}

}  // namespace

Chart readMermaid(const Source& source) {
    // A diagram that was copied from a page often has its fence still on.
    if (trimmed(source.text()).starts_with("```")) return readMarkdown(source);
    return readDiagram(source, source.text());
}

Chart readMarkdown(const Source& source) {
    const std::vector<std::string_view> blocks = mermaidBlocksOf(source.text());
    if (blocks.empty()) source.fail(0, "There is no diagram in it: no block begins with ```mermaid.");
    const auto ours = std::ranges::find_if(blocks, [&](std::string_view block) {
        ChartBuilder ignored(source, std::nullopt);
        Cursor in = cursorOn(source, block);
        return readHeading(in, ignored) != Kind::Other;
    });
    const std::string_view chosen = ours == blocks.end() ? blocks.front() : *ours;
    Chart chart = readDiagram(source, chosen);
    for (const std::string_view block : blocks) {
        if (block.data() != chosen.data())
            chart.omissions.push_back({cursorOn(source, block).offset(), "Another diagram is left out."});
    }
    return chart;
}

}  // namespace loopgraph::chart
