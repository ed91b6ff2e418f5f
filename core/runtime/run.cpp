#include "core/runtime/run.hpp"

#include <cmath>
#include <utility>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/runtime/loop_instance.hpp"
#include "core/runtime/loop_music.hpp"
#include "core/script/lua_bodies.hpp"
#include "core/world/store.hpp"

namespace loopgraph {

using enum TraceKind;

template <class Work>
void Run::runHook(BodyHook hook, Work&& work) {
    LoopInstance& instance = instances_.back();
    hook_ = hook;
    ++hookCalls_[static_cast<std::size_t>(hook)];
    instance.callBodyCode([&] {
        if (instance.body) return work(instance);
        if (options_.standIn) options_.standIn(stepNumber_, numberedHookName(), instance);
    });
    hook_ = BodyHook::None;
}

Run::Run(std::shared_ptr<const Program> program, RunOptions options)
    : program_(std::move(program)),
      options_(std::move(options)),
      machine_(*program_, this),
      state_(machine_.stateBeforeStart()),
      variables_(*program_, state_),
      assets_(options_.files ? options_.files : std::make_shared<NoFiles>()),
      random_(options_.seed) {
    // A body may keep the address of its services, so instances must never move.
    instances_.reserve(program_->game.maxDepth);
    machine_.luck() = Luck(options_.seed);
    const bool hadCheckpoint = restoreSave();
    haltOnBodyFailure([&] {
        if (!startAtStack()) machine_.startGame(state_);
    });
    // Even one that cannot be loaded stays in the save: a later version of the game may load it.
    if (hadCheckpoint) hasCheckpointChanged_ = false;
    voices_.endStep();
    commitStore();
}

Run::~Run() {
    while (!instances_.empty()) popInstance();
}

void Run::popInstance() {
    const auto call = instances_.back().monitorCall();
    instances_.pop_back();
}

void Run::queue(Input input) {
    if (isRunning()) input_.add(std::move(input));
}

void Run::step(std::optional<Microseconds> elapsed) {
    if (!isRunning()) return;
    const Microseconds dt = elapsed ? *elapsed : periodOf(top().rate);
    const bool isRealTime = usesRealTime(top().mode);
    const std::optional<Microseconds> realTime = isRealTime ? std::optional(dt) : std::nullopt;
    for (RunObserver* observer : options_.observers) observer->stepping(realTime);
    ++stepNumber_;
    hookCalls_ = {};
    if (isTopUpdated_) voices_.beginStep();
    conditionsMayHold_ = false;
    input_.passTime(isRealTime ? static_cast<double>(dt.count()) * 1e-6 : 1.0 / top().rate);
    if (instances_.back().resources) instances_.back().resources->keys.beginStep();
    variables_.freeUnusedTexts();
    for (const std::string& signal : raised_) {
        report(Raise, signal);
        addSignal(signal, state_.stack.back().loop, "The host");
    }
    raised_.clear();
    haltOnBodyFailure([&] {
        if (applyOutcome(machine_.offerWaiting(state_)) && settle() && takeInput() && update(dt))
            spendDueTimer();
    });
    voices_.endStep();
    commitStore();
    if (options_.reportsEffects && isRunning()) noteObjects();
    for (RunObserver* observer : options_.observers) observer->stepped(realTime);
}

void Run::quit() {
    if (!isRunning()) return;
    for (RunObserver* observer : options_.observers) observer->quitting();
    endEveryLoop();
}

void Run::endEveryLoop() {
    haltOnBodyFailure([&] {
        machine_.quit(state_);
        applyOutcome({.changedStack = true});
    });
    voices_.clear();
    commitStore();
}

void Run::relaunch() {
    if (halt_) return;
    if (isRunning()) endEveryLoop();
    if (!halt_) {
        input_ = {};
        raised_.clear();
        ++stackChanges_;
        haltOnBodyFailure([&] { machine_.relaunch(state_); });
        voices_.endStep();
        commitStore();
    }
    for (RunObserver* observer : options_.observers) observer->relaunched(*this);
}

void Run::queueLuck(bool outcome) {
    if (halt_) return;
    machine_.luck().queue(outcome);
    for (RunObserver* observer : options_.observers) observer->gotLuck(outcome);
}

void Run::assign(std::string_view assignment) {
    variables_.assign(assignment);
    conditionsMayHold_ = true;
    for (RunObserver* observer : options_.observers) observer->assigned(assignment);
}

bool Run::releaseMissedKeys() {
    const KeySet missed = instances_.back().keysSeenDown & ~input_.held();
    if (missed.none()) return true;
    for (std::size_t key = 0; key < missed.size(); ++key) {
        if (!missed[key]) continue;
        sendToBody(Input::release(static_cast<Key>(key)));
        if (!settle()) return false;
    }
    return true;
}

bool Run::takeInput() {
    if (!isTopUpdated_ && !releaseMissedKeys()) return false;
    while (!input_.empty()) {
        Input input = input_.take();
        if (options_.translate) {
            std::optional<Input> translated = options_.translate(input);
            if (!translated) continue;
            input = std::move(*translated);
        }
        if (!input_.admit(input)) continue;
        for (RunObserver* observer : options_.observers) observer->took(input);
        if (!deliver(input) || !settle()) return false;
    }
    return true;
}

bool Run::deliver(const Input& input) {
    if (input.canTrigger()) {
        if (const Outcome outcome = machine_.offer(state_, eventFor(input)); outcome.rule != none)
            return applyOutcome(outcome);
    }
    if (input.kind == InputKind::Write) {
        write(input);
    } else if (input.kind == InputKind::Choice || input.kind == InputKind::Signal) {
        warnIfNoListener(input);
    } else if (input.kind != InputKind::Axis) {
        sendToBody(input);
    }
    return true;
}

void Run::sendToBody(const Input& input) {
    if (input.kind == InputKind::Press || input.kind == InputKind::Release)
        instances_.back().keysSeenDown[static_cast<std::size_t>(input.key)] = input.kind == InputKind::Press;
    runHook(BodyHook::Event, [&](LoopInstance& instance) { instance.handle(input); });
}

void Run::warnIfNoListener(const Input& input) {
    if (listensFor(input)) return;
    report(Warning, concat("loop ", program_->idOf(state_.stack.back().loop), ": It has no ",
                           input.kind == InputKind::Choice ? "choice " : "signal ", cited(input.text),
                           ", which came in step ", stepNumber_,
                           input.line > 0 ? concat(" from line ", input.line, ".") : "."));
}

void Run::write(const Input& input) {
    std::string_view rest = input.text;
    for (int line = input.line; !rest.empty(); ++line) {
        const std::string_view assignment = takeLine(rest);
        try {
            if (!assignment.empty()) variables_.assign(assignment);
        } catch (const EvaluationError& error) {
            throw EvaluationError(error.what(), line);
        }
    }
}

bool Run::update(Microseconds elapsed) {
    LoopInstance& instance = instances_.back();
    const double dt = instance.time.advance(elapsed);
    instance.keysSeenDown |= input_.held();
    runHook(BodyHook::Update, [dt](LoopInstance& updated) { updated.update(dt); });
    instance.everUpdated = isTopUpdated_ = true;
    return settle();
}

bool Run::settle() {
    if (!applyOutcome(machine_.tryConditions(state_))) return false;
    // No hook runs before the stack changes, and then this loop is left, so the list cannot change under it.
    for (const Event signal : signals_) {
        if (!applyOutcome(machine_.offer(state_, signal)) || !applyOutcome(machine_.tryConditions(state_)))
            return false;
    }
    signals_.clear();
    return true;
}

void Run::spendDueTimer() {
    if (timeToNextTimerOfGraph() != Microseconds(0)) return;
    if (applyOutcome(machine_.spendTimer(state_, machine_.nextTimer(state_)))) settle();
}

bool Run::applyOutcome(const Outcome& outcome) {
    if (outcome.fault) {
        haltWith(wordFor(outcome.fault->code), program_->places[outcome.rule],
                 describe(*program_, *outcome.fault), outcome.rule);
    } else if (outcome.changedStack) {
        ++stackChanges_;
        if (state_.stack.empty()) report(Over);
    }
    return !outcome.endsTheStep();
}

void Run::draw(std::size_t level, DrawList& screen, double alpha) {
    const LoopInstance& instance = instances_[level];
    if (!instance.body || !instance.everUpdated || halt_) return;
    const bool isPaused = level + 1 < instances_.size();
    hook_ = BodyHook::Draw;
    haltOnBodyFailure([&] { instance.callBodyCode([&] { instance.draw(screen, isPaused ? 1 : alpha); }); });
    hook_ = BodyHook::None;
}

void Run::createBody(LoopInstance& instance, const Loop& loop) {
    if (!options_.runBodies || (loop.script.empty() && loop.body.empty())) return;
    if (!loop.script.empty()) {
        if (!scripts_) scripts_ = std::make_unique<LuaBodies>(options_.limits);
        std::unique_ptr<ScriptBody> script = scripts_->makeBody(loop.script);
        instance.script = script.get();
        instance.body = std::move(script);
    } else if (const auto maker = options_.bodies.find(loop.body); maker != options_.bodies.end()) {
        instance.body = maker->second();
    } else {
        warnOnce(concat("loop ", loop.id, ": This program has no body ", cited(loop.body),
                        ", so the loop's card is shown."));
    }
}

void Run::haltWith(std::string_view code, const Place& place, std::string_view cause, TransitionId rule,
                   ScriptLine where) {
    halt_ = {
        code,
        concat(describe(program_->game, place), ": ", cause, " The stack: ", join(stackIds(), " > "), "."),
        rule, std::move(where)};
    report(Error, halt_->message, code, rule);
}

void Run::report(TraceKind kind, std::string_view text, std::string_view name, TransitionId rule) {
    if (options_.observers.empty()) return;
    const LoopId loop = state_.stack.empty() ? none : state_.stack.back().loop;
    if (name.empty() && loop != none) name = program_->idOf(loop);
    const TraceEvent event{kind, stepNumber_, loop, rule, name, text};
    for (RunObserver* observer : options_.observers) observer->happened(event);
    if (const auto line = options_.reportsEffects ? traceLine(event) : std::nullopt)
        reportEffect(line->substr(line->find(' ') + 1));
}

std::string_view Run::hookName() const {
    constexpr std::array names{"", "init", "finish", "pause", "resume", "event", "update", "draw"};
    return names[static_cast<std::size_t>(hook_)];
}

/// A hook can run several times in a step, so later calls are numbered: `event`, `event 2`.
std::string Run::numberedHookName() const {
    const int calls = hookCalls_[static_cast<std::size_t>(hook_)];
    return calls > 1 ? concat(hookName(), " ", calls) : std::string(hookName());
}

void Run::reportEffect(std::string_view text) {
    // How often a game is drawn depends on the machine, so what `draw` logs does not repeat.
    if (!options_.reportsEffects || hook_ == BodyHook::Draw) return;
    const StepEffect effect{stepNumber_,
                            concat(numberedHookName(), hook_ == BodyHook::None ? "" : ": ", text)};
    for (RunObserver* observer : options_.observers) observer->caused(effect);
}

/// Catches a replay that goes astray without any signal or write. One letter a step keeps a recording small.
void Run::noteObjects() {
    constexpr std::size_t stepsInALine = 50;
    const LoopResources* resources = instances_.back().resources.get();
    if (!resources || (objectMarks_.empty() && resources->world.count() == 0)) return;
    for (const ObjectId id : resources->world.objects()) {
        const Object& object = *resources->world.find(id);
        for (const double number : {object.x, object.y, object.w, object.h})
            objectsHash_ = (objectsHash_ + std::llround(number) + 1) * 0x9E3779B97F4A7C15U;
    }
    objectMarks_ += "0123456789abcdefghijklmnopqrstuv"[objectsHash_ >> 59U];
    lastMarkedStep_ = stepNumber_;
    if (objectMarks_.size() == stepsInALine) reportObjects();
}

void Run::reportObjects() {
    if (objectMarks_.empty()) return;
    reportEffect(concat("objects ", lastMarkedStep_ - std::ssize(objectMarks_) + 1, " ", objectMarks_));
    objectMarks_.clear();
}

void Run::warnOnce(const std::string& message) {
    if (warnings_.find(message)) return;
    warnings_.add(message);
    report(Warning, message);
}

void Run::firing(TransitionId rule) {
    report(Fire, {}, {}, rule);
    voices_.playEffect(program_->transition(rule).sound);
}

void Run::assigned(const VariableSlot& slot) {
    if (options_.observers.empty()) return;
    report(Set, toJson(variables_.valueAt(slot)), program_->variables.names()[slot.declaration->name]);
}

void Run::saying(TransitionId rule) {
    const Transition& transition = program_->transition(rule);
    if (!options_.observers.empty() && !transition.say.empty())
        report(Say, variables_.fillIn(transition.say));
    if (transition.lines.empty()) return;
    for (RunObserver* observer : options_.observers) observer->speaking(*this, rule);
}

void Run::erasedCheckpoint() {
    hasCheckpointChanged_ = true;
}

void Run::started(LoopStart how) {
    startInstance(how == LoopStart::FromCheckpoint ? checkpointClocks_[topLevel()] : Microseconds(0),
                  how == LoopStart::WithNewCheckpoint);
}

void Run::startInstance(Microseconds time, bool tookCheckpoint) {
    LoopInstance& instance = instances_.emplace_back(*this, instances_.size());
    signals_.clear();
    isTopUpdated_ = false;
    voices_.push(musicOf(*program_, state_.stack.back().loop));
    if (time.count() > 0) instance.time.set(time);
    report(Init);
    if (tookCheckpoint) {
        checkpointClocks_.clear();
        for (const LoopInstance& each : instances_) checkpointClocks_.push_back(each.time.reading());
        hasCheckpointChanged_ = true;
        report(CheckpointTaken);
    }
    for (RunObserver* observer : options_.observers) observer->entered(*this);
    instance.callBodyCode([&] { createBody(instance, program_->game.loops[state_.stack.back().loop]); });
    if (instance.body)
        instance.resources =
            std::make_unique<LoopResources>(instances_.size() - 1, program_->game.screen, voices_);
    // The body's timers count from the restored clock.
    if (instance.body && time.count() > 0) instance.resources->timers.advanceTo(instance.clock());
    runHook(BodyHook::Init, [](LoopInstance& loop) { loop.body->init(loop); });
}

void Run::pausing() {
    reportObjects();
    report(Pause);
    runHook(BodyHook::Pause, [](LoopInstance& loop) { loop.body->pause(loop); });
    if (instances_.back().resources) instances_.back().resources->keys.beginStep();
}

void Run::resumed() {
    signals_.clear();
    isTopUpdated_ = false;
    const std::string_view result = program_->texts[state_.stack.back().result];
    report(Resume, result);
    runHook(BodyHook::Resume, [&](LoopInstance& loop) { loop.body->resume(loop, result); });
}

void Run::ending() {
    reportObjects();
    report(End);
    runHook(BodyHook::Finish, [](LoopInstance& loop) { loop.body->finish(loop); });
    popInstance();
    voices_.pop();
}

}  // namespace loopgraph
