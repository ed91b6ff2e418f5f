#include "editor/playtest/play_test.hpp"

#include <QRandomGenerator>

#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/game_pane.hpp"
#include "editor/tools/debugger/run_inspection.hpp"
#include "editor/tools/edit/relations.hpp"
#include "player/game_view.hpp"
#include "player/open_gl.hpp"

namespace loopgraph {
namespace {

/// The game with that loop as its start, and with the variables of all other loops as its own.
Game isolating(Game game, const std::string& loop) {
    if (loop.empty()) return game;
    game.start = loop;
    TextIndex declared;
    for (const Variable& variable : game.variables) declared.add(variable.name);
    for (const Loop& other : game.loops) {
        for (const Variable& variable : other.variables) {
            if (!declared.find(variable.name)) game.variables.push_back(variable);
            declared.add(variable.name);
        }
    }
    return game;
}

std::optional<QString> firstError(const Game& game, const Files& files) {
    for (const GameFinding& problem : findProblems(game, files)) {
        if (isError(problem.code))
            return toQt("In " + describe(game, problem.place) + ": " + problem.message);
    }
    return std::nullopt;
}

/// It follows a renamed loop, and a transition that is changed or reordered, but not one that is deleted.
std::optional<Place> breakpointAfterEdit(const Game& before, const Place& place, const Game& after) {
    std::optional<Place> owner = counterpart(before, place.owner(), after);
    if (!owner && after.loops.size() == before.loops.size() && exists(after, place.owner()))
        owner = place.owner();
    if (!owner || !place.transition) return owner;
    const std::vector<Transition>& now = ownerAt(after, *owner).transitions;
    const auto same = std::ranges::find(now, transitionAt(before, place));
    if (same != now.end()) return owner->transitionAt(same - now.begin());
    if (now.size() != ownerAt(before, place).transitions.size()) return std::nullopt;
    return owner->transitionAt(*place.transition);
}

}  // namespace

PlayTest::PlayTest(Document& document, GamePane& pane)
    : document_(document),
      pane_(pane),
      workTimer_(makeDelay(this, 0, &PlayTest::continueWork)),
      editTimer_(makeDelay(this, 300, &PlayTest::applyEdits)),
      refreshTimer_(makeDelay(this, 100, &PlayTest::emitChanged)),
      watchTimer_(makeDelay(this, 16, &PlayTest::followHost)) {
    connect(&document, &Document::changed, this, &PlayTest::followDocument);
    connect(&document, &Document::filesChanged, editTimer_, qOverload<>(&QTimer::start));
    connect(&document, &Document::wasReset, this, [this] {
        stop();
        breakpoints_.clear();
        setConditions({});
    });
}

PlayTest::~PlayTest() = default;

std::optional<QString> PlayTest::whyNotPlayable() const {
    return firstError(document_.game(), *document_.files());
}

std::optional<QString> PlayTest::whyNotATest() const {
    if (!isolatedLoop_.empty() || !debugger_->machine().play().startStack.empty())
        return tr("A test begins at the game's start, but this run began at another loop.");
    const auto isLinked = [this](const std::string& body) { return bodies_.contains(body); };
    if (!std::ranges::all_of(debugger_->machine().play().bodies, isLinked))
        return tr("The recording stands in for C++ bodies here. Use the recording itself as the test.");
    if (debugger_->run().halt())
        return tr("A test that halts can never pass. Step back, or fix the game, first.");
    return outdatedReason_.isEmpty() ? std::nullopt : std::optional(outdatedReason_);
}

const Bodies& PlayTest::bodies() {
    if (!bodies_.empty()) emit bodiesWillRun();
    return bodies_;
}

void PlayTest::keepPlayIn(const QString& path) {
    playFile_ = path.toStdString();
    if (debugger_) debugger_->keepPlayIn(playFile_);
}

std::optional<QString> PlayTest::start(const std::string& isolatedLoop) {
    return startWith(isolatedLoop, [](Debugger& /*debugger*/) {});
}

std::optional<QString> PlayTest::open(const Source& playFile, Debugger::OpenMode opening) {
    return startWith({}, [&](Debugger& debugger) { debugger.open(playFile, opening); });
}

std::optional<QString> PlayTest::resume(const Source& keptPlay, std::int64_t step,
                                        const std::string& isolatedLoop) {
    return startWith(isolatedLoop, [&](Debugger& debugger) { debugger.resume(keptPlay, step); });
}

std::optional<QString> PlayTest::watch(const QString& path) {
    watchTimer_->start();
    return startWith({}, [&](Debugger& debugger) { debugger.watch(path.toStdString()); });
}

void PlayTest::followHost() {
    if (!debugger_ || !debugger_->isWatching()) return;
    watchTimer_->start();
    const std::int64_t changesBefore = debugger_->run().stackChanges();
    if (!debugger_->followHost()) return;
    if (debugger_->isBusy() || shown_.lock() != debugger_->machine().present()) return show();
    // The panels are too slow to be filled in for every step.
    pane_.view().wake();
    if (debugger_->run().stackChanges() != changesBefore) emit stackChanged();
    if (!refreshTimer_->isActive()) refreshTimer_->start();
}

std::optional<QString> PlayTest::startWith(const std::string& isolatedLoop,
                                           const std::function<void(Debugger&)>& prepare) {
    if (auto reason = whyNoOpenGl()) return reason;
    const Game game = isolating(document_.game(), isolatedLoop);
    if (auto reason = firstError(game, *document_.files())) return reason;
    isolatedLoop_ = isolatedLoop;
    if (debugger_) {
        emit stopping();
        pane_.view().stop();
    }
    playedGame_ = document_.game();
    outdatedReason_.clear();
    breakpointsProgram_ = nullptr;
    debugger_ = std::make_unique<Debugger>(LoadedGame{compile(game), document_.files()},
                                           QRandomGenerator::global()->generate(),
                                           static_cast<RunObserver&>(*this), bodies());
    prepare(*debugger_);
    debugger_->keepPlayIn(playFile_);
    connect(&pane_.view(), &GameView::stackChanged, this, &PlayTest::stackChanged, Qt::UniqueConnection);
    emit started();
    show();
    return std::nullopt;
}

void PlayTest::stop() {
    if (!debugger_) return;
    emit stopping();
    debugger_->cancelWork();
    pane_.view().stop();
    debugger_.reset();
    emit stackChanged();
    emit changed();
    emit stopped();
}

void PlayTest::restartLoop() {
    if (editTimer_->isActive()) applyEdits();
    editTimer_->stop();
    command(&Debugger::restartLoop);
    emit loopRestarted();
}

void PlayTest::show() {
    if (debugger_->isBusy()) workTimer_->start();
    const std::shared_ptr<Session>& present = debugger_->machine().present();
    if (breakpointsProgram_ != &debugger_->run().program()) applyBreakpoints();
    pane_.view().setMuted(debugger_->isPaused() || debugger_->isBusy() || debugger_->isWatching());
    if (shown_.lock() != present && !debugger_->isBusy()) {
        shown_ = present;
        haltAnnounced_ = false;
        const auto advance = [this](Microseconds now) { return advanceTo(now); };
        const auto queue = [this](Input input) {
            if (debugger_) debugger_->queue(std::move(input));
        };
        // No step is coming to bring the card, and a run at step 0 has had none.
        if (debugger_->isPaused()) present->sceneBuilder().setShowsCardsAtOnce(true);
        pane_.view().watch(present, {advance, queue});
    }
    pane_.view().wake();
    emit stackChanged();
    emitChanged();
}

void PlayTest::continueWork() {
    command([](Debugger& debugger) {
        if (debugger.isBusy()) debugger.work();
    });
}

Pace PlayTest::advanceTo(Microseconds now) {
    if (!debugger_) return {};
    const Pace pace = debugger_->advance(now);
    if (pace.steps > 0 && debugger_->isPaused()) pane_.view().setMuted(true);
    if (pace.steps > 0 && !refreshTimer_->isActive()) refreshTimer_->start();
    return pace;
}

void PlayTest::emitChanged() {
    emit changed();
    if (debugger_ && debugger_->run().halt() && !std::exchange(haltAnnounced_, true))
        emit halted(*debugger_->run().halt());
}

void PlayTest::happened(const TraceEvent& event) {
    if (const auto line = traceLine(event)) emit traced(toQt(*line));
    if (event.kind == TraceKind::Fire) emit fired(event.rule);
    if (!refreshTimer_->isActive()) refreshTimer_->start();
}

std::optional<Place> PlayTest::placeInDocument(const Place& running) const {
    return counterpart(debugger_->run().program().game, running, document_.game());
}

void PlayTest::followDocument() {
    const Game& game = document_.game();
    Selection moved;
    for (const Place& place : breakpoints_) {
        if (const auto now = breakpointAfterEdit(breakpointsGame_, place, game)) moved.insert(*now);
    }
    breakpoints_ = std::move(moved);
    breakpointsGame_ = game;
    if (!debugger_) return;
    emit stackChanged();
    if (!playAlike(playedGame_, game)) editTimer_->start();
}

void PlayTest::applyEdits() {
    command([this](Debugger& debugger) {
        playedGame_ = document_.game();
        const Game game = isolating(playedGame_, isolatedLoop_);
        const std::optional<QString> error = firstError(game, *document_.files());
        outdatedReason_ =
            error ? tr("The play goes on under the game as it was, until this is fixed. %1").arg(*error) : "";
        if (error) return;
        if (!bodies_.empty()) emit bodiesWillRun();
        debugger.changeGame({compile(game), document_.files()});
    });
}

void PlayTest::toggleBreakpoints(const Selection& places) {
    for (const Place& place : places) {
        if ((place.isLoop() || place.transition) && breakpoints_.erase(place) == 0)
            breakpoints_.insert(place);
    }
    applyBreakpoints();
    emit changed();
}

void PlayTest::setConditions(std::vector<std::string> conditions) {
    conditions_ = std::move(conditions);
    applyBreakpoints();
    emit changed();
}

void PlayTest::applyBreakpoints() {
    if (!debugger_) return;
    const Program& program = debugger_->run().program();
    breakpointsProgram_ = &program;
    Breakpoints resolved{.conditions = conditions_};
    for (const Place& place : breakpoints_) {
        const std::optional<Place> running = counterpart(document_.game(), place, program.game);
        if (!running) continue;
        if (running->isLoop()) {
            resolved.loops.insert(static_cast<LoopId>(running->index));
        } else {
            resolved.rules.insert(transitionIdAt(program, *running));
        }
    }
    debugger_->setBreakpoints(std::move(resolved));
}

}  // namespace loopgraph
