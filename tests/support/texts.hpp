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

#define VERIFY_CONTAINS(text, part) QCOMPARE(loopgraph::test::whatIsMissing(text, part), "")

namespace loopgraph::test {

inline std::string whatIsMissing(std::string_view text, std::string_view part) {
    return text.find(part) == std::string_view::npos ? concat("“", part, "” in “", text, "”") : "";
}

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
