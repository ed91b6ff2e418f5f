#pragma once

#include "core/model/keys.hpp"

namespace loopgraph {

/// For a name that is known to be a key's: a literal, or one from a game without errors.
inline Key knownKey(std::string_view name) {
    return keyNamed(name).value();
}

/// Its index in a KeySet.
inline std::size_t bitOf(Key key) {
    return static_cast<std::size_t>(key);
}

}  // namespace loopgraph
