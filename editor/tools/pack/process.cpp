#include "editor/tools/pack/process.hpp"

#include <algorithm>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopgraph::pack {
namespace {

std::string readAndClose(int file) {
    std::string text(std::max<off_t>(::lseek(file, 0, SEEK_END), 0), '\0');
    if (::pread(file, text.data(), text.size(), 0) < 0) text.clear();
    ::close(file);
    return text;
}

}  // namespace

ProcessResult runProcess(std::vector<std::string> command) {
    // What is preloaded into this process would pass for a library that the player needs.
    command.insert(command.begin(), {"env", "-u", "LD_PRELOAD", "LC_ALL=C.UTF-8", "env"});
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const int output = ::memfd_create("output", MFD_CLOEXEC);
    const int errors = ::memfd_create("errors", MFD_CLOEXEC);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, "env", &streams, nullptr, arguments.data(), environ) == 0)
        ::waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&streams);
    return {status == 0, readAndClose(output), readAndClose(errors)};
}

}  // namespace loopgraph::pack
