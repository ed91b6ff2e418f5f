# Built as C++, so that a Lua error runs destructors.
pkg_search_module(loopgraph_lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++ lua++5.4 lua++)

loopgraph_library(script
    USES loopgraph::platform loopgraph::world
    USES_PRIVATELY loopgraph::format loopgraph::lua PkgConfig::loopgraph_lua)
target_compile_options(loopgraph_script PRIVATE -fno-plt)  # It calls into Lua millions of times a second.
