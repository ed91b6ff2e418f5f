#include "core/ui/near_images.hpp"

#include <algorithm>

#include "core/model/look.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxNearLoops = 32;
constexpr std::size_t maxNearImages = 24;

template <class T>
void addIfNew(std::vector<T>& items, const T& item, std::size_t most) {
    if (items.size() < most && std::ranges::find(items, item) == items.end()) items.push_back(item);
}

bool needsNoInput(const Transition& transition) {
    return transition.on.empty() || std::ranges::any_of(transition.on, [](const Trigger& trigger) {
               return trigger.kind == TriggerKind::Start || trigger.kind == TriggerKind::Resume;
           });
}

}  // namespace

std::vector<std::string> imagesNear(const Run& run, const std::optional<Input>& selected) {
    const Program& program = run.program();
    const std::vector<StackFrame>& stack = run.state().stack;
    std::vector<TransitionId> rules = program.rulesOf(stack.back().loop);
    std::stable_partition(rules.begin(), rules.end(), [&](TransitionId rule) {
        const std::vector<Trigger>& triggers = program.transition(rule).on;
        return selected && std::ranges::find(triggers, selected->text, &Trigger::text) != triggers.end();
    });

    std::vector<LoopId> loops{stack.back().loop};
    if (stack.size() > 1) addIfNew(loops, stack[stack.size() - 2].loop, maxNearLoops);
    const auto addTarget = [&](TransitionId rule) {
        if (program.rules[rule].to != none) addIfNew(loops, program.rules[rule].to, maxNearLoops);
    };
    for (const TransitionId first : rules) {
        std::size_t next = loops.size();
        addTarget(first);
        // A loop that only decides where to go is never seen.
        for (; next < loops.size(); ++next) {
            for (const TransitionId rule : program.rulesOf(loops[next])) {
                if (needsNoInput(program.transition(rule))) addTarget(rule);
            }
        }
    }

    std::vector<std::string> paths;
    const auto add = [&](const std::string& path) {
        if (!path.empty()) addIfNew(paths, path, maxNearImages);
    };
    for (const LoopId id : loops) {
        const Loop& loop = program.game.loops[id];
        add(lookOf(program.game, program.groupTree, loop).image);
        for (const DialogueLine& line : loop.lines) {
            add(line.image);
            if (id != loops.front()) break;
        }
    }
    for (const TransitionId rule : rules) {
        for (const DialogueLine& line : program.transition(rule).lines) add(line.image);
    }
    return paths;
}

}  // namespace loopgraph
