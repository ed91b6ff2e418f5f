#include "editor/tools/debugger/background_replay.hpp"

#include "core/model/text.hpp"
#include "editor/tools/debugger/body_crash.hpp"
#include "editor/tools/debugger/loop_restart.hpp"

namespace loopgraph {
namespace {

using namespace std::chrono_literals;

void seekUnlessCancelled(TimeMachine& machine, std::int64_t step, BackgroundReplay::Control& control) {
    for (machine.seek(step); machine.isSeeking() && !control.isCancelled; machine.continueSeek(10ms))
        control.progress = static_cast<double>(machine.seekPosition()) / static_cast<double>(step + 1);
}

/// An endless `draw` must halt the game here, and not in the window's thread.
void drawUnseen(Run& run) {
    DrawList unseen;
    for (std::size_t level = 0; level < run.state().stack.size(); ++level) run.draw(level, unseen, 1);
}

std::string describeTop(const Program& program, const Journal& journal, std::int64_t step) {
    const StackChange& change = journal.changeAt(step);
    if (change.top == none) return "the game is over";
    return concat(cited(program.game.loops[change.top].shownName()),
                  change.step == step ? " comes on top" : " stays on top");
}

/// A file for another version of the game may name what this one lacks. The lines before that still play.
Play readAsFarAsPossible(const Source& source, const Program& program, std::string& problem) {
    try {
        return readPlay(source, program);
    } catch (const FileError& error) {
        problem = error.what();
        std::string_view rest = source.text();
        for (std::size_t line = 1; line < error.line; ++line) takeLine(rest);
        return readPlay(Source(source.name(), {source.text().data(), rest.data()}), program);
    }
}

}  // namespace

BackgroundReplay::Result replayChangedGame(const DebuggedGame& game, const Play& play,
                                           const ReturnPoint& point, BackgroundReplay::Control& control) {
    BackgroundReplay::Result result{std::make_unique<TimeMachine>(game, play)};
    TimeMachine& machine = *result.machine;
    machine.setBookmarks(point.bookmarks);
    seekUnlessCancelled(machine, point.step, control);
    if (const auto step =
            firstDifference(*point.entry.program, point.journal, *game.program, machine.journal())) {
        result.message = concat("The changed game first differs from the old play in step ", *step, ": now ",
                                describeTop(*game.program, machine.journal(), *step), ", where before ",
                                describeTop(*point.entry.program, point.journal, *step), ".");
        machine.setBookmarks({point.bookmarks.begin(), point.bookmarks.lower_bound(*step)});
        seekUnlessCancelled(machine, *step, control);
    }
    drawUnseen(machine.run());
    return result;
}

BackgroundReplay::Result replayToEntry(const DebuggedGame& game, const Play& play, const LoopEntry& entry,
                                       const Play& anew, BackgroundReplay::Control& control) {
    auto machine = std::make_unique<TimeMachine>(game, truncated(play, entry.step));
    seekUnlessCancelled(*machine, entry.step, control);
    const bool hasArrived =
        machine->run().stepNumber() == entry.step && restartAlike(entry, machine->present()->entry());
    if (!hasArrived) machine = std::make_unique<TimeMachine>(game, anew);
    machine->takeOver();
    return {std::move(machine)};
}

BackgroundReplay::Result replayFile(const DebuggedGame& game, const Source& source, bool isWitness,
                                    BackgroundReplay::Control& control) {
    std::string unreadLine;
    Play file = readAsFarAsPossible(source, *game.program, unreadLine);
    file.runsBodies &= !isWitness;
    // Recording the playback turns `step-until` into steps, and drops the expectations.
    Recorder recorder;
    std::vector<std::string> messages;
    const auto keepFirst = [&](std::string_view warning) {
        if (messages.empty()) messages.emplace_back(warning);
    };
    Session session({game.program, game.files, source.name()}, {.bodies = game.bodies,
                                                                .play = file,
                                                                .playbackMode = PlaybackMode::PastDifferences,
                                                                .observers = {&recorder},
                                                                .onWarning = keepFirst,
                                                                .bodyMonitor = &bodyMonitor(BodyUse::Other)});
    while (!control.isCancelled && session.step()) {
    }
    messages.push_back(session.playbackFailure().value_or(unreadLine));
    std::erase(messages, "");

    file.instructions = recorder.play().instructions;
    // A `quit` is the last line, where it would leave nothing to see, or a `relaunch` does its work.
    file.instructions.eraseIf(
        [](const play::Instruction& line) { return std::holds_alternative<play::Quit>(line.action); });
    file = truncated(std::move(file), session.run().stepNumber());
    BackgroundReplay::Result result{std::make_unique<TimeMachine>(game, file), join(messages, "\n")};
    seekUnlessCancelled(*result.machine, result.machine->length(), control);
    if (isWitness || session.difference())
        seekUnlessCancelled(*result.machine, isWitness ? 0 : session.difference()->step, control);
    return result;
}

BackgroundReplay::Result replayKeptPlay(const DebuggedGame& game, const Source& source, std::int64_t step,
                                        BackgroundReplay::Control& control) {
    std::string unreadLine;
    const Play play = readAsFarAsPossible(source, *game.program, unreadLine);
    BackgroundReplay::Result result{std::make_unique<TimeMachine>(game, play), unreadLine};
    seekUnlessCancelled(*result.machine, step, control);
    return result;
}

BackgroundReplay::BackgroundReplay(const std::function<Result(Control&)>& job)
    : result_(std::async(std::launch::async, [job, control = control_] { return job(*control); })) {}

BackgroundReplay::~BackgroundReplay() {
    // A script that hangs runs until its time limit. Its thread is kept here, to be joined later.
    static std::vector<std::future<Result>> abandoned;
    control_->isCancelled = true;
    if (result_.valid()) abandoned.push_back(std::move(result_));
    std::erase_if(abandoned, [](const auto& each) { return each.wait_for(0s) == std::future_status::ready; });
}

std::optional<BackgroundReplay::Result> BackgroundReplay::waitFor(Microseconds time) {
    if (result_.wait_for(time) != std::future_status::ready) return std::nullopt;
    return result_.get();
}

std::optional<double> BackgroundReplay::progress() const {
    const double part = control_->progress;
    return part > 0 ? std::optional(part) : std::nullopt;
}

}  // namespace loopgraph
