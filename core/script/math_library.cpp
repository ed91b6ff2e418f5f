// Random numbers from the run's seed, and the functions that Lua 5.4 has dropped but libraries still use.

#include <bit>
#include <cmath>

#include "core/script/sandbox.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

std::uint64_t nextBits(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

std::uint64_t& randomState(lua_State* lua) {
    Sandbox& sandbox = Sandbox::of(lua);
    return sandbox.isDrawing ? sandbox.drawingRandomState : sandbox.randomState;
}

int random(lua_State* lua) {
    std::uint64_t& state = randomState(lua);
    const int arguments = lua_gettop(lua);
    if (arguments == 0) return returnValues(lua, static_cast<double>(nextBits(state) >> 11U) * 0x1p-53);
    luaL_argcheck(lua, arguments <= 2, 3, "too many arguments");
    lua_Integer low = arguments == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, arguments);
    if (arguments == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
    luaL_argcheck(lua, low <= high, arguments, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const int spareBits = std::countl_zero(span | 1U);
    std::uint64_t offset = nextBits(state) >> spareBits;
    while (offset > span) offset = nextBits(state) >> spareBits;
    return returnValues(lua, static_cast<std::uint64_t>(low) + offset);
}

int randomSeed(lua_State* lua) {
    if (lua_isnone(lua, 1)) return 0;  // Lua would read the clock.
    int isWhole = 0;
    const lua_Integer whole = lua_tointegerx(lua, 1, &isWhole);
    std::uint64_t first = isWhole ? whole : std::bit_cast<lua_Integer>(luaL_checknumber(lua, 1));
    randomState(lua) = nextBits(first) ^ static_cast<std::uint64_t>(luaL_optinteger(lua, 2, 0));
    return 0;
}

int splitExponent(lua_State* lua) {
    int exponent = 0;
    lua_pushnumber(lua, std::frexp(luaL_checknumber(lua, 1), &exponent));
    lua_pushinteger(lua, exponent);
    return 2;
}

int joinExponent(lua_State* lua) {
    return returnValues(lua,
                        std::ldexp(luaL_checknumber(lua, 1), static_cast<int>(luaL_checkinteger(lua, 2))));
}

int power(lua_State* lua) {
    return returnValues(lua, std::pow(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
}

template <double (*function)(double)>
int applyToNumber(lua_State* lua) {
    return returnValues(lua, function(luaL_checknumber(lua, 1)));
}

}  // namespace

void patchMathLibrary(lua_State* lua) {
    setFunctions(lua, {{"random", random},
                       {"randomseed", randomSeed},
                       {"cosh", applyToNumber<std::cosh>},
                       {"sinh", applyToNumber<std::sinh>},
                       {"tanh", applyToNumber<std::tanh>},
                       {"log10", applyToNumber<std::log10>},
                       {"frexp", splitExponent},
                       {"ldexp", joinExponent},
                       {"pow", power}});
    lua_getfield(lua, -1, "atan");
    lua_setfield(lua, -2, "atan2");
}

}  // namespace loopgraph::script
