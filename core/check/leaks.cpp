#include "core/check/leaks.hpp"

namespace loopgraph::search {
namespace {

/// For each paused loop, from the bottom up, the step that paused it.
std::vector<std::size_t> pausingSteps(const Walk& walk) {
    std::vector<std::size_t> pushes;
    for (std::size_t i = 0; i < walk.steps().size(); ++i) {
        const Walk::Step& step = walk.steps()[i];
        pushes.resize(step.depth - 1);
        if (step.move.changedStack && step.move.keptFrames == step.depth) pushes.push_back(i);
    }
    pushes.resize(walk.state().stack.size() - 1);
    return pushes;
}

/// The transition that started the loop on top.
TransitionId starterOfTop(const Walk& walk) {
    const auto depth = walk.state().stack.size();
    const auto step = std::find_if(walk.steps().rbegin(), walk.steps().rend(), [&](const Walk::Step& each) {
        return each.move.changedStack && each.move.keptFrames < depth;
    });
    return step->move.lastRule();
}

std::vector<Walk::Step> stepsFrom(const Walk& walk, std::size_t first) {
    return {walk.steps().begin() + static_cast<std::ptrdiff_t>(first), walk.steps().end()};
}

}  // namespace

void LeakFinder::tryCycles(StateId state) {
    const std::size_t effortBefore = mover_.effort();
    const Walk walk(mover_, graph_, state);
    const std::vector<StackFrame>& stack = walk.state().stack;
    const std::vector<std::size_t> pushes = pausingSteps(walk);
    const auto ruleAt = [&](std::size_t step) { return walk.steps()[step].move.lastRule(); };
    // On a stack that a known leak has grown, any push may overflow.
    const bool isKnown = std::ranges::any_of(pushes, [&](std::size_t step) {
        return std::ranges::find(leaks_, ruleAt(step), &Overflow::blamed) != leaks_.end();
    });
    for (std::size_t level = pushes.size(), tries = 0; !isKnown && level-- > 0 && tries < 8;) {
        if (stack[level].loop != stack.back().loop) continue;
        ++tries;
        Overflow leak{walk, ruleAt(pushes.back()), stepsFrom(walk, pushes[level]), starterOfTop(walk)};
        if (!overflowsBy(leak.walk, leak.cycle)) continue;
        leaks_.push_back(std::move(leak));
        break;
    }
    effort_ += mover_.effort() - effortBefore;
}

bool LeakFinder::overflowsBy(Walk& walk, std::span<const Walk::Step> cycle) {
    for (std::size_t depth = 0; walk.state().stack.size() > depth;) {
        depth = walk.state().stack.size();
        for (const Walk::Step& step : cycle) {
            if (!walk.repeat(mover_, step.move)) return false;
            if (walk.hasEnded()) return walk.steps().back().move.fault.has_value();
        }
    }
    return false;
}

Overflow explainOverflow(const Program& program, Walk walk) {
    const TransitionId push = walk.steps().back().move.faulty;
    const std::vector<StackFrame>& stack = walk.state().stack;
    std::vector<std::size_t> pushes = pausingSteps(walk);
    pushes.push_back(walk.steps().size() - 1);
    for (std::size_t level = stack.size(); level-- > 0;) {
        if (stack[level].loop != program.rules[push].to) continue;
        std::vector<Walk::Step> cycle = stepsFrom(walk, pushes[level]);
        return {std::move(walk), push, std::move(cycle), push};
    }
    return {std::move(walk), push};
}

}  // namespace loopgraph::search
