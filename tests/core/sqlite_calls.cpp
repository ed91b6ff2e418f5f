#include "tests/core/sqlite_calls.hpp"

#include <cerrno>
#include <csignal>

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopgraph::test {

std::function<bool(DiskCall)> beforeDiskCall;

bool killAtDiskCall(int number, const std::function<void()>& work) {
    const pid_t child = ::fork();
    if (child == 0) {
        beforeDiskCall = [&](DiskCall) { return number-- > 0 || std::raise(SIGKILL) != 0; };
        work();
        ::_exit(0);
    }
    int status = 0;
    return ::waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

namespace {

bool mayCall(DiskCall call) {
    if (!beforeDiskCall || beforeDiskCall(call)) return true;
    errno = ENOSPC;
    return false;
}

}  // namespace
}  // namespace loopgraph::test

using loopgraph::test::DiskCall;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
    return loopgraph::test::mayCall(DiskCall::Write) ? ::syscall(SYS_pwrite64, file, bytes, count, offset)
                                                     : -1;
}

/// What a killed process has written stays, so these tests need not wait for a disk.
extern "C" int fdatasync(int /*file*/) {
    return loopgraph::test::mayCall(DiskCall::Sync) ? 0 : -1;
}
