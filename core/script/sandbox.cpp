#include "core/script/sandbox.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <utility>

#include "core/model/text.hpp"
#include "core/script/kept.hpp"
#include "core/script/library.hpp"
#include "core/script/script_body.hpp"

namespace loopgraph::script {
namespace {

using Work = std::function<void(lua_State*)>;

/// Each block of Lua's memory is led by its age.
constexpr std::size_t header = sizeof(std::uint64_t);

constexpr std::uint64_t afterAddresses = std::uint64_t{1} << 63U;

int doWork(lua_State* lua) {
    const Work& work = *static_cast<const Work*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    work(lua);
    return 0;
}

void pushWork(lua_State* lua, Work& work) {
    lua_pushcfunction(lua, bridged<doWork>);
    lua_pushlightuserdata(lua, &work);
}

struct Call {
    std::string file;
    int line;
    std::string function;
};

/// The innermost calls of Lua functions, up to that many.
std::vector<Call> callsOf(lua_State* lua, std::size_t most) {
    std::vector<Call> calls;
    lua_Debug call;
    for (int level = 0; calls.size() < most && lua_getstack(lua, level, &call); ++level) {
        lua_getinfo(lua, "Sln", &call);
        if (call.currentline < 0) continue;
        const bool isNamed = call.name && *call.name != '?';
        calls.push_back({*call.source == '@' ? call.source + 1 : call.short_src, call.currentline,
                         isNamed ? concat(" in ", cited(call.name)) : ""});
    }
    return calls;
}

std::string describeCalls(const std::vector<Call>& calls, std::size_t most) {
    std::vector<std::string> places;
    for (const Call& call : calls)
        places.push_back(places.size() < most ? concat(call.file, ":", call.line, call.function)
                                              : "and more");
    places.erase(std::unique(places.begin(), places.end()), places.end());  // Recursion says nothing new.
    return places.empty() ? "" : concat(" The calls, innermost first: ", join(places, ", "), ".");
}

/// Takes `FILE:LINE: ` off the message, if it starts so. Lua cuts the front off a long path.
std::optional<Call> takePlace(std::string_view& message, const std::vector<std::string>& files) {
    for (const std::string& file : files) {
        lua_Debug sizes;
        constexpr std::size_t room = sizeof sizes.short_src - 1;
        const std::string cut = file.size() > room ? "..." + file.substr(file.size() - (room - 3)) : file;
        for (const std::string& start : {file + ":", cut + ":"}) {
            if (!message.starts_with(start)) continue;
            int line = 0;
            const char* end = std::from_chars(message.begin() + start.size(), message.end(), line).ptr;
            const std::size_t cause = message.find(": ", end - message.begin());  // Past any column.
            if (line <= 0 || cause == std::string_view::npos) continue;
            message.remove_prefix(cause + 2);
            return Call{file, line, {}};
        }
    }
    return std::nullopt;
}

std::string sentenceOf(std::string_view text) {
    constexpr std::size_t longest = 2000;
    std::string sentence(text.substr(0, longest));
    while (const auto invalid = firstInvalidByte(sentence)) sentence[*invalid] = '?';
    if (!sentence.ends_with('.') && !sentence.ends_with('?') && !sentence.ends_with('!')) sentence += '.';
    return sentence;
}

}  // namespace

void fail(lua_State* lua, std::string_view cause) {
    const std::vector<Call> calls = callsOf(lua, 1);
    luaL_checkstack(lua, 1, nullptr);
    pushText(lua,
             calls.empty() ? std::string(cause) : concat(calls[0].file, ":", calls[0].line, ": ", cause));
    lua_error(lua);
    std::abort();
}

Sandbox::Sandbox(Allowance& allowance)
    : allowance_(allowance), plainLocale_(newlocale(LC_ALL_MASK, "C", nullptr)) {
    try {
        // The cap is for scripts: the few kilobytes of an empty state are always granted.
        const std::size_t cap = std::exchange(allowance_.mostBytes, SIZE_MAX);
        main_ = lua_newstate(allocate, this);
        allowance_.mostBytes = cap;
        if (!main_) throw std::bad_alloc();
        lua_gc(main_, LUA_GCSTOP);
        *static_cast<Sandbox**>(lua_getextraspace(main_)) = this;
        examine([&](lua_State* lua) {
            for (int slot = HookCoroutine; slot < FirstObject; ++slot) {
                lua_pushboolean(lua, false);
                setRegistered(lua, Registered(slot));
            }
            hooks_ = lua_newthread(lua);
            setRegistered(lua, HookCoroutine);
            openLibrary(lua);
        });
    } catch (...) {
        if (main_) lua_close(main_);
        freelocale(plainLocale_);
        throw;
    }
}

Sandbox::~Sandbox() {
    lua_close(main_);
    refund(bytes_);
    freelocale(plainLocale_);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t newSize) {
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    Allowance& allowance = self.allowance_;
    if (!block && newSize == 0) return nullptr;
    std::unique_lock<std::mutex> lock;
    if (allowance.watchdog.isTimeUp()) lock = allowance.watchdog.keepAway();

    auto* start = block ? static_cast<std::uint64_t*>(block) - 1 : nullptr;
    const std::size_t before = block ? oldSize + header : 0;
    if (newSize == 0) {
        std::free(start);
        self.refund(before);
        return nullptr;
    }
    const std::size_t after = newSize + header;
    if (after > before && !allowance.hasRoomFor(after - before)) return nullptr;
    start = static_cast<std::uint64_t*>(std::realloc(start, after));
    if (!start) return nullptr;
    self.bytes_ += after - before;
    allowance.bytes += after - before;
    *start = self.nextAge();
    if (self.bytes_ > self.collectAt_ && self.isInside_ && after > before) self.collectSoon();
    return start + 1;
}

void Sandbox::charge(lua_State* lua, std::size_t bytes) {
    if (!allowance_.hasRoomFor(bytes)) collectAllGarbage(lua);
    if (!allowance_.hasRoomFor(bytes)) {
        lua_pushliteral(lua, "not enough memory");  // By these words Lua knows it as a memory error.
        lua_error(lua);
    }
    bytes_ += bytes;
    allowance_.bytes += bytes;
}

void Sandbox::chargeForNow(lua_State* lua, std::size_t bytes) {
    charge(lua, bytes);
    bytesForNow_ += bytes;
}

void Sandbox::refund(std::size_t bytes) {
    bytes_ -= bytes;
    allowance_.bytes -= bytes;
}

std::uint64_t Sandbox::ageOf(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    const void* block = lua_topointer(lua, index);
    if (type == LUA_TUSERDATA) return afterAddresses + static_cast<const Handle*>(block)->age;
    if (const KeptTable* kept = keptTableAt(lua, index)) return kept->age();
    if (type == LUA_TTHREAD) block = lua_getextraspace(lua_tothread(lua, index));
    if (lua_iscfunction(lua, index)) {
        // One without upvalues is only its code's address, and their order is the same in every process.
        if (!lua_getupvalue(lua, index, 1)) return reinterpret_cast<std::uintptr_t>(block);
        lua_pop(lua, 1);
    }
    return afterAddresses + ageOfBlock(block);
}

void Sandbox::enter(const Work& work) {
    Work timedWork = [&](lua_State* lua) {
        watchdog().check(lua);
        work(lua);
        dropHookIndexes(lua);
        collectIfDue(lua);
        watchdog().check(lua);
    };
    const locale_t locale = uselocale(plainLocale_);
    watchdog().startAfresh();
    lua_State* before = watchdog().watch(hooks_);
    isInside_ = true;
    pushWork(hooks_, timedWork);
    int results = 0;
    const int status = lua_resume(hooks_, nullptr, 1, &results);
    isInside_ = false;
    refund(std::exchange(bytesForNow_, 0));
    watchdog().watch(before);
    uselocale(locale);
    if (status != LUA_OK) throwError(status);
}

void Sandbox::examine(const Work& work) {
    const locale_t locale = uselocale(plainLocale_);
    const std::size_t cap = std::exchange(allowance_.mostBytes, SIZE_MAX);
    Work tidyWork = [&](lua_State* lua) {
        work(lua);
        collectIfDue(lua);
    };
    pushWork(main_, tidyWork);
    const int status = lua_pcall(main_, 1, 0, 0);
    allowance_.mostBytes = cap;
    uselocale(locale);
    if (status == LUA_OK) return;
    const std::string cause(textAt(main_, -1));
    lua_pop(main_, 1);
    throw std::runtime_error(cause);
}

void Sandbox::throwError(int status) const {
    std::string cause = concat("The script has raised a ", luaL_typename(hooks_, -1), " as an error.");
    if (lua_type(hooks_, -1) == LUA_TSTRING) cause = textAt(hooks_, -1);
    if (status == LUA_ERRMEM) {
        cause = concat("The game's scripts need more memory than the cap of ",
                       numberText(static_cast<double>(allowance_.mostBytes) / (1U << 20U)), " MiB.");
    }

    constexpr std::size_t mostCalls = 12;
    const std::vector<Call> calls = callsOf(hooks_, mostCalls + 1);
    std::string_view rest = cause;
    std::optional<Call> place = takePlace(rest, files_);
    for (const Call& call : calls) {
        if (!place && std::ranges::find(files_, call.file) != files_.end()) place = call;
    }
    if (!place) place = {files_.empty() ? "" : files_.front(), 0, {}};
    const bool callsAddNothing =
        calls.size() == 1 && calls[0].file == place->file && calls[0].line == place->line;
    throw ScriptError(concat(place->file, place->line > 0 ? concat(":", place->line) : "", ": ",
                             sentenceOf(rest), callsAddNothing ? "" : describeCalls(calls, mostCalls)),
                      {place->file, place->line});
}

}  // namespace loopgraph::script
