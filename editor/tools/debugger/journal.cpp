#include "editor/tools/debugger/journal.hpp"

#include <algorithm>

#include "core/model/text.hpp"
#include "core/play/recorder.hpp"

namespace loopgraph {
namespace {

/// A loop that was renamed is still the same one.
bool isSameLoop(const Program& a, LoopId inA, const Program& b, LoopId inB) {
    if (inA == none || inB == none) return inA == inB;
    return a.idOf(inA) == b.idOf(inB) || (inA == inB && !b.loopIndex.find(a.idOf(inA)));
}

std::optional<std::string> expectationOf(const NamedValue& variable) {
    std::string literal = toText(variable.value);
    if (typeOf(variable.value) == ValueType::Text) {
        // Expressions have no escapes, so some texts cannot be written in one.
        const char* quote = literal.find('\'') == std::string::npos ? "'" : "\"";
        if (literal.find_first_of(concat(quote, "\n\r")) != std::string::npos) return std::nullopt;
        literal = concat(quote, literal, quote);
    }
    const std::string condition = concat(variable.name, " == ", literal);
    if (characterCount(condition) > limits::expressionLength) return std::nullopt;
    return concat("expect ", condition, "\n");
}

}  // namespace

void Journal::note(const TraceEvent& traceEvent) {
    if (traceEvent.step <= reached_) return;
    if (traceEvent.kind == TraceEvent::Kind::Fire) {
        lastFired_ = traceEvent.rule;
        return;
    }
    const bool isMessage =
        traceEvent.kind == TraceEvent::Kind::Warning || traceEvent.kind == TraceEvent::Kind::Error;
    lines_.push_back(
        {traceEvent.step, traceEvent.kind,
         isMessage ? concat(traceEvent.step, " ", traceEvent.text) : traceLine(traceEvent).value_or("")});
    if (traceEvent.kind == TraceEvent::Kind::Warning && !firstWarning_) {
        firstWarning_ = {traceEvent.step, traceEvent.kind, std::string(traceEvent.text)};
    }
    if (lines_.size() > mostLines) lines_.pop_front();
}

void Journal::closeStep(const Run& run) {
    if (run.stepNumber() <= reached_) return;
    reached_ = run.stepNumber();
    if (run.stackChanges() < std::ssize(marks_)) return;
    const std::vector<StackFrame>& stack = run.state().stack;
    marks_.push_back({reached_, lastFired_, stack.empty() ? none : stack.back().loop, stack.size()});
}

void Journal::cut(std::int64_t step) {
    while (marks_.back().step > step) marks_.pop_back();
    while (!lines_.empty() && lines_.back().step > step) lines_.pop_back();
    reached_ = std::min(reached_, step);
}

const StackChange& Journal::markAt(std::int64_t step) const {
    return *std::prev(
        std::ranges::upper_bound(marks_, std::max<std::int64_t>(step, 0), {}, &StackChange::step));
}

std::optional<std::int64_t> firstParting(const Program& a, const Journal& ofA, const Program& b,
                                         const Journal& ofB, std::int64_t until) {
    const auto agree = [&](const StackChange& x, const StackChange& y) {
        return x.step == y.step && x.height == y.height && isSameLoop(a, x.top, b, y.top);
    };
    const auto [inA, inB] = std::ranges::mismatch(ofA.marks(), ofB.marks(), agree);
    const std::int64_t step = std::min(inA == ofA.marks().end() ? until + 1 : inA->step,
                                       inB == ofB.marks().end() ? until + 1 : inB->step);
    return step <= until ? std::optional(step) : std::nullopt;
}

std::string asTest(const Tape& tape, const Journal& journal, const Run& run) {
    Recorder recorder(tape.seed, tape.saved);
    for (const auto& [key, value] : tape.stored) recorder.add(storedLine(key, value));
    std::vector<std::string_view> stack;
    const auto expectStack = [&] {
        recorder.add(concat("expect-stack", stack.empty() ? "" : " ", join(stack, " "), "\n"));
    };
    auto entry = tape.entries.begin();
    auto mark = journal.marks().begin();
    std::optional<Microseconds> dt;
    for (std::int64_t step = 0;; ++step) {
        if (mark != journal.marks().end() && mark->step == step) {
            stack.resize(mark->height);
            if (!stack.empty()) stack.back() = run.program().idOf(mark->top);
            if (step > 0 && step < run.stepNumber()) expectStack();
            ++mark;
        }
        for (; entry != tape.entries.end() && entry->afterStep == step; ++entry) {
            if (const auto* set = std::get_if<play::Set>(&entry->what)) recorder.assigned(set->assignment);
            if (const auto* changed = std::get_if<std::optional<Microseconds>>(&entry->what)) dt = *changed;
            if (const auto* input = std::get_if<Input>(&entry->what); input && step < run.stepNumber())
                recorder.took(*input);
        }
        if (step == run.stepNumber()) break;
        recorder.stepped(dt);
    }
    expectStack();
    for (const NamedValue& variable : run.variables().inReach())
        recorder.add(expectationOf(variable).value_or(""));
    return recorder.text();
}

}  // namespace loopgraph
