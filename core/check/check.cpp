#include "core/check/check.hpp"

#include "core/model/problems.hpp"

namespace loopgraph {

CheckReport check(const Game& game, const Files& files, const CheckOptions& /*options*/) {
    CheckReport report{.summary = "No play was followed."};
    for (Finding& problem : findProblems(game, files)) {
        report.findings.push_back({std::move(problem), {}, {}, {}, report.findings.size()});
    }
    return report;
}

}  // namespace loopgraph
