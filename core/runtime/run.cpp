#include "core/runtime/run.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/runtime/life.hpp"

namespace loopgraph {

using enum Happening::Kind;

template <class Work>
void Run::haltOnBodyFailure(Work&& work) {
    try {
        work();
    } catch (const BodyFailure& failure) {
        stop("script-error", Place::loop(failure.loop), failure.message);
    }
}

Run::Run(std::shared_ptr<const Program> program, RunOptions options)
    : program_(std::move(program)),
      options_(std::move(options)),
      machine_(*program_, this),
      state_(machine_.stateBeforeStart()),
      variables_(*program_, state_),
      random_(options_.seed) {
    // A body may keep the address of its services, so lives must never move.
    lives_.reserve(program_->game.maxDepth);
    variables_.restore(options_.saved);
    haltOnBodyFailure([&] { machine_.startGame(state_); });
}

Run::~Run() {
    while (!lives_.empty()) lives_.pop_back();
}

void Run::queue(Input input) {
    if (isRunning()) input_.add(std::move(input));
}

void Run::step(std::optional<Microseconds> elapsed) {
    if (!isRunning()) return;
    const Microseconds dt = elapsed ? *elapsed : periodOf(top().rate);
    const bool isRealTime = usesRealTime(top().mode);
    ++stepNumber_;
    unsettled_ = false;
    pressed_.reset();
    released_.reset();
    variables_.forgetOldTexts();
    haltOnBodyFailure([&] {
        if (conclude(machine_.offerWaiting(state_)) && settle() && takeInput() && update(dt)) spendDueTimer();
    });
    for (RunObserver* observer : options_.observers)
        observer->stepped(isRealTime ? std::optional(dt) : std::nullopt);
}

void Run::quit() {
    if (!isRunning()) return;
    for (RunObserver* observer : options_.observers) observer->quitting();
    haltOnBodyFailure([&] {
        machine_.quit(state_);
        conclude({.changedStack = true});
    });
}

void Run::assign(std::string_view assignment) {
    variables_.assign(assignment);
    unsettled_ = true;
}

bool Run::takeInput() {
    while (!input_.empty()) {
        std::optional<Input> input = input_.take();
        if (options_.translate) input = options_.translate(*input);
        if (!input || !input_.admit(*input)) continue;
        for (RunObserver* observer : options_.observers) observer->took(*input);
        if (!deliver(*input) || !settle()) return false;
    }
    return true;
}

bool Run::deliver(const Input& input) {
    Outcome outcome;
    switch (input.kind) {
        case Input::Kind::Write: write(input); return true;
        case Input::Kind::Choice:
        case Input::Kind::Signal: {
            const bool isChoice = input.kind == Input::Kind::Choice;
            const Event event = eventFor(isChoice ? Event::Kind::Choice : Event::Kind::Signal, input.text);
            outcome = machine_.offer(state_, event);
            if (outcome.rule == none && !topListensFor(event)) {
                tell(Warning,
                     concat("loop ", program_->idOf(state_.stack.back().loop), ": It has no ",
                            isChoice ? "choice " : "signal ", cited(input.text), ", which came in step ",
                            stepNumber_, input.line > 0 ? concat(" from line ", input.line, ".") : "."));
            }
            return conclude(outcome);
        }
        case Input::Kind::Press:
            outcome = machine_.offer(state_, {Event::Kind::Key, static_cast<std::uint32_t>(input.key)});
            if (outcome.rule == none) pressed_.set(static_cast<std::size_t>(input.key));
            break;
        case Input::Kind::Command:
            outcome = machine_.offer(state_, eventFor(Event::Kind::Command, foldCommand(input.text)));
            break;
        case Input::Kind::Release: released_.set(static_cast<std::size_t>(input.key)); break;
        case Input::Kind::Mouse: break;
    }
    if (outcome.rule == none) lives_.back().call(&Body::event, input);
    return conclude(outcome);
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
    Life& life = lives_.back();
    const double dt = life.time.advance(elapsed);
    life.call(&Body::update, dt);
    life.call(&Body::afterPhysics, dt);
    life.everUpdated = topUpdated_ = true;
    return settle();
}

bool Run::settle() {
    if (!conclude(machine_.tryConditions(state_))) return false;
    // No hook runs before the stack changes, and then this loop is left, so the list cannot change under it.
    for (const Event signal : signals_) {
        if (!conclude(machine_.offer(state_, signal)) || !conclude(machine_.tryConditions(state_)))
            return false;
    }
    signals_.clear();
    return true;
}

void Run::spendDueTimer() {
    if (timeToNextTimer() != Microseconds(0)) return;
    if (conclude(machine_.spendTimer(state_, machine_.nextTimer(state_)))) settle();
}

bool Run::conclude(const Outcome& outcome) {
    if (outcome.fault) {
        stop(wordFor(outcome.fault->code), program_->places[outcome.rule],
             describe(*program_, *outcome.fault), outcome.rule);
    } else if (outcome.changedStack) {
        ++stackChanges_;
        if (state_.stack.empty()) tell(Over);
    }
    return !outcome.endsTheStep();
}

std::optional<Microseconds> Run::timeToNextTimer() const {
    const TimerId timer = machine_.nextTimer(state_);
    if (timer == none) return std::nullopt;
    return std::max(Microseconds(program_->timerMicroseconds[timer]) - lives_.back().time.reading(),
                    Microseconds(0));
}

Event Run::eventFor(Event::Kind kind, std::string_view text) const {
    return {kind, program_->texts.find(text).value_or(Event::any)};
}

bool Run::topListensFor(const Event& event) const {
    bool listens = false;
    program_->forEachListener(state_.stack.back().loop,
                              [&](const Listener& listener) { listens |= listener.trigger.matches(event); });
    return listens;
}

std::vector<std::string_view> Run::stackIds() const {
    std::vector<std::string_view> ids;
    for (const Frame& frame : state_.stack) ids.push_back(program_->idOf(frame.loop));
    return ids;
}

std::uint64_t Run::hash() const {
    std::string all = concat(random_, " ", input_.held().to_string(), numberText(input_.mouseX()), " ",
                             numberText(input_.mouseY()), halt_ ? halt_->code : "");
    for (std::size_t height = 0; height <= state_.stack.size(); ++height) {
        for (const NamedValue& variable : variables_.inReach(height))
            all += concat(" ", toJson(variable.value));
        if (height == 0) continue;
        const Frame& frame = state_.stack[height - 1];
        all += concat(" ", program_->idOf(frame.loop), " ", frame.firstUnspent,
                      jsonString(program_->texts[frame.result]), static_cast<int>(frame.waiting), " ",
                      clock(height - 1).count());
    }
    std::uint64_t fnv1a = 0xCBF29CE484222325U;
    for (const char byte : all) fnv1a = (fnv1a ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3U;
    return fnv1a;
}

bool Run::hasBody(std::size_t level) const {
    return lives_[level].body != nullptr;
}

Microseconds Run::clock(std::size_t level) const {
    return lives_[level].time.reading();
}

void Run::draw(std::size_t level, DrawList& screen, double alpha) {
    const Life& life = lives_[level];
    if (!life.body || !life.everUpdated || halt_) return;
    const bool isPaused = level + 1 < lives_.size();
    haltOnBodyFailure([&] { life.guard([&] { life.body->draw(life, screen, isPaused ? 1 : alpha); }); });
}

std::unique_ptr<Body> Run::makeBody(const Loop& loop) {
    if (!options_.runBodies || (loop.script.empty() && loop.body.empty())) return nullptr;
    const auto maker = options_.bodies.find(loop.body);
    if (loop.script.empty() && maker != options_.bodies.end()) return maker->second();
    const std::string lack =
        loop.script.empty() ? concat("has no body ", cited(loop.body)) : "runs no Lua scripts";
    warnOnce(concat("loop ", loop.id, ": This program ", lack, ", so the loop's card is shown."));
    return nullptr;
}

void Run::stop(std::string_view code, const Place& place, std::string_view cause, RuleId rule) {
    halt_ = {
        code,
        concat(describe(program_->game, place), ": ", cause, " The stack: ", join(stackIds(), " > "), "."),
        rule};
    tell(Error, halt_->message, code, rule);
}

void Run::tell(Happening::Kind kind, std::string_view text, std::string_view name, RuleId rule) {
    if (options_.observers.empty()) return;
    const LoopId loop = state_.stack.empty() ? none : state_.stack.back().loop;
    if (name.empty() && loop != none) name = program_->idOf(loop);
    for (RunObserver* observer : options_.observers)
        observer->happened({kind, stepNumber_, loop, rule, name, text});
}

void Run::warnOnce(const std::string& message) {
    if (warnings_.find(message)) return;
    warnings_.add(message);
    tell(Warning, message);
}

void Run::firing(RuleId rule) {
    tell(Fire, {}, {}, rule);
}

void Run::assigned(const Slot& slot) {
    if (options_.observers.empty()) return;
    tell(Set, toJson(variables_.valueAt(slot)), program_->variables.names()[slot.declaration->name]);
}

void Run::saying(RuleId rule) {
    if (!options_.observers.empty()) tell(Say, variables_.fillIn(program_->transition(rule).say));
}

void Run::started() {
    Life& life = lives_.emplace_back(*this, lives_.size());
    signals_.clear();
    topUpdated_ = false;
    tell(Init);
    life.guard([&] { life.body = makeBody(program_->game.loops[state_.stack.back().loop]); });
    life.call(&Body::init);
}

void Run::pausing() {
    tell(Pause);
    lives_.back().call(&Body::pause);
}

void Run::resumed() {
    signals_.clear();
    topUpdated_ = false;
    tell(Resume);
    lives_.back().call(&Body::resume, program_->texts[state_.stack.back().result]);
}

void Run::ending() {
    tell(End);
    lives_.back().call(&Body::finish);
    lives_.pop_back();
}

}  // namespace loopgraph
