# A file becomes a raw string literal, to be included.
function(embed name content)
    file(CONFIGURE OUTPUT embedded/${name} CONTENT "R\"embedded(@content@)embedded\"" @ONLY)
endfunction()

foreach(name play fonts.conf notice.txt page.html)
    file(READ resources/${name} content)
    embed(${name} "${content}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS resources/${name})
endforeach()

file(READ ${PROJECT_SOURCE_DIR}/LICENSE content)
embed(loopgraph.txt "${content}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/LICENSE)

# These two are compiled into the player, so the machine that packs a game need not have their packages.
set(licences "")
foreach(places "libcli11-dev/copyright;cli11/LICENSE;cli11-devel/LICENSE"
               "nlohmann-json3-dev/copyright;nlohmann-json/LICENSE.MIT;json-devel/LICENSE.MIT")
    unset(file)
    find_file(file NAMES ${places} PATHS /usr/share/doc /usr/share/licenses NO_DEFAULT_PATH NO_CACHE)
    if(NOT file)
        set(licences "")
        break()
    endif()
    file(READ ${file} content)
    string(APPEND licences "${content}\n")
endforeach()
embed(compiled-in.txt "${licences}")
set_property(GLOBAL PROPERTY LOOPGRAPH_COMPILED_IN_LICENCES "${licences}")

pkg_check_modules(loopgraph_web_packing REQUIRED IMPORTED_TARGET GLOBAL harfbuzz-subset zlib stringencoders)
loopgraph_library(pack
    USES loopgraph::assets
    USES_PRIVATELY loopgraph::check loopgraph::core loopgraph::lua PkgConfig::loopgraph_web_packing)
target_include_directories(loopgraph_pack PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
