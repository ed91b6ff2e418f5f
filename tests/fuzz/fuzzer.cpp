// libFuzzer's way into the targets. It leaves the options that start with `--` to us:
//   --list         prints the names of the targets
//   --seeds=NAME   prints the paths of a target's seeds
//   --target=NAME  fuzzes that one
//   --seconds=N    for that much of the processor's time, so that a busy machine does not cut the work short

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "tests/fuzz/targets.hpp"

using namespace loopgraph::fuzz;

namespace {

const Target* chosen = nullptr;

const Target& targetNamed(std::string_view name) {
    for (const Target& target : targets()) {
        if (target.name == name) return target;
    }
    std::fprintf(stderr, "There is no target `%s`.\n", std::string(name).c_str());
    std::exit(2);
}

void stopAfter(int seconds) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGUSR1;  // On which libFuzzer prints its figures and ends.
    timer_t timer{};
    const itimerspec once{.it_value = {.tv_sec = seconds}};
    require(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 &&
                timer_settime(timer, 0, &once, nullptr) == 0,
            "the timer starts");
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, *count)) {
        const std::string value(argument.substr(argument.find('=') + 1));
        if (argument.starts_with("--target=")) chosen = &targetNamed(value);
        if (argument.starts_with("--seconds=")) stopAfter(std::stoi(value));
        if (argument.starts_with("--seeds=")) {
            for (const std::string& path : seedsOf(targetNamed(value))) std::puts(path.c_str());
        }
        if (argument == "--list") {
            for (const Target& target : targets()) std::puts(std::string(target.name).c_str());
        }
    }
    if (!chosen) std::exit(0);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen->tryInput({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
