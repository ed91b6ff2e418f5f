#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/model/finding.hpp"
#include "core/play/playback.hpp"

// What all commands share. Results go to standard output, and messages to standard error.

namespace loopgraph::cli {

/// The exit status. A command may also throw FileError, which is told and gives Refused.
enum class Status : std::uint8_t {
    Ok,
    Failed,   ///< The game has an error, or an expectation failed.
    Refused,  ///< A wrong call, or a file that cannot be read or written.
};

/// Does a program's work, tells what that throws, and gives the exit status.
int runProgram(std::string_view name, const std::function<Status()>& work);

/// Writes a line of results. These two throw FileError if the output is closed or full.
void print(std::string_view line);
void flushOutput();

/// Writes the start of a line.
void printPrompt(std::string_view prompt);

/// Writes a line of message, after all the results so far.
void tell(std::string_view line);

/// `FILE: error: loop meadow: … [unknown-loop]`.
std::string describeIn(const std::string& path, const Game& game, const Finding& finding);

/// Reads and compiles a game, and tells its problems. Null if there is an error among them.
std::shared_ptr<const Program> loadProgram(const std::string& path);

/// `-` is standard input.
Play loadPlay(const std::string& path, const Program& program);

/// Carries a play file out as fast as it goes. False if a line fails, which is told.
bool playThrough(const Play& play, Run& run);

/// Tells a run's warnings and its halt, and prints its trace if that is wanted.
class RunReporter final : public RunObserver {
public:
    /// `name` is the file that messages are put down to.
    RunReporter(std::string name, bool traces) : name_(std::move(name)), traces_(traces) {}
    void happened(const TraceEvent& traceEvent) override;

private:
    std::string name_;
    bool traces_;
};

}  // namespace loopgraph::cli
