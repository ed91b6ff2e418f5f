# The editor finds its examples and its manual beside its own folder, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/loopgraph)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/share/loopgraph/examples SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/loopgraph/manual SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/loopgraph/manual)
