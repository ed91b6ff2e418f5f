#include "player/keyboard.hpp"

#include <algorithm>
#include <array>

#include <QKeyEvent>
#include <QRegularExpression>

#include <xkbcommon/xkbcommon.h>

#include "player/keymap.hpp"

namespace loopgraph {
namespace {

/// Most names of keysyms, and of Qt's keys, are the game's too.
std::optional<Key> keyCalled(QString name) {
    // clang-format off
    static const std::map<QString, std::string_view> others{
        {"equal", "Equals"}, {"apostrophe", "Quote"}, {"grave", "Backquote"}, {"bracketleft", "LeftBracket"},
        {"bracketright", "RightBracket"}, {"Add", "Plus"}, {"Subtract", "Minus"}, {"Multiply", "Asterisk"},
        {"Divide", "Slash"}, {"Decimal", "Period"}, {"Separator", "Comma"}, {"Control", "Ctrl"}, {"Super", "Meta"},
        {"ISOLevel3Shift", "Alt"}, {"Print", "PrintScreen"}, {"Prior", "PageUp"}, {"Next", "PageDown"},
        {"Linefeed", "Enter"}, {"Backtab", "Tab"}, {"Del", "Delete"}, {"Ins", "Insert"}, {"PgUp", "PageUp"},
        {"PgDown", "PageDown"},
    };
    // clang-format on
    static const QRegularExpression decoration("^KP_|_[LR]$|_");
    const auto other = others.find(name.remove(decoration));
    return other == others.end() ? keyNamed(name.toStdString()) : keyNamed(other->second);
}

std::optional<Key> keyOfKeysym(xkb_keysym_t keysym) {
    std::array<char, 64> name{};
    xkb_keysym_get_name(keysym, name.data(), name.size());
    return keyCalled(name.data());
}

/// What a US keyboard has at a key code of X11 and Wayland; 0 where that is no letter, digit or mark.
unsigned char usCharacterAt(quint32 code) {
    constexpr quint32 firstCode = 10;
    constexpr std::string_view rows = "1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
    const quint32 index = code - firstCode;
    return index < rows.size() && rows[index] != ' ' ? static_cast<unsigned char>(rows[index]) : 0;
}

}  // namespace

std::optional<Key> keyOf(const QKeyEvent& event) {
    constexpr quint32 numLockMask = 0x10;
    const auto unmodified = withoutModifiers(event.nativeScanCode(), event.nativeVirtualKey(),
                                             (event.nativeModifiers() & numLockMask) != 0);
    // The keysyms of ASCII characters are their codes, and so are Qt's keys.
    const std::optional<Key> named = unmodified             ? keyOfKeysym(unmodified->keysym)
                                     : event.text() == "\n" ? keyNamed("Enter")
                                     : event.key() < 0x80
                                         ? keyOfKeysym(static_cast<xkb_keysym_t>(event.key()))
                                         : keyCalled(QKeySequence(event.key()).toString());
    const unsigned char us = usCharacterAt(event.nativeScanCode());
    const bool goesByPlace = !named || (us >= '0' && us <= '9') || (unmodified && !unmodified->isLatinLayout);
    return us != 0 && goesByPlace ? keyOfKeysym(us) : named;
}

std::optional<Key> keyOf(const QMouseEvent& event) {
    switch (event.button()) {
        case Qt::LeftButton: return keyNamed("MouseLeft");
        case Qt::MiddleButton: return keyNamed("MouseMiddle");
        case Qt::RightButton: return keyNamed("MouseRight");
        default: return std::nullopt;
    }
}

HeldKeys::KeyCode HeldKeys::codeOf(const QKeyEvent& event) {
    // Events that a program makes up have no key code, or 1.
    return event.nativeScanCode() > 1 ? event.nativeScanCode() : (KeyCode{1} << 32U) + event.key();
}

std::optional<Key> HeldKeys::keyAt(KeyCode code) const {
    const auto entry = down_.find(code);
    return entry == down_.end() ? std::nullopt : std::optional(entry->second);
}

bool HeldKeys::holds(Key key) const {
    return std::ranges::any_of(down_, [&](const auto& entry) { return entry.second == key; });
}

std::optional<Input> HeldKeys::press(KeyCode code, Key key) {
    const bool wasDown = holds(key);
    const bool isNew = down_.emplace(code, key).second;
    return isNew && !wasDown ? std::optional(Input::press(key)) : std::nullopt;
}

std::optional<Input> HeldKeys::release(KeyCode code) {
    const auto entry = down_.extract(code);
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
