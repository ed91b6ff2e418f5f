foreach(part scene layout diagram templates exchange pack cli document shell canvas panels findings debugger playtest scripts lab window)
    add_subdirectory(${part})
endforeach()

# `loopgraph test` runs play files by the same code as the Tests panel.
target_link_libraries(loopgraph PRIVATE loopgraph::debugger)

add_dependencies(loopgraph export-picture)

add_executable(loopgraph-editor main.cpp)
target_link_libraries(loopgraph-editor PRIVATE loopgraph::window)
