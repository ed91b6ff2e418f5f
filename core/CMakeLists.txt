find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(loopgraph_utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

foreach(part model edit format disk machine world script runtime play screen console check engine)
    add_subdirectory(${part})
endforeach()
target_include_directories(loopgraph_core INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
