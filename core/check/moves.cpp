#include "core/check/moves.hpp"

#include <map>

#include "core/model/keys.hpp"

namespace loopgraph::search {
namespace {

bool isInput(const Event& event) {
    return event.kind < Event::Kind::Start;
}

std::optional<Event> waitingEvent(const StackFrame& frame) {
    if (frame.waiting == StackFrame::Pending::Nothing) return std::nullopt;
    return frame.waiting == StackFrame::Pending::Start ? Event{Event::Kind::Start}
                                                       : Event{Event::Kind::Resume, frame.result};
}

/// Whether it has an `and` or an `or`, so that values decide which names are looked up.
bool stopsEarly(const Program& program, ExpressionNodeId id) {
    if (id == none) return false;
    const ExpressionNode& node = program.nodes[id];
    return node.op >= Op::And || stopsEarly(program, node.left) || stopsEarly(program, node.right);
}

}  // namespace

/// What a loop reacts to, with the transitions of its groups.
struct SuccessorGenerator::Repertoire {
    std::map<Event, std::vector<TransitionId>>
        listeners;                 // For each trigger, all rules that its event can fire.
    std::vector<Stimulus> inputs;  // In the order of the transitions.
    std::vector<TransitionId> conditions;
    std::vector<NameId> takenForGranted;  // The slice holds only while these are in reach.
    bool readsScripted = false;
    bool startsIdle = false;
    bool resumesIdle = false;

    Repertoire(const SuccessorGenerator& mover, LoopId loop) {
        const Program& program = mover.program_;
        findInputs(mover.slice_, findListeners(program, loop));
        bool isSliced = false;
        for (std::uint32_t scope = loop; scope != none; scope = program.scopes[scope].outer) {
            const auto own = program.scopes[scope].conditions.of(program.conditions);
            conditions.insert(conditions.end(), own.begin(), own.end());
            for (TransitionId id = program.scopes[scope].rules.begin; id < program.scopes[scope].rules.end;
                 ++id) {
                isSliced |= !mover.slice_.rules[id];
                forEachSetting(program, program.rules[id], [&](const CompiledAssignment& setting) {
                    isSliced |= stopsEarly(program, setting.value);
                });
                forEachName(program, program.rules[id], [&](NameId name) {
                    readsScripted |= mover.scripted_[name];
                    const bool theGameHasIt = program.bindings[name].back().loop == none;
                    if (!theGameHasIt && !mover.slice_.missable[name]) takenForGranted.push_back(name);
                });
            }
        }
        if (!isSliced) takenForGranted = {};
        startsIdle = conditions.empty() && !listensFor(Event::Kind::Start);
        resumesIdle = conditions.empty() && !listensFor(Event::Kind::Resume);
    }

    bool listensFor(Event::Kind kind) const {
        const auto first = listeners.lower_bound({kind, 0});
        return first != listeners.end() && first->first.kind == kind;
    }

    std::span<const TransitionId> rulesFor(const Event& event) const {
        auto found = listeners.find(event);
        if (found == listeners.end()) found = listeners.find({event.kind, Event::any});
        return found == listeners.end() ? std::span<const TransitionId>() : found->second;
    }

    /// Gives the triggers in the order in which they first appear.
    std::vector<Event> findListeners(const Program& program, LoopId loop) {
        std::vector<Event> triggers;
        program.forEachListener(loop, [&](const Listener& listener) {
            const Event& trigger = listener.trigger;
            if (!listeners.contains(trigger)) {
                const auto earlierWildcards = rulesFor(trigger);
                listeners[trigger].assign(earlierWildcards.begin(), earlierWildcards.end());
                triggers.push_back(trigger);
            }
            const Event first{trigger.kind, trigger.symbol == Event::any ? 0 : trigger.symbol};
            for (auto each = listeners.lower_bound(first);
                 each != listeners.end() && trigger.matches(each->first); ++each) {
                each->second.push_back(listener.rule);
            }
        });
        return triggers;
    }

    void findInputs(const Slice& slice, const std::vector<Event>& triggers) {
        for (Event event : triggers) {
            const std::span<const TransitionId> rules = rulesFor(event);
            if (!isInput(event) ||
                std::ranges::none_of(rules, [&](TransitionId rule) { return slice.rules[rule]; })) {
                continue;
            }
            if (!inputs.empty() && std::ranges::equal(inputs.back().rules, rules)) continue;
            if (event == Event{Event::Kind::Key, Event::any}) {
                for (event.symbol = 0; listeners.contains(event);) ++event.symbol;
                if (event.symbol == keyNames().size()) continue;
            }
            inputs.push_back({event, rules});
        }
    }
};

SuccessorGenerator::SuccessorGenerator(const Program& program, const Slice& slice, Budget& budget)
    : program_(program),
      slice_(slice),
      budget_(budget),
      machine_(program),
      writeFinder_(program, slice),
      scripted_(program.bindings.size()),
      repertoires_(program.loops.size()) {
    for (const Declaration& variable : program.declarations) {
        if (variable.scripted && slice.names[variable.name]) scripted_[variable.name] = true;
    }
}

SuccessorGenerator::~SuccessorGenerator() = default;

State SuccessorGenerator::firstState() {
    State state = machine_.stateBeforeStart();
    machine_.startGame(state);
    skipIdleWait(state);
    return state;
}

std::vector<Stimulus> SuccessorGenerator::promptsAt(const State& state) {
    const Repertoire& repertoire = repertoireOf(state.stack.back().loop);
    if (const auto event = waitingEvent(state.stack.back())) return {{event, repertoire.rulesFor(*event)}};
    std::vector<Stimulus> prompts = repertoire.inputs;
    if (const Event timer{Event::Kind::Timer, machine_.nextTimer(state)}; timer.symbol != none) {
        prompts.push_back({timer, repertoire.rulesFor(timer)});
    }
    if (repertoire.readsScripted && !repertoire.conditions.empty()) prompts.emplace_back();
    return prompts;
}

NameId SuccessorGenerator::forEachMove(const State& state, const Stimulus& prompt, const Visit& visit) {
    const Repertoire& repertoire = repertoireOf(state.stack.back().loop);
    if (!repertoire.readsScripted) {
        tryMove(state, prompt, {}, visit);
        return none;
    }
    return writeFinder_.forEachWrite(
        state, {prompt.rules, repertoire.conditions},
        [&](std::span<const Write> writes) { tryMove(state, prompt, writes, visit); });
}

void SuccessorGenerator::forEachMove(const State& state, const Visit& visit) {
    for (const Stimulus& prompt : promptsAt(state)) forEachMove(state, prompt, visit);
}

void SuccessorGenerator::addNamesUsed(LoopId top, const Stimulus& prompt, std::vector<NameId>& names) {
    for (const auto rules : {prompt.rules, std::span<const TransitionId>(repertoireOf(top).conditions)}) {
        for (const TransitionId rule : rules) {
            forEachName(program_, program_.rules[rule], [&](NameId name) { names.push_back(name); });
        }
    }
}

void SuccessorGenerator::confirmSlice(const State& state) {
    OutOfReach lesson;
    for (const NameId name : repertoireOf(state.stack.back().loop).takenForGranted) {
        if (!findSlot(program_, state.stack, name)) lesson.names.push_back(name);
    }
    if (!lesson.names.empty()) throw lesson;
}

const SuccessorGenerator::Repertoire& SuccessorGenerator::repertoireOf(LoopId loop) {
    std::unique_ptr<Repertoire>& repertoire = repertoires_[loop];
    if (!repertoire) {
        constexpr std::size_t bytesOfATrigger = 160;
        repertoire = std::make_unique<Repertoire>(*this, loop);
        bytes_ += sizeof(Repertoire) + repertoire->listeners.size() * bytesOfATrigger;
    }
    return *repertoire;
}

void SuccessorGenerator::tryMove(const State& state, const Stimulus& prompt, std::span<const Write> writes,
                                 const Visit& visit) {
    budget_.tick();
    ++effort_;
    after_ = state;
    for (const Write& write : writes) after_.values[write.slot.index] = write.value;
    Outcome byEvent;
    if (prompt.event) {
        const StackFrame& top = state.stack.back();
        // A write that makes a condition hold leaves no time for the event: that is a prompt of its own.
        const bool mayLeave =
            top.waiting == StackFrame::Pending::Nothing && repertoireOf(top.loop).readsScripted;
        if (mayLeave && machine_.tryConditions(after_).rule != none) return;
        byEvent = offer(prompt);
        if (byEvent.rule == none && isInput(*prompt.event)) return;
    }
    const Outcome byCondition = byEvent.endsTheStep() ? Outcome() : machine_.tryConditions(after_);
    if (!prompt.event && byCondition.rule == none) return;

    const Outcome& last = byCondition.rule != none ? byCondition : byEvent;
    move_.writes.assign(writes.begin(), writes.end());
    move_.event = prompt.event;
    move_.rule = byEvent.fired ? byEvent.rule : none;
    move_.condition = byCondition.fired ? byCondition.rule : none;
    move_.fault = last.fault;
    move_.faulty = last.fault ? last.rule : none;
    move_.changedStack = last.changedStack;
    move_.keptFrames = static_cast<std::uint32_t>(after_.stack.size());
    if (last.changedStack && !after_.stack.empty()) {
        if (after_.stack.back().waiting == StackFrame::Pending::Start) --move_.keptFrames;
        skipIdleWait(after_);
    }
    visit(move_, after_);
}

Outcome SuccessorGenerator::offer(const Stimulus& prompt) {
    if (prompt.event->kind == Event::Kind::Timer) return machine_.spendTimer(after_, prompt.event->symbol);
    if (!isInput(*prompt.event)) return machine_.offerWaiting(after_);
    for (const TransitionId rule : prompt.rules) {
        if (Outcome outcome = machine_.tryRule(after_, rule); outcome.rule != none) return outcome;
    }
    return {};
}

// Most loops do nothing on starting or resuming. Passing over that moment saves half of the states.
void SuccessorGenerator::skipIdleWait(State& state) {
    StackFrame& top = state.stack.back();
    const Repertoire& repertoire = repertoireOf(top.loop);
    if (top.waiting == StackFrame::Pending::Start ? repertoire.startsIdle : repertoire.resumesIdle) {
        top.waiting = StackFrame::Pending::Nothing;
        top.result = emptyText;
    }
}

}  // namespace loopgraph::search
