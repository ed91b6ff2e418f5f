#include "core/runtime/checkpoint_storage.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

LoopId loopOnceNamed(const Program& program, const std::string& id, std::string_view name) {
    if (const auto loop = program.loopIndex.find(id)) return static_cast<LoopId>(*loop);
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        if (std::ranges::count(program.game.loops[loop].formerly, id) > 0) return loop;
    }
    throw std::runtime_error(
        concat("The ", name, " is in the loop ", cited(id), ", which the game no longer has."));
}

/// If no push of the loop has that `then` any more, it was edited, and the loop would wait in vain for the
/// new one. So that is taken, from the push that leads to the loop above, or else from the only push.
TextId pendingThen(const Program& program, LoopId loop, LoopId above, std::string_view then) {
    std::vector<const CompiledTransition*> pushes;
    for (const TransitionId id : program.rulesOf(loop)) {
        const CompiledTransition& rule = program.rules[id];
        if (rule.verb != Verb::Push) continue;
        if (program.texts[rule.result] == then) return rule.result;
        pushes.push_back(&rule);
    }
    const auto direct = std::ranges::find(pushes, above, &CompiledTransition::to);
    if (direct != pushes.end()) return (*direct)->result;
    return pushes.size() == 1 ? pushes.front()->result : program.texts.find(then).value_or(emptyText);
}

std::set<TimerId> timersOf(const Program& program, LoopId loop) {
    std::set<TimerId> timers;
    program.forEachListener(loop, [&](const Listener& listener) {
        if (listener.trigger.kind == EventKind::Timer) timers.insert(listener.trigger.symbol);
    });
    return timers;
}

/// A timer that an edit has added or moved is not spent, however early it is: it may be the only way out.
TimerId firstUnspentTimer(const Program& program, LoopId loop, const std::vector<std::int64_t>& spent) {
    const std::set<std::int64_t> times(spent.begin(), spent.end());
    TimerId first = 0;
    for (const TimerId timer : timersOf(program, loop)) {
        if (!times.contains(program.timerMicroseconds[timer])) break;
        first = timer + 1;
    }
    return first;
}

StoredCheckpoint readUnlessDamaged(const std::string& json) {
    try {
        return readCheckpoint(Source("checkpoint", json));
    } catch (const FileError& error) {
        throw std::runtime_error(concat("The checkpoint is damaged: ", error.what()));
    }
}

}  // namespace

StoredCheckpoint storeCheckpoint(const Program& program, const Variables& variables,
                                 const Checkpoint& checkpoint, std::span<const Microseconds> clocks) {
    auto next = checkpoint.values.begin();
    const auto takeValues = [&](IndexRange range) {
        SavedValues values;
        for (const Declaration& variable : range.of(program.declarations)) {
            const std::int32_t number = *next++;
            if (!variable.saved)
                values.emplace(program.variables.names()[variable.name],
                               variables.decode(variable.type, number));
        }
        return values;
    };
    StoredCheckpoint stored{takeValues(program.gameVariables)};
    for (const StackFrame& frame : checkpoint.stack) {
        StoredLoop loop{program.idOf(frame.loop), takeValues(program.loops[frame.loop].variables),
                        clocks[stored.stack.size()].count()};
        for (const TimerId timer : timersOf(program, frame.loop)) {
            if (timer < frame.firstUnspent) loop.spent.push_back(program.timerMicroseconds[timer]);
        }
        loop.then = program.texts[frame.result];
        stored.stack.push_back(std::move(loop));
    }
    return stored;
}

std::string checkpointToJson(const Program& program, const Variables& variables, const Checkpoint& checkpoint,
                             std::span<const Microseconds> clocks) {
    return writeCheckpoint(storeCheckpoint(program, variables, checkpoint, clocks));
}

TimedCheckpoint checkpointFromJson(const Program& program, const Variables& variables,
                                   const std::string& json) {
    return fitCheckpoint(program, variables, readUnlessDamaged(json), "checkpoint");
}

TimedCheckpoint fitCheckpoint(const Program& program, const Variables& variables,
                              const StoredCheckpoint& stored, std::string_view name) {
    if (std::ssize(stored.stack) > program.game.maxDepth) {
        throw std::runtime_error(concat("The ", name, " has ", stored.stack.size(),
                                        " loops on its stack, and `maxDepth` is ", program.game.maxDepth,
                                        "."));
    }
    TimedCheckpoint fitted;
    std::vector<StackFrame>& stack = fitted.checkpoint.stack;
    std::vector<std::int32_t>& values = fitted.checkpoint.values;
    const auto addValues = [&](const std::vector<Variable>& declared, IndexRange range,
                               const SavedValues& held) {
        for (std::size_t i = 0; i < declared.size(); ++i) {
            const Declaration& declaration = program.declarations[range.begin + i];
            const Value* value = declaration.saved ? nullptr : storedValueOf(declared[i], held);
            values.push_back(value ? clampFor(declaration, variables.encode(*value)) : declaration.initial);
        }
    };
    addValues(program.game.variables, program.gameVariables, stored.variables);
    for (const StoredLoop& loop : stored.stack) {
        const LoopId id = loopOnceNamed(program, loop.id, name);
        if (!stack.empty()) {
            const StoredLoop& paused = stored.stack[stack.size() - 1];
            StackFrame& beneath = stack.back();
            beneath.firstUnspent = firstUnspentTimer(program, beneath.loop, paused.spent);
            beneath.result = pendingThen(program, beneath.loop, id, paused.then);
            beneath.waiting = StackFrame::Pending::Nothing;
            fitted.clocks.back() = Microseconds(paused.clock);
        }
        stack.push_back({id, static_cast<std::uint32_t>(values.size())});
        fitted.clocks.emplace_back(0);
        addValues(program.game.loops[id].variables, program.loops[id].variables, loop.variables);
    }
    return fitted;
}

void fitTopLoop(const Program& program, const StoredState& state, TimedCheckpoint& fitted) {
    using enum StackFrame::Pending;
    const StoredLoop& stored = state.now.stack.back();
    StackFrame& top = fitted.checkpoint.stack.back();
    top.firstUnspent = firstUnspentTimer(program, top.loop, stored.spent);
    top.waiting = state.waiting == "start" ? Start : (state.waiting == "resume" ? Result : Nothing);
    if (top.waiting == Result) top.result = program.texts.find(stored.then).value_or(emptyText);
    fitted.clocks.back() = Microseconds(stored.clock);
}

}  // namespace loopgraph
