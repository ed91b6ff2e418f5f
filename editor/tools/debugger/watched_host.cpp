#include "editor/tools/debugger/watched_host.hpp"

#include <algorithm>

#include "core/model/text.hpp"

namespace loopgraph {

std::optional<Play> WatchedHost::read(const Program& program) {
    const bool isHead = !tail_.hasBegun();
    std::optional<Play> part = tail_.read(program);
    if (!part) return part;
    if (isHead) hasOtherGraph_ = !part->graph.empty() && part->graph != graphChecksum(program);
    for (const StepEffect& effect : part->effects) {
        if (!effect.text.starts_with("init ") && !effect.text.starts_with("resume ")) continue;
        // These are also the names of hooks, as in `init 2: log "x"`.
        if (effect.text.find(':') != std::string::npos) continue;
        if (!tops_.empty() && tops_.back().step == effect.step) tops_.pop_back();
        tops_.push_back({effect.step, effect.text.substr(effect.text.find(' ') + 1)});
    }
    // A `quit` would leave nothing to see.
    part->instructions.eraseIf([&](const play::Instruction& line) {
        const auto* steps = std::get_if<play::Steps>(&line.action);
        hasQuit_ = std::holds_alternative<play::Quit>(line.action);
        return hasQuit_ || (steps && steps->count == 0);
    });
    steps_ += stepCount(*part);
    return part;
}

void WatchedHost::compare(const Run& run, const Journal& journal) {
    // A state may yet be restored after the latest step. But a replay that has ended comes no further.
    const bool hasEndedEarly = !run.isRunning() && steps_ > journal.lastStep();
    const std::int64_t last = journal.lastStep() - (hasEndedEarly ? 0 : 1);
    while (difference_.empty() && !tops_.empty() && comparedUntil_ < last) {
        const std::int64_t step = ++comparedUntil_;
        const auto later = std::ranges::upper_bound(tops_, step, {}, &HostsTop::step);
        if (later == tops_.begin()) continue;
        const std::string& hosts = std::prev(later)->loop;
        const LoopId top = journal.changeAt(step).top;
        if (top != none && run.program().idOf(top) == hosts) continue;
        difference_ =
            concat("In step ", step, " the watched game has ", cited(hosts), " on top, but here ",
                   top == none ? "the game is over" : concat("it is ", cited(run.program().idOf(top))),
                   ". From there on, this is not what it does.");
    }
}

std::string WatchedHost::status() const {
    std::vector<std::string> lines{difference_, tail_.problem()};
    if (hasOtherGraph_)
        lines.insert(lines.begin(),
                     "The watched game's graph differs from this one. Save, and start it again.");
    if (tail_.isReplaced()) {
        lines.emplace_back("The watched game has started again. F6 follows it, and leaves this run.");
    } else if (hasQuit_) {
        lines.emplace_back("The watched game has quit. Its next run will be followed.");
    } else if (!tail_.hasBegun() && tail_.problem().empty()) {
        lines.push_back(concat("Waiting for a game to record to ", tail_.path(), "."));
    }
    std::erase(lines, "");
    return join(lines, "\n");
}

}  // namespace loopgraph
