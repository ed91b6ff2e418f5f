#include "editor/tools/debugger/time_machine.hpp"

#include "core/model/text.hpp"
#include "core/platform/platform.hpp"

namespace loopgraph {

TimeMachine::TimeMachine(DebuggedGame game, const Play& play, RunObserver* listener, bool isOpenEnded)
    : game_(std::move(game)),
      recorder_(play),
      length_(stepCount(play)),
      isOpenEnded_(isOpenEnded),
      listener_(listener),
      present_(startReplay(game_, play, {this})),
      snapshots_(game_) {
    journal_.closeStep(run());
    recordIfAtTheEnd();
}

TimeMachine::~TimeMachine() {
    // A view may keep the session for its last picture.
    run().removeObserver(this);
}

void TimeMachine::recordIfAtTheEnd() {
    if (run().stepNumber() == length_ && !isOpenEnded_) present_->stopPlayback();
}

void TimeMachine::keepPlayIn(const std::string& path) {
    playFile_ = path;
    rewritePlayFile();
}

void TimeMachine::rewritePlayFile() {
    fileRecorder_.reset();
    if (playFile_.empty()) return;
    // Only the input is kept: under rebuilt bodies, other things are meant to come of it.
    Play input = play();
    input.isRecording = false;
    input.graph.clear();
    input.bodies.clear();
    // If the file cannot be written, less of the play comes back. That is no reason to stop it now.
    const auto write = unlessFileError([&] { return platform().create(playFile_); });
    if (!write) return;
    fileRecorder_.emplace(
        input, [write, size = std::size_t{0}](std::string_view lines, std::string_view last) mutable {
            size += unlessFileError([&] {
                        (*write)(size, concat(lines, last));
                        return lines.size();
                    }).value_or(0);
        });
}

void TimeMachine::extend(const Play& more) {
    recorder_.extend(more);
    length_ += stepCount(more);
    present_->replacePlay(play());
    if (seeker_) seeker_->replacePlay(play());
}

void TimeMachine::noteBookmark() {
    const Bookmark mark = present_->controls().dialogue().bookmark(run());
    if (bookmarks_.empty() || bookmarks_.rbegin()->second != mark) bookmarks_[run().stepNumber()] = mark;
}

void TimeMachine::openBookmark() {
    const auto later = bookmarks_.upper_bound(run().stepNumber());
    if (later != bookmarks_.begin()) present_->controls().dialogue().open(run(), std::prev(later)->second);
}

void TimeMachine::truncate() {
    cancelSeek();
    const bool hasChanged = isOpenEnded_ || run().stepNumber() < length_;
    isOpenEnded_ = false;
    present_->stopPlayback();
    if (run().stepNumber() < length_) recorder_ = Recorder(truncated(play(), run().stepNumber()));
    length_ = run().stepNumber();
    if (hasChanged) rewritePlayFile();
    journal_.truncate(length_);
    repeats_.truncate(length_);
    bookmarks_.erase(bookmarks_.upper_bound(length_), bookmarks_.end());
    snapshots_.dropFrom(length_);
}

void TimeMachine::takeOver() {
    truncate();
    const KeySet held = run().input().held();
    for (std::size_t key = 0; key < held.size(); ++key) {
        if (held[key]) run().queue(Input::release(static_cast<Key>(key)));
    }
    for (std::size_t axis = 0; axis < axisNames.size(); ++axis) {
        if (run().input().axes()[axis] != 0) run().queue(Input::moveAxis(static_cast<PadAxis>(axis), 0));
    }
}

void TimeMachine::assign(const std::string& assignment) {
    run().assign(assignment);
    isInThePast() ? takeOver() : truncate();
    recorder_.assigned(assignment);
    rewritePlayFile();
}

void TimeMachine::relaunch() {
    truncate();
    recorder_.add(play::Relaunch{});
    rewritePlayFile();
    run().relaunch();
}

void TimeMachine::seek(std::int64_t step) {
    goal_ = std::clamp<std::int64_t>(step, 0, length_);
    std::shared_ptr<Session> best;
    std::int64_t bestStep = 0;
    for (const auto& candidate : {seeker_, present_}) {
        const std::int64_t at = candidate ? candidate->run().stepNumber() : -1;
        if (at < bestStep || at > goal_) continue;
        best = candidate;
        bestStep = at;
    }
    if (auto snapshot = snapshots_.take(bestStep, goal_)) best = std::move(snapshot);
    seeker_ = best ? best : startReplay(game_, play());
    if (seeker_->isPlayingBack()) seeker_->replacePlay(play());
    seeker_->run().removeObserver(this);
    seeker_->run().addObserver(this);
}

void TimeMachine::continueSeek(Microseconds time) {
    const auto deadline = std::chrono::steady_clock::now() + time;
    while (seekPosition() < goal_ && seeker_->isRunning()) {
        seeker_->fastForward(goal_);
        if (std::chrono::steady_clock::now() >= deadline) return;
    }
    seeker_->sceneBuilder().endFade();
    if (present_ != seeker_) run().removeObserver(this);
    present_ = std::move(seeker_);
    openBookmark();
    recordIfAtTheEnd();
    // A snapshot is not checked as it is made, so C++ gets them only for the steps that are known to repeat.
    const std::int64_t limit = hasCppBodies() ? repeats_.repeatsUntil() : journal_.lastStep();
    if (!run().halt()) snapshots_.follow(play(), std::min(run().stepNumber(), limit), limit);
}

void TimeMachine::happened(const TraceEvent& event) {
    journal_.note(event);
    if (listener_ && !isSeeking()) listener_->happened(event);
}

void TimeMachine::stepping(std::optional<Microseconds> dt) {
    repeats_.beginStep();
    if (!isRecording()) return;
    recorder_.stepping(dt);
    if (fileRecorder_) fileRecorder_->stepping(dt);
    ++length_;
}

void TimeMachine::took(const Input& input) {
    // Under a changed game, replayed input may be left over for later steps. It is recorded already.
    if (!isRecording() || input.line != 0) return;
    recorder_.took(input);
    if (fileRecorder_) fileRecorder_->took(input);
}

void TimeMachine::stepped(std::optional<Microseconds> dt) {
    constexpr std::int64_t snapshotInterval = 64;
    journal_.closeStep(activeRun());
    if (hasCppBodies()) repeats_.closeStep(activeRun());
    if (isSeeking()) return;
    isRecording() ? noteBookmark() : openBookmark();
    // Replays beside a game that is being played would disturb its bodies' statics, and stop in gdb.
    if (!hasCppBodies() && run().stepNumber() % snapshotInterval == 0)
        snapshots_.follow(play(), run().stepNumber(), journal_.lastStep());
    if (listener_) listener_->stepped(dt);
}

}  // namespace loopgraph
