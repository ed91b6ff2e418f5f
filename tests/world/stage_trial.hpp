#pragma once

#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/runtime/loop_resources.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/texts.hpp"

namespace loopgraph::test {

/// A stage whose body is a Puppet. P pauses it, and R starts it again; S pushes another, and X leaves.
inline std::string stageGame(std::string_view timing = R"("rate": 60)") {
    return concat(R"("start": "stage", "timing": {)", timing, R"(}, "loops": [
        {"id": "stage", "body": "puppet", "transitions": [
            {"on": {"key": "P"}, "do": "push", "to": "paused"}, {"on": {"key": "R"}, "do": "replace", "to": "stage"},
            {"on": {"key": "S"}, "do": "push", "to": "stage"}, {"on": {"key": "X"}, "do": "exit"}]},
        {"id": "paused", "overlay": true, "transitions": [{"on": {"key": "P"}, "do": "exit"}]}])");
}

/// Beside `sheet.png` (four frames of 2 by 2: red, green, blue, white), `photo.jpg`, and a tenth of a second
/// at 400 Hz as `tone.wav` and `tone.ogg`.
inline RunOptions withAssets(const Puppet::HookFunctions& hooks,
                             const std::string& folder = sourcePath("tests/world/assets/")) {
    RunOptions options = Puppet::with(hooks);
    options.files = std::make_shared<GameFolder>(folder + "game.loops.json");
    return options;
}

/// As gameOf(), in version 2 of the file.
inline Game gameWithSound(std::string_view fields) {
    return readGame(Source("game", concat(R"({"format": "loopgraph", "version": 2, )", fields, "}")));
}

inline std::string assetBytes(std::string_view name) {
    return GameFolder(sourcePath("tests/world/assets/game.loops.json")).read(name, Assets::maxFileBytes);
}

}  // namespace loopgraph::test
