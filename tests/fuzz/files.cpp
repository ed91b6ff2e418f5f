// Games and saves.

#include "core/check/check.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/save_file.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "tests/check/replay.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

/// What would set the trigger off, if it waits for input.
std::vector<Input> inputFor(const Game& game, const Trigger& trigger) {
    const auto tap = [](std::string_view name) {
        const Key key = keyNamed(name).value_or(Key{});
        return std::vector{Input::press(key), Input::release(key)};
    };
    switch (trigger.kind) {
        case TriggerKind::Key: return tap(trigger.text);
        case TriggerKind::Action: {
            const std::vector<std::string>& keys = findAction(game, trigger.text)->keys;
            return tap(keys.empty() ? "" : keys.back());
        }
        case TriggerKind::Command: return {Input::command(trigger.text)};
        case TriggerKind::Choice: return {Input::choice(trigger.text)};
        case TriggerKind::Signal: return {Input::signal(trigger.text)};
        default: return {};
    }
}

void walk(const std::shared_ptr<const Program>& program) {
    const Game& game = program->game;
    const GroupTree groups(game);
    Run run(program, {.runBodies = false});
    for (std::size_t step = 0; step < 24 && run.isRunning(); ++step) {
        const std::vector<Place> places = transitionsOf(game, groups, run.state().stack.back().loop);
        if (!places.empty()) {
            for (const Trigger& trigger : transitionAt(game, places[step % places.size()]).on) {
                for (const Input& input : inputFor(game, trigger)) run.queue(input);
            }
        }
        run.step();
        require(std::ssize(run.state().stack) <= game.maxDepth, "the stack stays within `maxDepth`");
    }
    if (run.halt()) requireOneLine(run.halt()->message);
}

void replayWitnesses(const std::shared_ptr<const Program>& program) {
    for (const CheckFinding& finding :
         check(program->game, NoFiles(), {.seconds = 0.1, .memoryMiB = 64}).findings) {
        if (finding.witness.empty()) continue;
        test::WitnessReplay replay(program, finding.witness);
        replay.fired.resize(finding.path.size());  // The last step may go on beyond the path.
        require(replay.failure.empty() && replay.fired == finding.path, "a witness plays as the check says",
                finding.witness + replay.failure);
    }
}

}  // namespace

bool tryGame(std::string_view bytes) {
    const std::optional<Game> game = readOrRefuse(bytes, readGame);
    if (!game) return false;
    const std::string text = writeGame(*game);
    const Game again = readGame(Source("written", text));
    require(again == *game && writeGame(again) == text, "what is written is read back", text);

    const std::vector<GameFinding> problems = findProblems(*game, NoFiles());
    for (const GameFinding& problem : problems) requireOneLine(describe(*game, problem));
    if (anyError(problems)) return true;
    const std::shared_ptr<const Program> program = compile(*game);
    walk(program);
    replayWitnesses(program);
    return true;
}

bool trySave(std::string_view bytes) {
    const std::optional<SavedValues> values = readOrRefuse(bytes, readSave);
    if (!values) return false;
    const SavedValues taken = Run(smallGame(), {.saved = *values}).variables().saved();
    const std::int64_t best = std::get<std::int64_t>(taken.at("best"));
    require(taken.size() == 3 && best >= 0 && best <= 999, "no save puts a variable out of its range", bytes);
    return true;
}

}  // namespace loopgraph::fuzz
