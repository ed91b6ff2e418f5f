#pragma once

#include <cstdint>
#include <functional>

// The test program defines the system calls with which SQLite writes, so that a test can act at an exact one.

namespace loopgraph::test {

enum class DiskCall : std::uint8_t { Write, Sync };

/// Is called before each, on the writing thread. False makes the call fail as on a full disk.
extern std::function<bool(DiskCall)> beforeDiskCall;

/// Does the work in a child process, which is killed at its disk call of that number, from 0. Says whether
/// it was, rather than finishing first.
bool killAtDiskCall(int number, const std::function<void()>& work);

}  // namespace loopgraph::test
