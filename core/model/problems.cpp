#include "core/model/problems.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/keys.hpp"
#include "core/model/media_files.hpp"
#include "core/model/names.hpp"
#include "core/model/presentation_problems.hpp"
#include "core/model/text.hpp"
#include "core/model/type_check.hpp"

namespace loopgraph {
namespace {

class ProblemFinder {
public:
    ProblemFinder(const Game& game, const Files& files)
        : game_(game), files_(files), loops_(game), groups_(game), variables_(game) {
        foldedIds_.reserve(game.loops.size() + game.groups.size());
    }

    std::vector<GameFinding> find() && {
        checkGameFields();
        checkMediaFiles(game_);
        checkRules();
        forEachOwner(game_, [&](const Place& place, const auto& owner) {
            place_ = place;
            checkOwner(owner);
            checkOwnFields(owner);
            checkMediaFiles(owner);
            for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
                place_ = place.transitionAt(i);
                checkTransition(owner.transitions[i]);
                checkMediaFiles(owner.transitions[i]);
            }
        });
        addPresentationProblems(game_, variables_, found_);
        return std::move(found_);
    }

private:
    void checkGameFields() {
        if (!game_.id.empty()) reportIf(Code::BadId, whyNotAnId(game_.id));
        if (game_.start.empty()) {
            report(Code::UnknownLoop, "There is no `start`: choose the loop that the game begins with.");
        } else {
            checkLoopNamed(game_.start, "`start`");
        }
        for (const Action& action : game_.actions) {
            for (const std::string& key : action.keys)
                checkKey(key, concat(" in the action ", cited(action.name)));
        }
        checkVariables(game_.variables);
        checkUnknownFields(game_.unknown);
        checkUnknownFields(game_.screen.unknown, " in `screen`");
        checkUnknownFields(game_.timing.unknown, " in `timing`");
        checkUnknownFields(game_.theme.unknown, " in `theme`");
        for (const Note& note : game_.notes) checkUnknownFields(note.unknown, " in a note");
    }

    void checkRules() {
        TextIndex ids;
        for (std::size_t i = 0; i < game_.rules.size(); ++i) {
            const GameRule& rule = game_.rules[i];
            place_ = Place::rule(i);
            if (trimmed(rule.id).empty()) report(Code::BadId, "A rule needs an id.");
            if (ids.find(rule.id))
                report(Code::DuplicateId, "The id ", cited(rule.id), " is taken by another rule.");
            ids.add(rule.id);
            if (std::ranges::count(std::array{!rule.never, !rule.possible, !rule.staysPossible}, false) ==
                1) {
                checkExpression(rule.expression(),
                                [&](const auto&... given) { checkQuery(given..., game_); });
            } else {
                report(Code::BadExpression,
                       "A rule needs exactly one of `never`, `possible` and `staysPossible`.");
            }
            checkUnknownFields(rule.unknown);
        }
    }

    void checkOwner(const Owner& owner) {
        reportIf(Code::BadId, whyNotAnId(owner.id));
        if (const std::uint32_t id = foldedIds_.add(lowerAscii(owner.id)); id == firstWithId_.size()) {
            firstWithId_.push_back(place_);
        } else {
            report(Code::DuplicateId, "The id ", cited(owner.id), " is taken by ",
                   describe(game_, firstWithId_[id]), ". Ids must differ by more than letter case.");
        }
        if (!owner.group.empty() && !groups_.find(owner.group)) {
            report(Code::UnknownGroup, "There is no group ", cited(owner.group), ".",
                   suggestion(owner.group, groups_.ids()));
        }
        for (const std::string& code : owner.allow) {
            if (std::ranges::find(allowableCodes, code) != allowableCodes.end()) continue;
            report(Code::UnknownField, cited(code), " is not a finding that `allow` can silence.",
                   didYouMean(nearest(code, allowableCodes)));
        }
        checkUnknownFields(owner.unknown);
        checkUnknownFields(owner.theme.unknown, " in `theme`");
    }

    void checkOwnFields(const Group& group) {
        if (groups_.liesInItself(place_.index))
            report(Code::GroupCycle, cited(group.id), " lies inside itself.");
    }

    void checkOwnFields(const Loop& loop) {
        checkVariables(loop.variables);
        checkLines(loop.lines);
        checkUnknownFields(loop.timing.unknown, " in `timing`");
        if (loop.script.empty()) return;
        if (!loop.body.empty()) report(Code::UnknownField, "`body` is ignored, as the loop has a `script`.");
        const Files::Presence presence = files_.look(loop.script);
        if (presence == Files::Presence::Found) return;
        report(Code::MissingFile, "The script ", cited(loop.script),
               presence == Files::Presence::Missing ? " is not there." : " lies outside the game's folder.");
    }

    /// A portrait that many of its lines share is reported once.
    void checkMediaFiles(const auto& part) {
        std::set<std::string_view> portraits;
        forEachMediaFile(part, [&](const MediaField& field, const std::string& path) {
            const auto [fault, isNew] = mediaFaults_.try_emplace({path, field.kind});
            if (isNew) fault->second = files_.inspect(path, field.kind).fault;
            if (fault->second.empty() || (field.line > 0 && !portraits.insert(path).second)) return;
            report(Code::MissingFile, "In ", cited(field.name),
                   field.line > 0 ? concat(" of line ", field.line) : "", ": ", fault->second);
        });
    }

    void checkVariables(const std::vector<Variable>& variables) {
        if (variables.empty()) return;
        TextIndex seen;
        for (const Variable& variable : variables) {
            reportIf(Code::BadVariable, whyNotAVariableName(variable.name));
            if (seen.find(variable.name))
                report(Code::BadVariable, cited(variable.name), " is declared twice.");
            seen.add(variable.name);
            if (variable.saved && place_.isLoop()) {
                report(Code::BadVariable, cited(variable.name),
                       " cannot be `saved`: only the game's variables can.");
            }
            const ValueType type = typeOf(variable.initial);
            if (const ValueType first = variables_.typeOf(variable.name).value_or(type); first != type) {
                report(Code::TypeMismatch, cited(variable.name), " is ", describe(type), " here, but ",
                       describe(first), " where it is first declared.");
            }
            checkBounds(variable);
            if (!variable.unknown.empty())
                checkUnknownFields(variable.unknown, concat(" in ", cited(variable.name)));
        }
    }

    void checkBounds(const Variable& variable) {
        const auto* initial = std::get_if<std::int64_t>(&variable.initial);
        if (!initial && (variable.min || variable.max)) {
            report(Code::BadVariable, cited(variable.name),
                   " is not a number, so it cannot have `min` or `max`.");
        } else if (initial && variable.min && *initial < *variable.min) {
            report(Code::BadVariable, cited(variable.name), " starts at ", *initial, ", below its `min` of ",
                   *variable.min, ".");
        } else if (initial && variable.max && *initial > *variable.max) {
            report(Code::BadVariable, cited(variable.name), " starts at ", *initial, ", above its `max` of ",
                   *variable.max, ".");
        }
    }

    void checkTransition(const Transition& transition) {
        for (const Trigger& trigger : transition.on) {
            if (trigger.kind == TriggerKind::Key && trigger.text != "*") checkKey(trigger.text, "");
            if (trigger.kind == TriggerKind::Action) checkAction(trigger.text);
        }
        checkVerb(transition);
        checkChance(transition);
        checkLines(transition.lines);
        if (transition.guard) checkExpression(*transition.guard, checkCondition);
        for (const std::string& source : transition.set) checkExpression(source, checkAssignment);
        for (const std::string& source : transition.with) {
            if (checkExpression(source, checkFirstValue)) checkDeclared(namesIn(source).front(), transition);
        }
        checkUnknownFields(transition.unknown);
    }

    void checkLines(const std::vector<DialogueLine>& lines) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const std::string where = concat("line ", i + 1, " of `lines`");
            if (lines[i].guard && !checkExpression(*lines[i].guard, checkCondition))
                found_.back().message += concat(" It is the `if` of ", where, ".");
            checkUnknownFields(lines[i].unknown, concat(" in ", where));
        }
    }

    void checkChance(const Transition& transition) {
        if (!transition.chance) return;
        if (transition.on.empty()) {
            report(Code::BadTransition,
                   "A condition cannot have a `chance`, as it would draw until it fires: give it a trigger.");
        }
        if (*transition.chance <= 0 || *transition.chance >= 100) {
            report(Code::BadTransition, "`chance` is a percentage above 0 and below 100, not ",
                   numberText(*transition.chance), ".");
        }
    }

    void checkVerb(const Transition& transition) {
        const Verb verb = transition.verb;
        const auto refuse = [&](bool misplaced, std::string_view field, std::string_view verbs) {
            if (misplaced)
                report(Code::BadTransition, field, " goes with ", verbs, ", not with ", wordFor(verb), ".");
        };
        refuse(!transition.to.empty() && !takesTarget(verb), "`to`", "replace, push and unwind");
        refuse(!transition.with.empty() && !takesWith(verb), "`with`", "replace, push and restart");
        refuse(!transition.result.empty() && !takesResult(verb), "`result`", "exit and unwind");
        refuse(!transition.then.empty() && !takesThen(verb), "`then`", "push");
        if (verb == Verb::Load && transition.reset)
            report(Code::BadTransition, "`reset` cannot go with load, which restores the variables.");
        if (verb == Verb::Load && transition.erase)
            report(Code::BadTransition, "`erase` cannot go with load, which needs the checkpoint.");
        if (transition.on.empty() && verb == Verb::Stay) {
            report(Code::BadTransition,
                   "A condition cannot stay, as it would fire for ever: give it a trigger.");
        }
        if (!takesTarget(verb)) return;
        if (transition.to.empty()) {
            report(Code::BadTransition, cited(wordFor(verb)), " needs `to`, the loop to go to.");
        } else {
            checkLoopNamed(transition.to, "`to`");
        }
    }

    /// Whichever loop the transition starts must declare the name.
    void checkDeclared(std::string_view name, const Transition& transition) {
        std::optional<std::size_t> undeclaredIn;
        if (transition.verb == Verb::Restart && place_.kind == PlaceKind::Group) {
            const auto [known, isNew] = memberWithout_.try_emplace({place_.index, name});
            if (isNew) known->second = memberWithout(name);
            undeclaredIn = known->second;
        } else if (takesWith(transition.verb)) {
            const auto loop = transition.verb == Verb::Restart ? place_.index : loops_.find(transition.to);
            if (loop && !declares(*loop, name)) undeclaredIn = loop;
        }
        if (!undeclaredIn) return;
        report(Code::UnknownVariable, "`with` names ", cited(name), ", which ",
               cited(game_.loops[*undeclaredIn].id), " does not declare.");
    }

    std::optional<std::size_t> memberWithout(std::string_view name) {
        if (members_.empty()) {
            members_.resize(game_.groups.size());
            for (std::size_t loop = 0; loop < game_.loops.size(); ++loop) {
                for (auto group = groups_.find(game_.loops[loop].group); group;
                     group = groups_.parent(*group)) {
                    members_[*group].push_back(loop);
                }
            }
        }
        const std::vector<std::size_t>& members = members_[place_.index];
        const auto undeclaredIn =
            std::ranges::find_if(members, [&](std::size_t loop) { return !declares(loop, name); });
        return undeclaredIn == members.end() ? std::nullopt : std::optional(*undeclaredIn);
    }

    bool declares(std::size_t loop, std::string_view name) {
        const auto [names, isNew] = declared_.try_emplace(loop);
        if (isNew) {
            for (const Variable& variable : game_.loops[loop].variables) names->second.add(variable.name);
        }
        return names->second.find(name).has_value();
    }

    template <class Check>
    bool checkExpression(const std::string& source, Check check) {
        try {
            check(source, variables_);
            return true;
        } catch (const ExpressionError& error) {
            report(error.code, source.empty() ? "" : concat("In ", cited(source), ": "), error.what());
            return false;
        }
    }

    void checkLoopNamed(const std::string& id, std::string_view field) {
        if (loops_.find(id)) return;
        if (groups_.find(id)) {
            report(Code::UnknownLoop, field, " names the group ", cited(id), ", but only a loop can run.");
        } else {
            report(Code::UnknownLoop, field, " names ", cited(id), ", but there is no such loop.",
                   suggestion(id, loops_.ids()));
        }
    }

    void checkKey(const std::string& key, std::string_view where) {
        if (keyNamed(key)) return;
        report(Code::UnknownKey, cited(key), where, " is not a key.", didYouMean(nearest(key, keyNames())));
    }

    void checkAction(const std::string& name) {
        if (findAction(game_, name)) return;
        if (actionNames_.size() == 0) {
            for (const Action& action : game_.actions) actionNames_.add(action.name);
        }
        report(Code::UnknownAction, "The game has no action ", cited(name), ".",
               suggestion(name, actionNames_));
    }

    void checkUnknownFields(const UnknownFields& fields, std::string_view where = "") {
        for (const UnknownField& field : fields) {
            if (isExtensionField(field.name)) continue;
            if (field.nearestKnown == field.name) {
                report(Code::UnknownField, "The field ", cited(field.name), where,
                       " needs version 2, and this file has `\"version\": 1`: it is kept, but does nothing.");
            } else {
                report(Code::UnknownField, "The field ", cited(field.name), where,
                       " is unknown: it is kept, but does nothing.", didYouMean(field.nearestKnown));
            }
        }
    }

    /// Suggestions stop when they have cost too much, so that a huge broken game is not quadratic.
    std::string suggestion(std::string_view word, const TextIndex& known) {
        if (known.size() > comparisonsLeft_) return "";
        comparisonsLeft_ -= known.size();
        return didYouMean(nearest(word, known.texts()));
    }

    template <class... Words>
    void report(Code code, const Words&... words) {
        found_.push_back({code, place_, concat(words...)});
        if (place_.isRule()) found_.back().rule = game_.rules[place_.index].id;
    }

    void reportIf(Code code, const std::optional<std::string>& reason) {
        if (reason) report(code, *reason);
    }

    const Game& game_;
    const Files& files_;
    LoopIndex loops_;
    GroupTree groups_;
    VariableIndex variables_;
    TextIndex foldedIds_;
    std::vector<Place> firstWithId_;

    // These are filled when first needed.
    TextIndex actionNames_;
    std::map<std::pair<std::string_view, MediaKind>, std::string> mediaFaults_;
    std::vector<std::vector<std::size_t>> members_;  // By group.
    std::map<std::size_t, TextIndex> declared_;      // By loop.
    std::map<std::pair<std::size_t, std::string_view>, std::optional<std::size_t>>
        memberWithout_;  // By group and name.

    std::size_t comparisonsLeft_ = 200'000;
    Place place_;
    std::vector<GameFinding> found_;
};

}  // namespace

std::vector<GameFinding> findProblems(const Game& game, const Files& files) {
    return ProblemFinder(game, files).find();
}

}  // namespace loopgraph
