#pragma once

#include "player/frame_loop.hpp"
#include "player/game_input.hpp"
#include "player/render/image_loader.hpp"
#include "player/render/text_layout.hpp"

namespace loopgraph {

/// A session in a GameView, with the parts that serve it.
struct ShownGame {
    ShownGame(std::shared_ptr<Session> shown, const SessionDriver& driver, FrameLoop::OnFrame onFrame)
        : session(std::move(shown)),
          loop(*session, driver, std::move(onFrame)),
          ui(
              run, sceneBuilder.scene(), session->controls(), measurer,
              session->isPlayingBack() && !driver.queue ? std::function<void(Input)>() : [this](Input event) {
                  loop.queue(std::move(event));
              }) {}

    std::shared_ptr<Session> session;
    SceneBuilder& sceneBuilder = session->sceneBuilder();
    Run& run = session->run();
    FrameLoop loop;
    QtTextMeasurer measurer;
    ImageLoader images{run.assets()};
    UserInterface ui;
    GameInput input{ui};

    Microseconds start = FrameLoop::now();
    std::int64_t announcedChanges = 0;
    bool owesFrame = false;
    bool hasEnded = false;
    bool isFrozen = false;  ///< It was stopped from outside, and keeps its last picture.
};

}  // namespace loopgraph
