#include "player/sound/mixer.hpp"

#include <filesystem>

#include "player/sound/audio_device.hpp"
#include "player/sound/speaker.hpp"
#include "tests/support/ear.hpp"
#include "tests/support/text_files.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::vector<float> firstSecondOf(const std::string& file, const SoundStyle& style) {
    Mixer mixer;
    mixer.start({.style = style}, std::make_shared<std::string>(file));
    std::vector<float> stereo(2 * AudioDevice::sampleRate);
    mixer.mix(stereo);
    return stereo;
}

}  // namespace

class MixerTest : public QObject {
    Q_OBJECT
private slots:
    void mixesAtTheRightPitchLengthAndVolume() {
        for (const char* name : {"tone.wav", "tone.ogg"}) {
            for (const SoundStyle& style : {SoundStyle{}, {.volume = 0.5, .pitch = 2, .repeats = true}}) {
                const std::vector<float> second = firstSecondOf(assetBytes(name), style);
                int waves = 0;
                for (std::size_t i = 2; i < second.size(); i += 2)
                    waves += second[i - 2] < 0.1 && second[i] >= 0.1;
                QCOMPARE(waves, style.repeats ? 800 : 40);
                QVERIFY(std::abs(std::ranges::max(second) / style.volume - 0.49) < 0.08);
            }
        }
    }

    void repeatingASoundWithoutSamplesComesToAnEnd() {
        // Only the header, with the sizes of the file and of its samples set to match.
        std::string empty = assetBytes("tone.wav").substr(0, 44);
        empty.replace(4, 4, {36, 0, 0, 0}).replace(40, 4, 4, '\0');
        QCOMPARE(std::ranges::max(firstSecondOf(empty, {.repeats = true})), 0.0F);
    }

    void aFileWhoseEndsDoNotMeetRepeatsWithoutAClick() {
        const std::string ramp = wavOf(0.2, [](double part) { return std::pair(part * 0.8, -part * 0.8); });
        const std::vector<float> second = firstSecondOf(ramp, {.repeats = true});
        float largestStep = 0;
        for (std::size_t i = 2; i < second.size(); ++i)
            largestStep = std::max(largestStep, std::abs(second[i] - second[i - 2]));
        QVERIFY(largestStep < 0.01);
        // The middle of the fifth round is as it was written.
        QVERIFY(std::abs(second[second.size() / 10 * 9] - 0.4) < 0.001);
    }

    void fadesTakeTheirTime() {
        Mixer mixer;
        std::vector<Voice> voices{{1, "", {.repeats = true, .fade = 2}}};
        mixer.start(voices[0], std::make_shared<std::string>(steadyWav(0.1, 1, 1)));
        const auto isAfterASecond = [&](double volume) {
            std::vector<float> stereo(std::size_t{2} * AudioDevice::sampleRate);
            mixer.update(voices);
            mixer.mix(stereo);
            return std::abs(stereo.back() - volume) < 0.001;
        };
        QVERIFY(isAfterASecond(0.5) && isAfterASecond(1));
        voices[0].style = {.volume = 0.2, .repeats = true, .fade = 4};
        QVERIFY(isAfterASecond(0.8));
        voices[0].style.fade = 2;
        voices[0].isPaused = voices[0].isEnding = true;
        QVERIFY(isAfterASecond(0.4) && isAfterASecond(0));
    }

    void soundReturnsAfterItsDeviceWasLost() {
        const Ear ear;
        const std::string output = qgetenv("SDL_DISKAUDIOFILE").toStdString();
        // SDL takes a failed write for an unplugged device.
        std::filesystem::create_symlink("/dev/full", output);
        Speaker speaker;
        speaker.changeRun(std::make_shared<TextFiles>(TextFiles::Texts{{"a.wav", steadyWav(0.1, 0.25, 0)}}));
        speaker.play({{1, "a.wav"}, {2, "a.wav", {.repeats = true}}});
        QTRY_VERIFY_WITH_TIMEOUT(!speaker.isPlayingEffects(), 30'000);
        std::filesystem::remove(output);
        QVERIFY(ear.hearsLevels(0.25, 0));
    }

    void theSpeakerNamesAFileThatHasChanged() {
        qputenv("SDL_AUDIODRIVER", "dummy");
        Speaker speaker;
        speaker.changeRun(std::make_shared<TextFiles>(TextFiles::Texts{{"odd.wav", "RIFF"}}));
        std::string warnings;
        QVERIFY(QTest::qWaitFor(
            [&] {
                warnings += join(speaker.play({{1, "odd.wav"}, {2, "gone.wav"}}), "");
                return warnings.find("`gone.wav` is not in") != std::string::npos;
            },
            30'000));
        VERIFY_CONTAINS(warnings, "The file `odd.wav` is damaged");
    }
};

QTEST_GUILESS_MAIN(MixerTest)
#include "mixer_test.moc"
