#include "core/script/pattern_matcher.hpp"

#include <cctype>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"

namespace loopgraph::script {
namespace {

/// Whether the letter fits what follows a `%`. Scripts run in the C locale.
bool isInClass(char letter, char name) {
    const int code = static_cast<unsigned char>(letter);
    const bool isComplement = name >= 'A' && name <= 'Z';
    const auto answer = [&](int isIn) { return (isIn != 0) != isComplement; };
    switch (isComplement ? name - 'A' + 'a' : name) {
        case 'a': return answer(std::isalpha(code));
        case 'c': return answer(std::iscntrl(code));
        case 'd': return answer(std::isdigit(code));
        case 'g': return answer(std::isgraph(code));
        case 'l': return answer(std::islower(code));
        case 'p': return answer(std::ispunct(code));
        case 's': return answer(std::isspace(code));
        case 'u': return answer(std::isupper(code));
        case 'w': return answer(std::isalnum(code));
        case 'x': return answer(std::isxdigit(code));
        case 'z': return answer(code == 0);  // The manual has dropped it, but Lua has not.
        default: return letter == name;
    }
}

}  // namespace

PatternMatcher::PatternMatcher(lua_State* lua, std::string_view text, std::string_view pattern)
    : lua_(lua), watchdog_(Sandbox::of(lua).watchdog()), text_(text), pattern_(pattern) {}

std::optional<std::size_t> PatternMatcher::matchAt(std::size_t start) {
    captureCount_ = 0;
    const std::size_t end = matchRest(start, 0, 0);
    if (end == failed) return std::nullopt;
    whole_ = text_.substr(start, end - start);
    return end;
}

void PatternMatcher::pushCapture(int number) const {
    if (number == 0 && captureCount_ == 0) return pushText(lua_, whole_);
    if (number >= captureCount_) refuse(concat("has no capture ", number + 1));
    const Capture& capture = captures_[number];
    if (capture.kind == CaptureState::Open) refuse("lacks a `)`");
    if (capture.kind == CaptureState::Position)
        return lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
    pushText(lua_, text_.substr(capture.start, capture.end - capture.start));
}

int PatternMatcher::pushCaptures() const {
    const int count = std::max(captureCount_, 1);
    luaL_checkstack(lua_, count, nullptr);
    for (int number = 0; number < count; ++number) pushCapture(number);
    return count;
}

std::size_t PatternMatcher::matchRest(std::size_t at, std::size_t item, int depth) {
    constexpr int deepest = 200;
    if (depth > deepest) refuse("is too complex");
    for (watchdog_.check(lua_); at != failed && item < pattern_.size(); watchdog_.check(lua_)) {
        const char sign = pattern_[item];
        const char following = patternAt(item + 1);
        if (sign == '(') return openCapture(at, item + 1, depth + 1);
        if (sign == ')') return closeCapture(at, item + 1, depth + 1);
        if (sign == '$' && item + 1 == pattern_.size()) return at == text_.size() ? at : failed;
        if (sign == '%' && (following == 'b' || following == 'f' || isDigit(following))) {
            at = matchSpecial(at, item);
            continue;
        }
        const std::size_t itemEnd = endOfClass(item);
        const char count = patternAt(itemEnd);
        const bool mayLack = count == '*' || count == '-' || count == '?';
        if (!accepts(at, item, itemEnd)) {
            if (!mayLack) return failed;
            item = itemEnd + 1;
        } else if (mayLack || count == '+') {
            return matchRepeated(at, item, itemEnd, depth + 1);
        } else {
            ++at;
            item = itemEnd;
        }
    }
    return at;
}

std::size_t PatternMatcher::openCapture(std::size_t at, std::size_t item, int depth) {
    if (captureCount_ == static_cast<int>(captures_.size())) refuse("has too many captures");
    const bool isPosition = patternAt(item) == ')';
    captures_[captureCount_++] = {isPosition ? CaptureState::Position : CaptureState::Open, at, at};
    const std::size_t end = matchRest(at, isPosition ? item + 1 : item, depth);
    if (end == failed) --captureCount_;
    return end;
}

std::size_t PatternMatcher::closeCapture(std::size_t at, std::size_t item, int depth) {
    int number = captureCount_ - 1;
    while (number >= 0 && captures_[number].kind != CaptureState::Open) --number;
    if (number < 0) refuse("lacks a `(`");
    captures_[number] = {CaptureState::Closed, captures_[number].start, at};
    const std::size_t end = matchRest(at, item, depth);
    if (end == failed) captures_[number].kind = CaptureState::Open;
    return end;
}

std::size_t PatternMatcher::matchRepeated(std::size_t at, std::size_t item, std::size_t itemEnd, int depth) {
    const char count = pattern_[itemEnd];
    if (count == '-') {
        for (;; ++at) {
            const std::size_t end = matchRest(at, itemEnd + 1, depth);
            if (end != failed || !accepts(at, item, itemEnd)) return end;
        }
    }
    const std::size_t shortest = count == '+' ? at + 1 : at;
    for (++at; count != '?' && accepts(at, item, itemEnd);) ++at;
    for (;; --at) {
        const std::size_t end = matchRest(at, itemEnd + 1, depth);
        if (end != failed || at == shortest) return end;
    }
}

std::size_t PatternMatcher::matchSpecial(std::size_t at, std::size_t& item) const {
    const char name = pattern_[item + 1];
    item += 2;
    if (name == 'b') {
        if ((item += 2) > pattern_.size()) refuse("needs two characters after `%b`");
        return matchBalanced(at, pattern_[item - 2], pattern_[item - 1]);
    }
    if (name == 'f') {
        if (patternAt(item) != '[') refuse("needs a `[` after `%f`");
        const std::size_t set = item;
        item = endOfClass(set);
        const bool wasIn = isInSet(at > 0 ? text_[at - 1] : '\0', set, item);
        return !wasIn && isInSet(at < text_.size() ? text_[at] : '\0', set, item) ? at : failed;
    }
    const int number = name - '1';
    if (number < 0 || number >= captureCount_ || captures_[number].kind == CaptureState::Open)
        refuse(concat("has no capture ", number + 1));
    const Capture& capture = captures_[number];
    const std::string_view again = text_.substr(capture.start, capture.end - capture.start);
    return capture.kind == CaptureState::Closed && text_.substr(at).starts_with(again) ? at + again.size()
                                                                                       : failed;
}

std::size_t PatternMatcher::matchBalanced(std::size_t at, char open, char close) const {
    if (at == text_.size() || text_[at] != open) return failed;
    for (std::size_t unclosed = 1; ++at < text_.size();) {
        if (text_[at] == close) {
            if (--unclosed == 0) return at + 1;
        } else if (text_[at] == open) {
            ++unclosed;
        }
    }
    return failed;
}

std::size_t PatternMatcher::endOfClass(std::size_t item) const {
    const auto afterOne = [&](std::size_t from) { return from + (patternAt(from) == '%' ? 2 : 1); };
    if (pattern_[item] != '[') {
        if (afterOne(item) > pattern_.size()) refuse("ends with `%`");
        return afterOne(item);
    }
    // A set's first character may be `]`.
    item = afterOne(item + (patternAt(item + 1) == '^' ? 2 : 1));
    while (item < pattern_.size() && pattern_[item] != ']') item = afterOne(item);
    if (item >= pattern_.size()) refuse("lacks a `]`");
    return item + 1;
}

bool PatternMatcher::accepts(std::size_t at, std::size_t item, std::size_t itemEnd) const {
    if (at == text_.size()) return false;
    switch (pattern_[item]) {
        case '.': return true;
        case '%': return isInClass(text_[at], pattern_[item + 1]);
        case '[': return isInSet(text_[at], item, itemEnd);
        default: return pattern_[item] == text_[at];
    }
}

bool PatternMatcher::isInSet(char letter, std::size_t item, std::size_t itemEnd) const {
    watchdog_.check(lua_);
    const bool isComplement = pattern_[item + 1] == '^';
    const auto code = [](char byte) { return static_cast<unsigned char>(byte); };
    const std::size_t end = itemEnd - 1;
    for (item += isComplement ? 2 : 1; item < end; ++item) {
        bool isIn = pattern_[item] == letter;
        if (pattern_[item] == '%') {
            isIn = isInClass(letter, pattern_[++item]);
        } else if (item + 2 < end && pattern_[item + 1] == '-') {
            isIn = code(pattern_[item]) <= code(letter) && code(letter) <= code(pattern_[item + 2]);
            item += 2;
        }
        if (isIn) return !isComplement;
    }
    return isComplement;
}

void PatternMatcher::refuse(std::string_view cause) const {
    raiseError(lua_, concat("The pattern ", cited(pattern_), " ", cause, "."));
}

}  // namespace loopgraph::script
