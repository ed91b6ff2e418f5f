#include "editor/tools/edit/rule_text.hpp"

#include <random>

#include <QTest>

#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

enum SampleLoop : std::uint8_t { Plain, Scripted, Menu, Typed };

Game sample() {
    return gameOf(R"("actions": {"jump": ["Space"], "Up": ["W"]}, "loops": [{"id": "plain"},
        {"id": "scripted", "script": "a.lua"}, {"id": "menu", "kind": "menu"},
        {"id": "typed", "timing": {"mode": "command"}}, {"id": "cave", "label": "Dark cave"}])");
}

QString summaryOf(const Transition& transition) {
    std::vector<std::string> parts;
    for (const Trigger& trigger : transition.on)
        parts.push_back(concat(wordFor(trigger.kind), "<", trigger.text, ">"));
    if (transition.guard) parts.push_back(concat("if<", *transition.guard, ">"));
    for (const std::string& assignment : transition.set) parts.push_back(concat("set<", assignment, ">"));
    return QString::fromStdString(join(parts, " "));
}

/// Any transition that a file can hold, made of the pieces that a rule's syntax gives a meaning.
class TransitionMaker {
public:
    Transition make() {
        Transition transition{.to = "cave"};
        for (std::size_t count = below(4); transition.on.size() < count;) {
            const auto kind = static_cast<TriggerKind>(below(wordsFor<TriggerKind>.size()));
            Trigger trigger{kind};
            if (kind == TriggerKind::After) trigger.seconds = static_cast<double>(below(5000)) / 7;
            if (kind != TriggerKind::After && kind != TriggerKind::Start) trigger.text = text();
            if (below(4) == 0) trigger.unknown = {{"x-tool", std::to_string(below(9))}};
            if (!whyNotATrigger(trigger)) transition.on.push_back(trigger);
        }
        if (below(2) == 0) transition.guard = text();
        for (std::size_t count = below(3); count > 0; --count) transition.set.push_back(text());
        return transition;
    }

    std::size_t below(std::size_t end) { return random_() % end; }

private:
    std::string text() {
        static const std::vector<std::string> pieces{"Where were you",
                                                     "died",
                                                     "Enter",
                                                     "esc",
                                                     "Up",
                                                     "jump",
                                                     "Dark cave",
                                                     "next",
                                                     ",",
                                                     ", ",
                                                     " ",
                                                     "\n",
                                                     "[",
                                                     "]",
                                                     "/",
                                                     " / ",
                                                     ";",
                                                     "\"",
                                                     "'",
                                                     "“",
                                                     "”",
                                                     "\\",
                                                     "*",
                                                     "x = 1",
                                                     "=",
                                                     "at once",
                                                     "any key",
                                                     "on start",
                                                     "on resume ",
                                                     "after 2",
                                                     "key ",
                                                     "choice ",
                                                     "signal ",
                                                     "action ",
                                                     "日本"};
        std::string joined;
        for (std::size_t count = below(2) == 0 ? 1 : below(5); count > 0; --count)
            joined += pieces[below(pieces.size())];
        return joined;
    }

    std::mt19937 random_{12};
};

}  // namespace

class RuleTextTest : public QObject {
    Q_OBJECT

private slots:
    void confirmingAnyRuleChangesNothing() {
        TransitionMaker maker;
        const Game empty = sample();
        for (int round = 0; round < 20'000; ++round) {
            Game game = empty;
            const Transition transition = maker.make();
            const Place place = addTransition(game, Place::loop(maker.below(4)), transition);
            const std::string text = ruleText(game, place);
            const auto failure = [&](const QString& got) {
                return summaryOf(transition) + " as " + text.c_str() + " gives " + got;
            };
            try {
                const Transition parsed = parseRule(game, place, text);
                if (parsed != transition) QFAIL(qPrintable(failure(summaryOf(parsed))));
            } catch (const EditError& error) {
                QFAIL(qPrintable(failure(error.what())));
            }
        }
    }

    void addingAWordKeepsTheKindAndAllElse() {
        for (const SampleLoop loop : {Plain, Scripted, Menu, Typed}) {
            for (const TriggerKind kind :
                 {TriggerKind::Choice, TriggerKind::Signal, TriggerKind::Command, TriggerKind::Resume}) {
                for (const std::string words :
                     {"died", "New game", "Where were you, sailor?", "Enter", "jump", "next", "cave",
                      "Dark cave", "after 2", "Attack [2 AP]", "[Lie] No", "Yes/No", "\"Hi\"", "key ring"}) {
                    Game game = sample();
                    Transition expected{
                        .on = {{kind, words}}, .guard = " a>1", .set = {"b=2 "}, .to = "cave"};
                    const Place place = addTransition(game, Place::loop(loop), expected);
                    std::string text = ruleText(game, place);
                    text.insert(text.rfind(" [ a"), " now");
                    expected.on[0].text += " now";
                    QCOMPARE(summaryOf(parseRule(game, place, text)), summaryOf(expected));
                }
            }
        }
    }

    void typedWordsGetTheirKind() {
        using enum TriggerKind;
        const auto type = [](SampleLoop loop, const Trigger& old, std::string_view text) {
            Game game = sample();
            return summaryOf(
                parseRule(game, addTransition(game, Place::loop(loop), {.on = {old}, .to = "cave"}), text));
        };
        const Trigger fresh{Choice, "Dark cave"};
        QCOMPARE(type(Plain, fresh, "New game"), "choice<New game>");
        QCOMPARE(type(Plain, fresh, "Where were you, sailor?"), "choice<Where were you, sailor?>");
        QCOMPARE(type(Plain, fresh, "[Lie] I'm new [not met] / met = true"),
                 "choice<[Lie] I'm new> if<not met> set<met = true>");
        QCOMPARE(type(Plain, fresh, "続ける"), "choice<続ける>");
        QCOMPARE(type(Plain, fresh, "died [who == ']/'] / n -= 1; who = 'a;b'"),
                 "signal<died> if<who == ']/'> set<n -= 1> set<who = 'a;b'>");
        QCOMPARE(type(Plain, fresh, "jump, Enter, any key, up"), "action<jump> key<Enter> key<*> signal<up>");
        QCOMPARE(type(Plain, fresh, "“north, then east”, any line"), "command<north, then east> command<*>");
        QCOMPARE(type(Plain, fresh, "on start, on resume \"yes\", after 0.5 s"),
                 "start<> resume<yes> after<>");
        QCOMPARE(type(Plain, fresh, "[lives == 0]"), "if<lives == 0>");
        QCOMPARE(type(Menu, fresh, "resume, Escape"), "choice<resume> key<Escape>");
        QCOMPARE(type(Typed, {Command, "Dark cave"}, "north, n"), "command<north> command<n>");
        QCOMPARE(type(Scripted, {Signal, "cave"}, "Boss beaten"), "signal<Boss beaten>");
        QCOMPARE(type(Scripted, {Signal, "cave"}, "choice Well, well"), "choice<Well, well>");

        // Words that the designer chose keep their kind when they are replaced.
        QCOMPARE(type(Plain, {Choice, "Yes"}, "no"), "choice<no>");
        QCOMPARE(type(Scripted, {Choice, "Go left"}, "Left"), "choice<Left>");
        QCOMPARE(type(Plain, {Signal, "died"}, "Player fell"), "signal<Player fell>");
        QCOMPARE(type(Plain, {Signal, "jumped"}, "jump"), "signal<jump>");
        QCOMPARE(type(Plain, {Signal, "died"}, "Escape"), "key<Escape>");
        QCOMPARE(type(Plain, {Choice, "Yes"}, "key Y"), "key<Y>");
    }

    void anExportedRuleHasNoProse() {
        QCOMPARE(summaryOf(parseExportedRule({}, "choice Yes, Player died / oops")),
                 "choice<Yes> signal<Player died> set<oops>");
    }

    void aRuleThatNoFileCouldHoldIsRefused() {
        Game game = sample();
        const Place place = addTransition(game, Place::loop(Plain), {.on = {{TriggerKind::Key, "A"}}});
        for (const char* typed : {"after soon", "after -1", "x [lives > 1", "x [true] y = 1", "\"\""})
            QVERIFY_THROWS_EXCEPTION(EditError, parseRule(game, place, typed));
    }
};

QTEST_APPLESS_MAIN(RuleTextTest)
#include "rule_text_test.moc"
