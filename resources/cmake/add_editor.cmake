# loopgraph_add_editor(TARGET) adds the program `game-editor`: the editor, with the bodies of that game.
#
# It is built from the same sources as TARGET, but for a debugger, and its runPlayer() calls runEditor().
function(loopgraph_add_editor game)
    set(entry ${CMAKE_CURRENT_BINARY_DIR}/game_editor_entry.cpp)
    file(CONFIGURE OUTPUT ${entry} CONTENT [[
#include <loopgraph/editor.hpp>
#include <loopgraph/player.hpp>

int loopgraph::runPlayer(int argc, char** argv, const Bodies& bodies, const std::string& game) {
    return runEditor(argc, argv, bodies, game);
}
]])
    add_executable(game-editor ${entry} $<TARGET_PROPERTY:${game},SOURCES>)
    set_target_properties(game-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}$<0:>)
    # The editor comes first, so that the bodies use its copy of the core.
    target_link_libraries(game-editor PRIVATE loopgraph::editor $<TARGET_PROPERTY:${game},LINK_LIBRARIES>)
    target_link_directories(game-editor PRIVATE $<TARGET_PROPERTY:${game},LINK_DIRECTORIES>)
    target_link_options(game-editor PRIVATE $<TARGET_PROPERTY:${game},LINK_OPTIONS>)
    target_include_directories(game-editor PRIVATE $<TARGET_PROPERTY:${game},INCLUDE_DIRECTORIES>)
    target_compile_definitions(game-editor PRIVATE $<TARGET_PROPERTY:${game},COMPILE_DEFINITIONS>)
    target_compile_options(game-editor PRIVATE -g $<$<NOT:$<CONFIG:Debug>>:-Og> $<TARGET_PROPERTY:${game},COMPILE_OPTIONS>)
    foreach(property CXX_STANDARD CXX_EXTENSIONS COMPILE_FEATURES AUTOMOC)
        get_property(value TARGET ${game} PROPERTY ${property})
        set_property(TARGET game-editor PROPERTY ${property} ${value})
    endforeach()
endfunction()

# The editor sets LOOPGRAPH_ADD_EDITOR when it builds a project, so that one without that call gets it too.
function(loopgraph_add_missing_editor)
    get_directory_property(targets BUILDSYSTEM_TARGETS)
    foreach(target ${targets})
        get_target_property(type ${target} TYPE)
        get_target_property(libraries ${target} LINK_LIBRARIES)
        if(NOT TARGET game-editor AND type STREQUAL "EXECUTABLE" AND "loopgraph::player" IN_LIST libraries)
            loopgraph_add_editor(${target})
        endif()
    endforeach()
    if(NOT TARGET game-editor)
        message(FATAL_ERROR "Add loopgraph_add_editor(TARGET) to CMakeLists.txt, with the program that calls runPlayer().")
    endif()
endfunction()

if(LOOPGRAPH_ADD_EDITOR)
    cmake_language(DEFER CALL loopgraph_add_missing_editor)
endif()
