#include "editor/tools/edit/mentions.hpp"

#include <QTest>

#include "editor/tools/edit/edit.hpp"
#include "editor/tools/edit/naming.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// The script after renaming `x`, with a `?` before each place that is only reported.
QString renamed(const std::string& script, NameKind kind, const char* to = "new", bool isInData = false) {
    std::vector<Mention> mentions = mentionsInScript(script, {kind, "x", to}, isInData);
    for (Mention& mention : mentions) {
        if (!mention.replacement) mention.replacement = "?" + script.substr(mention.offset, mention.length);
    }
    return QString::fromStdString(rewritten(script, mentions));
}

std::vector<Rename> renamesIn(RenameLog& log) {
    const std::vector<PendingRename> pending = log.pending();
    return {pending.begin(), pending.end()};
}

}  // namespace

class MentionsTest : public QObject {
    Q_OBJECT

private slots:
    void renamesAreFoundByComparingVersions() {
        Game game = gameOf(
            R"("start": "m", "actions": {"jump": ["Space"], "run": ["X"]}, "variables": [{"name": "lives", "initial": 1}],
            "loops": [{"id": "m", "transitions": [{"on": {"choice": "cave"}, "do": "push", "to": "cave"},
                {"on": {"signal": "a"}, "do": "stay"}, {"on": {"signal": "b"}, "do": "stay"}]}, {"id": "cave"}])");
        RenameLog log(game);
        reorderTransition(game, Place::loop(0).transitionAt(1), 2);
        QVERIFY(!log.follow(game));
        nameOwner(game, Place::loop(1), "Deep cave");
        renameVariable(game, "lives", "hearts");
        renameAction(game, "jump", "spring");
        QVERIFY(log.follow(game));
        renameVariable(game, "hearts", "lives");
        log.follow(game);
        const std::vector<Rename> expected{{NameKind::Loop, "cave", "deep_cave"},
                                           {NameKind::Action, "jump", "spring"},
                                           {NameKind::Choice, "cave", "Deep cave"}};
        QVERIFY(renamesIn(log) == expected);
    }

    void aDeletionIsFoundUntilItIsUndone() {
        const Game before =
            gameOf(R"("variables": [{"name": "level", "initial": 1}], "loops": [{"id": "a"}, {"id": "b"}])");
        RenameLog log(before);
        QVERIFY(log.follow(gameOf(R"("loops": [{"id": "b"}])")));
        const std::vector<Rename> expected{{NameKind::Loop, "a"}, {NameKind::Variable, "level"}};
        QVERIFY(renamesIn(log) == expected);
        log.follow(before);
        QVERIFY(log.pending().empty());
    }

    void aNameThatOtherLoopsKeepConcernsOnlyTheScriptsThatLostIt() {
        const auto gameWith = [](const std::string& signal) {
            return gameOf(R"("groups": [{"id": "g", "transitions": [{"on": {"signal": ")" + signal +
                          R"("}, "do": "stay"}]}],
                "loops": [{"id": "a", "group": "g", "script": "./a.lua"},
                          {"id": "b", "script": "b.lua", "transitions": [{"on": {"signal": "won"}, "do": "stay"}]}])");
        };
        RenameLog log(gameWith("won"));
        log.follow(gameWith("done"));
        const std::vector<PendingRename> pending = log.pending();
        QVERIFY(pending.size() == 1 && pending[0].isPartial &&
                pending[0].scripts == std::set<std::string>{"a.lua"});
    }

    void aPlayFileIsRewrittenByItsInstructions() {
        const std::string play =
            "saved x 1\r\n# x\n expect-stack x xx  x\nexpect x + xx == 'x'\nsignal x\nchoose x y";
        const auto after = [&](NameKind kind) {
            return QString::fromStdString(rewritten(play, mentionsInPlayFile(play, {kind, "x", "new"})));
        };
        QCOMPARE(after(NameKind::Variable).count("new"), 2);
        QVERIFY(after(NameKind::Variable).contains("expect new + xx == 'x'"));
        QVERIFY(after(NameKind::Loop).contains("1\r\n# x\n expect-stack new xx  new\nexpect x"));
        QVERIFY(after(NameKind::Signal).endsWith("signal new\nchoose x y"));
        QVERIFY(!after(NameKind::Choice).contains("new"));
    }

    void whatARecordingNotesIsRewrittenToo() {
        std::string play =
            "> 0 init x\n> 1 update: write x 1\n> 1 set x \"a: x\"\n> 1 event 2: signal \"x\"\n> 2 log \"x\"";
        for (const Rename& rename : {Rename{NameKind::Loop, "x", "l"}, Rename{NameKind::Variable, "x", "v"},
                                     Rename{NameKind::Signal, "x", "s"}})
            play = rewritten(play, mentionsInPlayFile(play, rename));
        QCOMPARE(play,
                 "> 0 init l\n> 1 update: write v 1\n> 1 set v \"a: x\"\n> 1 event 2: signal \"s\"\n> 2 log "
                 "\"x\"");
    }

    void whatAHostRecordsIsRewrittenToo() {
        std::string play = "put x \"x\"\nraise x\nstep\n> 1 raise x";
        for (const Rename& rename :
             {Rename{NameKind::Variable, "x", "v"}, Rename{NameKind::Signal, "x", "s"}})
            play = rewritten(play, mentionsInPlayFile(play, rename));
        QCOMPARE(play, "put v \"x\"\nraise s\nstep\n> 1 raise s");
    }

    void onlySureUsesOfAVariableAreRewritten() {
        for (const auto& [script, expected] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"x = vars.x + vars.xx + myvars.x + vars ['\\120'] + _G.vars\n.x",
                  "x = vars.new + vars.xx + myvars.x + vars ['new'] + _G.vars\n.new"},
                 {"log('vars.x', [[vars.x]], 'a' .. vars.x) -- vars.x",
                  "log('vars.x', [[vars.x]], 'a' .. vars.new) -- vars.x"},
                 {"local npc = {vars = {x = 7}} log(npc.vars.x, f().vars.x, vars.x)",
                  "local npc = {vars = {x = 7}} log(npc.vars.?x, f().vars.?x, vars.new)"},
                 {"local v = vars log(v.x, vars.x)", "local v = vars log(v.?x, vars.new)"},
                 {"local vars = vars log(o.x, vars.x)", "local vars = vars log(o.x, vars.new)"},
                 {"local a, vars = 1, {} log(vars.x)", "local a, vars = 1, {} log(vars.?x)"},
                 {"function m:f(a, vars) return vars.x end", "function m:f(a, vars) return vars.?x end"},
                 {"for _, vars in f do vars.x = 1 end", "for _, vars in f do vars.?x = 1 end"},
                 {"for k in pairs{x = 1} do log(vars[k], 'x') end",
                  "for k in pairs{?x = 1} do log(vars[k], ?'x') end"},
                 {"log(vars['y' .. n])", "log(vars['y' .. n])"},
             })
            QCOMPARE(renamed(script, NameKind::Variable), expected);
        QCOMPARE(renamed("vars.x = 1", NameKind::Variable, "end"), "vars[\"end\"] = 1");
        QCOMPARE(renamed("hud.show(vars)", NameKind::Variable, "new", true), "hud.show(?vars)");
        for (const char* script :
             {"vars['key_' .. colour] = 1", "vars[('key_%s'):format(c)] = 1", "vars[a .. '_red'] = 1"})
            QCOMPARE(mentionsInScript(script, {NameKind::Variable, "key_red", "red"}).size(), 1U);
    }

    void onlySureUsesOfOtherNamesAreRewritten() {
        QCOMPARE(renamed("signal 'x' signal(\n\"x\") signal [[x]] log('x') bus:signal('x')", NameKind::Signal,
                         "it's"),
                 "signal 'it\\'s' signal(\n\"it's\") signal \"it's\" log(?'x') bus:signal(?'x')");
        QCOMPARE(renamed("local function signal(s) end signal 'x'", NameKind::Signal),
                 "local function signal(s) end signal ?'x'");
        QCOMPARE(renamed("input.held_for('x') signal('x') input.held(x)", NameKind::Action),
                 "input.held_for('new') signal(?'x') input.held(x)");
        QCOMPARE(renamed("if loop_id() == 'x' or 'x' ~= loop_id() or loop_id() == 'y' then log 'x' end",
                         NameKind::Loop),
                 "if loop_id() == 'new' or 'new' ~= loop_id() or loop_id() == 'y' then log ?'x' end");
        QCOMPARE(renamed("local maps = {x = 1} log(maps[loop_id()], loop_id() == 'x' .. n)", NameKind::Loop),
                 "local maps = {?x = 1} log(maps[?loop_id()], ?loop_id() == ?'x' .. n)");
    }
};

QTEST_APPLESS_MAIN(MentionsTest)
#include "mentions_test.moc"
