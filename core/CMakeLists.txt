find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

foreach(part model edit format disk machine world script runtime play screen console check)
    add_subdirectory(${part})
endforeach()

add_library(loopgraph_core INTERFACE)
add_library(loopgraph::core ALIAS loopgraph_core)
target_link_libraries(loopgraph_core INTERFACE loopgraph::check loopgraph::disk loopgraph::play loopgraph::screen)
