// The changes that are worth trying for each kind of finding.

#include <algorithm>

#include "core/lua/signal_use.hpp"
#include "core/lua/syntax.hpp"
#include "core/model/describe.hpp"
#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"
#include "core/model/keys.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/mentions.hpp"
#include "editor/tools/fixes/fixes.hpp"

namespace loopgraph {
namespace {

/// An `if` that also needs `added`.
std::string narrowed(const std::optional<std::string>& guard, const std::string& added) {
    if (!guard) return added;
    const bool needsBrackets = parseExpression(*guard).back().op == Op::Or;
    return needsBrackets ? concat("(", *guard, ") and ", added) : concat(*guard, " and ", added);
}

std::string respelling(std::string_view from, std::string_view to, std::string_view where) {
    return concat("Change ", cited(from), " to ", cited(to), where);
}

template <class Names>
std::string nearestAmong(std::string_view word, const Names& names) {
    return std::string(nearest(word, std::vector<std::string_view>(names.begin(), names.end())));
}

class FixProposer {
public:
    FixProposer(const Game& game, const Files& files, std::span<const CheckFinding> findings)
        : game_(game),
          files_(files),
          findings_(findings),
          first_(findings.front()),
          arrow_(first_.blamed.value_or(first_.place)) {}

    std::vector<Fix> propose() && {
        if (first_.code == Code::UnknownSignal || first_.code == Code::UnraisedSignal) {
            respellSignal();
        } else if (first_.code == Code::DeadEnd) {
            addWayBack();
            makeEnding();
        } else if (arrow_.transition) {
            changeArrow(transitionAt(game_, arrow_));
        }
        return std::move(fixes_);
    }

private:
    using TransitionChange = std::function<void(Transition&)>;

    void changeArrow(const Transition& arrow) {
        switch (first_.code) {
            case Code::StackOverflow:
                if (arrow.verb == Verb::Replace || arrow.verb == Verb::Push)
                    add("Make It an Unwind", {arrow_}, [](Transition& each) { setVerb(each, Verb::Unwind); });
                break;
            case Code::SoftLock:
            case Code::BrokenRule: addGuard(); break;
            case Code::UnwinnableStart:
                if (!arrow.reset && arrow.verb != Verb::Load)
                    add("Make It Reset the Variables", {arrow_}, [](Transition& each) { each.reset = true; });
                break;
            case Code::DeadTransition:
                respellResult(arrow);
                moveFirst(arrow);
                break;
            case Code::UnknownLoop:
                if (const std::string id = nearestAmong(arrow.to, LoopIndex(game_).ids().texts());
                    !id.empty())
                    add(respelling(arrow.to, id, ""), {arrow_}, [id](Transition& each) { each.to = id; });
                break;
            case Code::UnknownKey:
                respellName(arrow, TriggerKind::Key, {keyNames().begin(), keyNames().end()});
                break;
            case Code::UnknownAction: respellName(arrow, TriggerKind::Action, actionNames()); break;
            default: break;
        }
    }

    void add(std::string title, const Selection& arrows, const TransitionChange& change) {
        fixes_.push_back({std::move(title), [arrows, change](Game& game) {
                              for (const Place& arrow : arrows) updateTransition(game, arrow, change);
                          }});
    }

    Selection arrowsWhere(const std::function<bool(const CheckFinding&)>& isAlike) const {
        Selection arrows;
        for (const CheckFinding& finding : findings_) {
            const Place arrow = finding.blamed.value_or(finding.place);
            if (arrow.transition && isAlike(finding)) arrows.insert(arrow);
        }
        return arrows;
    }

    void addGuard() {
        const std::string& needed = first_.neededGuard;
        if (needed.empty()) return;
        const Selection arrows =
            arrowsWhere([&](const CheckFinding& each) { return each.neededGuard == needed; });
        add(concat(arrows.size() == 1 ? "Make It" : concat("Make All ", arrows.size()), " Need ",
                   cited(needed)),
            arrows, [needed](Transition& each) { each.guard = narrowed(each.guard, needed); });
    }

    void respellTrigger(const Selection& arrows, TriggerKind kind, const std::string& from,
                        const std::string& to, std::string_view where) {
        add(respelling(from, to, where), arrows, [=](Transition& arrow) {
            for (Trigger& trigger : arrow.on) {
                if (trigger.kind == kind && trigger.text == from) trigger.text = to;
            }
        });
    }

    Texts actionNames() const {
        Texts names;
        for (const Action& action : game_.actions) names.insert(action.name);
        return names;
    }

    void respellName(const Transition& arrow, TriggerKind kind, const Texts& known) {
        for (const Trigger& trigger : arrow.on) {
            if (trigger.kind != kind || known.contains(trigger.text)) continue;
            if (const std::string meant = nearestAmong(trigger.text, known); !meant.empty())
                return respellTrigger({arrow_}, kind, trigger.text, meant, "");
        }
    }

    /// Either spelling may be the right one, so both are offered.
    void respellResult(const Transition& arrow) {
        if (arrow.on.empty() || arrow.on.front().kind != TriggerKind::Resume) return;
        const std::string& wanted = arrow.on.front().text;
        Texts results = resultsGiven(game_);
        results.erase(wanted);
        const std::string given = nearestAmong(wanted, results);
        if (given.empty()) return;
        respellTrigger({arrow_}, TriggerKind::Resume, wanted, given, "");
        Selection givers;
        forEachTransition(game_, [&](const Place& place, const Transition& each) {
            if (each.result == given || each.then == given) givers.insert(place);
        });
        add(respelling(given, wanted, ""), givers,
            [=](Transition& each) { (each.result == given ? each.result : each.then) = wanted; });
    }

    void moveFirst(const Transition& arrow) {
        const auto mayShadowIt = [&](const Transition& earlier) {
            return earlier.on.empty() || !arrow.on.empty();
        };
        if (std::ranges::none_of(std::span(ownerAt(game_, arrow_).transitions).first(*arrow_.transition),
                                 mayShadowIt))
            return;
        fixes_.push_back(
            {"Move It First", [place = arrow_](Game& game) { reorderTransition(game, place, 0); }, arrow_});
    }

    void addWayBack() {
        const Place place = first_.place;
        if (!place.isLoop() || game_.loops[place.index].kind != LoopKind::Menu) return;
        fixes_.push_back({"Let Escape Close It", [place](Game& game) {
                              Transition back;
                              back.on = {{TriggerKind::Key, "Escape", 0, {}}};
                              back.verb = Verb::Exit;
                              addTransition(game, place, std::move(back));
                          }});
    }

    void makeEnding() {
        const Place place = first_.place;
        if (!place.isLoop() || game_.loops[place.index].kind != LoopKind::Stage ||
            !game_.loops[place.index].transitions.empty())
            return;
        fixes_.push_back({"Make It an Ending", [place](Game& game) {
                              game.loops.update(place.index,
                                                [](Loop& loop) { setKind(loop, LoopKind::Ending); });
                          }});
    }

    /// Either spelling may be the right one: that in the script, or that on the arrows.
    void respellSignal() {
        const ScriptMention& call = first_.script;
        if (call.meant.empty()) return;
        respellInScript(call);
        const Selection arrows =
            arrowsWhere([&](const CheckFinding& each) { return each.script.meant == call.meant; });
        if (!arrows.empty())
            respellTrigger(arrows, TriggerKind::Signal, call.meant, call.signal, " in the Graph");
    }

    void respellInScript(const ScriptMention& mention) try {
        const std::string old = files_.read(mention.file, mostScriptBytes);
        std::vector<Mention> calls;
        for (const SignalCall& call : findSignalUse(old).calls) {
            if (call.name == mention.signal)
                calls.push_back({call.offset, call.length, 0, luaString(mention.meant, old[call.offset])});
        }
        fixes_.push_back({.title = respelling(mention.signal, mention.meant, " in the Script"),
                          .script = mention.file,
                          .scriptBytes = rewritten(old, calls)});
    } catch (const std::runtime_error&) {
        // The file has gone since it was checked, and the next check will say so.
    }

    const Game& game_;
    const Files& files_;
    std::span<const CheckFinding> findings_;
    const CheckFinding& first_;
    Place arrow_;
    std::vector<Fix> fixes_;
};

}  // namespace

std::vector<Fix> proposeFixes(const Game& game, const Files& files, std::span<const CheckFinding> findings) {
    return FixProposer(game, files, findings).propose();
}

}  // namespace loopgraph
