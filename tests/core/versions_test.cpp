// Version 2 of the game file: upgrading, its problems, placeholders and rules.

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/describe.hpp"
#include "core/model/look.hpp"
#include "core/model/placeholders.hpp"
#include "core/model/problems.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/query.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::string allProblemsOf(const Game& game) {
    std::vector<std::string> lines;
    for (const GameFinding& problem : findProblems(game, NoFiles())) lines.push_back(describe(game, problem));
    return join(lines, "\n");
}

/// It starts with the loop `a`, which lies in the group `g` and has those fields.
Game gameWith(std::string_view loopFields, std::string_view gameFields = "", int version = 2) {
    return gameOf(concat(gameFields, R"("start": "a", "groups": [{"id": "g"}],
        "variables": [{"name": "n", "initial": 7}, {"name": "yes", "initial": true}, {"name": "at", "initial": 1}],
        "loops": [{"id": "a", "group": "g", )",
                         loopFields, R"(}, {"id": "b", "variables": [{"name": "own", "initial": 0}]}])"),
                  version);
}

Game gameWithTransition(std::string_view fields, int version = 2) {
    return gameWith(concat(R"("transitions": [{)", fields, "}]"), "", version);
}

Game gameWithRules(std::string_view rules) {
    return gameWith(R"("transitions": [{"on": {"key": "A"}, "do": "push", "to": "b"}])",
                    concat(R"("rules": [)", rules, "],"));
}

std::string filledIn(std::string_view text) {
    const SavedValues values{{"yes", true}, {"no", false}, {"n", std::int64_t{7}}, {"word", "{n}"}};
    return fillPlaceholders(text, [&](std::string_view name) {
        const auto found = values.find(name);
        return found == values.end() ? std::nullopt : std::optional(found->second);
    });
}

}  // namespace

class VersionsTest : public QObject {
    Q_OBJECT

private slots:
    void ourFilesKeepTheirVersion();
    void inVersion1TheNewNamesAreUnknown();
    void anUpgradeRenamesThem();
    void aLoopPastedFromVersion1KeepsItsUnknownFieldsUnknown();
    void onlyAnEditThatUsesVersion2Upgrades();
    void theLookIsInheritedKeyByKey();
    void placeholders();
    void version1ShowsTheNewPlaceholdersAsWritten();
    void problems();
    void rulesAreFalseWhereTheyMeetAFault();
};

void VersionsTest::ourFilesKeepTheirVersion() {
    int ofVersion1 = 0;
    for (const char* folder : {"tests/cases/games", "tests/cases/rules", "tests/cases/version2"}) {
        for (const std::string& path : test::filesIn(folder, gameFileSuffix)) {
            const Game game = loadGame(path);
            QVERIFY2(!needsUpgrade(game) && readGame(Source("again", writeGame(game))) == game, path.c_str());
            ofVersion1 += game.version == 1 ? 1 : 0;
        }
    }
    QVERIFY(ofVersion1 > 30);
    VERIFY_CONTAINS(writeGame(Game()), R"("version": 2)");
}

void VersionsTest::inVersion1TheNewNamesAreUnknown() {
    const Game game = gameWith(R"("image": 5, "checkpoint": true)", "", 1);
    QVERIFY(!game.loops[0].image && !game.loops[0].checkpoint);
    VERIFY_CONTAINS(allProblemsOf(game), "warning: loop a: The field `image` needs version 2");
    VERIFY_CONTAINS(writeGame(game), R"("checkpoint": true, "image": 5})");
    VERIFY_CONTAINS(writeGame(game), R"("version": 1)");
    VERIFY_CONTAINS(errorOf([] { gameWithTransition(R"("do": "load")", 1); }), "`load` needs version 2");
    VERIFY_CONTAINS(errorOf([] { gameOf(R"("title": "t")", 3); }), "from a newer loopgraph");
}

void VersionsTest::anUpgradeRenamesThem() {
    Game game =
        gameWith(R"("image": 5, "x-image": 6, "colour": 7, "transitions": [{"do": "quit", "chance": "low"}])",
                 R"("rules": "none", "screen": {"pixelArt": 1},)", 1);
    game.music = "tune.ogg";
    const std::string written = writeGame(game);
    QCOMPARE(join(upgrade(game), "\n"),
             "the game: `rules` is now `x-rules`.\nthe game: `pixelArt` is now `x-pixelArt`.\n"
             "loop a: `image` is now `x-x-image`.\nloop a, transition 1: `chance` is now `x-chance`.");
    QCOMPARE(writeGame(game), written);
    QVERIFY(readGame(Source("again", written)) == game);
    VERIFY_CONTAINS(written, R"("x-x-image": 5)");
    VERIFY_CONTAINS(written, R"("colour": 7)");
}

void VersionsTest::aLoopPastedFromVersion1KeepsItsUnknownFieldsUnknown() {
    const Game before = gameWith(R"("label": "A")");
    Game after = before;
    after.loops.set(0, gameWith(R"("image": 5)", "", 1).loops[0]);
    QVERIFY(needsUpgrade(before, after));
    VERIFY_CONTAINS(writeGame(after), R"("x-image": 5)");
}

void VersionsTest::onlyAnEditThatUsesVersion2Upgrades() {
    const Game before =
        gameWithTransition(R"("on": {"choice": "Pay {n}"}, "say": "{yes: a|b}", "do": "stay")", 1);
    const auto upgrades = [&](const std::function<void(Transition&)>& change) {
        Game after = before;
        after.loops.update(0, [&](Loop& loop) { change(loop.transitions[0]); });
        return needsUpgrade(before, after);
    };
    QVERIFY(!upgrades([](Transition& edited) { edited.say += " {n}"; }));
    QVERIFY(upgrades([](Transition& edited) { edited.say += " {yes: c}"; }));
    QVERIFY(upgrades([](Transition& edited) { edited.on[0].text += " {n}"; }));
    QVERIFY(upgrades([](Transition& edited) { edited.on = {{TriggerKind::Key, "pada"}}; }));
    QVERIFY(upgrades([](Transition& edited) { edited.verb = Verb::Load; }));
    QVERIFY(upgrades([](Transition& edited) { edited.chance = 5; }));
}

void VersionsTest::theLookIsInheritedKeyByKey() {
    const Game game = gameOf(R"("image": "game.png", "music": "game.ogg", "status": "Gold",
        "theme": {"text": "#111111", "panel": "#222222", "corners": 9, "position": "left"},
        "groups": [{"id": "outer", "image": "outer.png", "checkpoint": true, "theme": {"corners": 0}},
                   {"id": "inner", "group": "outer", "music": ""}],
        "loops": [{"id": "a", "group": "inner", "status": "", "theme": {"panel": "", "position": ""}}, {"id": "b"}])",
                             2);
    const GroupTree groups(game);
    const ThemeFields theme{.text = "#111111", .corners = 0, .position = TextPosition::Center};
    QVERIFY(lookOf(game, groups, game.loops[0]) == Look({"outer.png", "", "", theme}));
    QVERIFY(lookOf(game, groups, game.loops[1]) == Look({"game.png", "game.ogg", "Gold", game.theme}));
    QVERIFY(takesCheckpoint(game, groups, game.loops[0]) && !takesCheckpoint(game, groups, game.loops[1]));
    VERIFY_CONTAINS(writeGame(game), R"("music": "")");
}

void VersionsTest::placeholders() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"{yes: this|that}, {no: this|that}.", "this, that."},
        {"a{yes:b}{no:c}{no:|d}{yes:|e}{yes:}{yes: }", "abd"},
        {"Door{yes:  (open)}", "Door (open)"},
        {"{no: a|b|c}", "b|c"},
        {"{yes: {n} coin{no: |s}|{word}}!", "7 coins!"},
        {"{no: {yes: a|b}|{no: c|{n}}}{n}", "77"},
        {"{yes: {a|b} c|d}", "{a|b} c"},
        {"{word} {{n}} {n", "{n} {7} {n"},
        {"{n: a|b} {gone: {n}|b} {yes: {n}", "{n: a|b} {gone: 7|b} {yes: 7"},
        {"} | {} {:} { yes: a}", "} | {} {:} { yes: a}"}};
    for (const auto& [text, expected] : cases) QCOMPARE(filledIn(text), expected);

    std::string deep;
    for (int i = 0; i < 50'000; ++i) deep += "{yes:";
    QCOMPARE(filledIn(deep + "x" + std::string(50'000, '}')), "x");
}

void VersionsTest::version1ShowsTheNewPlaceholdersAsWritten() {
    constexpr std::string_view fields =
        R"("on": {"choice": "Pay {n}"}, "say": "{n} {yes: a|b}", "do": "stay")";
    Trial before(programOf(gameWithTransition(fields, 1)));
    QCOMPARE(before.traceOf("choose Pay {n}\nstep"), R"(1 say "7 {yes: a|b}")");
    QCOMPARE(before.run.variables().shownChoice("Pay {n}"), "Pay {n}");
    Trial now(programOf(gameWithTransition(fields)));
    QCOMPARE(now.traceOf("choose Pay {n}\nstep"), R"(1 say "7 a")");
    QCOMPARE(now.run.variables().shownChoice("Pay {n}"), "Pay 7");
}

void VersionsTest::problems() {
    const auto onSignal = [](std::string_view fields) {
        return gameWithTransition(concat(R"("on": {"signal": "s"}, )", fields));
    };
    using enum Code;
    const std::vector<std::tuple<Game, Code, std::string>> cases = {
        {gameWithTransition(R"("chance": 5, "do": "quit")"), BadTransition,
         "A condition cannot have a `chance`"},
        {onSignal(R"("chance": 0, "do": "quit")"), BadTransition, "above 0 and below 100, not 0."},
        {onSignal(R"("chance": 100, "do": "quit")"), BadTransition, "not 100."},
        {onSignal(R"("reset": true, "do": "load")"), BadTransition, "`reset` cannot go with load"},
        {onSignal(R"("erase": true, "do": "load")"), BadTransition, "`erase` cannot go with load"},
        {onSignal(R"("to": "b", "do": "load")"), BadTransition, "`to` goes with"},
        {onSignal(R"("result": "r", "do": "load")"), BadTransition, "`result` goes with"},
        {onSignal(R"("area": [0, 0, 0, 5], "do": "quit")"), BadTransition, "must be above 0"},
        {onSignal(R"("area": [640, 0, 5, 5], "do": "quit")"), BadTransition, "outside the screen"},
        {gameWithTransition(R"("on": {"key": "A"}, "area": [0, 0, 5, 5], "do": "quit")"), BadTransition,
         "a choice or a signal"},
        {onSignal(R"json("if": "at(a)", "do": "quit")json"), BadExpression, "`at` works only in rules"},
        {onSignal(R"("say": "{n: a|b}", "do": "quit")"), BadPlaceholder, "`n` is a number"},
        {gameWith(R"("status": "{yse: a|b}")"), BadPlaceholder, "no variable is named `yse`"},
        {gameWith(R"("lines": [{"text": "a"}, {"text": "b", "if": "n"}])"), TypeMismatch,
         "line 2 of `lines`"},
        {gameWith(R"("lines": [{"text": "a", "woh": "b"}])"), Code::UnknownField, "Did you mean `who`?"},
        {gameWith(R"("theme": {"accent": "red"})"), BadValue, "`theme.accent` takes a colour"},
        {gameWith(R"("theme": {"panel": "#12345g"})"), BadValue, "`theme.panel`"},
        {gameWith(R"("theme": {"corner": 1})"), Code::UnknownField, "Did you mean `corners`?"},
        {gameWith(R"("settings": ["music", "sound", "music"])"), BadValue, "`music` twice"},
        {gameWithRules(R"({"id": "r"})"), BadExpression, "rule r: A rule needs exactly one"},
        {gameWithRules(R"({"id": "r", "never": "yes", "possible": "yes"})"), BadExpression, "exactly one"},
        {gameWithRules(R"({"id": "", "never": "yes"})"), BadId, "rule 1: A rule needs an id"},
        {gameWithRules(R"({"id": "r", "never": "yes"}, {"id": "r", "never": "yes"})"), DuplicateId,
         "another rule"},
        {gameWithRules(R"json({"id": "r", "never": "at(cave)"})json"), UnknownLoop, "`cave`"},
        {gameWithRules(R"json({"id": "r", "never": "at('a')"})json"), BadExpression, "without quotes"},
        {gameWithRules(R"({"id": "r", "possible": "n"})"), TypeMismatch, "must be true or false"}};
    for (const auto& [game, code, words] : cases) {
        const std::string found = allProblemsOf(game);
        VERIFY_CONTAINS(found, words);
        QVERIFY2(found.find('\n') == std::string::npos && found.ends_with(concat(wordFor(code), "]")),
                 found.c_str());
    }
    QCOMPARE(
        allProblemsOf(onSignal(R"("chance": 0.5, "area": [-5, 0, 9, 9], "say": "{note: a}", "do": "load")")),
        "");
}

void VersionsTest::rulesAreFalseWhereTheyMeetAFault() {
    const auto program = programOf(gameWithRules(R"json({"id": "0", "never": "at(g) and at == 1"},
        {"id": "1", "possible": "at (b)"}, {"id": "2", "staysPossible": "not (own == 1)"},
        {"id": "3", "never": "not (n / 0 == 1)"}, {"id": "4", "never": "not at(a) and not at(b) or own > 0"})json"));
    Trial trial(program);
    const auto verdicts = [&] {
        std::string digits;
        for (const CompiledGameRule& rule : program->gameRules)
            digits += queryHolds(*program, trial.run.state(), rule.expression) ? '1' : '0';
        return digits;
    };
    QCOMPARE(verdicts(), "10000");
    trial.play("tap A\nstep");
    QCOMPARE(verdicts(), "01100");
    QVERIFY(trial.run.variables().evaluate("at(b)") == Value(true));
    trial.play("quit");
    QCOMPARE(verdicts(), "00001");
    VERIFY_CONTAINS(errorOf([&] { trial.play("expect at(a)"); }), "`at` works only in");
    QCOMPARE(join(namesIn("at(cave) and at > n"), " ") + "/" + join(idsIn("at(cave) and at > n"), " "),
             "at n/cave");
}

QTEST_GUILESS_MAIN(VersionsTest)
#include "versions_test.moc"
