#pragma once

#include "core/screen/director.hpp"
#include "player/frame_loop.hpp"
#include "player/game_input.hpp"
#include "player/paint/scene_painter.hpp"

namespace loopgraph {

/// One game in a GameView, and the parts that serve it, wired together. Input goes from GameInput through
/// Controls to the Run; FrameLoop steps that; Director makes a Scene of it, and ScenePainter pixels.
struct Session {
    /// With a play file, that gives the input, and the window's is ignored.
    Session(std::shared_ptr<const Program> program, RunOptions options, const Play* lines,
            Director::Closing closing, FrameLoop::OnFrame onFrame)
        : play(lines ? std::optional(*lines) : std::nullopt),
          painter({program->game.screen.width, program->game.screen.height}),
          controls([this](const Card& card, double x, double y) {
              return painter.inputAt(card, {x, y});
          }),
          director(*program, controls, closing),
          run(std::move(program), wired(std::move(options))),
          playback(play ? std::make_unique<Playback>(*play, run) : nullptr),
          loop(run, playback.get(), std::move(onFrame)),
          input(run, [this](Input event) { queue(std::move(event)); }) {}

    std::optional<Play> play;
    ScenePainter painter;
    Controls controls;
    Director director;
    Run run;
    std::unique_ptr<Playback> playback;
    FrameLoop loop;
    GameInput input;

    Microseconds start = FrameLoop::now();
    std::int64_t announcedChanges = 0;
    bool owesFrame = false;
    bool hasEnded = false;
    bool isFrozen = false;  ///< It was stopped from outside, and keeps its last picture.

private:
    RunOptions wired(RunOptions options) {
        options.observers.push_back(&director);
        // A play file holds what the core gets, and means the same here as on the command line.
        options.translate = nullptr;
        if (!play) options.translate = [this](const Input& event) { return controls.translate(run, event); };
        return options;
    }

    void queue(Input event) {
        if (play) return;
        run.queue(std::move(event));
        loop.wakeForInput();
    }
};

}  // namespace loopgraph
