// Takes the place of two parts of the C and C++ libraries, whose tables would be a quarter of a page.

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <string>

#include <iconv.h>

#include "player/web/host/page.hpp"

// A player only reads text, so the target is always UTF-8.
iconv_t iconv_open(const char* /*to*/, const char* from) {
    return new std::string(from);
}

std::size_t iconv(iconv_t from, char** in, std::size_t* inLeft, char** out, std::size_t* outLeft) {
    using namespace loopgraph::page;
    const bool isDecoded = decodeText(*static_cast<const std::string*>(from), std::string_view(*in, *inLeft));
    const std::string text = takeInbox();
    if (!isDecoded || text.size() > *outLeft) return static_cast<std::size_t>(-1);
    *out = std::ranges::copy(text, *out).out;
    *outLeft -= text.size();
    *in += *inLeft;
    return *inLeft = 0;
}

int iconv_close(iconv_t from) {
    delete static_cast<std::string*>(from);
    return 0;
}

/// What std::to_chars() calls for a whole number too large for its quick way. The linker's --wrap puts it
/// there.
extern "C" std::to_chars_result __wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj(char* first, char* last,
                                                                               double number,
                                                                               unsigned precision) {
    const int size = std::snprintf(first, last - first, "%.*f", static_cast<int>(precision), number);
    if (size >= last - first) return {last, std::errc::value_too_large};
    return {first + size, std::errc()};
}
