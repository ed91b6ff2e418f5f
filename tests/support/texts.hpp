#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <QTest>

#include "core/model/text.hpp"

// Lets QtTest show the standard library's texts when a comparison fails.

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

#define VERIFY_CONTAINS(text, part)                                                       \
    do {                                                                                  \
        const std::string whole_(text);                                                   \
        QVERIFY2(whole_.find(part) != std::string::npos,                                  \
                 loopgraph::concat("\"", part, "\" is not in \"", whole_, "\"").c_str()); \
    } while (false)

namespace loopgraph::test {

/// The message of the error that the work throws; empty if it throws none.
template <class Work>
std::string errorOf(Work&& work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

}  // namespace loopgraph::test
