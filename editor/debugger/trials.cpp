#include "editor/debugger/trials.hpp"

#include "core/disk/disk.hpp"
#include "core/play/playback.hpp"

namespace loopgraph {
namespace {

struct Coverage final : RunObserver {
    void happened(const Happening& happening) override {
        if (happening.kind == Happening::Kind::Fire) fired[happening.rule] = true;
    }

    std::vector<bool> fired;
};

std::optional<std::string> failureOf(const Setup& setup, const Play& play, Coverage& coverage,
                                     const std::stop_token& stop) {
    RunOptions options = optionsFor(play);
    options.files = setup.files;
    options.observers = {&coverage};
    Production production(setup.program, std::move(options), Director::Closing::Window);
    Playback playback(play, production.run);
    while (!stop.stop_requested() && playback.prepareStep()) {
        playback.step();
        production.director.compose(production.run, 1, Microseconds(0));
    }
    return production.run.halt() ? production.run.halt()->message : playback.failure();
}

}  // namespace

Trials runTrials(const Setup& setup, const std::vector<std::string>& paths, const std::stop_token& stop) {
    Trials all;
    Coverage coverage;
    coverage.fired.resize(setup.program->rules.size());
    for (const std::string& path : paths) {
        try {
            const Source source(path.substr(path.rfind('/') + 1), readBytes(path));
            all.trials.push_back({path, failureOf(setup, readPlay(source, *setup.program), coverage, stop)});
        } catch (const FileError& error) {
            all.trials.push_back({path, error.what()});
        }
    }
    all.fired = std::move(coverage.fired);
    return all;
}

}  // namespace loopgraph
