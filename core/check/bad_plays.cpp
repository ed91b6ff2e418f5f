#include "core/check/findings.hpp"
#include "core/check/trap_analysis.hpp"
#include "core/check/witness.hpp"
#include "core/check/wording.hpp"

namespace loopgraph::search {
namespace {

/// The first time that a move is a point of no return.
struct NoReturn {
    StateId from;
    StateId to;
    TransitionId rule;
};

class BadPlays {
public:
    BadPlays(const std::shared_ptr<const Program>& program, StateSpace& space, Exploration& survey,
             Findings& findings)
        : shared_(program),
          program_(*program),
          space_(space),
          survey_(survey),
          graph_(survey.graph()),
          findings_(findings) {}

    void add() {
        // What needs no analysis comes first, and is reported even if that runs out of time.
        for (const Overflow& leak : survey_.leaks()) addOverflow(leak);
        for (const auto& [mishap, from] : survey_.mishaps) {
            if (mishap.code != Code::DeadEnd) addError(mishap, from);
        }
        const Traps traps = findTraps(program_, graph_, space_.budget);
        std::optional<std::map<Place, NoReturn>> noReturns;
        ifTimeAllows([&] {
            prospects_ = findProspects(program_, graph_, space_.budget);
            noReturns = findNoReturns();
        });
        space_.budget.allowUntil(1);
        addDeadEnds(traps);
        if (!noReturns) throw Interruption::Time;
        for (const auto& [place, noReturn] : *noReturns) addSoftLock(place, noReturn);
    }

private:
    void addOverflow(const Overflow& overflow) {
        const Place& place = program_.places[overflow.blamed];
        findings_.admit(Code::StackOverflow, place);
        CheckFinding& finding =
            findings_.add(Code::StackOverflow, place, describeOverflow(program_, overflow));
        attach(finding, overflow.walk, overflow.cycle.empty() ? overflow.blamed : overflow.reentry);
    }

    void addError(const Exploration::FaultyMove& mishap, StateId from) {
        const bool overflows = mishap.code == Code::StackOverflow;
        // Where there is a leak, any push can be the one too many.
        if (overflows && !survey_.leaks().empty()) return;
        const Place place = overflows ? program_.places[mishap.culprit] : Place::loop(mishap.culprit);
        if (!findings_.admit(mishap.code, place)) return;
        const std::optional<Walk> walk = walkInto(mishap, from);
        if (overflows && walk) return addOverflow(explainOverflow(program_, *walk));
        report(mishap.code, place, describeFault(program_, mishap.code, walk ? &*walk : nullptr), walk,
               walk ? walk->steps().back().move.faulty : none);
    }

    void addDeadEnds(const Traps& traps) {
        std::vector<bool> isReported(program_.loops.size());
        const auto admit = [&](LoopId loop) {
            if (isReported[loop]) return false;
            isReported[loop] = true;
            return findings_.admit(Code::DeadEnd, Place::loop(loop));
        };
        for (const std::vector<StateId>& entries : traps.entries) {
            std::vector<LoopId> loops;
            for (const StateId state : entries) loops.push_back(graph_.top(state).loop);
            std::optional<std::size_t> problem;
            for (std::size_t i = 0; i < loops.size(); ++i) {
                if (!admit(loops[i])) continue;
                const std::optional<Walk> walk = walkTo(entries[i]);
                CheckFinding& finding =
                    report(Code::DeadEnd, Place::loop(loops[i]),
                           describeTrap(program_, loops[i], loops, walk ? &*walk : nullptr), walk,
                           walk ? dooming(traps, entries[i], *walk) : none);
                finding.problem = *(problem = problem.value_or(finding.problem));
            }
        }
        for (const auto& [mishap, from] : survey_.mishaps) {
            if (mishap.code != Code::DeadEnd || !admit(mishap.culprit)) continue;
            const std::optional<Walk> walk = walkInto(mishap, from);
            report(Code::DeadEnd, Place::loop(mishap.culprit),
                   describeForcedEnd(program_, mishap.culprit, walk ? &*walk : nullptr), walk,
                   walk ? walk->steps().back().move.condition : none);
        }
    }

    /// The transition after which there was no way but into a trap.
    TransitionId dooming(const Traps& traps, StateId trapped, const Walk& walk) {
        const std::vector<StateId> path = graph_.pathTo(trapped);
        const auto first = std::ranges::find_if(path, [&](StateId state) { return traps.isDoomed[state]; });
        return walk.steps()[first - path.begin()].move.lastRule();
    }

    std::map<Place, NoReturn> findNoReturns() {
        std::map<Place, NoReturn> found;
        for (StateId from = 0; from < prospects_.size(); ++from) {
            space_.budget.tick();
            const auto isLost = [&](StateId to) { return prospects_[to] == Prospect::LostUnawares; };
            if (prospects_[from] != Prospect::Winnable ||
                std::ranges::none_of(graph_.successors(from), isLost)) {
                continue;
            }
            space_.mover.forEachMove(graph_.state(from), [&](const Move& move, const State& after) {
                const Place place =
                    move.rule == none ? Place::loop(graph_.top(from).loop) : program_.places[move.rule];
                if (move.fault || found.contains(place)) return;
                const StateId to = successor(from, Prospect::LostUnawares, after);
                if (to != none) found.emplace(place, NoReturn{from, to, move.rule});
            });
        }
        return found;
    }

    /// The successor that has that prospect and is that state, or `none`.
    StateId successor(StateId from, Prospect prospect, const State& state) {
        for (const StateId to : graph_.successors(from)) {
            if (prospects_[to] == prospect && graph_.is(to, state)) return to;
        }
        return none;
    }

    void addSoftLock(const Place& place, const NoReturn& noReturn) {
        if (!findings_.admit(Code::SoftLock, place)) return;
        const std::optional<Walk> walk = walkTo(noReturn.from, [&](const Move& move, const State& after) {
            return move.rule == noReturn.rule && !move.fault && graph_.is(noReturn.to, after);
        });
        std::vector<VariableValue> facts;
        ifTimeAllows([&] { facts = whatSetsApart(noReturn, harmlessTimes(noReturn)); });
        report(Code::SoftLock, place,
               describeSoftLock(program_, graph_.top(noReturn.from).loop, noReturn.rule, facts,
                                walk ? &*walk : nullptr),
               walk, walk ? walk->steps().back().move.lastRule() : none);
    }

    /// Some states from which the same transition, in the same loop, leaves the game winnable.
    std::vector<State> harmlessTimes(const NoReturn& noReturn) {
        if (winnableByLoop_.empty()) {
            winnableByLoop_.resize(program_.loops.size());
            for (StateId state = 0; state < graph_.expanded(); ++state) {
                space_.budget.tick();
                if (prospects_[state] == Prospect::Winnable)
                    winnableByLoop_[graph_.top(state).loop].push_back(state);
            }
        }
        std::vector<State> harmless;
        for (const StateId from : winnableByLoop_[graph_.top(noReturn.from).loop]) {
            if (noReturn.rule == none || harmless.size() == 256) break;
            space_.budget.tick();
            const State state = graph_.state(from);
            bool isHarmless = false;
            for (const Stimulus& prompt : space_.mover.promptsAt(state)) {
                if (std::ranges::find(prompt.rules, noReturn.rule) == prompt.rules.end()) continue;
                space_.mover.forEachMove(state, prompt, [&](const Move& move, const State& after) {
                    isHarmless |=
                        move.rule == noReturn.rule && successor(from, Prospect::Winnable, after) != none;
                });
            }
            if (isHarmless) harmless.push_back(state);
        }
        return harmless;
    }

    /// A few values of variables that hold at the point of no return, but not all at any harmless time.
    std::vector<VariableValue> whatSetsApart(const NoReturn& noReturn, std::vector<State> harmless) const {
        const State guilty = graph_.state(noReturn.from);
        std::vector<VariableValue> candidates;
        for (NameId name = 0; name < program_.bindings.size() && !harmless.empty(); ++name) {
            const auto slot =
                space_.slice.names[name] ? findSlot(program_, guilty.stack, name) : std::nullopt;
            if (slot) candidates.push_back({name, slot->declaration->type, guilty.values[slot->index]});
        }
        const auto failsIn = [&](const VariableValue& fact) {
            return [&](const State& state) {
                const auto slot = findSlot(program_, state.stack, fact.name);
                return slot && state.values[slot->index] != fact.value;
            };
        };
        std::vector<VariableValue> facts;
        while (!harmless.empty() && !candidates.empty() && facts.size() < 3) {
            facts.push_back(*std::ranges::max_element(candidates, {}, [&](const VariableValue& fact) {
                return std::ranges::count_if(harmless, failsIn(fact));
            }));
            std::erase_if(harmless, failsIn(facts.back()));
        }
        return harmless.empty() ? facts : std::vector<VariableValue>();
    }

    std::optional<Walk> walkInto(const Exploration::FaultyMove& mishap, StateId from) {
        return walkTo(from, [&](const Move& move, const State& after) {
            return survey_.mishapIn(graph_.top(from).loop, move, after) == mishap;
        });
    }

    std::optional<Walk> walkTo(StateId state, const Walk::Wanted& lastMove = {}) {
        std::optional<Walk> found;
        ifTimeAllows([&] {
            space_.budget.need(graph_.bytesInUse() + witnessBytes_);
            Walk walk(space_.mover, graph_, state);
            if (!lastMove || walk.take(space_.mover, lastMove)) found = std::move(walk);
        });
        return found;
    }

    CheckFinding& report(Code code, const Place& place, std::string message, const std::optional<Walk>& walk,
                         TransitionId guilty) {
        CheckFinding& finding = findings_.add(code, place, std::move(message));
        if (walk) attach(finding, *walk, guilty);
        if (!walk) finding.message += " The budget left no room for a witness.";
        return finding;
    }

    void attach(CheckFinding& finding, const Walk& walk, TransitionId guilty) {
        finding.message += noteOnScripts(program_, walk);
        if (guilty != none) finding.guilty = program_.places[guilty];
        for (const TransitionId rule : rulesFiredBy(walk)) finding.path.push_back(program_.places[rule]);
        ifTimeAllows([&] {
            finding.witness =
                playFileFor(shared_, walk, Expectations::Without, space_.budget).value_or(PlayFile()).text;
        });
        if (finding.witness.empty())
            finding.message += " Its play could not be replayed, so it has no witness.";
        witnessBytes_ += 2 * (finding.witness.size() + finding.path.size() * sizeof(Place));
    }

    /// What has been found must not be lost for want of time for more.
    template <class Work>
    static void ifTimeAllows(Work&& work) {
        try {
            work();
        } catch (const Interruption& cause) {
            if (cause == Interruption::Cancelled) throw;
        }
    }

    const std::shared_ptr<const Program>& shared_;
    const Program& program_;
    StateSpace& space_;
    Exploration& survey_;
    StateGraph& graph_;
    Findings& findings_;
    std::vector<Prospect> prospects_;
    std::vector<std::vector<StateId>> winnableByLoop_;
    std::size_t witnessBytes_ = 0;
};

}  // namespace

void addBadPlays(const std::shared_ptr<const Program>& program, StateSpace& space, Exploration& survey,
                 Findings& findings) {
    BadPlays(program, space, survey, findings).add();
}

}  // namespace loopgraph::search
