#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace loopgraph {

constexpr std::size_t mostScriptBytes = std::size_t{16} << 20U;

struct LuaSyntaxError {
    int line = 0;  ///< From 1; 0 if Lua gives none.
    std::string cause;
};

/// Without a first line that starts with `#!`. The other lines keep their numbers.
std::string_view withoutShebang(std::string_view script);

/// Lua's message, with a hint if it names a character beyond ASCII, of which it gives only the first byte.
std::string explainSyntaxError(std::string_view message);

/// Compiles the script with Lua's own compiler, and runs none of it. Some texts take that quadratic time, so
/// `tick` is called every few lines, and may throw.
std::optional<LuaSyntaxError> findSyntaxError(std::string_view script,
                                              const std::function<void()>& tick = {});

}  // namespace loopgraph
