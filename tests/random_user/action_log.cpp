#include "tests/random_user/action_log.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <map>

#include <execinfo.h>
#include <unistd.h>

namespace loopgraph::test {
namespace {

constexpr unsigned secondsOfAHang = 120;

// Plain arrays, which a signal's handler may read.
std::array<std::array<char, 200>, 40> lastActions{};
std::size_t actions = 0;
std::atomic<int> warnings = 0;

std::map<QString, int> kinds;
std::map<QString, int> outcomes;

void printLine(const char* line) {
    [[maybe_unused]] const bool isWritten =
        ::write(STDERR_FILENO, line, std::strlen(line)) >= 0 && ::write(STDERR_FILENO, "\n", 1) >= 0;
}

void printLastActions(const char* heading) {
    for (std::size_t i = 1; i <= lastActions.size(); ++i)
        printLine(lastActions[(actions + i) % lastActions.size()].data());
    printLine(heading);
    std::array<void*, 64> frames{};
    backtrace_symbols_fd(frames.data(), backtrace(frames.data(), frames.size()), STDERR_FILENO);
}

void onFatalSignal(int signal) {
    printLastActions(signal == SIGALRM ? "The editor hangs, in:" : "The run has failed, in:");
    ::_exit(1);
}

void print(const char* heading, const std::map<QString, int>& counts) {
    std::printf("%s\n", heading);
    for (const auto& [name, count] : counts) std::printf("%8d  %s\n", count, qUtf8Printable(name));
    std::fflush(stdout);
}

}  // namespace

void startActionLog() {
    for (const int signal : {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV})
        std::signal(signal, onFatalSignal);
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        // Qt says so if a window is hidden and shown again before X has answered the first showing.
        if (message.contains("setNetWmStateOnUnmappedWindow")) return;
        if (type == QtDebugMsg || type == QtInfoMsg) return;
        printLastActions(qUtf8Printable("Qt warns: " + message));
        ++warnings;
    });
}

void beginAction(const char* kind) {
    ::alarm(secondsOfAHang);
    ++kinds[kind];
    auto& line = lastActions[++actions % lastActions.size()];
    std::snprintf(line.data(), line.size(), "%zu %s:", actions, kind);
}

void logDetail(const QString& detail) {
    auto& line = lastActions[actions % lastActions.size()];
    const std::size_t length = std::strlen(line.data());
    std::snprintf(line.data() + length, line.size() - length, " %s", qUtf8Printable(detail));
}

void countOutcome(const QString& outcome) {
    ++outcomes[outcome];
}

int countOf(const QString& outcome) {
    return outcomes[outcome];
}

void finishActionLog() {
    print("Actions:", kinds);
    print("Outcomes:", outcomes);
    if (warnings > 0) fail(QString("Qt has warned %1 times.").arg(warnings.load()));
}

void fail(const QString& reason) {
    printLine(qUtf8Printable(reason));
    std::abort();
}

}  // namespace loopgraph::test
