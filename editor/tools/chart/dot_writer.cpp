#include "core/model/vocabulary.hpp"
#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/dot_parser.hpp"
#include "editor/tools/chart/export_comment.hpp"
#include "editor/tools/chart/html_text.hpp"
#include "editor/tools/chart/text_cursor.hpp"

namespace loopgraph::chart {
namespace {

std::string dotString(std::string_view text) {
    // Older releases of Graphviz refuse a text with 16 KiB on one line.
    constexpr std::size_t longestLine = 2000;
    std::string written = "\"";
    std::size_t lineStart = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const char next = at + 1 < text.size() ? text[at + 1] : ' ';
        if (at - lineStart > longestLine && (c & 0xC0) != 0x80) {
            written += "\\\n";
            lineStart = at;
        }
        if (needsEntity(text, at)) {
            written += concat("&#", int{c}, ";");
        } else if (c == '&' && (isWordPart(next) || next == '#')) {
            written += "&amp;";
        } else if (isOneOf(c, "\"\\\n")) {
            written += {'\\', c == '\n' ? 'n' : c};
        } else {
            written += c;
        }
    }
    return written + '"';
}

std::string dotId(std::string_view text) {
    const auto isKeyword = [&](std::string_view keyword) { return equalIgnoringAsciiCase(text, keyword); };
    const bool isPlain =
        isIdentifier(text) && text.size() < 100 && std::ranges::none_of(dot::keywords, isKeyword);
    return isPlain ? std::string(text) : dotString(text);
}

class DotWriter {
public:
    explicit DotWriter(const Chart& chart)
        : chart_(chart), members_(membersOf(chart)), hasEdges_(chart.nodes.size()) {
        for (const ChartEdge& edge : chart.edges) hasEdges_[edge.from] = true;
    }

    std::string write() && {
        text_ = concat("digraph ", dotId(chart_.title.empty() ? "game" : chart_.title), " {\n");
        line(1, R"(graph [rankdir=LR, fontname="Helvetica", style=rounded, color=gray])");
        line(1, concat(R"(node [shape=box, style="rounded,filled", fontname="Helvetica", fillcolor=)",
                       colourOf(LoopKind::Stage), "]"));
        line(1, R"(edge [fontname="Helvetica", fontsize=11])");
        text_ += '\n';
        for (const std::size_t node : members_.back()) writeNode(node, 1);
        text_ += '\n';
        for (const ChartEdge& edge : chart_.edges) {
            std::vector<std::string> attributes;
            if (!edge.label.empty()) attributes.push_back("label=" + dotString(edge.label));
            if (edge.isDashed) attributes.emplace_back("style=dashed");
            line(1, concat(dotId(chart_.nodes[edge.from].name), " -> ", dotId(chart_.nodes[edge.to].name)),
                 attributes);
        }
        return concat(text_, "}\n", writeExportComment(chart_, "//"));
    }

private:
    void line(std::size_t depth, std::string_view text, const std::vector<std::string>& attributes = {}) {
        text_.append(4 * depth, ' ').append(text);
        text_ += attributes.empty() ? "\n" : concat(" [", join(attributes, ", "), "]\n");
    }

    void writeNode(std::size_t index, std::size_t depth) {
        const ChartNode& node = chart_.nodes[index];
        if (node.role == NodeRole::Group) return writeGroup(index, depth);
        std::vector<std::string> attributes;
        if (node.role == NodeRole::Marker) {
            attributes = {"shape=point", "width=0.12", "fillcolor=black"};
            if (!hasEdges_[index]) attributes.emplace_back("peripheries=2");
        }
        if (!node.label.empty()) attributes.push_back("label=" + dotString(node.label));
        if (node.kind != LoopKind::Stage) {
            attributes.push_back("class=" + dotId(wordFor(node.kind)));
            attributes.push_back(concat("fillcolor=", colourOf(node.kind)));
        }
        line(depth, dotId(node.name), attributes);
    }

    void writeGroup(std::size_t index, std::size_t depth) {
        const ChartNode& group = chart_.nodes[index];
        line(depth, concat("subgraph cluster_", group.name, " {"));
        line(depth + 1, "label=" + dotString(group.shownName()));
        if (hasEdges_[index])
            line(
                depth + 1, dotId(group.name),
                {R"(label="any of these")", concat("class=", dotClassOfGroups), R"(style="rounded,dotted")"});
        for (const std::size_t member : members_[index]) writeNode(member, depth + 1);
        line(depth, "}");
    }

    const Chart& chart_;
    std::vector<std::vector<std::size_t>> members_;
    std::vector<bool> hasEdges_;
    std::string text_;
};

}  // namespace

std::string writeDot(const Chart& chart) {
    return DotWriter(chart).write();
}

}  // namespace loopgraph::chart
