#include "editor/tools/debugger/body_crash.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <mutex>

#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

namespace loopgraph {
namespace {

/// Plain bytes, which a signal handler may write. The same program reads them back.
struct CrashReport {
    int signal = 0;
    BodyUse use = BodyUse::Other;
    std::int64_t step = 0;
    std::array<char, 128> loop{};
    std::array<char, 16> hook{};
    std::uintptr_t programStart = 0;
    int frameCount = 0;
    std::array<void*, 64> frames{};
};

// All that the handler needs is made beforehand: after a crash, the heap cannot be trusted.
struct RestartPlan {
    std::vector<std::string> command;
    std::vector<char*> arguments;
    std::string reportPath;
} restartPlan;

std::mutex bodyMutex;
CrashReport runningBody;  // Belongs to the thread that has the mutex.
thread_local bool isInBody = false;

/// A body that has overflowed its stack leaves no room there for the handler.
class SignalStack {
public:
    SignalStack() {
        const stack_t stack{.ss_sp = bytes_.data(), .ss_flags = 0, .ss_size = bytes_.size()};
        ::sigaltstack(&stack, &before_);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;
    ~SignalStack() { ::sigaltstack(&before_, nullptr); }

private:
    std::vector<char> bytes_ = std::vector<char>(std::size_t{1} << 17U);
    stack_t before_{};
};

template <std::size_t size>
void copyText(std::string_view text, std::array<char, size>& to) {
    to[text.copy(to.data(), size - 1)] = 0;
}

class CrashMonitor final : public BodyMonitor {
public:
    explicit CrashMonitor(BodyUse use) : use_(use) {}

    void enter(std::int64_t step, std::string_view loop, std::string_view hook) override {
        thread_local const SignalStack stack;
        bodyMutex.lock();
        runningBody.use = use_;
        runningBody.step = step;
        copyText(loop, runningBody.loop);
        copyText(hook, runningBody.hook);
        isInBody = true;
    }

    void leave() override {
        isInBody = false;
        bodyMutex.unlock();
    }

private:
    BodyUse use_;
};

std::vector<char*> argumentsOf(std::vector<std::string>& command) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    return arguments;
}

void onCrashSignal(int signal) {
    if (isInBody) {
        runningBody.signal = signal;
        const int file =
            ::open(restartPlan.reportPath.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        runningBody.frameCount =
            ::backtrace(runningBody.frames.data(), static_cast<int>(runningBody.frames.size()));
        // Without its report, the next process would play into the same crash.
        if (::write(file, &runningBody, sizeof runningBody) > 0)
            ::execv(restartPlan.arguments[0], restartPlan.arguments.data());
    }
    std::raise(signal);
}

}  // namespace

BodyMonitor& bodyMonitor(BodyUse use) {
    static std::array monitors{CrashMonitor(BodyUse::PlayTest), CrashMonitor(BodyUse::Other)};
    return monitors[static_cast<std::size_t>(use)];
}

void restartAfterBodyCrash(const std::vector<std::string>& command, const std::string& reportPath) {
    const std::scoped_lock lock(bodyMutex);
    restartPlan = {command, {}, reportPath};
    restartPlan.arguments = argumentsOf(restartPlan.command);
    // The first call loads the unwinder, which a handler must not do.
    ::backtrace(runningBody.frames.data(), 1);
    const auto noteFirst = [](dl_phdr_info* file, std::size_t, void*) {
        runningBody.programStart = file->dlpi_addr;
        return 1;
    };
    ::dl_iterate_phdr(noteFirst, nullptr);

    struct sigaction action {};
    action.sa_handler = onCrashSignal;
    // A signal that is blocked would stay so in the next process.
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_NODEFER | SA_RESETHAND);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
        ::sigaction(signal, &action, nullptr);
}

std::optional<BodyCrash> takeCrashReport(const std::string& reportPath) {
    CrashReport report;
    if (!std::ifstream(reportPath, std::ios::binary).read(reinterpret_cast<char*>(&report), sizeof report))
        return std::nullopt;
    std::remove(reportPath.c_str());
    report.loop.back() = report.hook.back() = 0;
    BodyCrash crash{::strsignal(report.signal), report.use,         report.step,
                    report.loop.data(),         report.hook.data(), {}};
    // The handler and its return come first. After the fault itself, each address is that after a call.
    constexpr int fault = 2;
    for (int i = fault; i < report.frameCount && i < std::ssize(report.frames); ++i) {
        crash.calls.push_back(reinterpret_cast<std::uintptr_t>(report.frames[i]) - report.programStart -
                              (i == fault ? 0 : 1));
    }
    return crash;
}

void replaceProcess(std::vector<std::string> command) {
    std::fflush(nullptr);
    const std::vector<char*> arguments = argumentsOf(command);
    ::execv(arguments[0], arguments.data());
}

}  // namespace loopgraph
