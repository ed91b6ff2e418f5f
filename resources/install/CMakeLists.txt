include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(programs loopgraph loopgraph-editor loopgraph-player)

# A Qt outside the system's folders is still found once the programs are installed.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS loopgraph-editor loopgraph-player)
install(DIRECTORY ../embedding ../examples ../schema DESTINATION ${data}/loopgraph)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(FILES loopgraph-editor.desktop loopgraph-player.desktop DESTINATION ${data}/applications)
install(FILES loopgraph.xml DESTINATION ${data}/mime/packages)
install(FILES ../icons/loopgraph.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

# The man pages and the completion are made from what the programs say to --help, and so cannot drift.
add_executable(write_manuals manuals/completion.cpp manuals/help.cpp manuals/main.cpp manuals/man_page.cpp)
target_link_libraries(write_manuals PRIVATE loopgraph::disk loopgraph::pack)
target_include_directories(write_manuals PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(write_manuals PRIVATE -O0)
set_target_properties(write_manuals PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(written ${CMAKE_CURRENT_BINARY_DIR}/written)
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
add_custom_command(OUTPUT ${written}/man/man1/loopgraph.1
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${written}
    COMMAND write_manuals ${written} ${program_files}
    DEPENDS write_manuals ${programs}
    COMMENT "Writing the man pages and the completion"
    VERBATIM)
add_custom_target(installable ALL DEPENDS ${written}/man/man1/loopgraph.1)
install(DIRECTORY ${written}/man/ DESTINATION ${CMAKE_INSTALL_MANDIR})
install(DIRECTORY ${written}/bash/ DESTINATION ${data}/bash-completion/completions)
install(DIRECTORY ${written}/zsh/ DESTINATION ${data}/zsh/site-functions)
install(DIRECTORY ${written}/fish/ DESTINATION ${data}/fish/vendor_completions.d)

include(debian/package.cmake)
