#include "player/keymap.hpp"

#include <memory>
#include <string_view>

#include <QFile>
#include <QGuiApplication>

#include <wayland-client.h>
#include <xkbcommon/xkbcommon-x11.h>

namespace loopgraph {
namespace {

/// Qt 6.4 does not share its connection to the compositor, but that sends the keymap to every client.
QByteArray waylandKeymapText() {
    QByteArray text;
    wl_display* display = wl_display_connect(nullptr);
    if (!display) return text;
    constexpr auto ignore = [](auto...) {};
    const wl_registry_listener onGlobal{
        [](void* seat, wl_registry* registry, std::uint32_t name, const char* type, std::uint32_t) {
            auto& found = *static_cast<void**>(seat);
            if (!found && std::string_view(type) == "wl_seat")
                found = wl_registry_bind(registry, name, &wl_seat_interface, 1);
        },
        ignore};
    const wl_keyboard_listener onKeymap{
        [](void* result, wl_keyboard*, std::uint32_t, int descriptor, std::uint32_t size) {
            QFile file;
            const bool isOpen = file.open(descriptor, QFile::ReadOnly, QFile::AutoCloseHandle);
            if (const uchar* bytes = isOpen ? file.map(0, size, QFile::MapPrivateOption) : nullptr)
                *static_cast<QByteArray*>(result) = QByteArray(reinterpret_cast<const char*>(bytes), size);
        },
        ignore,
        ignore,
        ignore,
        ignore,
        ignore};
    void* seat = nullptr;
    wl_registry* registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &onGlobal, static_cast<void*>(&seat));
    wl_display_roundtrip(display);
    if (seat) {
        wl_keyboard* keyboard = wl_seat_get_keyboard(static_cast<wl_seat*>(seat));
        wl_keyboard_add_listener(keyboard, &onKeymap, &text);
        wl_display_roundtrip(display);
        wl_keyboard_destroy(keyboard);
        wl_seat_destroy(static_cast<wl_seat*>(seat));
    }
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    return text;
}

xkb_keymap* readKeymap() {
    static xkb_context* const context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    if (const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>()) {
        const int device = xkb_x11_get_core_keyboard_device_id(x11->connection());
        return xkb_x11_keymap_new_from_device(context, x11->connection(), device, {});
    }
    const QByteArray text = QGuiApplication::platformName().startsWith("wayland") ? waylandKeymapText() : "";
    return text.isEmpty() ? nullptr
                          : xkb_keymap_new_from_string(context, text.data(), XKB_KEYMAP_FORMAT_TEXT_V1, {});
}

xkb_keysym_t keysymAt(xkb_keymap* keymap, xkb_keycode_t code, xkb_layout_index_t layout,
                      xkb_level_index_t level) {
    const xkb_keysym_t* keysyms = nullptr;
    return xkb_keymap_key_get_syms_by_level(keymap, code, layout, level, &keysyms) > 0 ? keysyms[0] : 0;
}

/// A keymap can hold several layouts. The one in use is the one in which that key has that keysym.
std::optional<UnmodifiedKey> lookUp(xkb_keymap* keymap, xkb_keycode_t code, xkb_keysym_t keysym,
                                    bool numLock) {
    constexpr xkb_level_index_t maxLevels = 8;
    constexpr xkb_keycode_t lastLetterKey = 61;
    for (xkb_level_index_t level = 0; keymap && level < maxLevels; ++level) {
        for (xkb_layout_index_t layout = 0; layout < xkb_keymap_num_layouts_for_key(keymap, code); ++layout) {
            // Caps Lock can change the case of a keysym.
            if (xkb_keysym_to_lower(keysymAt(keymap, code, layout, level)) != xkb_keysym_to_lower(keysym))
                continue;
            const bool isOnKeypad = keysym >= XKB_KEY_KP_Home && keysym <= XKB_KEY_KP_9;
            UnmodifiedKey key{keysymAt(keymap, code, layout, isOnKeypad && numLock ? 1 : 0), false};
            for (xkb_keycode_t other = 0; other <= lastLetterKey; ++other)
                key.isLatinLayout |= keysymAt(keymap, other, layout, 0) == XKB_KEY_a;
            return key;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<UnmodifiedKey> withoutModifiers(std::uint32_t code, std::uint32_t keysym, bool numLock) {
    static std::unique_ptr<xkb_keymap, decltype(&xkb_keymap_unref)> keymap(nullptr, xkb_keymap_unref);
    if (keysym == 0) return std::nullopt;
    if (const auto key = lookUp(keymap.get(), code, keysym, numLock)) return key;
    keymap.reset(readKeymap());  // For the first time, or because the user has changed it.
    return lookUp(keymap.get(), code, keysym, numLock);
}

}  // namespace loopgraph
