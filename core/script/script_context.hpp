#pragma once

#include <array>
#include <map>
#include <set>

#include "core/script/sandbox.hpp"
#include "core/script/script_body.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph::script {

struct SharedScriptState {
    explicit SharedScriptState(const ScriptLimits& limits) : budget(limits) {}

    ScriptBudget budget;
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

/// The sandbox of one instance of a loop, with what its bindings need.
struct ScriptContext final : Sandbox {
    explicit ScriptContext(SharedScriptState& all) : Sandbox(all.budget), shared(all) {}

    static ScriptContext& of(lua_State* lua) { return static_cast<ScriptContext&>(Sandbox::of(lua)); }

    SharedScriptState& shared;
    Services* loop = nullptr;
    DrawList* screen = nullptr;  ///< Only in `draw`.
    ObjectRegistry objects;
    std::set<std::string, std::less<>> keptNames;
    std::uint64_t lastBuiltIn = 0;  ///< Values from this age on are the script's own.
};

inline const Services& readableLoop(lua_State* lua) {
    return *ScriptContext::of(lua).loop;
}

[[noreturn]] void refuseInDraw(lua_State* lua, std::string_view action);

/// For anything that `draw` must not do. The action completes the message "`draw` cannot".
inline Services& writableLoop(lua_State* lua, std::string_view action) {
    ScriptContext& script = ScriptContext::of(lua);
    if (script.isDrawing) [[unlikely]]
        refuseInDraw(lua, action);
    return *script.loop;
}

inline World& writableWorld(lua_State* lua) {
    return writableLoop(lua, "change the world").world();
}

// Each of these sets some globals.
void bindLoop(lua_State* lua);
void bindInput(lua_State* lua);
void bindRequire(lua_State* lua);
void bindKept(lua_State* lua);
void bindStore(lua_State* lua);
void bindWorld(lua_State* lua);
void bindDrawing(lua_State* lua);
void bindSound(lua_State* lua);

/// Pushes a file of the game as a function.
void pushFile(lua_State* lua, const std::string& path);

/// Shows all that the script can still reach, in a fixed order.
void inspectScript(lua_State* lua, const ScriptBody::StateVisitor& show);

}  // namespace loopgraph::script
