# Qt does most of the work here, and with the sanitizers, optimising would double the time of the build.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    add_compile_options(-O0)
endif()

find_package(Qt6 REQUIRED COMPONENTS Svg)

foreach(part diagram picture document shell canvas panels dialogue preview findings playtest scripts lab window)
    add_subdirectory(${part})
endforeach()

# The whole editor is one shared library, so that a game's own editor links in no time.
add_library(loopgraph_editor SHARED run_editor.cpp)
add_library(loopgraph::editor ALIAS loopgraph_editor)
set_target_properties(loopgraph_editor PROPERTIES
    OUTPUT_NAME loopgraph-editor EXPORT_NAME editor INSTALL_RPATH_USE_LINK_PATH ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/loopgraph)
target_compile_features(loopgraph_editor PUBLIC cxx_std_20)
target_include_directories(loopgraph_editor PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
target_link_libraries(loopgraph_editor PRIVATE loopgraph::arguments loopgraph::window)
target_link_options(loopgraph_editor PRIVATE LINKER:-Bsymbolic-functions)

add_executable(loopgraph-editor main.cpp)
target_link_libraries(loopgraph-editor PRIVATE loopgraph::editor)
set_target_properties(loopgraph-editor PROPERTIES INSTALL_RPATH $ORIGIN/../libexec/loopgraph)

install(TARGETS loopgraph_editor EXPORT editor DESTINATION libexec/loopgraph INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT editor NAMESPACE loopgraph:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/loopgraph)
export(EXPORT editor NAMESPACE loopgraph:: FILE ${PROJECT_BINARY_DIR}/lib/cmake/loopgraph/editor.cmake)
