#pragma once

#include <array>
#include <map>
#include <set>

#include "core/script/sandbox.hpp"
#include "core/script/script_body.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph::script {

struct Shared {
    explicit Shared(const ScriptLimits& limits) : allowance(limits) {}

    Allowance allowance;
    std::map<std::string, std::string, std::less<>> bytecode;     ///< By path.
    std::map<std::string, std::string, std::less<>> modulePaths;  ///< By the name given to `require`.
};

/// What the bindings of objects remember.
struct ObjectRegistry {
    static constexpr std::size_t fieldCount = 16;

    std::array<const void*, fieldCount> fieldNames{};  ///< Lua has one address for each short text.
    std::shared_ptr<Behaviour> behaviour;
    std::vector<const char*> userdata;  ///< The address for each slot, only to fetch it ahead of need.
    std::set<std::pair<std::size_t, ObjectId>> byTag;  ///< The tagged objects, by a hash of their tag.
    std::vector<int> freeSlots;
    std::vector<int> removedSlots;  ///< A hook of this step may yet be handed their objects.
    Object tombstone;               ///< What the traits of a removed object show.
};

/// The sandbox of one life of a loop, with what its bindings need.
struct Script final : Sandbox {
    explicit Script(Shared& all) : Sandbox(all.allowance), shared(all) {}

    static Script& of(lua_State* lua) { return static_cast<Script&>(Sandbox::of(lua)); }

    Shared& shared;
    Services* loop = nullptr;
    DrawList* screen = nullptr;  ///< Only in `draw`.
    ObjectRegistry objects;
    std::set<std::string, std::less<>> keptNames;
    std::uint64_t lastBuiltIn = 0;  ///< The age from which things are the script's own.
};

inline const Services& reading(lua_State* lua) {
    return *Script::of(lua).loop;
}

[[noreturn]] void refuseInDraw(lua_State* lua, std::string_view deed);

/// The way to all that `draw` must not do. The deed completes "cannot".
inline Services& changing(lua_State* lua, std::string_view deed) {
    Script& script = Script::of(lua);
    if (script.isDrawing) [[unlikely]]
        refuseInDraw(lua, deed);
    return *script.loop;
}

inline World& changingWorld(lua_State* lua) {
    return changing(lua, "change the world").world();
}

// Each of these sets some globals.
void bindLoop(lua_State* lua);
void bindRequire(lua_State* lua);
void bindKept(lua_State* lua);
void bindStore(lua_State* lua);
void bindWorld(lua_State* lua);
void bindDrawing(lua_State* lua);
void bindSound(lua_State* lua);

/// Pushes a file of the game as a function.
void pushFile(lua_State* lua, const std::string& path);

/// Shows all that the script can still reach, in a fixed order.
void inspectScript(lua_State* lua, const ScriptBody::Inspector& show);

}  // namespace loopgraph::script
