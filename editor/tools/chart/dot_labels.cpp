#include "editor/tools/chart/dot_labels.hpp"

#include "editor/tools/chart/html_text.hpp"
#include "editor/tools/chart/text_cursor.hpp"

namespace loopgraph::chart::dot {
namespace {

std::string withoutComments(std::string_view html) {
    std::string rest;
    for (std::size_t start = html.find("<!--"); start != none; start = html.find("<!--")) {
        rest += html.substr(0, start);
        const std::size_t end = html.find("-->", start);
        html.remove_prefix(end == none ? html.size() : end + 3);
    }
    return rest.append(html);
}

std::string linesOfHtml(std::string_view html) {
    const std::string rows = withoutTags(onOneLine(withoutComments(html)));
    std::string lines;
    for (std::string_view rest = rows; !rest.empty();) {
        if (const std::string line = onOneLine(takeLine(rest)); !line.empty()) lines += line + '\n';
    }
    return lines;
}

std::string linesOfRecord(std::string_view record) {
    std::string lines;
    for (std::size_t at = 0; at < record.size(); ++at) {
        if (record[at] == '\\') {
            lines += record.substr(at++, 2);
        } else if (record[at] == '<') {
            at = std::min(record.find('>', at), record.size());
        } else if (!isOneOf(record[at], "{|}")) {
            lines += record[at];
        } else {
            lines.resize(lines.find_last_not_of(" \n") + 1);
            lines += '\n';
        }
    }
    return lines;
}

std::string withEscapesFilled(std::string_view text, const EscapeValues& names, ChartBuilder& builder,
                              std::size_t offset) {
    std::string filled;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\' || at + 1 == text.size()) {
            filled += text[at];
            continue;
        }
        const std::size_t before = filled.size();
        switch (text[++at]) {
            case 'G': filled += names.graph; break;
            case 'N': filled += names.node; break;
            case 'T': filled += names.tail; break;
            case 'H': filled += names.head; break;
            case 'E': filled += concat(names.tail, "->", names.head); break;
            default: filled += text.substr(at - 1, 2);
        }
        builder.countExpansion(filled.size() - before, offset);
    }
    return filled;
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isEscape = text[at] == '\\' && at + 1 < text.size();
        at += isEscape;
        plain += isEscape && isOneOf(text[at], "nlr") ? '\n' : text[at];
    }
    return plain;
}

}  // namespace

std::string shownText(const DotId& label, const EscapeValues& names, bool isRecord, ChartBuilder& builder) {
    builder.countExpansion(label.text.size(), label.offset);
    const std::string text = withEscapesFilled(label.text, names, builder, label.offset);
    if (label.isHtml && text.find('<') != none) builder.ignoreStyle(label.offset, "<tags>");
    return withoutEntities(
        trimmedLines(label.isHtml ? linesOfHtml(text) : unescaped(isRecord ? linesOfRecord(text) : text)));
}

}  // namespace loopgraph::chart::dot
