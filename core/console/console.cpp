#include "core/console/console.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"

namespace loopgraph::cli {
namespace {

void writeLine(std::FILE* stream, std::string_view line) {
    std::string whole = concat(line, "\n");
    // A game's text must not be able to give orders to the terminal.
    const auto isControl = [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; };
    std::ranges::replace_if(whole, isControl, ' ');
    std::fwrite(whole.data(), 1, whole.size(), stream);
}

void requireWorkingOutput() {
    if (!std::ferror(stdout)) return;
    throw FileError(concat("<stdout>: Cannot write: ", std::generic_category().message(errno), "."));
}

}  // namespace

int runProgram(std::string_view name, const std::function<Status()>& work) {
    // A write that fails is then an error with a message, and a save that fails is cleaned up.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const Status status = work();
        flushOutput();
        return static_cast<int>(status);
    } catch (const std::bad_alloc&) {
        tell(concat(name, ": There is not enough memory."));
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return static_cast<int>(Status::Refused);
}

void print(std::string_view line) {
    writeLine(stdout, line);
    requireWorkingOutput();
}

void flushOutput() {
    std::fflush(stdout);
    requireWorkingOutput();
}

void printPrompt(std::string_view prompt) {
    std::fwrite(prompt.data(), 1, prompt.size(), stdout);
}

void tell(std::string_view line) {
    std::fflush(stdout);
    writeLine(stderr, line);
}

std::string describeIn(const std::string& path, const Game& game, const Finding& finding) {
    return concat(path, ": ", describe(game, finding));
}

std::shared_ptr<const Program> loadProgram(const std::string& path) {
    Game game = loadGame(path);
    const std::vector<Finding> problems = findProblems(game, GameFolder(path));
    for (const Finding& problem : problems) tell(describeIn(path, game, problem));
    return anyError(problems) ? nullptr : compile(std::move(game));
}

Play loadPlay(const std::string& path, const Program& program) {
    return readPlay(path == "-" ? readStandardInput() : readSource(path), program);
}

bool playThrough(const Play& play, Run& run) {
    Playback playback(play, run);
    playback.finish();
    if (playback.failure()) tell(*playback.failure());
    return !playback.failure();
}

void RunReporter::happened(const TraceEvent& traceEvent) {
    if (const auto line = traces_ ? traceLine(traceEvent) : std::nullopt) print(*line);
    if (traceEvent.kind == TraceEvent::Kind::Warning) tell(concat(name_, ": warning: ", traceEvent.text));
    if (traceEvent.kind == TraceEvent::Kind::Error) {
        tell(concat(name_, ": error: ", traceEvent.text, " [", traceEvent.name, "]"));
    }
}

}  // namespace loopgraph::cli
