#include "editor/tools/debugger/journal.hpp"

#include <algorithm>

#include "core/format/checkpoint_file.hpp"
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
    return condition;
}

}  // namespace

void Journal::note(const TraceEvent& event) {
    if (event.step <= lastStep_) return;
    if (event.kind == TraceKind::Fire) {
        lastFired_ = event.rule;
        return;
    }
    const bool isMessage = event.kind == TraceKind::Warning || event.kind == TraceKind::Error;
    lines_.push_back({event.step, event.kind,
                      isMessage ? concat(event.step, " ", event.text) : traceLine(event).value_or("")});
    if (lines_.size() > mostLines) lines_.pop_front();
}

void Journal::closeStep(const Run& run) {
    if (run.stepNumber() <= lastStep_) return;
    lastStep_ = run.stepNumber();
    noteChange(run, lastFired_);
}

void Journal::noteRelaunch(const Run& run, std::string_view word) {
    // What follows step 0 is played before that is closed.
    if (changes_.empty()) return;
    if (noteChange(run, none))
        lines_.push_back({run.stepNumber(), TraceKind::Init, concat(run.stepNumber(), " ", word)});
}

bool Journal::noteChange(const Run& run, TransitionId rule) {
    if (!changes_.empty() && run.stackChanges() <= changes_.back().number) return false;
    const std::vector<StackFrame>& stack = run.state().stack;
    changes_.push_back(
        {run.stepNumber(), rule, stack.empty() ? none : stack.back().loop, stack.size(), run.stackChanges()});
    if (rule != none && run.program().rules[rule].verb == Verb::Load) {
        for (const StackFrame& frame : stack) changes_.back().loaded.push_back(frame.loop);
    }
    return true;
}

void Journal::truncate(std::int64_t step) {
    while (changes_.back().step > step) changes_.pop_back();
    while (!lines_.empty() && lines_.back().step > step) lines_.pop_back();
    lastStep_ = std::min(lastStep_, step);
}

const StackChange& Journal::changeAt(std::int64_t step) const {
    return *std::prev(
        std::ranges::upper_bound(changes_, std::max<std::int64_t>(step, 0), {}, &StackChange::step));
}

std::optional<std::int64_t> firstDifference(const Program& a, const Journal& ofA, const Program& b,
                                            const Journal& ofB) {
    const auto agree = [&](const StackChange& x, const StackChange& y) {
        return x.step == y.step && x.height == y.height && isSameLoop(a, x.top, b, y.top);
    };
    const std::int64_t last = std::min(ofA.lastStep(), ofB.lastStep());
    const auto [inA, inB] = std::ranges::mismatch(ofA.changes(), ofB.changes(), agree);
    const std::int64_t step = std::min(inA == ofA.changes().end() ? last + 1 : inA->step,
                                       inB == ofB.changes().end() ? last + 1 : inB->step);
    return step <= last ? std::optional(step) : std::nullopt;
}

std::string asTest(const Play& play, const Journal& journal, const Run& run) {
    Recorder test(
        {.seed = play.seed, .runsBodies = play.runsBodies, .saved = play.saved, .stored = play.stored});
    const Program& program = run.program();
    play::ExpectStack stack{{program.idOf(program.start)}};
    auto change = journal.changes().begin();
    std::int64_t step = 0;
    const Play played = truncated(play, run.stepNumber());
    for (const play::Instruction& instruction : played.instructions) {
        const auto* steps = std::get_if<play::Steps>(&instruction.action);
        if (!steps || steps->count == 0) test.add(instruction.action);
        if (std::holds_alternative<play::Relaunch>(instruction.action))
            stack.ids = {program.idOf(program.start)};
        if (const auto* restore = std::get_if<play::Restore>(&instruction.action)) {
            stack.ids.clear();
            const StoredState state = readState(Source("state", restore->state));
            for (const StoredLoop& loop : state.now.stack) stack.ids.push_back(loop.id);
        }
        for (std::int64_t i = 0; steps && i < steps->count; ++i) {
            test.stepping(steps->dt);
            ++step;
            while (change != journal.changes().end() && change->step < step) ++change;
            if (change == journal.changes().end() || change->step != step || change->rule == none) continue;
            stack.ids.resize(change->height);
            for (std::size_t level = 0; level < change->loaded.size(); ++level)
                stack.ids[level] = program.idOf(change->loaded[level]);
            if (!stack.ids.empty()) stack.ids.back() = program.idOf(change->top);
            if (step < run.stepNumber()) test.add(stack);
        }
    }
    test.add(stack);
    for (const NamedValue& variable : run.variables().inReach()) {
        if (const auto condition = expectationOf(variable)) test.add(play::Expect{*condition});
    }
    return playLines(test.play());
}

}  // namespace loopgraph
