# Each file of resources/templates and resources/lua becomes a raw string literal, to be included.
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/templates/* ${PROJECT_SOURCE_DIR}/resources/lua/*)
# The annotations, which are kept by topic, become one.
set(annotations "---@meta\n-- What loopgraph offers a script, for the Lua language server. This file is never run.\n")
foreach(path ${files})
    get_filename_component(name ${path} NAME)
    file(READ ${path} content)
    if(path MATCHES "/lua/annotations/[^/]*$")
        string(APPEND annotations "\n${content}")
    else()
        file(CONFIGURE OUTPUT embedded/${name} CONTENT "R\"embedded(@content@)embedded\"" @ONLY)
    endif()
endforeach()
file(CONFIGURE OUTPUT embedded/loopgraph.lua CONTENT "R\"embedded(@annotations@)embedded\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

loopgraph_library(templates
    USES loopgraph::model
    USES_PRIVATELY loopgraph::disk)
target_include_directories(loopgraph_templates PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
