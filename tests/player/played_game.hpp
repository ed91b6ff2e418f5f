#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/model/text.hpp"
#include "loopgraph/engine.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

namespace loopgraph::test {

/// Every character is half as wide as the font is high.
class Monospace final : public TextMeasurer {
    Point measure(std::string_view text, const TextStyle& style) override {
        const double width = static_cast<double>(characterCount(text)) * style.size / 2;
        const double lines = style.width > 0 ? std::ceil(width / style.width) : 1;
        return {lines > 1 ? style.width : width, lines * style.size * style.lineHeight};
    }
};

/// A game of version 2 with the script a.lua, played through Engine. It is recorded, and has a save.
class PlayedGame {
public:
    explicit PlayedGame(std::string_view fields, std::string_view script = "") {
        folder.write("game.loops.json", concat(R"({"format": "loopgraph", "version": 2, )", fields, "}"));
        folder.write("a.lua", script);
        launch();
    }

    void launch() {
        engine_.reset();
        trace_.clear();
        engine_.emplace(folder.path(),
                        Options{.saveFolder = folder.path("save"),
                                .onTrace = [this](std::string_view line) { note(line); },
                                .onWarning = [this](std::string_view line) { warnings += line; },
                                .recordTo = folder.path("run.play")});
        step();
    }

    Engine* operator->() { return &engine_.value(); }
    const Frame& frame() { return (*this)->frame(font_); }
    std::string stack() { return join((*this)->stack(), " "); }

    void step() {
        for (int i = 0; i < 3; ++i) (*this)->step();
        frame();
    }

    /// Each of the keys, which have spaces between them.
    void tap(const QString& keys) {
        for (const QString& key : keys.split(' ')) {
            (*this)->press(key.toStdString());
            (*this)->release(key.toStdString());
            step();
        }
    }

    /// Takes some steps, and gives what the script has logged since the last call.
    std::string log() {
        step();
        return join(std::exchange(logged_, {}), ", ");
    }

    bool shows(std::string_view text) {
        const DrawList& list = frame().drawing;
        return std::ranges::any_of(list.items(), [&](const DrawList::Item& item) {
            return item.kind == DrawList::Item::Kind::Text && list.textOf(item).letters == text;
        });
    }

    std::string recording() const { return readBytes(folder.path("run.play")); }

    /// Quits, and says whether the recording gives the same trace without the save.
    bool replays() {
        (*this)->quit();
        std::string again;
        Engine replay(folder.path(), {.onTrace = [&](std::string_view line) { again += line; },
                                      .playFile = folder.path("run.play")});
        while (replay.isRunning()) replay.step();
        return !replay.error() && again == trace_;
    }

    ScratchFolder folder;
    std::string warnings;

private:
    void note(std::string_view line) {
        trace_ += line;
        const std::size_t quote = line.find('"');
        if (line.find(" log ") < quote) logged_.emplace_back(line.substr(quote + 1, line.size() - quote - 2));
    }

    Monospace font_;
    std::string trace_;
    std::vector<std::string> logged_;
    std::optional<Engine> engine_;
};

}  // namespace loopgraph::test
