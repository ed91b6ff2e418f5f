#pragma once

#include "core/ui/frame_builder.hpp"

namespace loopgraph {

/// A run, with the controls that read its keys and the director that makes its picture.
struct Production {
    /// The options' `translate` is its own.
    Production(std::shared_ptr<const Program> program, RunOptions options, FrameBuilder::Closing closing)
        : frameBuilder(*program, controls, closing), run(std::move(program), wired(std::move(options))) {}

    Controls controls;
    FrameBuilder frameBuilder;
    Run run;

private:
    RunOptions wired(RunOptions options) {
        options.observers.push_back(&frameBuilder);
        // Recorded input is what the core got, and must not be read as keys again.
        options.translate = [this](const Input& input) {
            return input.line != 0 ? input : controls.translate(run, input);
        };
        return options;
    }
};

}  // namespace loopgraph
