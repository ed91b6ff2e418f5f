// Scripts through the real program, and the reference and annotations against the sandbox.

#include <clocale>
#include <set>

#include <QRegularExpression>

#include "core/disk/game_file.hpp"
#include "tests/cli/call.hpp"
#include "tests/script/scripted.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class ToolingTest : public QObject {
    Q_OBJECT

private slots:
    void casesGiveTheirTraces();
    void aRunRepeatsInAnyProcessAndLocale();
    void aScriptReadsNothingOutsideItsFolder();
    void addLoopWritesAScriptThatRuns();
    void addLoopLeavesNothingBehindWhenItFails();
    void theManualsWholeGameCanBeLostAndWon();
    void everyExampleOfTheReferenceLogsWhatItSays();
    void theReferenceAndTheAnnotationsNameAllThatIsOffered();
};

namespace {

std::string gameWith(std::string_view loopFields) {
    return concat(R"({"format": "loopgraph", "version": 1, "start": "a", "loops": [{"id": "a")", loopFields,
                  "}]}");
}

QString textOf(std::string_view path) {
    return QString::fromStdString(readBytes(sourcePath(path)));
}

/// The files of a folder, one after another.
QString textOfAll(const std::string& folder, const std::string& suffix) {
    std::string all;
    for (const std::string& path : test::filesIn(folder, suffix)) all += "\n" + readBytes(path);
    return QString::fromStdString(all);
}

QStringList capturesIn(const QString& text, const QString& pattern) {
    QStringList found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(text)) found << match.captured(1);
    return found;
}

}  // namespace

void ToolingTest::casesGiveTheirTraces() {
    const std::vector<std::string> plays = test::filesIn("tests/cases/scripts", ".a.play");
    QVERIFY(!plays.empty());
    for (const std::string& play : plays) {
        const std::string stem = play.substr(0, play.rfind(".a.play"));
        Call call({"run", concat(stem, gameFileSuffix), "--play", play, "--trace"});
        const int status = call.finish();
        QCOMPARE(call.out, readBytes(stem + ".a.trace"));
        QCOMPARE(status, call.out.ends_with("script-error\n") ? 1 : 0);
    }
}

void ToolingTest::aRunRepeatsInAnyProcessAndLocale() {
    const ScratchFolder folder;
    const std::string script = R"(
        local t = {}
        for i = 1, 30 do t[{}], t["k" .. i], t[i / 4] = i, i, i end
        t[print], t[math.sin], t[type], t[world], t[string.rep] = 31, 32, 33, 34, 35
        for key, i in pairs(t) do world.spawn{x = i, vx = math.random(), name = tostring(key)} end
        log(0.5, 1.0, ("%.1f"):format(0.5), tonumber("0.5"), tonumber("0,5"), "a" < "B", ("\xe4"):find("%a"), ("\xe4"):upper():byte()))";
    const std::string game = folder.write("g.loops.json", gameWith(R"(, "script": "a.lua")"));
    folder.write("a.lua", script);
    const std::string plain = "0.5 1.0 0.5 0.5 nil false nil 228";
    std::set<std::string> outputs;
    for (int i = 0; i < 4; ++i) {
        Call call({"run", game, "--play", "-", "--trace", "--hash"});
        QCOMPARE(call.finish("step 9"), 0);
        VERIFY_CONTAINS(call.out, plain);
        outputs.insert(call.out);
    }
    QCOMPARE(outputs.size(), 1U);

    // The command line never sets a locale, but Qt does.
    const std::uint64_t hash = Scripted(script).step(9).run.hash();
    const QTemporaryDir locales;
    QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", locales.filePath("comma")}),
             0);
    qputenv("LOCPATH", locales.path().toLocal8Bit());
    const auto restore = qScopeGuard([] { std::setlocale(LC_ALL, "C"); });
    QVERIFY(std::setlocale(LC_ALL, "comma"));
    Scripted german(script);
    QCOMPARE(german.step(9).output(), plain);
    QCOMPARE(german.run.hash(), hash);
    QCOMPARE(std::to_string(0.5), "0,500000");
}

void ToolingTest::aScriptReadsNothingOutsideItsFolder() {
    const ScratchFolder folder;
    const std::string secret = folder.write("secret.lua", "log('seen')");
    const std::string game = folder.write("game/g.loops.json", gameWith(R"(, "script": "a.lua")"));
    QVERIFY(
        QFile::link(QString::fromStdString(secret), QString::fromStdString(folder.path("game/link.lua"))));
    for (const std::string& name : std::vector<std::string>{"../secret", secret, "link"}) {
        folder.write("game/a.lua", concat("require '", name, "'"));
        Call call({"run", game, "--play", "-", "--trace"});
        QCOMPARE(call.finish(), 1);
        QCOMPARE(call.out, "0 init a\n0 error script-error\n");
        VERIFY_CONTAINS(call.err, "outside the game's folder");
    }
}

void ToolingTest::addLoopWritesAScriptThatRuns() {
    const ScratchFolder folder;
    const std::string game =
        folder.write("g.loops.json", R"({"format": "loopgraph", "version": 1, "loops": []})");
    folder.write(".luarc.json", "mine");
    Call add({"add-loop", game, "cellar", "--lua"});
    QCOMPARE(add.finish(), 0);
    QCOMPARE(add.out, folder.path("cellar.lua\n"));
    QCOMPARE(loadGame(game).loops[0].script, "cellar.lua");
    QCOMPARE(readBytes(folder.path(".luarc.json")), "mine");
    const QString annotations = QString::fromStdString(readBytes(folder.path(".loopgraph/loopgraph.lua")));
    QVERIFY(annotations.startsWith("---@meta\n"));
    QVERIFY(annotations.endsWith(textOfAll("resources/lua/annotations", ".lua")));
    Call test({"test", game, folder.write("a.play", "tap A\nstep 2\nquit")});
    QVERIFY2(test.finish() == 0, test.err.c_str());
}

void ToolingTest::addLoopLeavesNothingBehindWhenItFails() {
    const ScratchFolder folder;
    const std::string text = gameWith(concat(R"(, "text": ")", std::string(200'000, 'x'), "\""));
    const std::string game = folder.write("g.loops.json", text);
    folder.write("mine.lua", "mine");
    for (const auto& [name, words] : Cases{{"1st", "`1st`"},
                                           {"../up", "`../up`"},
                                           {"a", "is taken"},
                                           {"A", "letter case"},
                                           {"mine", "is there already"},
                                           {"fine", "g.loops.json: Cannot write"}}) {
        // Under this limit the script can be written, but not the game.
        Call call({"add-loop", game, name}, R"(trap '' XFSZ; ulimit -f 160; exec "$@")");
        QCOMPARE(call.finish(), 2);
        VERIFY_CONTAINS(call.err, words);
        QCOMPARE(folder.listing(), "g.loops.json mine.lua");
        QCOMPARE(readBytes(game) + readBytes(folder.path("mine.lua")), text + "mine");
    }
}

void ToolingTest::theManualsWholeGameCanBeLostAndWon() {
    const ScratchFolder folder;
    const QStringList files = capturesIn(textOf("docs/scripts.md"), "(?s)```(?:json|lua)\n(.*?)```");
    const std::string game = folder.write("catch.loops.json", files.value(0).toStdString());
    const auto playsUntil = [&](const std::string& loop, const QString& script) {
        folder.write("field.lua", script.toStdString());
        Call call({"run", game, "--play", "-"});
        QVERIFY2(call.finish("choose Play\nstep-until field\nstep-until " + loop) == 0, call.err.c_str());
        QCOMPARE(call.err, "");
    };
    playsUntil("title", files.value(1));
    playsUntil("won", files.value(1) + "after(0, function() basket.x, basket.w = 0, 640 end)");
}

void ToolingTest::everyExampleOfTheReferenceLogsWhatItSays() {
    const QStringList examples =
        capturesIn(textOf("docs/scripts.md") + textOf("docs/world.md") + textOf("docs/drawing.md") +
                       textOf("docs/input.md") + textOf("docs/maps.md").section("## Tile maps", 1),
                   "(?s)```lua\n(.*?)```");
    QVERIFY(!examples.empty());
    for (const QString& example : examples) {
        Scripted game(example.toStdString());
        game.step(30).tap("Space").run.queue(Input::mouse(1, 1));
        QCOMPARE(game.step(60).output(), capturesIn(example, "--> (.*)").join('\n').toStdString());
    }
}

void ToolingTest::theReferenceAndTheAnnotationsNameAllThatIsOffered() {
    Scripted game(R"(
        local stock = {_G = 1, coroutine = 1, math = 1, string = 1, table = 1, utf8 = 1}
        local function list(prefix, thing) for name in pairs(thing) do log(prefix .. name) end end
        for name, value in pairs(_G) do
          if pcall(pairs, value) and not stock[name] and name ~= "params" and pairs(value)(value) then list(name .. ".", value) else log(name) end
        end
        local object = world.spawn{tag = "t", image = "hero.png", update = log, touch = log, after_physics = log}
        list("object.", object) list("traits.", world.traits(object)) list("camera.", world.camera)
        list("map.", world.tile_map(8)) list("timer.", after(1, log)))");
    QCOMPARE(game.error(), "");
    const QString reference = textOfAll("docs", ".md");
    const QString annotations = textOfAll("resources/lua/annotations", ".lua");
    const QString ofLua = textOf("docs/scripts.md").section("## Lua's own library", 1);
    QStringList offered{"object.remove", "init",   "finish",        "pause", "resume",
                        "event",         "update", "after_physics", "draw"};
    for (const std::string& name : game.log) offered << QString::fromStdString(name);
    for (const QString& name : offered) {
        const QString pattern = QString(name).replace(".", "[.:]");
        QVERIFY2(reference.contains(QRegularExpression("`" + pattern + "[`({]")), qPrintable(name));
        if (!name.contains('.') && ofLua.contains("`" + name + "`")) continue;
        const QString field = name.contains('.') ? "|@field " + name.section('.', 1) + "\\b" : "";
        QVERIFY2(annotations.contains(QRegularExpression("\n(function )?" + pattern + "[ (]" + field)),
                 qPrintable(name));
    }
    for (QString name : capturesIn(annotations, R"(\nfunction ([\w.:]+))"))
        QVERIFY2(offered.contains(name.replace(':', '.')), qPrintable(name));
}

QTEST_GUILESS_MAIN(ToolingTest)
#include "tooling_test.moc"
