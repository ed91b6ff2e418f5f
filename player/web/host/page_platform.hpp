#pragma once

#include <optional>
#include <string>
#include <string_view>

// The Platform of a web page, which is this program's systemPlatform().

namespace loopgraph::page {

/// Does the background work that is due, and gives the time of the next in seconds. The host calls it between
/// frames, as there are no threads.
std::optional<double> runTasks();

/// What has been written to the file that Platform::create() made last. It is kept in memory.
const std::string& createdFile();

/// Without `.` and `..`, as the script knows it.
std::string plainPath(std::string_view path);

}  // namespace loopgraph::page
