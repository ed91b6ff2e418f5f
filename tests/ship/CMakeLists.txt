loopgraph_test(game_assets_test.cpp USES loopgraph::assets)
loopgraph_test(media_files_test.cpp USES loopgraph::assets)
loopgraph_test(pack_test.cpp WINDOWS USES loopgraph::editor_driver loopgraph::pack RUNS loopgraph loopgraph-player)

add_test(NAME ship.install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})

add_executable(reader_verdicts reader_verdicts.cpp)
target_link_libraries(reader_verdicts PRIVATE loopgraph::format)
set_target_properties(reader_verdicts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
# The system's own Python is the one that has its packages.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME ship.schema COMMAND ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py $<TARGET_FILE:reader_verdicts>)
