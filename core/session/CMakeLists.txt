# The public loopgraph::core: the session, and its face in core/include.
loopgraph_library(core
    USES loopgraph::disk loopgraph::play loopgraph::ui
    USES_PRIVATELY loopgraph::check)
# In an object of its own, so that only the programs that check a game need the check and BuDDy.
set_source_files_properties(checking.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
