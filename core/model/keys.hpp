#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace loopgraph {

/// A key, or a button of the mouse or a gamepad: an index into keyNames().
enum class Key : std::uint8_t {};

constexpr std::size_t keyCapacity = 128;

std::span<const std::string_view> keyNames();

std::string_view nameOf(Key key);

inline bool isPadKey(Key key) {
    return nameOf(key).starts_with("Pad");
}

/// Letter case does not matter, and `Return` and `Esc` are read as `Enter` and `Escape`.
std::optional<Key> keyNamed(std::string_view name);

}  // namespace loopgraph
