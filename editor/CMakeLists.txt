foreach(part scene layout diagram templates exchange pack cli document shell canvas panels findings debugger playtest scripts lab window)
    add_subdirectory(${part})
endforeach()

add_executable(loopgraph-editor main.cpp)
target_link_libraries(loopgraph-editor PRIVATE loopgraph::window)
