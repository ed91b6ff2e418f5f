#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/model/finding.hpp"
#include "core/session/session.hpp"

// What all commands share. Results go to standard output, and messages to standard error.

namespace loopgraph::cli {

/// The exit status. A command may also throw FileError, which is reported and gives Refused.
enum class Status : std::uint8_t {
    Ok,
    Failed,     ///< The game has an error, or an expectation failed.
    Refused,    ///< A wrong call, or a file that cannot be read or written.
    Undecided,  ///< A search has stopped short without an answer.
};

/// Does a program's work, reports what that throws, and gives the exit status.
int runProgram(std::string_view name, const std::function<Status()>& work);

/// Writes a line of results. These two throw FileError if the output is closed or full.
void print(std::string_view line);
void flushOutput();

/// Writes the start of a line.
void printPrompt(std::string_view prompt);

/// Writes a line of message, after all the results so far.
void printMessage(std::string_view line);

/// `FILE: error: loop meadow: … [unknown-loop]`.
std::string describeIn(const std::string& path, const Game& game, const GameFinding& finding);

/// Writes the halt and the playback's failure as messages, and gives Failed if there is either.
Status reportFailures(const std::string& name, const std::optional<Halt>& halt,
                      const std::optional<std::string>& playbackFailure);

/// `loopgraph test`, and a player's `--test`. With no play files, it runs `tests/*.play` beside the game.
Status runTests(const std::string& game, const std::vector<std::string>& playFiles, const Bodies& bodies,
                bool runBodies);

}  // namespace loopgraph::cli
