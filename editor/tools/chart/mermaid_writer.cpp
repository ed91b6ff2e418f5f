#include <set>

#include "core/model/vocabulary.hpp"
#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/export_comment.hpp"
#include "editor/tools/chart/html_text.hpp"
#include "editor/tools/chart/text_cursor.hpp"

namespace loopgraph::chart {
namespace {

/// Whether Mermaid, its Markdown or its HTML could take that byte for more than text.
bool isMarkup(std::string_view text, std::size_t at) {
    const std::string_view head = text.substr(0, at);
    const char before = head.empty() ? '\n' : head.back();
    const char after = at + 1 < text.size() ? text[at + 1] : '\n';
    const bool standsAlone = before == ' ' && after == ' ';
    switch (text[at]) {
        case '"':
        case '#':
        case '`':
        case '$':
        case '\\': return true;
        case '&':
        case '%':
        case '~':
        case '*': return !standsAlone;
        case '<': return after != ' ' && after != '=';
        case '>': return before != ' ';
        case '_': return !isWordPart(before) || !isWordPart(after);
        case '-':
        case '+':
        case '=': return before == '\n';
        case '.':
        case ')': return isDigit(before) && isWhitespace(after);
        case '(': return before == ']';
        case ':': return after != ' ' || at + 2 == text.size() || needsEntity(text, at + 1);
        // Mermaid finds `direction LR` anywhere, even across a line break.
        case ' ': return head.ends_with("direction");
        default: return needsEntity(text, at);
    }
}

std::string mermaidString(std::string_view text) {
    std::string written = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (isMarkup(text, at) || needsEntity(text, at)) {
            written += c == '"'   ? "#quot;"
                       : c == '<' ? "#lt;"
                       : c == '>' ? "#gt;"
                       : c == '&' ? "#amp;"
                                  : concat("#", int{c}, ";");
        } else {
            written += c == '\n' ? std::string_view("<br>") : text.substr(at, 1);
        }
    }
    return written + '"';
}

std::string nameOf(const ChartNode& node) {
    constexpr std::string_view keywords =
        " _blank _parent _self _top accdescr acctitle call class classdef click default direction end "
        "flowchart "
        "graph href interpolate linkstyle o style subgraph swimlane v x ";
    const bool isKeyword = keywords.find(concat(" ", lowerAscii(node.name), " ")) != none;
    return concat(isKeyword ? mermaidAlias : "", node.name);
}

class MermaidWriter {
public:
    explicit MermaidWriter(const Chart& chart)
        : chart_(chart), members_(membersOf(chart)), isTarget_(chart.nodes.size()) {
        for (const ChartEdge& edge : chart.edges) isTarget_[edge.to] = true;
    }

    std::string write() && {
        for (const std::size_t node : members_.back()) writeNode(node, 1);
        text_ += '\n';
        for (const ChartEdge& edge : chart_.edges) {
            line(1, concat(nameOf(chart_.nodes[edge.from]), edge.isDashed ? " -.->" : " -->",
                           edge.label.empty() ? " " : concat("|", mermaidString(edge.label), "| "),
                           nameOf(chart_.nodes[edge.to])));
        }
        if (!kinds_.empty()) text_ += '\n';
        for (const LoopKind kind : kinds_)
            line(1, concat("classDef ", wordFor(kind), " fill:", colourOf(kind), ",color:black"));
        return text_ + writeExportComment(chart_, "%%");
    }

private:
    void line(std::size_t depth, std::string_view text) {
        text_.append(4 * depth, ' ').append(text) += text.ends_with("direction") ? ";\n" : "\n";
    }

    void writeNode(std::size_t index, std::size_t depth) {
        const ChartNode& node = chart_.nodes[index];
        const std::string name = nameOf(node);
        if (node.role == NodeRole::Marker)
            return line(depth, name + (isTarget_[index] ? R"((((" "))))" : R"(((" ")))"));
        if (node.role == NodeRole::Group) {
            line(depth, concat("subgraph ", name, " [", mermaidString(node.shownName()), "]"));
            for (const std::size_t member : members_[index]) writeNode(member, depth + 1);
            return line(depth, "end");
        }
        const bool isPlain = node.kind == LoopKind::Stage;
        if (!isPlain) kinds_.insert(node.kind);
        line(depth, concat(name, "(", mermaidString(node.shownName()), ")",
                           isPlain ? "" : concat(":::", wordFor(node.kind))));
    }

    const Chart& chart_;
    std::vector<std::vector<std::size_t>> members_;
    std::vector<bool> isTarget_;
    std::set<LoopKind> kinds_;
    std::string text_ = "flowchart LR\n";
};

}  // namespace

std::string writeMermaid(const Chart& chart) {
    return MermaidWriter(chart).write();
}

}  // namespace loopgraph::chart
