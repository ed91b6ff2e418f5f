include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(programs loopgraph loopgraph-editor loopgraph-player)

# A Qt outside the system's folders is still found once the programs are installed.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS loopgraph-editor loopgraph-player)
install(DIRECTORY ../embedding ../examples ../schema DESTINATION ${data}/loopgraph)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE own_licence)
find_file(lua_licence_file liblua5.4-dev/copyright PATHS /usr/share/doc NO_DEFAULT_PATH)
if(lua_licence_file)
    file(READ ${lua_licence_file} lua_licence)
endif()
get_property(compiled_in_licences GLOBAL PROPERTY LOOPGRAPH_COMPILED_IN_LICENCES)
configure_file(copyright.in copyright @ONLY)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${CMAKE_CURRENT_BINARY_DIR}/copyright
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
# `./dev web` builds it.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/loopgraph/web DESTINATION ${data}/loopgraph OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(FILES loopgraph-editor.desktop loopgraph-player.desktop DESTINATION ${data}/applications)
install(FILES loopgraph.xml DESTINATION ${data}/mime/packages)
install(FILES ../icons/loopgraph.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

find_program(HELP2MAN help2man REQUIRED)
set(pages ${CMAKE_CURRENT_BINARY_DIR}/man1)
add_custom_command(OUTPUT ${pages}/loopgraph.1
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man/write-pages ${HELP2MAN} $<TARGET_FILE_DIR:loopgraph> ${pages}
    DEPENDS ${programs} man/write-pages man/common.h2m
    COMMENT "Writing the man pages"
    VERBATIM)
add_custom_target(installable ALL DEPENDS ${pages}/loopgraph.1)
add_dependencies(installable loopgraph_c)
install(DIRECTORY ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR})

install(FILES completion/_loopgraph DESTINATION ${data}/zsh/site-functions)
foreach(program ${programs})
    install(FILES completion/loopgraph.bash DESTINATION ${data}/bash-completion/completions RENAME ${program})
    install(FILES completion/loopgraph.fish DESTINATION ${data}/fish/vendor_completions.d RENAME ${program}.fish)
endforeach()

include(debian/package.cmake)
