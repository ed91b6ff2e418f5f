// What long music costs the game's thread, and what mixing costs the sound's.

#include <vector>

#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/runtime/run.hpp"
#include "player/sound/speaker.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/ear.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

int main() {
    qputenv("SDL_AUDIODRIVER", "dummy");
    const test::ScratchFolder folder;
    folder.write("long.wav", test::steadyWav(170, 0.1, 0.1));
    folder.write("b.lua", "function init() sound.music('long.wav') end");
    const auto files = std::make_shared<GameFolder>(folder.path("g.loops.json"));
    for (const bool byScript : {false, true}) {
        const std::string field = byScript ? R"("script": "b.lua")" : R"("music": "long.wav")";
        const auto program = compile(readGame(Source(
            "game",
            R"({"format": "loopgraph", "version": 2, "start": "a", "loops": [{"id": "b", )" + field + R"(},
            {"id": "a", "transitions": [{"on": {"signal": "go"}, "do": "replace", "to": "b"}]}]})")));
        double best = 1e9;
        for (int attempt = 0; attempt < 5; ++attempt) {
            Run run(program, {.files = files});
            Speaker speaker;
            speaker.changeRun(files);
            run.queue(Input::signal("go"));
            best = std::min(best, bestSeconds(1, [&] {
                                run.step();
                                speaker.play(run.voices());
                            }));
        }
        report({byScript ? "the step in which a script first names 62 MiB of music"
                         : "the step that enters a loop with 62 MiB of `music`",
                milliseconds(best), "", "", "within a frame", best < 1.0 / 60});
    }

    Mixer mixer;
    const auto tone =
        std::make_shared<std::string>(GameFolder(test::sourcePath("tests/world/assets/g.loops.json"))
                                          .read("tone.ogg", Assets::maxFileBytes));
    for (std::uint64_t id = 1; id <= 32; ++id) mixer.start({id, "", {.repeats = true}}, tone);
    std::vector<float> second(std::size_t{2} * AudioDevice::sampleRate);
    const double mixing = bestSeconds(3, [&] { mixer.mix(second); });
    report({"mixing a second of 32 Ogg voices", milliseconds(mixing), "", "", "under 250 ms", mixing < 0.25});
}
