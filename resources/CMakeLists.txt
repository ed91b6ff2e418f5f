# The editor finds its examples beside its own folder, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/loopgraph)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/share/loopgraph/examples SYMBOLIC)
