#include "core/script/sandbox.hpp"

#include <cstdlib>
#include <utility>

#include "core/script/garbage_collection.hpp"
#include "core/script/kept_bindings.hpp"
#include "core/script/key_index.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

using LuaWork = std::function<void(lua_State*)>;

/// Each block that Lua gets has a header of ours in front of it, with its age.
constexpr std::size_t headerBytes = sizeof(std::uint64_t);

/// Added to ages, so that they come after the addresses that order plain C functions.
constexpr std::uint64_t afterAddresses = std::uint64_t{1} << 63U;

int doWork(lua_State* lua) {
    const LuaWork& work = *static_cast<const LuaWork*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    work(lua);
    return 0;
}

void pushWork(lua_State* lua, LuaWork& work) {
    lua_pushcfunction(lua, catching<doWork>);
    lua_pushlightuserdata(lua, &work);
}

}  // namespace

Sandbox::Sandbox(ScriptBudget& budget) : budget_(budget), cLocale_(newlocale(LC_ALL_MASK, "C", nullptr)) {
    try {
        // The cap is for scripts: the few kilobytes of an empty state are always granted.
        const std::size_t cap = std::exchange(budget_.mostBytes, SIZE_MAX);
        main_ = lua_newstate(allocate, this);
        budget_.mostBytes = cap;
        if (!main_) throw std::bad_alloc();
        lua_gc(main_, LUA_GCSTOP);
        *static_cast<Sandbox**>(lua_getextraspace(main_)) = this;
        runWithoutLimits([&](lua_State* lua) {
            for (int slot = HookCoroutine; slot < FirstObject; ++slot) {
                lua_pushboolean(lua, false);
                storeInRegistry(lua, RegistryKey(slot));
            }
            hooks_ = lua_newthread(lua);
            storeInRegistry(lua, HookCoroutine);
            openLibrary(lua);
        });
    } catch (...) {
        if (main_) lua_close(main_);
        freelocale(cLocale_);
        throw;
    }
}

Sandbox::~Sandbox() {
    lua_close(main_);
    refund(bytes_);
    freelocale(cLocale_);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t newSize) {
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    ScriptBudget& budget = self.budget_;
    if (!block && newSize == 0) return nullptr;
    std::unique_lock<std::mutex> lock;
    if (budget.watchdog.isTimeUp()) lock = budget.watchdog.blockPolling();

    auto* start = block ? static_cast<std::uint64_t*>(block) - 1 : nullptr;
    const std::size_t before = block ? oldSize + headerBytes : 0;
    if (newSize == 0) {
        std::free(start);
        self.refund(before);
        return nullptr;
    }
    const std::size_t after = newSize + headerBytes;
    if (after > before && !budget.hasRoomFor(after - before)) return nullptr;
    start = static_cast<std::uint64_t*>(std::realloc(start, after));
    if (!start) return nullptr;
    self.bytes_ += after - before;
    budget.bytes += after - before;
    *start = self.nextAge();
    if (self.bytes_ > self.collectAt_ && self.isInside_ && after > before) self.collectSoon();
    return start + 1;
}

void Sandbox::charge(lua_State* lua, std::size_t bytes) {
    if (!budget_.hasRoomFor(bytes)) collectAllGarbage(lua);
    if (!budget_.hasRoomFor(bytes)) {
        lua_pushliteral(lua, "not enough memory");  // By these words Lua knows it as a memory error.
        lua_error(lua);
    }
    bytes_ += bytes;
    budget_.bytes += bytes;
}

std::string_view Sandbox::chargeForHook(lua_State* lua, std::string_view text) {
    constexpr std::size_t overhead = 256;
    charge(lua, overhead + text.size());
    hookBytes_ += overhead + text.size();
    return text;
}

void Sandbox::refund(std::size_t bytes) {
    bytes_ -= bytes;
    budget_.bytes -= bytes;
}

std::uint64_t Sandbox::ageOf(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    const void* block = lua_topointer(lua, index);
    if (type == LUA_TUSERDATA) return afterAddresses + static_cast<const UserdataHeader*>(block)->age;
    if (const KeptTable* kept = keptTableAt(lua, index)) return kept->age();
    if (type == LUA_TTHREAD) block = lua_getextraspace(lua_tothread(lua, index));
    if (lua_iscfunction(lua, index)) {
        // One without upvalues is only its code's address, and their order is the same in every process.
        if (!lua_getupvalue(lua, index, 1)) return reinterpret_cast<std::uintptr_t>(block);
        lua_pop(lua, 1);
    }
    return afterAddresses + ageOfBlock(block);
}

void Sandbox::enter(const LuaWork& work) {
    LuaWork timedWork = [&](lua_State* lua) {
        watchdog().check(lua);
        work(lua);
        dropHookIndexes(lua);
        collectIfDue(lua);
        watchdog().check(lua);
    };
    const locale_t locale = uselocale(cLocale_);
    watchdog().startHook();
    lua_State* before = watchdog().watch(hooks_);
    isInside_ = true;
    pushWork(hooks_, timedWork);
    int results = 0;
    const int status = lua_resume(hooks_, nullptr, 1, &results);
    isInside_ = false;
    refund(std::exchange(hookBytes_, 0));
    watchdog().watch(before);
    uselocale(locale);
    if (status != LUA_OK) throwError(status);
}

void Sandbox::runWithoutLimits(const LuaWork& work) {
    const locale_t locale = uselocale(cLocale_);
    const std::size_t cap = std::exchange(budget_.mostBytes, SIZE_MAX);
    LuaWork tidyWork = [&](lua_State* lua) {
        work(lua);
        collectIfDue(lua);
    };
    pushWork(main_, tidyWork);
    const int status = lua_pcall(main_, 1, 0, 0);
    budget_.mostBytes = cap;
    uselocale(locale);
    if (status == LUA_OK) return;
    const std::string cause(textAt(main_, -1));
    lua_pop(main_, 1);
    throw std::runtime_error(cause);
}

}  // namespace loopgraph::script
