find_package(CLI11 REQUIRED)

add_executable(loopgraph
    add_loop_command.cpp
    check_command.cpp
    export_command.cpp
    fmt_command.cpp
    import_command.cpp
    layout_command.cpp
    line_reader.cpp
    main.cpp
    new_command.cpp
    pack_command.cpp
    run_command.cpp
    terminal.cpp
    test_command.cpp)
target_link_libraries(loopgraph PRIVATE
    loopgraph::console loopgraph::core loopgraph::debugger loopgraph::edit loopgraph::exchange loopgraph::layout
    loopgraph::pack loopgraph::templates CLI11::CLI11)
add_dependencies(loopgraph export-picture)
