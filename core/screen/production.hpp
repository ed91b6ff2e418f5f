#pragma once

#include "core/screen/director.hpp"

namespace loopgraph {

/// A run, with the controls that read its keys and the director that makes its picture.
struct Production {
    /// The options' `translate` is its own.
    Production(std::shared_ptr<const Program> program, RunOptions options, Director::Closing closing)
        : director(*program, controls, closing), run(std::move(program), wired(std::move(options))) {}

    Controls controls;
    Director director;
    Run run;

private:
    RunOptions wired(RunOptions options) {
        options.observers.push_back(&director);
        // Recorded input is what the core got, and must not be read as keys again.
        options.translate = [this](const Input& input) {
            return input.line != 0 ? input : controls.translate(run, input);
        };
        return options;
    }
};

}  // namespace loopgraph
