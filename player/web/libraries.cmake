# The libraries that the core links, from Debian's source packages in ${SOURCES}: `libraries` and `harfbuzz`.

set(generated ${PROJECT_BINARY_DIR}/generated)
file(CONFIGURE OUTPUT ${generated}/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"wasm32\"\n")
file(CONFIGURE OUTPUT ${generated}/config.h CONTENT "")
# Of the system's headers, only these may be seen.
find_path(JSON_HEADERS nlohmann/json.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(CREATE_LINK ${JSON_HEADERS}/nlohmann ${generated}/nlohmann SYMBOLIC)

# As C++ and with Debian's options, like the one that the programs link.
file(GLOB lua_files ${SOURCES}/lua5.4/src/*.c)
list(FILTER lua_files EXCLUDE REGEX "/(lua|luac|lvm|linit|liolib|loslib|loadlib)\\.c$")
# No thread can interrupt a script, and a hook that counts would make it several times slower. So the virtual
# machine calls host/script_polling.cpp now and then: where it looks for a signal, and where a function starts.
file(READ ${SOURCES}/lua5.4/src/lvm.c machine)
foreach(place "#define updatetrap\\(ci\\) *\\(" "\n startfunc:\n")
    if(NOT machine MATCHES "${place}")
        message(FATAL_ERROR "This release of Lua has no '${place}' in lvm.c, so scripts could not be stopped.")
    endif()
    string(REPLACE "${CMAKE_MATCH_0}" "${CMAKE_MATCH_0} POLL, " machine "${machine}")
endforeach()
file(CONFIGURE OUTPUT ${generated}/lvm.c @ONLY CONTENT [[
void pollScript(struct lua_State*);
static unsigned passes;
#define POLL (++passes % 1024 ? (void)0 : pollScript(L))
@machine@]])
list(APPEND lua_files ${generated}/lvm.c)
set_source_files_properties(${lua_files} PROPERTIES LANGUAGE CXX)
add_library(lua STATIC ${lua_files})
target_compile_options(lua PRIVATE -w -xc++ -O2 -DLUA_COMPAT_5_3)
target_include_directories(lua SYSTEM PUBLIC ${SOURCES}/lua5.4/src ${generated})

# stringencoders computes its tables with a program, which must run on this machine.
set(base64 ${SOURCES}/stringencoders/src)
add_custom_command(OUTPUT ${generated}/modp_b64_data.h
    COMMAND cc -w ${base64}/modp_b64_gen.c ${base64}/arraytoc.c -o base64-tables
    COMMAND ./base64-tables >${generated}/modp_b64_data.h)

set(expat ${SOURCES}/expat/expat/lib)
set(zstd ${SOURCES}/libzstd/lib)
set(zlib_files adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
list(TRANSFORM zlib_files PREPEND ${SOURCES}/zlib/)
file(GLOB zstd_files ${zstd}/common/*.c ${zstd}/decompress/*.c)
list(FILTER zstd_files EXCLUDE REGEX "/(debug|pool|threading)\\.c$")
file(CONFIGURE OUTPUT ${generated}/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#define XML_POOR_ENTROPY 1
]])
add_library(plain_c STATIC ${SOURCES}/utf8proc/utf8proc.c ${expat}/xmlparse.c ${expat}/xmlrole.c ${expat}/xmltok.c
            ${zlib_files} ${zstd_files} ${base64}/modp_b64.c ${generated}/modp_b64_data.h)
target_compile_options(plain_c PRIVATE -w)
# Tables are computed when they are needed, and there is one way to decode each thing: both save size.
target_compile_definitions(plain_c PRIVATE DYNAMIC_CRC_TABLE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
                           ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS)
target_include_directories(plain_c SYSTEM PUBLIC ${SOURCES}/utf8proc ${expat} ${SOURCES}/zlib ${zstd} ${base64} ${generated})

add_library(libraries INTERFACE)
target_link_libraries(libraries INTERFACE lua plain_c)

# Nothing that is left out here changes the width of a text.
add_library(harfbuzz STATIC ${SOURCES}/harfbuzz/src/harfbuzz.cc)
target_compile_options(harfbuzz PRIVATE -w -fno-exceptions -fno-rtti)
foreach(part MT ATEXIT BITMAP BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY COLOR DRAW ERRNO GETENV HINTING LAYOUT_COLLECT_GLYPHS
             LAYOUT_FEATURE_PARAMS LAYOUT_UNUSED MATH META MMAP NAME OPEN OT_FONT_GLYPH_NAMES SETLOCALE STYLE SUBSET_LAYOUT)
    target_compile_definitions(harfbuzz PRIVATE HB_NO_${part})
endforeach()
target_compile_definitions(harfbuzz PRIVATE HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR)
target_include_directories(harfbuzz SYSTEM PUBLIC ${SOURCES}/harfbuzz/src)
