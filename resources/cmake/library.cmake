# loopgraph_library(NAME) makes the current folder a static library, loopgraph::NAME.
#
#   USES             libraries that its headers include, and that its users therefore see too
#   USES_PRIVATELY   libraries that only its .cpp files include
#   USES_HEADERS_OF  header-only libraries, which those who link an installed copy should not need
#   SOURCES          by default, all files in the folder and below it, except a program's main.cpp
#   EXCEPT           a subfolder that is no part of it
#   HEADERS          the folder whose headers it offers, from the project's root; by default its own
function(loopgraph_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS;EXCEPT" "SOURCES;USES;USES_PRIVATELY;USES_HEADERS_OF")
    if(NOT arg_SOURCES)
        file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS *.cpp *.hpp)
        list(FILTER arg_SOURCES EXCLUDE REGEX "/main\\.cpp$")
        if(arg_EXCEPT)
            file(GLOB_RECURSE others ${arg_EXCEPT}/*)
            list(REMOVE_ITEM arg_SOURCES ${others})
        endif()
    endif()
    add_library(loopgraph_${name} STATIC ${arg_SOURCES})
    add_library(loopgraph::${name} ALIAS loopgraph_${name})
    set_target_properties(loopgraph_${name} PROPERTIES UNITY_BUILD ${LOOPGRAPH_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    target_compile_features(loopgraph_${name} PUBLIC cxx_std_20)
    target_link_libraries(loopgraph_${name} PUBLIC ${arg_USES} PRIVATE ${arg_USES_PRIVATELY})
    foreach(library ${arg_USES_HEADERS_OF})
        target_include_directories(loopgraph_${name} SYSTEM PRIVATE
                                   $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
    endforeach()

    # Headers are included by their path from the root, but the root is on no include path. Each library
    # offers a folder that holds just a link to its own, so a target sees only the headers of what it links.
    if(NOT arg_HEADERS)
        file(RELATIVE_PATH arg_HEADERS ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    set(root ${PROJECT_BINARY_DIR}/headers/${name})
    cmake_path(GET arg_HEADERS PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${arg_HEADERS} ${root}/${arg_HEADERS} SYMBOLIC)
    target_include_directories(loopgraph_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()
