#include <map>

#include <QTest>

#include "core/check/check.hpp"
#include "core/model/text.hpp"
#include "tests/support/games.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

class ScriptFolder final : public Files {
public:
    explicit ScriptFolder(std::map<std::string, std::string> files) : files_(std::move(files)) {}

    Presence look(std::string_view path) const override {
        return files_.contains(cleaned(path)) ? Presence::Found : Presence::Missing;
    }

    mutable int reads = 0;

private:
    static std::string cleaned(std::string_view path) {
        return std::string(path.substr(path.starts_with("./") ? 2 : 0));
    }
    std::optional<std::string> contents(std::string_view path, std::size_t /*mostBytes*/) const override {
        ++reads;
        return files_.at(cleaned(path));
    }

    std::map<std::string, std::string> files_;
};

/// A stage that waits for `cleared`, with those further fields.
Game stageWith(std::string_view fields = "") {
    return gameOf(concat(R"("start": "a", "loops": [{"id": "a", "script": "a.lua", )", fields,
                         R"("transitions": [{"on": {"signal": "cleared"}, "do": "replace", "to": "end"}]},
                            {"id": "end", "kind": "ending"}])"));
}

/// A chain of stages that share a script.
Game chainOf(int stages) {
    std::string loops;
    for (int i = 0; i < stages; ++i) {
        loops += concat(R"({"id": "s)", i, R"(", "script": ")", i % 2 == 0 ? "" : "./",
                        R"(a.lua", "transitions": [)",
                        R"({"on": {"signal": "cleared"}, "do": "replace", "to": "s)", i + 1, "\"}]},");
    }
    return gameOf(
        concat(R"("start": "s0", "loops": [)", loops, R"({"id": "s)", stages, R"(", "kind": "ending"}])"));
}

QString codesOf(const CheckReport& report) {
    QStringList codes;
    for (const CheckFinding& finding : report.findings)
        codes << QString::fromStdString(std::string(wordFor(finding.code)));
    return codes.join(' ');
}

}  // namespace

class ScriptFindingsTest : public QObject {
    Q_OBJECT

private slots:
    void readsOrdinaryLua_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("codes");
        QTest::addColumn<QString>("fields");
        const auto add = [](const char* codes, const char* script, const char* fields = "") {
            QTest::addRow("%s %s", script, fields) << script << codes << fields;
        };
        for (const char* sound :
             {"signal('cleared')",
              "signal 'cleared'",
              "signal[[cleared]]",
              "_G.signal('cl\\101ared')",
              "#!/usr/bin/lua\nsignal('cleared')",
              "\xEF\xBB\xBFsignal('cleared')\r\n",
              "local raise = signal raise('cleared')",
              "pcall(signal, 'cleared')",
              "_G['signal']('cleared')",
              "local names = {'cleared'} signal(names[1])",
              "for name in pairs{cleared = 1} do signal(name) end",
              "signal(won and 'cleared' or 'lost')",
              "signal('door ' .. n)",
              "local name = 'cle' .. rest signal(name)",
              "local name = a .. b signal(name)",
              "signal(('%sed'):format(verb))",
              "signal(table.concat(parts))",
              "signal(name:lower())",
              "function event(e) signal(e.text) end",
              "function resume(result) signal(result) end",
              "signal(loop_id())",
              "signal(read_json('level.json').goal)",
              "load('sig' .. 'nal(name)')()",
              "for _, o in ipairs(world.load_map('a.tmx').objects) do signal(o.class) end",
              "signal('cleared') -- signal('old')",
              "signal('cleared') --[[\nsignal('old') ]]",
              "signal('cleared') help = [=[ signal('name') ]=]",
              "signal('cleared') bus:signal('ping') bus.signal('ping')",
              "signal('cleared') do local signal = print signal('ping') end",
              "signal('cleared') local function f(a, signal) signal('ping') end",
              "signal('cleared') for _, signal in ipairs{print} do signal('ping') end",
              "local old = signal function signal(name) old('cleared') end signal('ping')",
              "require('lib.goal').reach()",
              "require('lib.' .. name)",
              "require(params.module)",
              "require('gone')"})
            add("", sound);
        add("", "signal(params.goal)", R"("params": {"goal": "cleared"},)");
        add("", "for name in pairs(params.doors) do signal(name) end",
            R"("params": {"doors": {"cleared": 1}},)");
        add("", "params.goal = 'cle' .. rest signal(params.goal)");
        add("", "signal(vars.goal)", R"("variables": [{"name": "goal", "initial": "cleared"}],)");
        add("", "signal('claered')", R"("allow": ["unknown-signal", "unraised-signal"],)");
        add("", "function (", R"("allow": ["bad-script"],)");

        add("unraised-signal", "");
        add("unraised-signal", "-- signal('cleared')");
        add("unraised-signal", "signal(params.goal) log(('%d'):format(n))",
            R"("params": {"goal": "claered"},)");
        add("unraised-signal",
            "local names = {'claered'} signal(names[1]) gfx.text('Score ' .. vars.score, 0, 0)");
        add("unraised-signal", "require('lib.other')");
        add("unknown-signal unraised-signal", "local cleared = true signal('claered') log('Stage ' .. n)");
        add("unknown-signal", "signal('cleared') signal('a') signal('b')");
        add("unknown-signal", "local signal = signal signal('cleared') signal('ping')");
        add("unknown-signal",
            "local function f(signal) end t = {signal = 1} signal('cleared') signal('ping')");
        add("bad-script", "function update()\n signal('claered')");
        add("bad-script", "goto nowhere");
        add("bad-script", "\x1bLua");
        add("bad-script", "if rare then require 'lib.outer' end signal('cleared')");
    }

    void readsOrdinaryLua() {
        QFETCH(QString, script);
        QFETCH(QString, fields);
        const ScriptFolder folder(
            {{"a.lua", script.toStdString()},
             {"lib/goal/init.lua",
              "require 'a' return {reach = function() signal('cleared') signal('spare') end}"},
             {"lib/other.lua", "signal('spare')"},
             {"lib/outer.lua", "require 'lib/broken'"},
             {"lib/broken.lua", "\n\nend"}});
        const CheckReport report = check(stageWith(fields.toStdString()), folder);
        QVERIFY(report.complete);
        QTEST(codesOf(report), "codes");
    }

    void aMisspeltSignalIsOneProblemWithItsLineAndTheNearName() {
        const CheckReport report =
            check(stageWith(), ScriptFolder({std::pair("a.lua", "\nsignal('claered')")}));
        QCOMPARE(report.findings.size(), 2U);
        QCOMPARE(report.findings[0].problem, report.findings[1].problem);
        QVERIFY(report.findings[0].message.starts_with("a.lua:2 ") &&
                report.findings[0].message.ends_with("Did you mean `cleared`?"));
        QCOMPARE(report.findings[1].place, Place::loop(0).transitionAt(0));
        QVERIFY2(report.summary.find("always") == std::string::npos &&
                     report.summary.find("Proved") == std::string::npos,
                 report.summary.c_str());
    }

    void aScriptMayServeLoopsThatWaitForDifferentSignals() {
        const Game game = gameOf(
            R"("start": "a", "groups": [{"id": "g", "transitions": [{"on": {"signal": "died"}, "do": "restart"}]}],
            "loops": [{"id": "a", "group": "g", "script": "a.lua", "transitions": [{"on": {"signal": "left"}, "do": "replace", "to": "b"}]},
                      {"id": "b", "script": "b.lua", "home": true, "transitions": [{"on": {"signal": "right"}, "do": "restart"}]}])");
        const ScriptFolder folder(
            {{"a.lua", "signal('left') signal('right') signal('died')"}, {"b.lua", "require 'a'"}});
        QCOMPARE(codesOf(check(game, folder)), "");
    }

    void aSignalThatSomethingElseCanRaiseIsNotReported() {
        const auto codes = [](std::string_view other, std::string_view trigger) {
            const Game game =
                gameOf(concat(R"("start": "a", "groups": [{"id": "g", "transitions": [{"do": "restart", )",
                              trigger, R"(}]}],
                "loops": [{"id": "a", "group": "g", "script": "a.lua", "transitions": [{"on": {"key": "B"}, "do": "replace", "to": "b"}]},
                          {"id": "b", "group": "g", "home": true)",
                              other, "}]"),
                       2);
            return codesOf(check(game, ScriptFolder({{"a.lua", ""}, {"b.lua", "signal('died')"}})));
        };
        constexpr std::string_view died = R"("on": {"signal": "died"})";
        constexpr std::string_view silent = R"(, "script": "a.lua")";
        QCOMPARE(codes(silent, died), "unraised-signal");
        QCOMPARE(codes(R"(, "script": "b.lua")", died), "");
        QCOMPARE(codes(R"(, "body": "Boss")", died), "");
        QCOMPARE(codes("", died), "");
        QCOMPARE(codes(silent, R"("on": [{"signal": "died"}, {"key": "R"}])"), "");
        QCOMPARE(codes(silent, concat(died, R"(, "area": [0, 0, 9, 9])")), "");
    }

    void manyLoopsWithOneBrokenScriptAreOneProblemAndItIsReadOnce() {
        const ScriptFolder folder({{"a.lua", "require 'lib'"}, {"lib.lua", "x = 1\nx = = 2"}});
        const CheckReport report = check(chainOf(50), folder);
        QCOMPARE(report.findings.size(), 50U);
        QCOMPARE(report.findings.back().problem, report.findings.front().problem);
        QCOMPARE(report.findings.back().script.file, "lib.lua");
        QCOMPARE(report.findings.back().script.line, 2);
        QCOMPARE(folder.reads, 2);
    }
};

QTEST_GUILESS_MAIN(ScriptFindingsTest)
#include "script_findings_test.moc"
