#include "editor/tools/pack/process.hpp"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopgraph::pack {

std::string outputOf(std::vector<std::string> command) {
    // What is preloaded into this process would pass for a library that the player needs.
    command.insert(command.begin(), {"env", "-u", "LD_PRELOAD", "LC_ALL=C"});
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return "";
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const bool started = posix_spawnp(&child, "env", &streams, nullptr, arguments.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&streams);
    ::close(ends[1]);

    std::string output;
    std::array<char, 4096> piece{};
    for (ssize_t size = 0; (size = ::read(ends[0], piece.data(), piece.size())) != 0;) {
        if (size > 0) output.append(piece.data(), size);
        if (size < 0 && errno != EINTR) break;
    }
    ::close(ends[0]);
    if (started) ::waitpid(child, nullptr, 0);
    return output;
}

}  // namespace loopgraph::pack
