#include "core/session/session.hpp"

#include <algorithm>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

std::pair<LoadedGame, SessionOptions> loadSession(const std::string& game, Options options) {
    if (!options.onWarning) options.onWarning = writeToStandardError;
    const LoadedGame loaded = loadForPlaying(game, options.onWarning, options.source);
    std::optional<Play> play;
    if (!options.playFile.empty()) play = loadPlay(options.playFile, *loaded.program);
    const std::uint64_t seed = play ? play->seed.value_or(options.seed) : options.seed;
    return {
        loaded,
        {.seed = seed,
         .bodies = std::move(options.bodies),
         .runBodies = options.runBodies,
         .play = std::move(play),
         .save = options.saveFolder.empty() ? std::nullopt : std::optional(SaveLocation{options.saveFolder}),
         .recordTo = std::move(options.recordTo),
         .showsHints = options.hints,
         .onTrace = std::move(options.onTrace),
         .onWarning = std::move(options.onWarning)}};
}

Session::Session(LoadedGame game, SessionOptions options)
    : game_(std::move(game)),
      options_(std::move(options)),
      controls_(*game_.program),
      sceneBuilder_(*game_.program, controls_, options_.endMode),
      run_(game_.program, prepareRun()) {
    sceneBuilder_.setShowsHints(options_.showsHints);
    if (!missingBody_.empty()) {
        run_.warnOnce(concat("This program has no body ", cited(missingBody_),
                             ", so cards are shown, and the recording stands in for all bodies."));
    }
    if (save_ && options_.save && controls_.settings().isOffered()) {
        preferencesFile_.emplace(options_.save->folder,
                                 [this](const std::string& message) { warn(message); });
        setPreferences(preferencesFile_->preferences());
        savedPreferences_ = preferences();
    }
    if (options_.play) playback_.emplace(*options_.play, run_, options_.playbackMode);
    if (playback_ && (!run_.isRunning() || options_.playbackMode == PlaybackMode::InputOnly)) prepareStep();
    flushSaveAtTheEnd();
}

RunOptions Session::prepareRun() {
    RunOptions run{.files = game_.files, .observers = options_.observers};
    run.observers.insert(run.observers.begin(), this);
    run.observers.push_back(&sceneBuilder_);
    // Recorded input is what the game got, and must not be read as menu keys again.
    run.translate = [this](const Input& input) {
        // A play file or a host can do what a player would first have had to read up to.
        if ((input.line != 0 && input.isDeliberate()) || input.kind == InputKind::Choice)
            controls_.dialogue().skip(run_);
        return input.line != 0 ? input : translate(input);
    };
    const std::optional<Play>& play = options_.play;
    run.seed = options_.seed.value_or(play ? play->seed.value_or(0) : 0);
    if (play) {
        run.saved = play->saved;
        run.store = playStore_ = std::make_shared<ScratchStore>(play->stored);
        run.startStack = play->startStack;
    } else if (options_.save) {
        save_ = std::make_shared<Save>(*options_.save, [this](const std::string& message) { warn(message); });
        run.saved = save_->variables();
        run.store = save_;
    }
    chooseBodies(run);
    if (play && play->isRecording && options_.playbackMode != PlaybackMode::InputOnly)
        run.observers.push_back(&checker_.emplace(*play, run.runBodies));
    if (!options_.recordTo.empty()) startRecording(run);
    run.reportsEffects = options_.reportsEffects || checker_ || recorder_;
    return run;
}

/// A recording is replayed with the bodies that it was made with, or else with none: bodies share the random
/// numbers, the store and what they keep, so one cannot be left out without changing the others.
void Session::chooseBodies(RunOptions& run) {
    const std::optional<Play>& play = options_.play;
    run.bodies = options_.bodies;
    run.bodyMonitor = options_.bodyMonitor;
    run.runBodies = options_.runBodies && (!play || play->runsBodies);
    if (!play || !play->isRecording) return;
    for (const std::string& name : play->bodies) {
        if (run.runBodies && !run.bodies.contains(name)) {
            missingBody_ = name;
            run.runBodies = false;
        }
    }
    std::erase_if(run.bodies,
                  [&](const auto& body) { return std::ranges::count(play->bodies, body.first) == 0; });
    if (run.runBodies) return;
    run.standIn = [this](std::int64_t step, std::string_view hook, Services& loop) {
        // Step 0 runs before playback_ is constructed.
        if (step == 0 || playback_) repeatEffects(*options_.play, step, hook, loop);
    };
}

void Session::startRecording(RunOptions& run) {
    // The save may hold values that do not fit this version of the game, which a play file would refuse.
    State state = Machine(*game_.program).stateBeforeStart();
    Variables variables(*game_.program, state);
    variables.restore(run.saved);
    Play start{.seed = run.seed,
               .runsBodies = run.runBodies,
               .isRecording = true,
               .graph = graphChecksum(*game_.program),
               .saved = variables.saved(),
               .startStack = run.startStack};
    if (const auto json = run.saved.find(checkpointName); json != run.saved.end()) {
        if (const auto stored =
                unlessFileError([&] { return readCheckpoint(Source("", toText(json->second))); }))
            start.saved.emplace(checkpointName, writeCheckpoint(*stored));
    }
    for (const auto& [name, maker] : run.bodies) {
        const SharedList<Loop>& loops = game_.program->game.loops;
        if (run.runBodies && std::ranges::find(loops, name, &Loop::body) != loops.end())
            start.bodies.push_back(name);
    }
    recorder_.emplace(std::move(start),
                      std::bind_front(&Session::writeRecording, this, platform().create(options_.recordTo)));
    // First, so that it has written an input before any other observer can crash on it.
    run.observers.insert(run.observers.begin(), &*recorder_);
}

void Session::writeRecording(const Platform::TailWriter& write, std::string_view finalLines,
                             std::string_view lastLine) {
    if (hasRecordingFailed_) return;
    try {
        if (recordedBytes_ + finalLines.size() + lastLine.size() > limits::fileBytes)
            throw FileError(
                concat(options_.recordTo, ": A play file has at most ", limits::fileBytes >> 20U, " MiB."));
        write(recordedBytes_, concat(finalLines, lastLine));
        recordedBytes_ += finalLines.size();
    } catch (const FileError& error) {
        hasRecordingFailed_ = true;
        warn(concat(error.what(), " The recording ends here."));
    }
}

std::optional<Input> Session::translate(const Input& input) {
    std::optional<Input> given = controls_.translate(run_, input);
    run_.setVolumes(controls_.settings().volumes());
    // Not while a slider is still moving.
    if (input.kind == InputKind::Release) savePreferences();
    return given;
}

void Session::setPreferences(const Preferences& preferences) {
    controls_.settings().setPreferences(preferences);
    run_.setVolumes(controls_.settings().volumes());
}

void Session::setFullScreen(bool isFullScreen) {
    controls_.settings().setFullScreen(isFullScreen);
    savePreferences();
}

void Session::savePreferences() {
    if (preferencesFile_ && savedPreferences_ != preferences())
        preferencesFile_->write(savedPreferences_ = preferences());
}

void Session::queue(Input input) {
    if (!playback_) run_.queue(std::move(input));
}

Pace Session::advance(Microseconds now, const std::function<bool()>& mustStop) {
    if (playback_) return advancePlayback(now, mustStop);
    const Pace pace = pacer_.advance(run_, now, mustStop);
    flushSaveAtTheEnd();
    return pace;
}

bool Session::step() {
    if (!playback_) {
        if (!run_.isRunning()) return false;
        run_.step();
        flushSaveAtTheEnd();
        return true;
    }
    if (!prepareStep()) return false;
    playback_->step();
    // The lines after a step usually wait until it has been drawn, as they may end the game.
    if (!run_.isRunning() || options_.playbackMode == PlaybackMode::InputOnly) prepareStep();
    return true;
}

void Session::pass(Microseconds time) {
    if (playback_) {
        if (!playedUntil_) advancePlayback(passed_, {});
        advancePlayback(passed_ += time, {});
        return;
    }
    pacer_.pass(run_, time);
    flushSaveAtTheEnd();
}

void Session::replacePlay(Play play) {
    // A recording has each value of the store where it was first read.
    for (const auto& [key, value] : play.stored) {
        if (!options_.play->stored.contains(key)) playStore_->put(key, value);
    }
    options_.play = std::move(play);
    if (playback_ && hasPlaybackEnded_) prepareStep();
}

/// Gives how long the playback's next step takes, or nothing at its end.
std::optional<Microseconds> Session::prepareStep() {
    const auto stopsHere = [&] {
        return checker_ && checker_->difference() && options_.playbackMode == PlaybackMode::Strict;
    };
    const std::optional<Microseconds> dt = stopsHere() ? std::nullopt : playback_->prepareStep();
    if (checker_ && !playback_->failure()) checker_->closeStep(run_.stepNumber());
    hasPlaybackEnded_ = !dt || stopsHere();
    return hasPlaybackEnded_ ? std::nullopt : dt;
}

Pace Session::advancePlayback(Microseconds now, const std::function<bool()>& mustStop) {
    using namespace std::chrono_literals;
    constexpr int mostStepsInAFrame = 1000;
    // In a debugger, nobody wants to sit through the time that the player spent thinking.
    const Microseconds longestWait = options_.playbackMode == PlaybackMode::InputOnly ? 1s : 24h * 365;
    const std::int64_t changesBefore = run_.stackChanges();
    Microseconds& played = playedUntil_.emplace(playedUntil_.value_or(now));
    Pace pace{.wakeAt = now};
    Microseconds dt = 0s;
    while (played + dt <= now && pace.steps < mostStepsInAFrame) {
        const std::optional<Microseconds> next = prepareStep();
        if (!next) return {.steps = pace.steps};
        dt = std::min(*next, longestWait);
        const TimingMode mode = run_.top().mode;
        pace.interpolates = mode == TimingMode::Fixed;
        if (played + dt > now) break;
        // As in a live game, a stall is not made up for.
        played = std::max(played + dt, now - longestFrame);
        step();
        ++pace.steps;
        if (waitsForInput(mode) || run_.stackChanges() != changesBefore || (mustStop && mustStop()))
            return {.steps = pace.steps, .wakeAt = now};
    }
    if (pace.steps == 0) pace.wakeAt = played + dt;
    if (pace.interpolates) pace.alpha = std::min(1.0, (now - played) * 1.0 / dt);
    return pace;
}

void Session::fastForward(std::int64_t goal) {
    constexpr std::int64_t stepsThatMayShow = 4;
    step();
    const std::int64_t left = goal - run_.stepNumber();
    if (!run_.isRunning() || left == 0) return;
    if (!hasSaidSinceDrawn_ && run_.top().mode != TimingMode::Command && left > stepsThatMayShow) return;
    // At time 0, so that captions are long gone when the picture is seen.
    sceneBuilder_.setShowsCardsAtOnce(true);
    compose(1, Microseconds(0));
    hasSaidSinceDrawn_ = false;
}

void Session::quit() {
    // A replay that is closed early has not differed.
    if (checker_) run_.removeObserver(&*checker_);
    run_.quit();
    flushSaveAtTheEnd();
}

void Session::resetClock() {
    pacer_.resetClock();
    playedUntil_.reset();
}

void Session::stopPlayback() {
    if (checker_) run_.removeObserver(&*checker_);
    playback_.reset();
    hasPlaybackEnded_ = false;
}

/// A host may exit, or start the game again, as soon as it has ended.
void Session::flushSaveAtTheEnd() {
    if (!save_ || run_.isRunning()) return;
    save_->flush();
    savePreferences();
}

bool Session::flush() {
    return (!save_ || save_->flush()) && !hasRecordingFailed_;
}

std::optional<ReplayDifference> Session::difference() const {
    return checker_ ? checker_->difference() : std::nullopt;
}

std::optional<std::string> Session::playbackFailure() const {
    if (const auto first = difference()) return first->message;
    return playback_ ? playback_->failure() : std::nullopt;
}

std::optional<std::string> Session::error() const {
    return run_.halt() ? run_.halt()->message : playbackFailure();
}

std::vector<std::string> Session::stack() const {
    const std::vector<std::string_view> ids = run_.stackIds();
    return {ids.begin(), ids.end()};
}

const LoopEntry& Session::entry() const {
    return run_.state().stack.empty() ? entries_.back() : entries_[run_.topLevel()];
}

void Session::entered(const Run& run) {
    if (!options_.keepsEntries) return;
    entries_.resize(run.topLevel());
    entries_.push_back({game_.program, run.state().stack.back().loop, run.stepNumber(), run.stackJson(),
                        run.savedValues(), playStore_->snapshot()});
}

void Session::warn(std::string_view message) const {
    if (options_.onWarning) options_.onWarning(message);
}

void Session::happened(const TraceEvent& event) {
    if (event.kind == TraceKind::Say) hasSaidSinceDrawn_ = true;
    if (event.kind == TraceKind::Warning) warn(concat(game_.path, ": warning: ", event.text));
    if (const auto line = options_.onTrace ? traceLine(event) : std::nullopt) options_.onTrace(*line);
}

}  // namespace loopgraph
