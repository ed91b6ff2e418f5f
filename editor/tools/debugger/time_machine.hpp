#pragma once

#include <map>

#include "core/play/recorder.hpp"
#include "editor/tools/debugger/journal.hpp"
#include "editor/tools/debugger/repeat_check.hpp"
#include "editor/tools/debugger/snapshot_pool.hpp"

namespace loopgraph {

/// A run of one game that can go back. It records the present session's input, and reaches another step by
/// replaying that in another session, which then becomes the present one.
class TimeMachine final : private RunObserver {
public:
    static constexpr std::size_t mostRecords = 2'000'000;

    /// At step 0 of the play, which has no expectation, `step-until` or `quit`.
    /// One that `isOpenEnded` waits at the play's end for extend(), and records nothing until truncate().
    TimeMachine(DebuggedGame game, const Play& play, RunObserver* listener = nullptr,
                bool isOpenEnded = false);
    ~TimeMachine() override;

    /// It hears what the present session does, but nothing during a seek.
    void setListener(RunObserver* listener) { listener_ = listener; }

    const DebuggedGame& game() const { return game_; }
    Play play() const { return recorder_.play(); }
    /// In steps.
    std::int64_t length() const { return length_; }
    const Journal& journal() const { return journal_; }
    const std::shared_ptr<Session>& present() const { return present_; }
    Run& run() const { return present_->run(); }
    /// How far the dialogue had been read, by the steps at which that changed. A play does not hold this.
    using Bookmarks = std::map<std::int64_t, Bookmark>;
    const Bookmarks& bookmarks() const { return bookmarks_; }
    void setBookmarks(Bookmarks bookmarks) { bookmarks_ = std::move(bookmarks); }
    SnapshotPool& snapshots() { return snapshots_; }

    /// In a game with C++ bodies, the first step that has come out differently on being played again.
    std::optional<std::int64_t> firstUnrepeatedStep() const { return repeats_.firstDifference(); }
    /// Keeps the play in that file from now on, with each step and input written before the game gets it.
    void keepPlayIn(const std::string& path);

    bool isOpenEnded() const { return isOpenEnded_; }
    /// Adds to the end of a play that is open-ended.
    void extend(const Play& more);

    /// Whether the play has a next step.
    bool isInThePast() const { return run().isRunning() && run().stepNumber() < length_; }
    /// Whether it should record no more. A run depends on all its input, so the oldest cannot be dropped.
    bool isFull() const { return recorder_.instructionCount() + journal_.changes().size() >= mostRecords; }
    /// Forgets what lies ahead, and records from here.
    void truncate();
    /// Likewise, and releases the keys that the play held down.
    void takeOver();
    /// Sets a variable, and forgets what lies ahead. Throws EvaluationError.
    void assign(const std::string& assignment);
    /// Closes the game and starts it again with what it has saved, and forgets what lies ahead.
    void relaunch();

    /// Starts to go to that step. The present stays until continueSeek() arrives.
    void seek(std::int64_t step);
    bool isSeeking() const { return seeker_ != nullptr; }
    /// Goes on for about that long.
    void continueSeek(Microseconds time);
    void cancelSeek() { seeker_.reset(); }
    /// The step that it seeks, or is at.
    std::int64_t goal() const { return isSeeking() ? goal_ : run().stepNumber(); }
    /// How far the seek has come.
    std::int64_t seekPosition() const { return activeRun().stepNumber(); }

private:
    void happened(const TraceEvent& event) override;
    void stepping(std::optional<Microseconds> dt) override;
    void took(const Input& input) override;
    void caused(const StepEffect& effect) override { repeats_.note(effect); }
    void relaunched(const Run& relaunchedRun) override { journal_.noteRelaunch(relaunchedRun, "relaunch"); }
    void restored(const Run& restoredRun, std::string_view /*state*/) override {
        journal_.noteRelaunch(restoredRun, "restore");
    }
    void stepped(std::optional<Microseconds> dt) override;

    Run& activeRun() const { return (seeker_ ? seeker_ : present_)->run(); }
    bool isRecording() const { return !seeker_ && !present_->isPlayingBack(); }
    bool hasCppBodies() const { return !game_.bodies.empty(); }
    void recordIfAtTheEnd();
    void rewritePlayFile();
    void noteBookmark();
    void openBookmark();

    DebuggedGame game_;
    Recorder recorder_;
    std::string playFile_;
    std::optional<Recorder> fileRecorder_;
    std::int64_t length_;
    bool isOpenEnded_;
    Journal journal_;
    RepeatCheck repeats_;
    Bookmarks bookmarks_;
    RunObserver* listener_;
    std::shared_ptr<Session> seeker_;
    std::shared_ptr<Session> present_;
    std::int64_t goal_ = 0;
    SnapshotPool snapshots_;
};

}  // namespace loopgraph
