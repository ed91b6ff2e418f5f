#include "editor/tools/chart/mermaid_syntax.hpp"

#include "editor/tools/chart/markup.hpp"

namespace loopgraph::chart::mermaid {
namespace {

/// Drops the `*` and `_` that begin or end an emphasis.
std::string withoutEmphasis(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of("*_", at), text.size());
        const char before = at == 0 ? ' ' : text[at - 1];
        const char after = end == text.size() ? ' ' : text[end];
        const bool isText = (isWhite(before) && isWhite(after)) || (isWordPart(before) && isWordPart(after));
        if (isText) plain += text.substr(at, end - at);
        plain += text.substr(end, 1);
        at = end + 1;
    }
    return plain;
}

/// Mermaid writes `#quot;` and `#35;` for HTML's `&quot;` and `&#35;`.
std::string withHtmlEntities(std::string_view text) {
    std::string html;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::size_t end = at + 1;
        while (text[at] == '#' && end < text.size() && isIdentifierPart(text[end])) ++end;
        const bool isCode = end > at + 1 && text.substr(end).starts_with(';') && !html.ends_with('&');
        const std::string entity =
            isCode ? concat(isDigit(text[at + 1]) ? "&#" : "&", text.substr(at + 1, end - at)) : "";
        if (isCode && withoutEntities(entity) != entity) {
            html += entity;
            at = end;
        } else {
            html += text[at];
        }
    }
    return html;
}

std::string_view takeClassName(Cursor& in) {
    return in.takeWhile([&](char c) { return isWordPart(c) || (c == '-' && isWordPart(in.peek(1))); });
}

void readClassStatement(Cursor& in, ChartBuilder& builder) {
    const std::size_t start = in.offset();
    const std::string_view words = trimmed(in.takeWhile([](char c) { return !isAmong(c, ";\n"); }));
    const std::size_t gap = words.find_last_of(" \t");
    if (gap == none) in.expected("the nodes and their class");
    for (std::string_view names = words.substr(0, gap); !names.empty();) {
        const std::string_view name = names.substr(0, names.find(','));
        names.remove_prefix(std::min(names.size(), name.size() + 1));
        builder.classify(builder.find(trimmed(name)), words.substr(gap + 1), start);
    }
}

}  // namespace

std::string shownText(std::string_view label, std::size_t offset, ChartBuilder& builder) {
    std::string text(label);
    if (label.size() > 1 && label.starts_with('`') && label.ends_with('`'))
        text = withoutEmphasis(label.substr(1, label.size() - 2));
    for (std::size_t at = 0; (at = text.find("\\n", at)) != none; at += 2) text.replace(at, 2, " \n");
    for (std::size_t at = 0; (at = text.find("fa:fa-", at)) != none;) {
        builder.leaveOutStyle(offset, "fa:icon");
        for (; at < text.size() && !isWhite(text[at]); ++at) text[at] = ' ';
    }
    if (text.find("</") != none) builder.leaveOutStyle(offset, "<tags>");
    return withoutEntities(withHtmlEntities(tidied(withoutTags(text))));
}

bool findStatement(Cursor& in) {
    while (true) {
        in.takeWhile([](char c) { return isWhite(c) || c == ';'; });
        if (!in.sees("%%") || in.sees("%%{")) return !in.atEnd();
        in.takeRestOfLine();
    }
}

bool endsStatement(Cursor& in) {
    in.skipBlanks();
    return in.atEnd() || isAmong(in.peek(), ";\n") || in.sees("%%");
}

bool skipKeyword(Cursor& in, std::string_view keyword) {
    Cursor after = in;
    if (!after.skipWord(keyword) || after.takeWhile(isBlank).empty()) return false;
    if (!isWordPart(after.peek()) && after.peek() != '"') return false;
    in = after;
    return true;
}

bool readDirective(Cursor& in, ChartBuilder& builder) {
    if (!in.sees("%%{")) return false;
    builder.leaveOutStyle(in.offset(), "%%{init}%%");
    in.takeEnclosed("%%{", "}%%");
    return true;
}

bool readSetting(Cursor& in, ChartBuilder& builder) {
    if (readDirective(in, builder)) return true;
    const std::size_t start = in.offset();
    for (const std::string_view keyword : {"direction", "classDef", "style", "linkStyle", "click"}) {
        if (!skipKeyword(in, keyword)) continue;
        builder.leaveOutStyle(start, keyword);
        bool isQuoted = false;
        // A semicolon ends the statement, unless it is one between two styles.
        in.takeWhile([&](char c) {
            isQuoted ^= c == '"';
            if (c != ';' || isQuoted) return c != '\n';
            Cursor next = in;
            next.take(1);
            next.skipBlanks();
            takeClassName(next);
            return next.sees(":") && !next.sees(":::");
        });
        return true;
    }
    if (skipKeyword(in, "class")) {
        readClassStatement(in, builder);
        return true;
    }
    for (const std::string_view keyword : {"accTitle", "accDescr"}) {
        Cursor after = in;
        if (!after.skipWord(keyword)) continue;
        after.skipBlanks();
        if (!isAmong(after.peek(), ":{")) continue;
        after.sees("{") ? after.takeEnclosed("{", "}") : after.takeRestOfLine();
        builder.leaveOutStyle(start, keyword);
        in = after;
        return true;
    }
    return false;
}

void readClass(Cursor& in, std::size_t part, ChartBuilder& builder) {
    const std::size_t start = in.offset();
    if (!in.skip(":::")) return;
    in.skipBlanks();
    builder.classify(part, takeClassName(in), start);
}

}  // namespace loopgraph::chart::mermaid
