#include "tests/check/random_game.hpp"

#include <utility>

#include "core/model/finding.hpp"
#include "core/model/text.hpp"

namespace loopgraph::test {
namespace {

using enum ValueType;

class Designer {
public:
    explicit Designer(Dice& dice) : dice_(dice) {}

    Game design() {
        Game game{
            .start = "l0", .maxDepth = dice_.oneOf({1, 2, 3, 3, 4, 4}), .actions = {{"go", {"A", "Enter"}}}};
        // Some have few loops and many variables, so that many states share a stack.
        isDense_ = dice_.percent(25);
        loops_.resize(isDense_ ? 2 + dice_.below(2) : 2 + dice_.below(5));
        scriptedChance_ = dice_.oneOf({0, 0, 30, 60});
        savedChance_ = dice_.oneOf({0, 30, 70});
        usesCheckpoints_ = dice_.percent(35);
        for (const char* name : {"b0", "b1", "b2", "n0", "n1", "n2", "t0", "t1", "wide"}) {
            if (dice_.percent(isDense_ ? 65 : 35)) declare(name, game);
        }
        for (std::size_t i = 0; i < loops_.size(); ++i) loops_[i].id = concat("l", i);
        const int groups = dice_.below(3);
        for (int i = 0; i < groups; ++i) {
            Group group{{.id = concat("g", i), .group = i > 0 && dice_.percent(50) ? "g0" : ""}};
            fill(group, nullptr, dice_.below(3));
            game.groups.append(group);
        }
        // Some have a way through their loops, so that there is an ending to lose, and one to get lost in.
        const bool hasStory = dice_.percent(60);
        const bool hasTitle = dice_.percent(40);
        const Loop* last = &loops_[loops_.size() - (loops_.size() > 2 && hasStory ? 2 : 1)];
        for (Loop& loop : loops_) {
            using enum LoopKind;
            loop.kind = dice_.oneOf({Stage, Stage, Stage, Stage, Title, GameOver, Menu, Other});
            if (hasStory && dice_.percent(70)) loop.kind = Stage;
            if (&loop == last && dice_.percent(hasStory ? 100 : 20)) loop.kind = Ending;
            loop.home = dice_.percent(5);
            loop.timing = {static_cast<TimingMode>(dice_.below(6)), dice_.oneOf({3, 10, 25})};
            if (groups > 0 && dice_.percent(50)) loop.group = concat("g", dice_.below(groups));
            fill(loop, &loop, isDense_ ? 3 + dice_.below(7) : dice_.below(6));
            if (hasStory && &loop < last) leadOn(loop, *(&loop + 1));
            if (hasStory && dice_.percent(40)) leadOn(loop, loops_.back());
            if (hasTitle && &loop == &loops_.front()) loop.kind = Title;
            loop.checkpoint = usesCheckpoints_ && dice_.percent(40);
            game.loops.append(loop);
        }
        if (!hasStory && dice_.percent(70)) addPauseMenu(game);
        if (hasStory && hasTitle) addWaysBackToTheTitle(game);
        while (dice_.percent(30)) game.rules.push_back(rule(game));
        return game;
    }

private:
    void declare(const std::string& name, Game& game) {
        const ValueType type = name[0] == 'b' ? Boolean : name[0] == 't' ? Text : Number;
        const auto declaration = [&] {
            Variable variable{
                .name = name, .initial = dice_.percent(30), .scripted = dice_.percent(scriptedChance_)};
            if (type == Text) variable.initial = std::string(dice_.oneOf({"a", "b"}));
            if (type == Number) {
                variable.min = dice_.oneOf({0, 0, -2, 1});
                variable.max =
                    *variable.min + (!variable.scripted && dice_.percent(15) ? 40 : dice_.below(5));
                variable.initial = *variable.min + dice_.below(*variable.max - *variable.min + 1);
            }
            return name == "wide" ? Variable{name, 0} : variable;
        };
        const bool isTheGames = dice_.percent(65);
        if (isTheGames) game.variables.emplace_back(declaration()).saved = dice_.percent(savedChance_);
        const std::size_t owner = dice_.percent(50) ? 0 : dice_.below(loops_.size());
        for (std::size_t i = 0; i < loops_.size(); ++i) {
            if ((!isTheGames && i == owner) || dice_.percent(12))
                loops_[i].variables.push_back(declaration());
        }
        variables_.push_back(declaration());
    }

    void fill(Owner& owner, const Loop* loop, int count) {
        for (int i = 0; i < count; ++i) {
            owner.transitions.push_back(
                !variables_.empty() && dice_.percent(isDense_ ? 45 : 15) ? toggle() : transition(loop));
        }
        if (dice_.percent(8)) owner.allow = {std::string(allowableCodes[dice_.below(allowableCodes.size())])};
    }

    /// So that a second play meets what the first has left.
    void addWaysBackToTheTitle(Game& game) {
        for (std::size_t i = 0; i < game.loops.size(); ++i) {
            game.loops.update(i, [&](Loop& loop) {
                Transition made{
                    .on = {{TriggerKind::Signal, "y"}}, .verb = Verb::Unwind, .to = i == 0 ? "l1" : "l0"};
                if (i > 0 && !variables_.empty()) made.set = {assignment(dice_.oneOf(variables_))};
                if (dice_.percent(70)) loop.transitions.insert(loop.transitions.begin(), made);
            });
        }
    }

    void addPauseMenu(Game& game) {
        Loop menu{
            {.id = "paused", .transitions = {{.on = {{TriggerKind::Choice, "x"}}, .verb = Verb::Exit}}}};
        menu.kind = LoopKind::Menu;
        const bool byResult = dice_.percent(50);
        const Transition toStart{.on = {{byResult ? TriggerKind::Resume : TriggerKind::Choice, "y"}},
                                 .verb = Verb::Unwind,
                                 .to = "l0"};
        menu.transitions.push_back(
            byResult ? Transition{.on = {{TriggerKind::Choice, "y"}}, .verb = Verb::Exit, .result = "y"}
                     : toStart);
        for (std::size_t i = 1; i < game.loops.size(); ++i) {
            game.loops.update(i, [&](Loop& loop) {
                loop.transitions.push_back(
                    {.on = {{TriggerKind::Key, "B"}}, .verb = Verb::Push, .to = "paused"});
                if (byResult) loop.transitions.push_back(toStart);
            });
        }
        game.loops.append(menu);
        game.loops.update(0, [](Loop& first) {
            first.transitions.insert(first.transitions.begin(),
                                     {.on = {{TriggerKind::Signal, "y"}}, .verb = Verb::Replace, .to = "l1"});
        });
        ++game.maxDepth;
    }

    GameRule rule(const Game& game) {
        const std::string at =
            concat("at(", !game.groups.empty() && dice_.percent(25) ? "g0" : dice_.oneOf(loops_).id, ")");
        const std::string test = expression(Boolean, 1);
        GameRule made{.id = concat("r", game.rules.size())};
        *dice_.oneOf({&made.never, &made.possible, &made.staysPossible}) =
            dice_.oneOf({at, test, concat(at, " and ", test), concat("not ", at, " and ", test)});
        return made;
    }

    void leadOn(Loop& loop, const Loop& next) {
        Transition made{.on = {trigger()},
                        .verb = dice_.oneOf({Verb::Replace, Verb::Replace, Verb::Push}),
                        .to = next.id};
        if (dice_.percent(60)) made.guard = expression(Boolean, 1);
        loop.transitions.insert(loop.transitions.begin() + dice_.below(loop.transitions.size() + 1), made);
    }

    /// It reads only what it writes.
    Transition toggle() {
        const Variable own = dice_.oneOf(variables_);
        const std::vector<Variable> all = std::exchange(variables_, {own});
        Transition made{.on = {trigger()}, .set = {assignment(own)}, .verb = Verb::Stay};
        if (dice_.percent(60)) made.guard = expression(Boolean, 1);
        variables_ = all;
        return made;
    }

    Transition transition(const Loop* owner) {
        using enum Verb;
        Transition made{.verb = dice_.oneOf({Replace, Replace, Replace, Replace, Push, Push, Exit, Exit,
                                             Restart, Unwind, Stay, Stay, Stay, Quit})};
        if (usesCheckpoints_ && dice_.percent(15)) made.verb = Load;
        made.reset = made.verb != Load && dice_.percent(6);
        made.erase = made.verb != Load && usesCheckpoints_ && dice_.percent(8);
        if (made.verb == Stay || dice_.percent(85)) made.on = {trigger()};
        if (!made.on.empty() && dice_.percent(15)) made.on.push_back(trigger());
        if (!made.on.empty() && dice_.percent(10)) made.chance = 50;
        if (dice_.percent(made.on.empty() ? 95 : 40)) made.guard = expression(Boolean, 2);
        while (!variables_.empty() && dice_.percent(35))
            made.set.push_back(assignment(dice_.oneOf(variables_)));
        const Loop* started = takesTarget(made.verb) ? &dice_.oneOf(loops_) : owner;
        if (takesTarget(made.verb)) made.to = started->id;
        if (takesWith(made.verb) && started && !started->variables.empty() && dice_.percent(50)) {
            const Variable& target = dice_.oneOf(started->variables);
            made.with = {concat(target.name, " = ", valueFor(target))};
        }
        if (takesResult(made.verb)) made.result = dice_.oneOf({"", "", "a", "b"});
        if (takesThen(made.verb)) made.then = dice_.oneOf({"", "", "a", "b"});
        return made;
    }

    Trigger trigger() {
        using enum TriggerKind;
        switch (const auto kind =
                    dice_.oneOf({Key, Key, Action, Command, Choice, Signal, Signal, Start, Resume, After})) {
            case Key: return {kind, dice_.oneOf({"A", "B", "Enter", "*"})};
            case Action: return {kind, "go"};
            case Command: return {kind, dice_.oneOf({"x", " Y", "*"})};
            case Start: return {kind};
            case Resume: return {kind, dice_.oneOf({"a", "b", "*"})};
            case After: return {kind, "", dice_.oneOf({0.0, 0.1, 0.35, 1.0})};
            default: return {kind, dice_.oneOf({"x", "y"})};
        }
    }

    std::string assignment(const Variable& target) {
        if (target.name[0] != 'n' || dice_.percent(50)) return concat(target.name, " = ", valueFor(target));
        const char* sign = dice_.oneOf({" += ", " += ", " -= "});
        return concat(target.name, sign, dice_.percent(70) ? "1" : expression(Number, 1));
    }

    std::string valueFor(const Variable& target) {
        if (target.name == "wide") return dice_.oneOf({"1", "-3000000000", "2000000000"});
        return expression(typeOf(target.initial), dice_.below(3));
    }

    std::string expression(ValueType type, int depth) {
        if (type == Text || depth == 0 || dice_.percent(type == Number ? 55 : 25)) return leaf(type);
        if (dice_.percent(12))
            return concat(type == Number ? "(-" : "(not ", expression(type, depth - 1), ")");
        const ValueType operands =
            type == Number ? Number : dice_.oneOf({Number, Number, Number, Boolean, Boolean, Text});
        const char* op = type == Number       ? dice_.oneOf({"+", "+", "-", "-", "*", "/", "%"})
                         : operands == Number ? dice_.oneOf({"<", "<=", ">", ">=", "==", "!="})
                         : operands == Text   ? dice_.oneOf({"==", "!="})
                                              : dice_.oneOf({"and", "and", "or", "or", "==", "!="});
        const int below = type == Boolean && operands == Number ? depth : depth - 1;
        const std::string left = expression(operands, below);
        return concat("(", left, " ", op, " ", expression(operands, depth - 1), ")");
    }

    std::string leaf(ValueType type) {
        std::vector<std::string> names;
        for (const Variable& variable : variables_) {
            if (typeOf(variable.initial) == type) names.push_back(variable.name);
        }
        if (!names.empty() && dice_.percent(type == Boolean ? 95 : 60)) return dice_.oneOf(names);
        if (type == Number) return concat(dice_.oneOf({0, 1, 1, 2, 2, 3}));
        return type == Text ? dice_.oneOf({"'a'", "'b'"}) : dice_.oneOf({"true", "true", "false"});
    }

    Dice& dice_;
    std::vector<Loop> loops_;
    std::vector<Variable> variables_;
    int scriptedChance_ = 0;
    int savedChance_ = 0;
    bool isDense_ = false;
    bool usesCheckpoints_ = false;
};

}  // namespace

Game randomGame(Dice& dice) {
    return Designer(dice).design();
}

}  // namespace loopgraph::test
