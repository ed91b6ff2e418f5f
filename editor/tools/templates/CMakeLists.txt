# Each file of resources/templates and resources/lua becomes a raw string literal, to be included.
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/templates/* ${PROJECT_SOURCE_DIR}/resources/lua/*)
foreach(path ${files})
    get_filename_component(name ${path} NAME)
    file(READ ${path} content)
    file(CONFIGURE OUTPUT embedded/${name} CONTENT "R\"embedded(@content@)embedded\"" @ONLY)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

loopgraph_library(templates
    USES loopgraph::model
    USES_PRIVATELY loopgraph::disk)
target_include_directories(loopgraph_templates PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
