# libloopgraph.so: the C interface, around the static libraries that the programs link too.
loopgraph_library(c_functions SOURCES frame.cpp functions.cpp USES loopgraph::core)

add_library(loopgraph_c SHARED lua_streams.cpp)
add_library(loopgraph::c ALIAS loopgraph_c)
set_target_properties(loopgraph_c PROPERTIES
    OUTPUT_NAME loopgraph SOVERSION 1 EXPORT_NAME c
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(loopgraph_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)

# It has a Lua of its own, hidden. A shared one would be bound to the host's: in LÖVE, to LuaJIT.
list(GET loopgraph_lua_LIBRARIES 0 lua)
target_link_libraries(loopgraph_c PRIVATE
    -Wl,--whole-archive loopgraph_c_functions -l:lib${lua}.a -Wl,--no-whole-archive)
# SQLite keeps pointers to its code, so it must stay in a host that unloads it.
target_link_options(loopgraph_c PRIVATE LINKER:-z,nodelete
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--as-needed,--wrap=stdin,--wrap=stdout,--wrap=stderr)
