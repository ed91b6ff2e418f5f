#pragma once

// Comes before each file of the web's build, and gives Emscripten's libc++ what the core has from libstdc++.

#include <version>

// The iterators of arrays and views are pointers. clang-tidy insists on `auto*` for them.
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

#if _LIBCPP_VERSION < 200000
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace std {

/// musl's strtod() knows no locale and rounds correctly, but it also takes spaces, `+` and hexadecimal
/// digits.
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
    const string_view all(first, last);
    const string text(all.substr(0, all.find_first_not_of("0123456789+-.eEinfatyINFATY")));
    char* end = nullptr;
    errno = 0;
    const double number = strtod(text.c_str(), &end);
    if (end == text.c_str() || text.front() == '+') return {first, errc::invalid_argument};
    last = first + (end - text.c_str());
    if (errno == ERANGE && (number == 0 || isinf(number))) return {last, errc::result_out_of_range};
    value = number;
    return {last, errc()};
}

}  // namespace std
#endif
