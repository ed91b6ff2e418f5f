#include "core/lua/syntax.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <new>

#include <lua.hpp>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

struct ChunkReader {
    static const char* read(lua_State* /*lua*/, void* self, std::size_t* size) {
        ChunkReader& reader = *static_cast<ChunkReader*>(self);
        try {
            if (reader.tick) reader.tick();
        } catch (...) {
            // Lua would swallow it.
            reader.interruption = std::current_exception();
            reader.rest = {};
        }
        const std::string_view piece = reader.rest.substr(0, 1024);
        reader.rest.remove_prefix(*size = piece.size());
        return piece.data();
    }

    std::string_view rest;
    const std::function<void()>& tick;
    std::exception_ptr interruption = {};
};

}  // namespace

std::string_view withoutShebang(std::string_view script) {
    return script.substr(script.starts_with("#!") ? std::min(script.find('\n'), script.size()) : 0);
}

std::string explainSyntaxError(std::string_view message) {
    constexpr std::string_view before = " near '<\\";
    constexpr std::string_view after = ">'";
    const std::size_t start = message.rfind(before);
    if (start == std::string_view::npos || !message.ends_with(after)) return std::string(message);
    std::string_view byte = message.substr(start + before.size());
    byte.remove_suffix(after.size());
    if (parseNumber<int>(byte).value_or(0) < 128) return std::string(message);
    return concat(message,
                  ". Lua takes only ASCII outside strings and comments, so look for a curly quote, an "
                  "accent or a no-break space");
}

std::optional<LuaSyntaxError> findSyntaxError(std::string_view script, const std::function<void()>& tick) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    if (!lua) throw std::bad_alloc();
    ChunkReader reader{withoutShebang(script), tick};
    const int status = lua_load(lua.get(), ChunkReader::read, &reader, "=", "t");
    if (reader.interruption) std::rethrow_exception(reader.interruption);
    if (status == LUA_OK) return std::nullopt;
    // The message is `:LINE: cause`, or just the cause.
    const std::string_view message = lua_tostring(lua.get(), -1);
    const std::size_t end = message.find(": ");
    const auto line = message.starts_with(':') ? parseNumber<int>(message.substr(1, end - 1)) : std::nullopt;
    return LuaSyntaxError{line.value_or(0), explainSyntaxError(message.substr(line ? end + 2 : 0))};
}

}  // namespace loopgraph
