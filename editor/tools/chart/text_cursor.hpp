#pragma once

#include <algorithm>

#include "core/format/source.hpp"
#include "core/model/text.hpp"

namespace loopgraph::chart {

constexpr bool isBlank(char c) {
    return c == ' ' || c == '\t';
}
constexpr bool isWhitespace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
/// Any character beyond ASCII counts as a letter.
constexpr bool isWordPart(char c) {
    return isIdentifierPart(c) || (c & 0x80) != 0;
}
constexpr bool isOneOf(char c, std::string_view signs) {
    return signs.find(c) != std::string_view::npos;
}

/// A place in a text that is being read.
class TextCursor {
public:
    /// `text` has the source's offsets, but may end sooner.
    TextCursor(const Source& source, std::string_view text) : source_(&source), text_(text) {}

    const Source& source() const { return *source_; }
    std::size_t offset() const { return offset_; }
    bool atEnd() const { return offset_ == text_.size(); }
    std::string_view rest() const { return text_.substr(offset_); }
    std::string_view since(std::size_t start) const { return text_.substr(start, offset_ - start); }
    /// Gives a zero byte past the end. No source holds one. Both bytes of a no-break space, which comes along
    /// from web pages, look like spaces here, so that it separates names and does not become part of one.
    char peek(std::size_t ahead = 0) const {
        const std::size_t at = offset_ + ahead;
        if (at >= text_.size()) return '\0';
        const std::size_t start = text_[at] == '\xA0' ? at - 1 : at;
        return text_[start] == '\xC2' && text_[start + 1] == '\xA0' ? ' ' : text_[at];
    }
    bool sees(std::string_view signs) const { return rest().starts_with(signs); }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest().substr(0, count);
        offset_ += taken.size();
        return taken;
    }

    template <class Belongs>
    std::string_view takeWhile(Belongs&& belongs) {
        const std::size_t start = offset_;
        while (!atEnd() && belongs(peek())) ++offset_;
        return since(start);
    }

    /// Leaves the line break.
    std::string_view takeRestOfLine() { return take(rest().find('\n')); }

    /// What lies between `open`, which is next, and `close`.
    std::string_view takeEnclosed(std::string_view open, std::string_view close) {
        const std::size_t end = rest().find(close, open.size());
        if (end == std::string_view::npos) failUnclosed(offset_, open, close);
        return take(end + close.size()).substr(open.size(), end - open.size());
    }

    bool skip(std::string_view signs) { return sees(signs) && !take(signs.size()).empty(); }
    void skipBlanks() { takeWhile(isBlank); }

    /// A whole word, in any letter case.
    bool skipWord(std::string_view word) {
        if (!equalIgnoringAsciiCase(rest().substr(0, word.size()), word) || isWordPart(peek(word.size())))
            return false;
        offset_ += word.size();
        return true;
    }

    [[noreturn]] void fail(std::string_view cause) const { source_->fail(offset_, cause); }

    [[noreturn]] void failUnclosed(std::size_t start, std::string_view open, std::string_view close) const {
        source_->fail(start, concat("This ", cited(open), " lacks its ", cited(close), "."));
    }

    [[noreturn]] void expected(std::string_view what) const {
        const std::string_view word = TextCursor(*this).takeWhile([](char c) { return !isWhitespace(c); });
        const std::string found = atEnd()        ? "the diagram ends"
                                  : word.empty() ? "the line ends"
                                                 : "found " + cited(word);
        fail(concat("Expected ", what, ", but ", found, "."));
    }

private:
    const Source* source_;
    std::string_view text_;
    std::size_t offset_ = 0;
};

}  // namespace loopgraph::chart
