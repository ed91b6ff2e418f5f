# Built as C++, so that a Lua error runs destructors.
pkg_search_module(loopgraph_lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++ lua++5.4 lua++)
find_package(Threads REQUIRED)

loopgraph_library(script
    SOURCES inspection.cpp kept.cpp least_key.cpp library.cpp loop_bindings.cpp object_fields.cpp objects.cpp
            output_bindings.cpp pattern.cpp properties.cpp protected_calls.cpp sandbox.cpp scripts.cpp
            store_bindings.cpp string_library.cpp table_library.cpp traversal.cpp watchdog.cpp
            world_bindings.cpp
    USES loopgraph::world
    USES_PRIVATELY loopgraph::format PkgConfig::loopgraph_lua Threads::Threads)
target_compile_options(loopgraph_script PRIVATE -fno-plt)  # It calls into Lua millions of times a second.
