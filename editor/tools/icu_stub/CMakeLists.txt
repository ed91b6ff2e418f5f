# What a pack holds in place of libicudata. ICU names its data after its release, so this answers to many.
add_library(icu-stub MODULE icu_stub.cpp)
foreach(release RANGE 56 99)
    target_link_options(icu-stub PRIVATE LINKER:--defsym=icudt${release}_dat=emptyIcuData)
endforeach()
set_target_properties(icu-stub PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/loopgraph)
install(TARGETS icu-stub DESTINATION libexec/loopgraph)
add_dependencies(loopgraph_pack icu-stub)
