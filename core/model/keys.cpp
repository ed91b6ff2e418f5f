#include "core/model/keys.hpp"

#include <array>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

// clang-format off
constexpr auto namesOfKeys = std::to_array<std::string_view>({
    "Enter", "Escape", "Space", "Tab", "Backspace", "Up", "Down", "Left", "Right", "Shift", "Ctrl", "Alt",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "MouseLeft", "MouseMiddle", "MouseRight",
    "Insert", "Delete", "Home", "End", "PageUp", "PageDown",
    "Meta", "Menu", "CapsLock", "NumLock", "ScrollLock", "PrintScreen", "Pause",
    "Minus", "Plus", "Equals", "Asterisk", "Slash", "Backslash", "Comma", "Period", "Semicolon",
    "Quote", "Backquote", "LeftBracket", "RightBracket",
    "PadA", "PadB", "PadX", "PadY", "PadUp", "PadDown", "PadLeft", "PadRight",
    "PadStart", "PadBack", "PadL1", "PadR1", "PadL2", "PadR2",
});
// clang-format on
static_assert(namesOfKeys.size() <= keyCapacity);

}  // namespace

std::span<const std::string_view> keyNames() {
    return namesOfKeys;
}

std::string_view nameOf(Key key) {
    return namesOfKeys.at(static_cast<std::size_t>(key));
}

std::optional<Key> keyNamed(std::string_view name) {
    if (equalIgnoringAsciiCase(name, "Return")) name = "Enter";
    if (equalIgnoringAsciiCase(name, "Esc")) name = "Escape";
    for (std::size_t i = 0; i < namesOfKeys.size(); ++i) {
        if (namesOfKeys[i].size() == name.size() && equalIgnoringAsciiCase(namesOfKeys[i], name))
            return static_cast<Key>(i);
    }
    return std::nullopt;
}

}  // namespace loopgraph
