// What really comes out of the player, recorded with SDL's driver `disk`.

#include <cmath>

#include <QProcess>

#include "player/game_view.hpp"
#include "player/sound/sound_preview.hpp"
#include "tests/support/ear.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr int patience = 30'000;
constexpr std::string_view rooms = R"("start": "a", "music": "clock.wav", "loops": [
    {"id": "a", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "b"}, {"on": {"key": "P"}, "do": "push", "to": "p"},
                                {"on": {"key": "F"}, "do": "push", "to": "f"}]},
    {"id": "b", "transitions": [{"on": {"key": "N"}, "do": "replace", "to": "a"}]},
    {"id": "p", "overlay": true, "transitions": [{"on": {"key": "X"}, "do": "exit"}]},
    {"id": "f", "music": "silence.wav", "transitions": [{"on": {"key": "X"}, "do": "exit"}]}])";

/// The two sides of `clock.wav` are a point that goes round a circle once. So each sample that is heard tells
/// its place in the file by its angle, and the volume by its radius.
constexpr double clockSeconds = 0.25;
constexpr double anglePerSample = 2 * M_PI / (clockSeconds * AudioDevice::sampleRate);

struct Rooms {
    Rooms() {
        folder.write("clock.wav", wavOf(clockSeconds, [](double part) {
                         const double angle = 2 * M_PI * part;
                         return std::pair(std::cos(angle) / 2, std::sin(angle) / 2);
                     }));
        folder.write("silence.wav", steadyWav(1, 0, 0));
        view.show();
        view.play(std::make_shared<Session>(LoadedGame{
            compile(gameWithSound(rooms)), std::make_shared<GameFolder>(folder.path("g.loops.json"))}));
    }

    [[nodiscard]] bool goesTo(std::string_view loop, Qt::Key key) {
        QTest::keyClick(&view, key);
        return QTest::qWaitFor([&] { return view.run()->stackIds().back() == loop; }, patience);
    }

    /// Waits until the file has come round once more.
    [[nodiscard]] bool playsARound() const {
        const std::size_t goal = ear.recording().size() + AudioDevice::sampleRate / 2;
        return QTest::qWaitFor([&] { return ear.recording().size() > goal; }, patience);
    }

    [[nodiscard]] bool settlesAt(double volume) const {
        const auto holds = [&] {
            const std::vector<float> all = ear.recording();
            return !all.empty() && std::abs(2 * std::hypot(all.back(), all[all.size() - 2]) - volume) < 1e-5;
        };
        return QTest::qWaitFor(holds, patience);
    }

    const Ear ear;
    const ScratchFolder folder;
    GameView view;
};

struct ClockReading {
    std::size_t heard = 0;
    std::size_t silent = 0;  ///< Between two that were heard.
    std::size_t jumps = 0;   ///< Samples that are not the next of the file.
    double largestVolumeStep = 0;
};

ClockReading readClock(const std::vector<float>& stereo) {
    ClockReading reading;
    std::size_t silentSince = 0;
    double lastAngle = 0;
    double lastVolume = 1;
    for (std::size_t i = 0; i < stereo.size(); i += 2) {
        const double volume = 2 * std::hypot(stereo[i], stereo[i + 1]);
        const double angle = std::atan2(stereo[i + 1], stereo[i]);
        if (reading.heard > 0) {
            reading.largestVolumeStep = std::max(reading.largestVolumeStep, std::abs(volume - lastVolume));
            lastVolume = volume;
            silentSince += volume == 0;
        }
        if (volume == 0) continue;
        // The sample at which a fade reaches silence is played, but cannot be read.
        const double skipped = std::remainder(angle - lastAngle, 2 * M_PI) / anglePerSample - 1;
        if (reading.heard++ > 0 && std::abs(skipped) > (silentSince > 0 ? 2.5 : 0.1)) ++reading.jumps;
        reading.silent += std::exchange(silentSince, 0);
        lastAngle = angle;
    }
    return reading;
}

}  // namespace

class HeardTest : public QObject {
    Q_OBJECT

private slots:
    void musicHasNoGapAcrossLoopsOrWhereItRepeats() {
        Rooms game;
        QVERIFY(game.settlesAt(1));
        for (const char* loop : {"b", "a", "b", "a"})
            QVERIFY(game.goesTo(loop, Qt::Key_N) && game.playsARound());
        QVERIFY(game.goesTo("p", Qt::Key_P) && game.settlesAt(VoiceList::volumeUnderOverlay));
        QVERIFY(game.goesTo("a", Qt::Key_X) && game.settlesAt(1));
        const ClockReading reading = readClock(game.ear.recording());
        QVERIFY(reading.heard > 2 * AudioDevice::sampleRate);
        QCOMPARE(reading.silent, 0U);
        QCOMPARE(reading.jumps, 0U);
        QVERIFY(reading.largestVolumeStep < 1e-4);
    }

    void coveredOrMutedMusicResumesWhereItWas() {
        Rooms game;
        QVERIFY(game.settlesAt(1));
        QVERIFY(game.goesTo("f", Qt::Key_F) && game.ear.hears(false, false));
        QVERIFY(game.goesTo("a", Qt::Key_X) && game.settlesAt(1));
        QVERIFY(readClock(game.ear.recording()).largestVolumeStep < 1e-4);
        game.view.setMuted(true);
        QVERIFY(game.ear.hears(false, false));
        game.view.setMuted(false);
        QVERIFY(game.settlesAt(1));
        const ClockReading reading = readClock(game.ear.recording());
        QVERIFY(reading.silent > AudioDevice::sampleRate / 20);
        QCOMPARE(reading.jumps, 0U);
        QVERIFY(reading.largestVolumeStep < 0.01);
    }

    void thePlayerPlaysTheLastSoundToItsEnd() {
        const Ear ear;
        const ScratchFolder folder;
        folder.write("bye.wav", steadyWav(1, 0.5, 0));
        const std::string game =
            folder.write("g.loops.json", R"({"format": "loopgraph", "version": 2, "start": "a",
            "loops": [{"id": "a", "transitions": [{"on": {"after": 0.1}, "do": "quit", "sound": "bye.wav"}]}]})");
        qputenv("XDG_DATA_HOME", folder.path("data").c_str());
        QCOMPARE(QProcess::execute(QCoreApplication::applicationDirPath() + "/../bin/loopgraph-player",
                                   {QString::fromStdString(game)}),
                 0);
        QVERIFY(std::ranges::count(ear.recording(), 0.5F) >= AudioDevice::sampleRate - 1);
    }

    void aLongFileIsReadOnlyToBePlayed() {
        const Ear ear;
        const ScratchFolder folder;
        folder.write("cut.wav", steadyWav(20, 0.5, 0).substr(0, 5'000'000));
        const RunOptions options =
            withAssets({.init = [](Services& loop) { loop.sounds().playMusic(loop.sound("cut.wav")); }},
                       folder.path(""));
        Log log;
        GameView view;
        view.show();
        view.play(std::make_shared<Session>(LoadedGame{programOf(gameOf(stageGame())), options.files},
                                            SessionOptions{.bodies = options.bodies, .observers = {&log}}));
        QTRY_VERIFY_WITH_TIMEOUT(!log.warnings.empty(), patience);
        QCOMPARE(log.warnings, "The file `cut.wav` is damaged: its end is missing.\n");
        QVERIFY(view.run()->isRunning());
    }

    void aPreviewPlaysStopsAndNamesABadFile() {
        const Ear ear;
        const ScratchFolder folder;
        SoundPreview preview;
        preview.play(folder.write("long.wav", steadyWav(60, 0.5, 0)));
        QVERIFY(preview.isPlaying() && ear.hears(true, false));
        preview.stop();
        QVERIFY(!preview.isPlaying() && ear.hears(false, false));
        preview.play(folder.write("short.wav", steadyWav(0.1, 0, 0.25)));
        QTRY_VERIFY_WITH_TIMEOUT(!preview.isPlaying(), patience);
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::count(ear.recording(), 0.25F) > 4000, patience);
        try {
            preview.play(folder.write("bad.ogg", "OggS"));
            QFAIL("It was accepted.");
        } catch (const std::runtime_error& error) {
            VERIFY_CONTAINS(std::string(error.what()), "`bad.ogg` is damaged");
        }
    }
};

QTEST_MAIN(HeardTest)
#include "heard_test.moc"
