#pragma once

#include "core/ui/production.hpp"
#include "player/frame_loop.hpp"
#include "player/game_input.hpp"
#include "player/render/text_layout.hpp"
#include "player/sound/speaker.hpp"

namespace loopgraph {

/// One game in a GameView, and the parts that serve it, wired together. Input goes from GameInput through
/// Controls to the Run; FrameLoop steps that; FrameBuilder makes a Scene of it, and UserInterface a Frame.
struct Session {
    /// With a play file, that gives the input, and the window's is ignored.
    Session(std::shared_ptr<Production> shown, const Play* lines, Host pacing, FrameLoop::OnFrame onFrame)
        : production(std::move(shown)),
          frameBuilder(production->frameBuilder),
          run(production->run),
          play(lines ? std::optional(*lines) : std::nullopt),
          host(std::move(pacing)),
          playback(play ? std::make_unique<Playback>(*play, run) : nullptr),
          loop(run, playback.get(), host, std::move(onFrame)),
          ui(
              run, frameBuilder.scene(), production->controls, measurer,
              play ? std::function<void(Input)>() : [this](Input event) { queue(std::move(event)); }) {
        // A run that has been rewound to here must not sound all its past at once.
        if (run.stepNumber() > 0) playSound(true);
    }

    std::shared_ptr<Production> production;
    FrameBuilder& frameBuilder;
    Run& run;
    std::optional<Play> play;
    Host host;
    std::unique_ptr<Playback> playback;
    FrameLoop loop;
    QtTextMeasurer measurer;
    UserInterface ui;
    GameInput input{ui};
    Speaker speaker{run.assets().sharedFiles()};

    Microseconds start = FrameLoop::now();
    std::int64_t announcedChanges = 0;
    bool owesFrame = false;
    bool hasEnded = false;
    bool isFrozen = false;  ///< It was stopped from outside, and keeps its last picture.

    void playSound(bool isMuted) {
        for (const std::string& warning : speaker.play(run.voices(), isMuted)) run.warnOnce(warning);
    }

    void queue(Input event) {
        if (play) return;
        host.queue ? host.queue(std::move(event)) : run.queue(std::move(event));
        loop.wakeForInput();
    }
};

}  // namespace loopgraph
