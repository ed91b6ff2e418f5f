#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <string>

// Every benchmark prints rows of one Markdown table, whose head `./dev bench` prints.

namespace loopgraph::bench {

/// The seconds of the fastest of several runs, which is the one that the machine disturbed least.
template <class Work>
double bestSeconds(int runs, Work&& work) {
    double best = std::numeric_limits<double>::infinity();
    for (int i = 0; i < runs; ++i) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

/// Three significant digits and a unit: "1.25 ms".
inline std::string figure(double number, const std::string& unit) {
    std::string text(32, '\0');
    text.resize(std::snprintf(text.data(), text.size(), number < 1000 ? "%.3g " : "%.0f ", number));
    return text + unit;
}

inline std::string milliseconds(double seconds) {
    return figure(seconds * 1e3, "ms");
}

struct Row {
    std::string what;
    std::string ours;
    std::string peer;
    std::string result;
    std::string target;
    bool met;
};

inline void report(const Row& row) {
    std::printf("| %s | %s | %s | %s | %s | %s |\n", row.what.c_str(), row.ours.c_str(), row.peer.c_str(),
                row.result.c_str(), row.target.c_str(), row.met ? "met" : "**missed**");
    std::fflush(stdout);
}

}  // namespace loopgraph::bench
