add_custom_target(benchmarks)

# Built only by the target `benchmarks`, into the folder whose programs `./dev bench` runs.
function(loopgraph_benchmark source)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;RUNS")
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${source} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)
    target_link_libraries(${name} PRIVATE loopgraph::test_support ${arg_USES})
    add_dependencies(benchmarks ${name} ${arg_RUNS})
endfunction()

find_package(Qt6 QUIET OPTIONAL_COMPONENTS Scxml)
find_package(nlohmann_json REQUIRED)
if(TARGET Qt6::Scxml)
    loopgraph_benchmark(core_bench.cpp USES Qt6::Scxml nlohmann_json::nlohmann_json)
endif()
loopgraph_benchmark(player_bench.cpp USES Qt6::Core RUNS loopgraph-player)
loopgraph_benchmark(script_bench.cpp USES PkgConfig::lua)
