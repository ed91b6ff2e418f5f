#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/export_comment.hpp"
#include "editor/tools/chart/mermaid_common.hpp"

namespace loopgraph::chart {
namespace {

std::string_view unquoted(std::string_view text) {
    const bool isQuoted = text.size() > 1 && isOneOf(text.front(), "\"'") && text.back() == text.front();
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

void readFrontMatter(TextCursor& in, ChartBuilder& builder) {
    in.takeWhile(isWhitespace);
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
            builder.ignoreStyle(in.offset(), key);
        }
    }
}

enum class MermaidKind : std::uint8_t { Flowchart, States, Other };

/// Reads up to the end of the word that says what kind of diagram it is, if it is one of ours.
MermaidKind readHeading(TextCursor& in, ChartBuilder& builder) {
    readFrontMatter(in, builder);
    while (mermaid::findStatement(in) && mermaid::readDirective(in, builder)) continue;
    if (in.skipWord("flowchart-elk") || in.skipWord("flowchart") || in.skipWord("graph"))
        return MermaidKind::Flowchart;
    return in.skipWord("stateDiagram-v2") || in.skipWord("stateDiagram") ? MermaidKind::States
                                                                         : MermaidKind::Other;
}

/// `diagram` is a part of the source's text.
TextCursor cursorOn(const Source& source, std::string_view diagram) {
    const std::size_t start = diagram.data() - source.text().data();
    TextCursor in(source, source.text().substr(0, start + diagram.size()));
    in.take(start);
    return in;
}

Chart readDiagram(const Source& source, std::string_view diagram) {
    ChartBuilder builder(source, readExportComment(source, diagram, "%%"));
    TextCursor in = cursorOn(source, diagram);
    const MermaidKind kind = readHeading(in, builder);
    if (kind == MermaidKind::Other)
        in.expected(
            "`flowchart`, `graph` or `stateDiagram`, as only those kinds of Mermaid diagram can be games");
    kind == MermaidKind::Flowchart ? mermaid::readFlowchart(in, builder) : mermaid::readStates(in, builder);
    Chart chart = std::move(builder).finish();
    for (ChartNode& node : chart.nodes) {
        if (chart.declarations && node.name.starts_with(mermaidAlias))
            node.name.erase(0, mermaidAlias.size());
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
        TextCursor in = cursorOn(source, block);
        return readHeading(in, ignored) != MermaidKind::Other;
    });
    const std::string_view chosen = ours == blocks.end() ? blocks.front() : *ours;
    Chart chart = readDiagram(source, chosen);
    for (const std::string_view block : blocks) {
        if (block.data() != chosen.data())
            chart.remarks.push_back({cursorOn(source, block).offset(), "Another diagram is left out."});
    }
    return chart;
}

}  // namespace loopgraph::chart
