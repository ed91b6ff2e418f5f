#include "editor/tools/chart/mermaid_common.hpp"

#include "editor/tools/chart/html_text.hpp"

namespace loopgraph::chart::mermaid {
namespace {

/// Drops the `*` and `_` that begin or end an emphasis.
std::string withoutEmphasis(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of("*_", at), text.size());
        const char before = at == 0 ? ' ' : text[at - 1];
        const char after = end == text.size() ? ' ' : text[end];
        const bool isText =
            (isWhitespace(before) && isWhitespace(after)) || (isWordPart(before) && isWordPart(after));
        if (isText) plain += text.substr(at, end - at);
        plain += text.substr(end, 1);
        at = end + 1;
    }
    return plain;
}

/// Drops Font Awesome's icons, such as `fa:fa-car` and `fab:fa-steam`, with the blanks that follow.
std::string withoutIcons(std::string_view text) {
    std::string plain;
    for (std::size_t colon = 0; (colon = text.find(":fa-")) != none;) {
        plain += text.substr(0, colon);
        text.remove_prefix(colon);
        const std::size_t family = plain.ends_with("fa") ? 2 : 3;
        if (plain.size() < family || plain.compare(plain.size() - family, 2, "fa") != 0) {
            plain += ':';
            text.remove_prefix(1);
            continue;
        }
        plain.resize(plain.size() - family);
        for (text.remove_prefix(1); !text.empty() && (isIdentifierPart(text[0]) || text[0] == '-');)
            text.remove_prefix(1);
        while (!text.empty() && isBlank(text[0])) text.remove_prefix(1);
    }
    return plain.append(text);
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

std::string_view takeClassName(TextCursor& in) {
    return in.takeWhile([&](char c) { return isWordPart(c) || (c == '-' && isWordPart(in.peek(1))); });
}

void readClassStatement(TextCursor& in, ChartBuilder& builder) {
    const std::size_t start = in.offset();
    const std::string_view words = trimmed(in.takeWhile([](char c) { return !isOneOf(c, ";\n"); }));
    const std::size_t gap = words.find_last_of(" \t");
    if (gap == none) in.expected("the nodes and their class");
    for (std::string_view names = words.substr(0, gap); !names.empty();) {
        const std::string_view name = names.substr(0, names.find(','));
        names.remove_prefix(std::min(names.size(), name.size() + 1));
        builder.applyClass(builder.find(trimmed(name)), words.substr(gap + 1), start);
    }
}

}  // namespace

std::string shownText(std::string_view label, std::size_t offset, ChartBuilder& builder) {
    std::string text(label);
    if (label.size() > 1 && label.starts_with('`') && label.ends_with('`'))
        text = withoutEmphasis(label.substr(1, label.size() - 2));
    for (std::size_t at = 0; (at = text.find("\\n", at)) != none; at += 2) text.replace(at, 2, " \n");
    if (const std::string plain = withoutIcons(text); plain != text) {
        builder.ignoreStyle(offset, "fa:icon");
        text = plain;
    }
    if (text.find("</") != none) builder.ignoreStyle(offset, "<tags>");
    return withoutEntities(withHtmlEntities(trimmedLines(withoutTags(text))));
}

bool findStatement(TextCursor& in) {
    while (true) {
        in.takeWhile([](char c) { return isWhitespace(c) || c == ';'; });
        if (!in.sees("%%") || in.sees("%%{")) return !in.atEnd();
        in.takeRestOfLine();
    }
}

bool endsStatement(TextCursor& in) {
    in.skipBlanks();
    return in.atEnd() || isOneOf(in.peek(), ";\n") || in.sees("%%");
}

bool skipKeyword(TextCursor& in, std::string_view keyword) {
    TextCursor after = in;
    if (!after.skipWord(keyword) || after.takeWhile(isBlank).empty()) return false;
    if (!isWordPart(after.peek()) && after.peek() != '"') return false;
    in = after;
    return true;
}

bool readDirective(TextCursor& in, ChartBuilder& builder) {
    if (!in.sees("%%{")) return false;
    builder.ignoreStyle(in.offset(), "%%{init}%%");
    in.takeEnclosed("%%{", "}%%");
    return true;
}

bool readSetting(TextCursor& in, ChartBuilder& builder) {
    if (readDirective(in, builder)) return true;
    const std::size_t start = in.offset();
    for (const std::string_view keyword : {"direction", "classDef", "style", "linkStyle", "click"}) {
        if (!skipKeyword(in, keyword)) continue;
        builder.ignoreStyle(start, keyword);
        bool isQuoted = false;
        // A semicolon ends the statement, unless it is one between two styles.
        in.takeWhile([&](char c) {
            isQuoted ^= c == '"';
            if (c != ';' || isQuoted) return c != '\n';
            TextCursor next = in;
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
        TextCursor after = in;
        if (!after.skipWord(keyword)) continue;
        after.skipBlanks();
        if (!isOneOf(after.peek(), ":{")) continue;
        after.sees("{") ? after.takeEnclosed("{", "}") : after.takeRestOfLine();
        builder.ignoreStyle(start, keyword);
        in = after;
        return true;
    }
    return false;
}

void readClass(TextCursor& in, std::size_t node, ChartBuilder& builder) {
    const std::size_t start = in.offset();
    if (!in.skip(":::")) return;
    in.skipBlanks();
    builder.applyClass(node, takeClassName(in), start);
}

}  // namespace loopgraph::chart::mermaid
