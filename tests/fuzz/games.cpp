#include "core/check/check.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/session/session.hpp"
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

/// What a game has saved itself must fit it again.
void requireRestorable(const Session& session) {
    Session other(session.game(), {.runBodies = false});
    const std::string state = session.save();
    other.restore(state);
    require(other.save() == state, "a state is restored as it was", concat(state, other.save()));
}

void walk(const std::shared_ptr<const Program>& program) {
    const Game& game = program->game;
    const GroupTree groups(game);
    Session session({program}, {.runBodies = false});
    const Run& run = session.run();
    for (std::size_t step = 0; step < 24 && run.isRunning(); ++step) {
        const std::vector<Place> places = transitionsOf(game, groups, run.state().stack.back().loop);
        if (!places.empty()) {
            for (const Trigger& trigger : transitionAt(game, places[step % places.size()]).on) {
                for (const Input& input : inputFor(game, trigger)) session.queue(input);
            }
        }
        session.step();
        if (step % 8 == 1) session.compose(1, std::chrono::seconds(step));
        requireSound(run);
    }
    if (run.isRunning()) requireRestorable(session);
}

void requireRoundTrip(const Game& game) {
    const std::string text = writeGame(game);
    const Game again = readGame(Source("written", text));
    require(again == game && writeGame(again) == text, "what is written is read back", text);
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
    requireRoundTrip(*game);
    if (Game upgraded = *game; upgraded.version == 1) {
        upgrade(upgraded);
        requireRoundTrip(upgraded);
    }

    const std::vector<GameFinding> problems = findProblems(*game, NoFiles());
    for (const GameFinding& problem : problems) requireOneLine(describe(*game, problem));
    if (anyError(problems)) return true;
    const std::shared_ptr<const Program> program = compile(*game);
    walk(program);
    replayWitnesses(program);
    return true;
}

}  // namespace loopgraph::fuzz
