#include <map>

#include "core/check/diagnosis.hpp"
#include "core/format/checkpoint_file.hpp"
#include "core/play/playback.hpp"

namespace loopgraph {
namespace {

using namespace search;

/// Notes how each loop is first entered, also those that a play only passes on its way.
class EntrySearch final : private RunObserver {
public:
    EntrySearch(const Game& game, std::vector<std::string>& plays) : program_(compile(game)), plays_(plays) {}

    void run(Budget& budget) {
        Exploration exploration(*program_, budget);
        exploration.solve([&] {
            std::map<LoopId, Goal> goals;
            std::vector<LoopId> inOrderFound;
            for (const auto& [node, states] : exploration.states()) {
                const LoopId top = exploration.graph.nodes[node].top();
                if (top == none) continue;
                if (!goals.contains(top)) inOrderFound.push_back(top);
                goals[top].push_back({node, states});
            }
            // The way to a far loop leads through many others.
            for (auto loop = inOrderFound.rbegin(); loop != inOrderFound.rend(); ++loop) {
                if (plays_[*loop].empty() && exploration.reaches(goals[*loop]))
                    replay(Playthrough(exploration.graph, exploration.pathTo(goals[*loop])), budget);
            }
            return exploration.isClosed();
        });
    }

private:
    void replay(const Playthrough& moves, Budget& budget) {
        const auto file = playFileFor(*program_, moves, Expectations::Without, budget);
        if (!file) return;
        const Play play = readPlay(Source("route", file->text), *program_);
        Run replayed(program_, {.runBodies = false, .observers = {this}});
        Playback(play, replayed).finish();
    }

    void entered(const Run& replayed) override {
        std::string& text = plays_[replayed.state().stack.back().loop];
        if (!text.empty()) return;
        Play play{.saved = replayed.savedValues(), .startStack = replayed.stackJson()};
        if (!replayed.state().checkpoint.exists()) play.saved.erase(checkpointName);
        text = playLines(play);
    }

    std::shared_ptr<const Program> program_;
    std::vector<std::string>& plays_;
};

}  // namespace

std::vector<std::string> playsFromEachLoop(const Game& game, const CheckOptions& options) {
    Game withoutRules = game;
    withoutRules.rules.clear();
    std::vector<std::string> plays(game.loops.size());
    try {
        Budget budget(options);
        EntrySearch(withoutRules, plays).run(budget);
    } catch (const Interruption&) {
        return plays;
    }
    return plays;
}

}  // namespace loopgraph
