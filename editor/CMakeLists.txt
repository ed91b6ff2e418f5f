find_package(Qt6 REQUIRED COMPONENTS Svg)

foreach(part diagram picture document shell canvas panels dialogue preview findings playtest scripts lab window)
    add_subdirectory(${part})
endforeach()

add_executable(loopgraph-editor main.cpp)
target_link_libraries(loopgraph-editor PRIVATE loopgraph::arguments loopgraph::window)
