#include "core/ui/text_entry.hpp"

#include <algorithm>
#include <array>

#include "core/model/text.hpp"
#include "core/ui/unicode.hpp"

namespace loopgraph {
namespace {

bool isTypingKey(Key key) {
    constexpr auto others = std::to_array<std::string_view>(
        {"Space",  "Shift",     "Ctrl",   "Alt",       "CapsLock",    "Insert",      "Delete",
         "Minus",  "Plus",      "Equals", "Asterisk",  "Slash",       "Backslash",   "Comma",
         "Period", "Semicolon", "Quote",  "Backquote", "LeftBracket", "RightBracket"});
    return nameOf(key).size() == 1 || std::ranges::find(others, nameOf(key)) != others.end();
}

/// Of a paste, only the first line counts.
std::string appended(const TextRequest& line, std::string_view typed) {
    if (firstInvalidByte(typed)) return line.text;
    std::string added(typed.substr(0, typed.find_first_of("\r\n")));
    std::erase_if(added, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
    return truncated(line.text + added, line.maxLength, "");
}

std::string withoutLastCharacter(const std::string& text) {
    return text.empty() ? text : text.substr(0, cursorStops(text).end()[-2]);
}

}  // namespace

std::optional<Input> TextEntry::translate(const Run& run, const Input& input) {
    const BodyRequests& requests = run.requests(run.topLevel());
    const auto changeTo = [&](std::string line) {
        return line == requests.line.text ? std::nullopt : std::optional(Input::typed(std::move(line)));
    };
    if (input.kind == InputKind::Release && earlierKey_ == input.key) earlierKey_.reset();
    if (input.kind == InputKind::Text)
        return requests.takesText && !earlierKey_ ? changeTo(appended(requests.line, input.text))
                                                  : std::nullopt;
    if (input.kind != InputKind::Press) return input;
    earlierKey_ = requests.takesText ? std::nullopt : std::optional(input.key);
    if (!requests.takesText) return input;
    if (nameOf(input.key) == "Backspace") return changeTo(withoutLastCharacter(requests.line.text));
    return isTypingKey(input.key) ? std::nullopt : std::optional(input);
}

}  // namespace loopgraph
