# What a page shows under "Notices": the terms of all that it holds, as the sources have them.

# Takes NAME=FILE for each part. A file that is missing fails the build.
function(write_notices output)
    set(notices "")
    foreach(part ${ARGN})
        string(REGEX MATCH "^([^=]*)=(.*)$" ignored "${part}")
        file(READ ${CMAKE_MATCH_2} text)
        string(APPEND notices "== ${CMAKE_MATCH_1} ==\n\n${text}\n")
    endforeach()
    file(WRITE ${RUNTIME}/${output} "${notices}")
endfunction()

set(places PATHS /usr/share/doc /usr/share/licenses NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(JSON_LICENCE NAMES nlohmann-json3-dev/copyright nlohmann-json/LICENSE.MIT json-devel/LICENSE.MIT ${places})
find_file(INTER_LICENCE NAMES fonts-inter/copyright inter-font/LICENSE.txt rsms-inter-fonts/LICENSE.txt ${places})
get_filename_component(emscripten ${CMAKE_CXX_COMPILER} DIRECTORY)
set(system ${emscripten}/system/lib)

write_notices(notices.txt
    "loopgraph, which plays the game=${root}LICENSE"
    "Lua=${SOURCES}/lua5.4/debian/copyright"
    "nlohmann/json=${JSON_LICENCE}"
    "utf8proc=${SOURCES}/utf8proc/LICENSE.md"
    "Expat=${SOURCES}/expat/expat/COPYING"
    "zlib=${SOURCES}/zlib/LICENSE"
    "Zstandard=${SOURCES}/libzstd/LICENSE"
    "stringencoders=${SOURCES}/stringencoders/LICENSE"
    "Inter=${INTER_LICENCE}"
    "Emscripten=${emscripten}/LICENSE"
    "musl=${system}/libc/musl/COPYRIGHT"
    # All four are under LLVM's terms.
    "libc++, libc++abi, libunwind and compiler-rt=${system}/libcxx/LICENSE.TXT")
# Only a game with a font of its own has this.
write_notices(font-notices.txt "HarfBuzz=${SOURCES}/harfbuzz/COPYING")
