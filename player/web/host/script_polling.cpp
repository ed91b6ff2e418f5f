#include "core/script/sandbox.hpp"

/// Lua's virtual machine calls this: see ../libraries.cmake.
void pollScript(lua_State* lua) {
    loopgraph::script::Sandbox::of(lua).watchdog().pollIfDue();
}
