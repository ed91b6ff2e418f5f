#pragma once

#include <utility>

#include "core/model/text.hpp"
#include "core/play/playback.hpp"
#include "tests/support/games.hpp"

namespace loopgraph::test {

inline Key key(std::string_view name) {
    return keyNamed(name).value();
}

/// What the play begins from.
inline RunOptions optionsFor(const Play& play) {
    return {.seed = play.seed.value_or(0),
            .saved = play.saved,
            .store = std::make_shared<ScratchStore>(play.stored)};
}

/// Keeps what a run has done, as text.
struct Log final : RunObserver {
    std::string trace;
    std::string warnings;

    void happened(const TraceEvent& traceEvent) override {
        if (const auto line = traceLine(traceEvent)) trace += *line + '\n';
        if (traceEvent.kind == TraceKind::Warning) warnings += concat(traceEvent.text, "\n");
    }
};

/// A run that is watched, and driven by the lines of a play file.
struct Trial {
    Log log;
    Run run;

    explicit Trial(const std::shared_ptr<const Program>& program, RunOptions options = {})
        : run(program, watched(std::move(options), log)) {}
    /// `fields` are as for gameOf().
    explicit Trial(std::string_view fields, RunOptions options = {})
        : Trial(programOf(gameOf(fields)), std::move(options)) {}

    /// Gives the message of the line that failed, or an empty text.
    std::string play(const Play& lines) {
        Playback playback(lines, run);
        playback.finish();
        return playback.failure().value_or("");
    }
    std::string play(std::string lines) {
        return play(readPlay(Source("play", std::move(lines)), run.program()));
    }

    /// The trace since the last call, with `, ` between its lines.
    std::string news() {
        std::vector<std::string_view> lines;
        const std::string trace = std::exchange(log.trace, "");
        for (std::string_view rest = trace; !rest.empty();) lines.push_back(takeLine(rest));
        return join(lines, ", ");
    }

    /// What those lines add to the trace, or the message of the one that fails.
    std::string traceOf(std::string lines) {
        log.trace.clear();
        const std::string failure = play(std::move(lines));
        return failure.empty() ? news() : failure;
    }

    std::string stack() const { return join(run.stackIds(), " "); }

private:
    static RunOptions watched(RunOptions options, Log& log) {
        options.observers.push_back(&log);
        return options;
    }
};

/// A body made of whichever functions a test gives it.
struct Puppet final : Body {
    using Hook = std::function<void(Services&)>;
    struct HookFunctions {
        Hook init, finish, pause, update, afterPhysics;
        std::function<void(Services&, std::string_view)> resume;
        std::function<void(Services&, const InputEvent&)> event;
        std::function<void(const Services&, DrawList&, double)> draw;
    };

    /// Options that register it as the body `puppet`.
    static RunOptions with(const HookFunctions& hooks) {
        return {.bodies = {{"puppet", [hooks] { return std::make_unique<Puppet>(hooks); }}}};
    }

    explicit Puppet(HookFunctions hooks) : hooks_(std::move(hooks)) {}

    void init(Services& loop) override { call(hooks_.init, loop); }
    void finish(Services& loop) override { call(hooks_.finish, loop); }
    void pause(Services& loop) override { call(hooks_.pause, loop); }
    void resume(Services& loop, std::string_view result) override { call(hooks_.resume, loop, result); }
    void event(Services& loop, const InputEvent& input) override { call(hooks_.event, loop, input); }
    void update(Services& loop, double /*dt*/) override { call(hooks_.update, loop); }
    void afterPhysics(Services& loop, double /*dt*/) override { call(hooks_.afterPhysics, loop); }
    void draw(const Services& loop, DrawList& screen, double alpha) const override {
        call(hooks_.draw, loop, screen, alpha);
    }

private:
    static void call(const auto& hook, auto&... arguments) {
        if (hook) hook(arguments...);
    }

    HookFunctions hooks_;
};

/// As a play file would have it.
inline std::string lineOf(const InputEvent& input) {
    using enum InputEvent::Type;
    if (input.type == Mouse) return playLines(Input::mouse(input.mouse.x, input.mouse.y));
    if (input.type == Command) return playLines(Input::command(input.text));
    return concat(input.type == Press ? "press " : "release ", input.key, "\n");
}

}  // namespace loopgraph::test
