// Signals and writes, from a body or from a host that does its work.

#include <stdexcept>

#include "core/model/text.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {

void Run::addSignal(std::string_view name, LoopId loop, std::string_view raiser) {
    const Event event = eventFor(EventKind::Signal, name);
    signals_.push_back(event);
    if (topListensFor(event)) return;
    warnOnce(concat("loop ", program_->idOf(loop), ": ", raiser, " raises the signal ", cited(name),
                    ", which none of its transitions names."));
}

VariableSlot Run::writableSlot(std::string_view name, const Value& value, std::size_t height) const {
    const VariableSlot slot = variables_.require(name, height);
    if (!slot.declaration->scripted) {
        throw std::invalid_argument(
            concat(cited(name),
                   " is not `scripted`, so code cannot write it. "
                   "Mark it Scripted where it is declared, or let a transition set it."));
    }
    if (typeOf(value) != slot.declaration->type) {
        throw std::invalid_argument(concat(cited(name), " holds ", describe(slot.declaration->type),
                                           ", but gets ", describe(typeOf(value)), "."));
    }
    return slot;
}

void Run::raise(std::string_view signal) {
    if (!isRunning()) return;
    raised_.emplace_back(signal);
    for (RunObserver* observer : options_.observers) observer->hostRaised(signal);
}

void Run::put(std::string_view variable, const Value& value) {
    const VariableSlot slot = writableSlot(variable, value, Variables::wholeStack);
    const std::int32_t before = state_.values[slot.index];
    variables_.store(slot, value);
    // A host may well write the same value in every frame.
    if (state_.values[slot.index] == before) return;
    conditionsMayHold_ = true;
    for (RunObserver* observer : options_.observers) observer->hostWrote(variable, variables_.valueAt(slot));
}

}  // namespace loopgraph
