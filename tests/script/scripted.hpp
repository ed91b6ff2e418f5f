#pragma once

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "core/runtime/run.hpp"
#include "tests/support/games.hpp"
#include "tests/support/text_files.hpp"

namespace loopgraph::test {

/// A run of a game whose loop `a` has the script a.lua. P pushes `b`, with b.lua, and the signal `back` exits
/// it.
class Scripted : private RunObserver {
public:
    explicit Scripted(TextFiles::Texts files, RunOptions options = {})
        : run(program(), withFiles(std::move(files), std::move(options))) {}
    explicit Scripted(const std::string& script, RunOptions options = {})
        : Scripted(TextFiles::Texts{{"a.lua", script}}, std::move(options)) {}

    /// Draws after each.
    Scripted& step(int count = 1) {
        for (int i = 0; i < count && run.isRunning(); ++i) {
            run.step();
            screen.clear();
            for (std::size_t level = 0; level < run.state().stack.size(); ++level) run.draw(level, screen, 1);
        }
        return *this;
    }

    Scripted& tap(std::string_view key) {
        run.queue(Input::press(*keyNamed(key)));
        run.queue(Input::release(*keyNamed(key)));
        return step();
    }

    std::string error() const { return run.halt() ? run.halt()->message : ""; }
    /// The log's lines, and then any error.
    std::string output() const { return join(log, "\n") + error(); }

    std::vector<std::string> log;
    DrawList screen;
    Run run;

private:
    static std::shared_ptr<const Program> program() {
        static const auto program = compile(gameOf(R"("start": "a", "actions": {"jump": ["Space"]},
            "variables": [{"name": "coins", "initial": 0, "max": 99, "scripted": true}, {"name": "lives", "initial": 3},
                          {"name": "name", "initial": "", "scripted": true}],
            "loops": [
                {"id": "a", "script": "a.lua", "params": {"level": 2, "list": [0.5, true, {"x": "y"}], "none": null},
                 "transitions": [{"on": {"key": "P"}, "do": "push", "to": "b"}]},
                {"id": "b", "script": "b.lua", "transitions": [{"on": {"signal": "back"}, "do": "exit"}]}])"));
        return program;
    }

    RunOptions withFiles(TextFiles::Texts files, RunOptions options) {
        // An image of 64 by 16, and a short sound.
        static const GameFolder assets(sourcePath("tests/world/assets/game.loops.json"));
        files["hero.png"] = assets.read("strip.png", Assets::maxFileBytes);
        files["jump.wav"] = files["theme.wav"] = assets.read("tone.wav", Assets::maxFileBytes);
        options.files = std::make_shared<TextFiles>(std::move(files));
        options.observers.push_back(this);
        return options;
    }

    void happened(const TraceEvent& traceEvent) override {
        if (traceEvent.kind == TraceKind::Log) log.emplace_back(traceEvent.text);
    }
};

/// Scripts, each with a text.
using Cases = std::initializer_list<std::pair<std::string, std::string>>;

}  // namespace loopgraph::test
