#include <set>

#include "core/model/vocabulary.hpp"
#include "editor/tools/chart/appendix.hpp"
#include "editor/tools/chart/cursor.hpp"
#include "editor/tools/chart/languages.hpp"
#include "editor/tools/chart/markup.hpp"

namespace loopgraph::chart {
namespace {

/// Whether Mermaid, its Markdown or its HTML could take that byte for more than text.
bool hasAMeaning(std::string_view text, std::size_t at) {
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
        case ')': return isDigit(before) && isWhite(after);
        case '(': return before == ']';
        case ':': return after != ' ' || at + 2 == text.size() || isFragile(text, at + 1);
        // Mermaid finds `direction LR` anywhere, even across a line break.
        case ' ': return head.ends_with("direction");
        default: return isFragile(text, at);
    }
}

std::string mermaidString(std::string_view text) {
    std::string written = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (hasAMeaning(text, at) || isFragile(text, at)) {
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

std::string nameOf(const Part& part) {
    constexpr std::string_view keywords =
        " _blank _parent _self _top accdescr acctitle call class classdef click default direction end "
        "flowchart "
        "graph href interpolate linkstyle o style subgraph swimlane v x ";
    const bool isKeyword = keywords.find(concat(" ", lowerAscii(part.name), " ")) != none;
    return concat(isKeyword ? mermaidAlias : "", part.name);
}

class MermaidWriter {
public:
    explicit MermaidWriter(const Chart& chart)
        : chart_(chart), members_(membersOf(chart)), isTarget_(chart.parts.size()) {
        for (const Edge& edge : chart.edges) isTarget_[edge.to] = true;
    }

    std::string write() && {
        for (const std::size_t part : members_.back()) writePart(part, 1);
        text_ += '\n';
        for (const Edge& edge : chart_.edges) {
            line(1, concat(nameOf(chart_.parts[edge.from]), edge.isDashed ? " -.->" : " -->",
                           edge.label.empty() ? " " : concat("|", mermaidString(edge.label), "| "),
                           nameOf(chart_.parts[edge.to])));
        }
        if (!kinds_.empty()) text_ += '\n';
        for (const LoopKind kind : kinds_)
            line(1, concat("classDef ", wordFor(kind), " fill:", colourOf(kind), ",color:black"));
        return text_ + writeAppendix(chart_, "%%");
    }

private:
    void line(std::size_t depth, std::string_view text) {
        text_.append(4 * depth, ' ').append(text) += text.ends_with("direction") ? ";\n" : "\n";
    }

    void writePart(std::size_t index, std::size_t depth) {
        const Part& part = chart_.parts[index];
        const std::string name = nameOf(part);
        if (part.role == Role::Point)
            return line(depth, name + (isTarget_[index] ? R"((((" "))))" : R"(((" ")))"));
        if (part.role == Role::Group) {
            line(depth, concat("subgraph ", name, " [", mermaidString(part.shownName()), "]"));
            for (const std::size_t member : members_[index]) writePart(member, depth + 1);
            return line(depth, "end");
        }
        const bool isPlain = part.kind == LoopKind::Stage;
        if (!isPlain) kinds_.insert(part.kind);
        line(depth, concat(name, "(", mermaidString(part.shownName()), ")",
                           isPlain ? "" : concat(":::", wordFor(part.kind))));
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
