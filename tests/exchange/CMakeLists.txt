# The libraries do the work, and these build in half the time unoptimised.
add_compile_options(-O0)

loopgraph_test(import_test.cpp USES loopgraph::chart)
loopgraph_test(properties_test.cpp SOURCES ../check/random_game.cpp USES loopgraph::chart)
loopgraph_test(programs_test.cpp WINDOWS USES loopgraph::editor_driver RUNS loopgraph)
