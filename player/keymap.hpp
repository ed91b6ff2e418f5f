#pragma once

#include <cstdint>
#include <optional>

namespace loopgraph {

struct UnmodifiedKey {
    std::uint32_t keysym;
    bool isLatinLayout;
};

/// Looks a key up in the display's keymap, since Qt reports only the keysym that the held modifiers have made
/// of it. Nothing if the keymap has no such key, as for an event that a program has made up.
std::optional<UnmodifiedKey> withoutModifiers(std::uint32_t code, std::uint32_t keysym, bool numLock);

}  // namespace loopgraph
