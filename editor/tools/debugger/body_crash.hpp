#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/body_monitor.hpp"

// C++ bodies run in the editor's own process. After a crash in one, that process starts again.

namespace loopgraph {

enum class BodyUse : std::uint8_t { PlayTest, Other };

/// Notes what is running, in case it crashes. It also lets only one thread run a body at a time, as the
/// author wrote them for one thread.
BodyMonitor& bodyMonitor(BodyUse use);

struct BodyCrash {
    std::string cause;  ///< Such as "Segmentation fault".
    BodyUse use;
    std::int64_t step;
    std::string loop;
    std::string hook;
    std::vector<std::uintptr_t> calls;  ///< Addresses in the program's file, the innermost first.
};

/// From now on a crash in a body writes a report, and replaces the process with that command. Any other crash
/// takes its usual course.
void restartAfterBodyCrash(const std::vector<std::string>& command, const std::string& reportPath);

/// Removes the report.
std::optional<BodyCrash> takeCrashReport(const std::string& reportPath);

/// Replaces the process at once, without calling any destructor. It returns only if that fails.
void replaceProcess(std::vector<std::string> command);

}  // namespace loopgraph
