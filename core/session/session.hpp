#pragma once

#include "core/disk/preferences_file.hpp"
#include "core/disk/save.hpp"
#include "core/play/playback.hpp"
#include "core/play/recorded_effects.hpp"
#include "core/play/recorder.hpp"
#include "core/runtime/pacer.hpp"
#include "core/session/loaded_game.hpp"
#include "core/ui/scene_builder.hpp"
#include "loopgraph/engine.hpp"

namespace loopgraph {

struct SessionOptions {
    std::optional<std::uint64_t> seed;  ///< By default the play's, or 0.
    Bodies bodies;
    bool runBodies = true;
    /// Gives the values to start from and all input. The save is then left alone.
    std::optional<Play> play;
    PlaybackMode playbackMode = PlaybackMode::Strict;
    std::optional<SaveLocation> save;
    std::string recordTo;
    EndMode endMode = EndMode::ShowEndScreen;
    bool showsHints = false;
    std::vector<RunObserver*> observers;  ///< They must outlive the session.
    LineHandler onTrace;
    LineHandler onWarning;
    bool keepsEntries = false;    ///< For Session::entry(). It needs a play.
    bool reportsEffects = false;  ///< As in RunOptions, also where nothing is recorded or checked.
    BodyMonitor* bodyMonitor = nullptr;
};

/// What a loop was entered with, from which a debugger can start it again.
struct LoopEntry {
    std::shared_ptr<const Program> program;
    LoopId loop;
    std::int64_t step;
    std::string stack;  ///< From Run::stackJson().
    SavedValues saved;
    std::shared_ptr<const StoredValues> stored;
};

/// Loads what the public Options name. Throws FileError.
std::pair<LoadedGame, SessionOptions> loadSession(const std::string& game, Options options);

/// What Session::save() gives for a state in JSON.
std::string withChecksum(std::string_view state);

/// One play of a game, for every host: it paces the run, plays a file back, records, saves, and keeps what
/// is on the screen. Like the run it reads no clock and no device.
class Session final : private RunObserver {
public:
    /// Starts the game: this is step 0. Throws FileError if the recording cannot be created.
    explicit Session(LoadedGame game, SessionOptions options = {});

    /// A player's input. It is ignored during a playback.
    void queue(Input input);

    /// Takes the steps that are due at that time. Between two of them it asks `mustStop`.
    Pace advance(Microseconds now, const std::function<bool()>& mustStop = {});
    /// Takes one step, whatever the time. False if the game or its playback has ended instead.
    bool step();
    /// Lets exactly that much time pass, for a host that counts its own.
    void pass(Microseconds time);
    /// As step(), on the way to step `goal`, with nobody looking. It draws only what will still show there.
    void fastForward(std::int64_t goal);
    /// Ends every loop from the top down, as closing the window does.
    void quit();

    /// The graph's whole state, with a checksum. Throws std::runtime_error unless the game is running.
    std::string save() const;
    /// Throws std::runtime_error, and then has changed nothing.
    void restore(std::string_view bytes);

    /// The time until the next advance() does not count, as after a pause.
    void resetClock();
    /// The host's time less what it has spent on loading. A host that adds any gives this to advance().
    Microseconds clock(Microseconds now) const { return now - loadingTime_; }
    void addLoadingTime(Microseconds time) { loadingTime_ += time; }
    void setRefreshRate(double rate) { pacer_.setRefreshRate(rate); }

    bool isPlayingBack() const { return playback_.has_value(); }
    /// From here on the input is the player's.
    void stopPlayback();
    /// Swaps the play for one that is the same up to this step. One that is longer goes on from the old end.
    void replacePlay(Play play);

    /// Brings the picture up to date. A body that fails to draw halts the game.
    void compose(double alpha, Microseconds now) { sceneBuilder_.compose(run_, alpha, now); }

    const Preferences& preferences() const { return controls_.settings().preferences(); }
    void setPreferences(const Preferences& preferences);
    /// The host says how its window is. It follows preferences() in turn.
    void setFullScreen(bool isFullScreen);

    /// Writes what the save still lacks. False if some of it, or of the recording, could not be written.
    bool flush();

    /// False once the game is over or has halted, or its playback has ended.
    bool isRunning() const { return run_.isRunning() && !hasPlaybackEnded_; }
    /// The first line of the play that failed, or where it differs from its recording.
    std::optional<std::string> playbackFailure() const;
    std::optional<ReplayDifference> difference() const;
    /// The halt, or else the playback's failure.
    std::optional<std::string> error() const;
    std::vector<std::string> stack() const;

    /// That of the top loop; once the game is over, of the last loop that started.
    const LoopEntry& entry() const;

    const LoadedGame& game() const { return game_; }
    Run& run() { return run_; }
    const Run& run() const { return run_; }
    SceneBuilder& sceneBuilder() { return sceneBuilder_; }
    Controls& controls() { return controls_; }

private:
    RunOptions prepareRun();
    void chooseBodies(RunOptions& run);
    void startRecording(RunOptions& run);
    void writeRecording(const Platform::TailWriter& write, std::string_view finalLines,
                        std::string_view lastLine);
    std::optional<Microseconds> prepareStep();
    Pace advancePlayback(Microseconds now, const std::function<bool()>& mustStop);
    std::optional<Input> translate(const Input& input);
    void savePreferences();
    void flushSaveAtTheEnd();
    void warn(std::string_view message) const;
    void happened(const TraceEvent& event) override;
    void entered(const Run& run) override;

    LoadedGame game_;
    SessionOptions options_;
    std::shared_ptr<Save> save_;
    std::shared_ptr<ScratchStore> playStore_;
    std::vector<LoopEntry> entries_;  // By level of the stack.
    std::optional<PreferencesFile> preferencesFile_;
    Preferences savedPreferences_;
    std::optional<Recorder> recorder_;
    std::size_t recordedBytes_ = 0;  // Up to the last line, which is the only one that is ever rewritten.
    bool hasRecordingFailed_ = false;
    std::optional<EffectChecker> checker_;
    std::string missingBody_;
    bool hasSaidSinceDrawn_ = false;
    Controls controls_;
    SceneBuilder sceneBuilder_;
    Run run_;  // Its step 0 uses all of the above.
    Pacer pacer_;
    std::optional<Playback> playback_;
    std::optional<Microseconds> playedUntil_;
    Microseconds passed_{};  // By pass(), in a playback.
    Microseconds loadingTime_{};
    bool hasPlaybackEnded_ = false;
};

}  // namespace loopgraph
