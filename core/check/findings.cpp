#include "core/check/findings.hpp"

#include <map>
#include <utility>

#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

std::uint32_t scopeOf(const Program& program, const Place& place) {
    return static_cast<std::uint32_t>(place.index +
                                      (place.kind == Place::Kind::Group ? program.loops.size() : 0));
}

bool isAllowed(const Program& program, Code code, const Place& place) {
    for (std::uint32_t scope = scopeOf(program, place); scope != none; scope = program.scopes[scope].outer) {
        const bool isLoop = scope < program.loops.size();
        const Owner& owner =
            ownerAt(program.game, isLoop ? Place::loop(scope) : Place::group(scope - program.loops.size()));
        if (std::ranges::find(owner.allow, wordFor(code)) != owner.allow.end()) return true;
    }
    return false;
}

/// Works out why a transition never fires.
class Inquest {
public:
    Inquest(const Program& program, const Exploration& survey)
        : program_(program), survey_(survey), loopsIn_(program.scopes.size()) {
        for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
            for (std::uint32_t scope = loop; survey.reached[loop] && scope != none;
                 scope = program.scopes[scope].outer) {
                loopsIn_[scope].push_back(loop);
            }
        }
    }

    std::string explain(TransitionId id) {
        const std::vector<LoopId>& loops = loopsIn_[scopeOf(program_, program_.places[id])];
        const Transition& transition = program_.transition(id);
        const auto triggersAll = [&](auto&& test) {
            return !transition.on.empty() && std::ranges::all_of(transition.on, test, &Trigger::kind);
        };
        if (triggersAll([](TriggerKind kind) { return kind == TriggerKind::Resume; })) {
            if (std::string why = explainMissingResult(transition, loops); !why.empty()) return why;
        }
        if (triggersAll(
                [](TriggerKind kind) { return kind != TriggerKind::Start && kind != TriggerKind::Resume; }) &&
            std::ranges::none_of(loops, [&](LoopId loop) { return survey_.rested[loop]; })) {
            return "This never fires: the loop always leaves as soon as it starts or resumes. Guard the "
                   "transition that leaves, or delete this one.";
        }
        const TransitionId rival = rivalOf(id, loops.front());
        if (rival != none && (!transition.guard || program_.rules[rival].guard == none)) {
            return concat(
                "This never fires: ", nameOf(program_, rival), " (transition ",
                *program_.places[rival].transition + 1,
                ") comes first and takes its place. Change their order, or narrow that one with an `if`.");
        }
        if (transition.guard) return explainGuard(id, rival);
        return "This never fires: the loop is always left before that can happen. Check its timers and "
               "conditions, or delete this one.";
    }

private:
    /// Empty if a result that it waits for does come.
    std::string explainMissingResult(const Transition& transition, const std::vector<LoopId>& loops) const {
        std::vector<std::string_view> given;
        for (const LoopId loop : loops) {
            for (auto each = survey_.results.lower_bound({loop, 0});
                 each != survey_.results.end() && each->first == loop; ++each) {
                given.push_back(program_.texts[each->second]);
            }
        }
        for (const Trigger& trigger : transition.on) {
            if (trigger.text == "*" ? !given.empty() : std::ranges::count(given, trigger.text) > 0) return "";
        }
        const std::string& wanted = transition.on.front().text;
        if (wanted == "*")
            return "This never fires: no loop above ever comes back to it. Push one that exits, or delete "
                   "this.";

        const std::string_view near = nearest(wanted, given);
        return concat("This never fires: no loop above ever comes back with the result ", cited(wanted), ".",
                      near.empty() ? " Give that `result` to an `exit`, or delete this."
                                   : concat(" One does with ", cited(near), ": spell the two alike."));
    }

    std::string explainGuard(TransitionId id, TransitionId rival) const {
        const Transition& transition = program_.transition(id);
        bool isScripted = false;
        forEachName(program_, program_.rules[id].guard, [&](NameId name) {
            for (const NameBinding& home : program_.bindings[name]) {
                const IndexRange variables =
                    home.loop == none ? program_.gameVariables : program_.loops[home.loop].variables;
                isScripted |= program_.declarations[variables.begin + home.offset].scripted;
            }
        });
        const std::string when = rival != none           ? "an earlier transition does not go first"
                                 : transition.on.empty() ? "its conditions are tried"
                                                         : "its trigger can come";
        return concat(
            "This never fires", isScripted ? ", whatever scripts write" : "", ": ", cited(*transition.guard),
            " never holds when ", when,
            ". Check the `if`, what sets its variables and the order of the transitions, or delete this.");
    }

    /// An earlier transition of that loop that fires for the same trigger; by choice one without an `if`.
    TransitionId rivalOf(TransitionId id, LoopId loop) {
        if (std::exchange(loopOfRivals_, loop) != loop) findRivals(loop);
        const auto found = rivals_.find(id);  // An action without keys has no listener.
        return found == rivals_.end() ? none : found->second;
    }

    void findRivals(LoopId loop) {
        rivals_.clear();
        std::map<std::optional<Event>, TransitionId>
            takers;  // Of each trigger so far; and of the conditions.
        const auto prefer = [&](TransitionId& best, TransitionId other) {
            if (best == none || program_.rules[other].guard == none) best = other;
        };
        const auto meet = [&](TransitionId rule, std::optional<Event> trigger) {
            TransitionId& rival = rivals_.try_emplace(rule, none).first->second;
            for (const auto& rivalled : {trigger, trigger ? Event{trigger->kind, Event::any} : trigger}) {
                if (const auto taker = takers.find(rivalled); taker != takers.end())
                    prefer(rival, taker->second);
            }
            if (survey_.fired[rule]) prefer(takers.try_emplace(trigger, none).first->second, rule);
        };
        program_.forEachListener(loop,
                                 [&](const Listener& listener) { meet(listener.rule, listener.trigger); });
        for (std::uint32_t scope = loop; scope != none; scope = program_.scopes[scope].outer) {
            for (const TransitionId rule : program_.scopes[scope].conditions.of(program_.conditions))
                meet(rule, std::nullopt);
        }
    }

    const Program& program_;
    const Exploration& survey_;
    std::vector<std::vector<LoopId>> loopsIn_;  // By scope: those that are reached.
    LoopId loopOfRivals_ = none;
    std::map<TransitionId, TransitionId> rivals_;
};

}  // namespace

bool Findings::admit(Code code, const Place& place) {
    met_.insert(code);
    const bool isSilenced = code != Code::StackOverflow && isAllowed(program_, code, place);
    allowed_ += isSilenced ? 1 : 0;
    return !isSilenced;
}

CheckFinding& Findings::add(Code code, const Place& place, std::string message) {
    list_.push_back({{code, place, std::move(message)}, {}, {}, {}, list_.size()});
    return list_.back();
}

void addUnreachableLoops(const Program& program, const Exploration& survey, Findings& findings) {
    std::vector<TransitionId> wayIn(program.loops.size(), none);
    for (TransitionId id = 0; id < program.rules.size(); ++id) {
        const LoopId to = program.rules[id].to;
        if (to != none && wayIn[to] == none && scopeOf(program, program.places[id]) != to) wayIn[to] = id;
    }
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        if (survey.reached[loop] || !findings.admit(Code::UnreachableLoop, Place::loop(loop))) continue;
        if (wayIn[loop] == none) {
            findings.add(
                Code::UnreachableLoop, Place::loop(loop),
                "No play gets here: no transition leads to this loop. Draw one, or delete the loop.");
            continue;
        }
        findings
            .add(Code::UnreachableLoop, Place::loop(loop),
                 concat(
                     "No play gets here: ", nameOf(program, wayIn[loop]),
                     " leads to this loop, but no play gets through it. Mend that, or draw another way in."))
            .guilty = program.places[wayIn[loop]];
    }
}

void addDeadTransitions(const Program& program, const Exploration& survey, std::span<const TransitionId> dead,
                        Findings& findings) {
    if (dead.empty()) return;
    Inquest inquest(program, survey);
    for (const TransitionId rule : dead) {
        const Place& place = program.places[rule];
        if (findings.admit(Code::DeadTransition, place)) {
            findings.add(Code::DeadTransition, place, inquest.explain(rule)).guilty = place;
        }
    }
}

}  // namespace loopgraph::search
