#include "player/keyboard.hpp"

#include <algorithm>

#include <QKeyEvent>

namespace loopgraph {
namespace {

std::string nameOfSign(int sign) {
    if ((sign >= Qt::Key_A && sign <= Qt::Key_Z) || (sign >= Qt::Key_0 && sign <= Qt::Key_9))
        return {static_cast<char>(sign)};
    if (sign >= Qt::Key_F1 && sign <= Qt::Key_F12) return "F" + std::to_string(sign - Qt::Key_F1 + 1);
    // clang-format off
    static const std::map<int, std::string> names{
        {Qt::Key_Return, "Enter"}, {Qt::Key_Enter, "Enter"}, {Qt::Key_Escape, "Escape"},
        {Qt::Key_Space, "Space"}, {Qt::Key_Tab, "Tab"}, {Qt::Key_Backtab, "Tab"},
        {Qt::Key_Backspace, "Backspace"}, {Qt::Key_Up, "Up"}, {Qt::Key_Down, "Down"}, {Qt::Key_Left, "Left"},
        {Qt::Key_Right, "Right"}, {Qt::Key_Shift, "Shift"}, {Qt::Key_Control, "Ctrl"}, {Qt::Key_Alt, "Alt"},
        {Qt::Key_AltGr, "Alt"}, {Qt::Key_Insert, "Insert"}, {Qt::Key_Delete, "Delete"},
        {Qt::Key_Home, "Home"}, {Qt::Key_End, "End"}, {Qt::Key_PageUp, "PageUp"},
        {Qt::Key_PageDown, "PageDown"}, {Qt::Key_Meta, "Meta"}, {Qt::Key_Super_L, "Meta"},
        {Qt::Key_Super_R, "Meta"}, {Qt::Key_Menu, "Menu"}, {Qt::Key_CapsLock, "CapsLock"},
        {Qt::Key_NumLock, "NumLock"}, {Qt::Key_ScrollLock, "ScrollLock"}, {Qt::Key_Print, "PrintScreen"},
        {Qt::Key_Pause, "Pause"}, {Qt::Key_Minus, "Minus"}, {Qt::Key_Plus, "Plus"}, {Qt::Key_Equal, "Equals"},
        {Qt::Key_Asterisk, "Asterisk"}, {Qt::Key_Slash, "Slash"}, {Qt::Key_Backslash, "Backslash"},
        {Qt::Key_Comma, "Comma"}, {Qt::Key_Period, "Period"}, {Qt::Key_Semicolon, "Semicolon"},
        {Qt::Key_Apostrophe, "Quote"}, {Qt::Key_QuoteLeft, "Backquote"},
        {Qt::Key_BracketLeft, "LeftBracket"}, {Qt::Key_BracketRight, "RightBracket"},
    };
    // clang-format on
    const auto name = names.find(sign);
    return name == names.end() ? "" : name->second;
}

/// What a US keyboard has at a key code of X11 and Wayland; 0 where that is no letter, digit or mark.
int usSignAt(quint32 code) {
    constexpr quint32 firstCode = 10;
    constexpr std::string_view rows = "1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
    const quint32 index = code - firstCode;
    return index < rows.size() && rows[index] != ' ' ? rows[index] : 0;
}

}  // namespace

std::optional<Key> keyOf(const QKeyEvent& event) {
    const int usSign = usSignAt(event.nativeScanCode());
    const bool isDigit = usSign >= Qt::Key_0 && usSign <= Qt::Key_9;
    const std::optional<Key> named = keyNamed(nameOfSign(event.key()));
    return named && !isDigit ? named : keyNamed(nameOfSign(usSign));
}

std::optional<Key> keyOf(const QMouseEvent& event) {
    switch (event.button()) {
        case Qt::LeftButton: return keyNamed("MouseLeft");
        case Qt::MiddleButton: return keyNamed("MouseMiddle");
        case Qt::RightButton: return keyNamed("MouseRight");
        default: return std::nullopt;
    }
}

HeldKeys::Place HeldKeys::placeOf(const QKeyEvent& event) {
    // Events that a program makes up have no key code, or 1.
    return event.nativeScanCode() > 1 ? event.nativeScanCode() : (Place{1} << 32U) + event.key();
}

HeldKeys::Place HeldKeys::placeOf(const QMouseEvent& event) {
    return -static_cast<Place>(event.button());
}

bool HeldKeys::holds(Key key) const {
    return std::ranges::any_of(down_, [&](const auto& entry) { return entry.second == key; });
}

std::optional<Input> HeldKeys::press(Place place, Key key) {
    const bool wasDown = holds(key);
    const bool isNew = down_.emplace(place, key).second;
    return isNew && !wasDown ? std::optional(Input::press(key)) : std::nullopt;
}

std::optional<Input> HeldKeys::release(Place place) {
    const auto entry = down_.extract(place);
    return entry && !holds(entry.mapped()) ? std::optional(Input::release(entry.mapped())) : std::nullopt;
}

std::vector<Input> HeldKeys::releaseAll() {
    std::vector<Input> releases;
    while (!down_.empty()) {
        if (const auto input = release(down_.begin()->first)) releases.push_back(*input);
    }
    return releases;
}

}  // namespace loopgraph
