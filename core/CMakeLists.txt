find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(loopgraph_utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

foreach(part model format platform disk machine media world tiled script lua runtime play ui console symbolic check session)
    add_subdirectory(${part})
endforeach()
# The public headers hold the basic types too, so every layer sees them.
foreach(library loopgraph_model loopgraph_core)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endforeach()
