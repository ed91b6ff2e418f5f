find_package(Qt6 REQUIRED COMPONENTS Test)

# The seconds that a test may take. The sanitizers make some ten times slower.
set(patience 600)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    set(patience 6000)
endif()

# A QtTest program, named after its folder and first file: core/pacer_test.cpp is the test core.pacer.
# One with WINDOWS shows real windows, and so gets a virtual display of its own.
function(loopgraph_test source)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WINDOWS" "" "SOURCES;USES;RUNS")
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    string(REPLACE "_test.cpp" "" name ${source})
    set(target test_${folder}_${name})
    add_executable(${target} ${source} ${arg_SOURCES})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    target_link_libraries(${target} PRIVATE Qt6::Test loopgraph::test_support ${arg_USES})
    if(arg_RUNS)
        add_dependencies(${target} ${arg_RUNS})
    endif()
    if(arg_WINDOWS)
        set(display ${PROJECT_SOURCE_DIR}/tests/support/with-display)
    endif()
    add_test(NAME ${folder}.${name} COMMAND ${display} $<TARGET_FILE:${target}>)
    # glibc counts the freed blocks in its cache as in use, so a test of flat memory would see it fill.
    set(environment GLIBC_TUNABLES=glibc.malloc.tcache_count=0 QTEST_FUNCTION_TIMEOUT=${patience}000)
    set_tests_properties(${folder}.${name} PROPERTIES TIMEOUT ${patience} ENVIRONMENT "${environment}")
endfunction()

foreach(part support check diagram fuzz bench)
    add_subdirectory(${part})
endforeach()

# The rest leave the work to the libraries, and build in half the time unoptimised.
add_compile_options(-O0)
foreach(part random_user embed core world tiled cli script examples player editor panels exchange ship compatibility)
    add_subdirectory(${part})
endforeach()
