#pragma once

#include <clocale>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/script/kept_table.hpp"
#include "core/script/limits.hpp"
#include "core/script/watchdog.hpp"

namespace loopgraph::script {

/// The time and memory that all the scripts of one run share.
struct ScriptBudget {
    explicit ScriptBudget(const ScriptLimits& limits) : watchdog(limits.time), mostBytes(limits.memory) {}

    /// Before it says no, it frees the kept tables that are no longer in use.
    bool hasRoomFor(std::size_t more) {
        const auto fits = [&] { return more <= mostBytes && bytes + kept.bytes() <= mostBytes - more; };
        return fits() || (kept.collect(), fits());
    }

    Watchdog watchdog;
    KeptHeap kept;
    std::size_t mostBytes;
    std::size_t bytes = 0;  ///< Without the kept tables.
    std::uint64_t lastAge = 0;
};

/// Every userdata that a script can hold starts with this.
struct UserdataHeader {
    std::uint64_t age;
};

/// A Lua state whose standard library is restricted to be safe, and patched to be deterministic.
class Sandbox {
public:
    explicit Sandbox(ScriptBudget& budget);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    /// Calls `work(lua_State*)` within the limits, in the C locale. All use of Lua goes through here.
    /// A Lua error comes out as a ScriptError, after which nothing can run. Calls may be nested.
    template <class Work>
    void run(Work&& work) {
        if (isInside_) {
            work(hooks_);
        } else {
            enter(std::ref(work));
        }
    }

    /// Like run(), for work that calls no script: it has no limits, and can be done after an error too.
    void runWithoutLimits(const std::function<void(lua_State*)>& work);

    /// The state that run() passes to its work.
    lua_State* hookCoroutine() const { return hooks_; }
    ScriptBudget& budget() { return budget_; }
    Watchdog& watchdog() { return budget_.watchdog; }
    std::size_t bytes() const { return bytes_; }

    /// Counts memory outside Lua that the script has caused, and raises an error if that passes the cap.
    void charge(lua_State* lua, std::size_t bytes);
    void refund(std::size_t bytes);
    /// Charges for a text that the run may hold until the hook returns, and gives it back.
    std::string_view chargeForHook(lua_State* lua, std::string_view text);

    /// For a table, function, coroutine or userdata: the order of creation, which stands in for addresses.
    static std::uint64_t ageOf(lua_State* lua, int index);
    static std::uint64_t ageOfBlock(const void* block) {
        return static_cast<const std::uint64_t*>(block)[-1];
    }
    std::uint64_t nextAge() { return ++budget_.lastAge; }

    /// Notes a file whose code runs here, so that an error can be traced to it.
    void noteFile(std::string_view path) { files_.emplace_back(path); }

    /// While this is set, the library uses separate state, so that drawing cannot affect a run.
    bool isDrawing = false;
    std::uint64_t randomState = 0;
    std::uint64_t drawingRandomState = 0;
    std::int64_t lastDisplayNumber = 0;
    std::uint64_t lastMetatableAge = 0;
    int coroutinesClosing = 0;

private:
    static void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t newSize);
    void enter(const std::function<void(lua_State*)>& work);
    [[noreturn]] void throwError(int status) const;
    /// The allocator cannot call Lua, so it has collectIfDue() called before the next instruction.
    void collectSoon();
    void collectIfDue(lua_State* lua);

    ScriptBudget& budget_;
    std::size_t bytes_ = 0;
    std::size_t hookBytes_ = 0;
    std::size_t collectAt_ = std::size_t{128} << 10U;
    bool isInside_ = false;
    std::vector<std::string> files_;
    locale_t cLocale_;
    lua_State* main_ = nullptr;
    lua_State* hooks_ = nullptr;  // A coroutine, because that keeps its call stack after an error.
};

/// What the bindings keep in Lua's registry. luaL_ref() would take the same keys, and must not be used.
enum RegistryKey : int {
    HookCoroutine = LUA_RIDX_LAST + 1,
    Metatables,
    DisplayNumbers,  ///< What `tostring` shows instead of an address.
    Traversals,
    DrawingTraversals,
    Indexes,
    DrawingIndexes,
    HookIndexes,
    IndexedType,
    Modules,
    TimerActions,
    CameraView,
    ObjectType,
    ObjectFieldNames,
    TileHooks,  ///< By the slot of their object.
    KeptType,
    KeptPointerType,
    KeptProxies,  ///< By the address of their KeptTable, and the other way round.
    KeptTables,
    FirstObject,  ///< And all that follow.
};

inline void pushFromRegistry(lua_State* lua, RegistryKey what) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, what);
}

/// Takes the value off the stack.
inline void storeInRegistry(lua_State* lua, RegistryKey what) {
    lua_rawseti(lua, LUA_REGISTRYINDEX, what);
}

inline void registerWeakTable(lua_State* lua, RegistryKey what, const char* mode) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    storeInRegistry(lua, what);
}

}  // namespace loopgraph::script
