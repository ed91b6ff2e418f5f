#include <map>
#include <set>

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include "core/disk/game_file.hpp"
#include "core/model/names.hpp"
#include "core/model/problems.hpp"
#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/convert.hpp"
#include "tests/check/random_game.hpp"
#include "tests/exchange/outline.hpp"
#include "tests/exchange/version2_fields.hpp"
#include "tests/support/games.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using enum DiagramLanguage;

namespace {

std::string hostileText(Dice& dice) {
    std::string text;
    for (int count = 1 + dice.below(5); count > 0; --count) {
        text += dice.oneOf({"\"",      "'",    "“",       "”",
                            "\\",      "\\n",  "\\N",     "\n",
                            " ",       "\t",   "\x01",    "[",
                            "]",       "(",    ")",       "{",
                            "}",       "{\"",  "|",       ",",
                            "/",       ";",    ":",       "<script>",
                            "<br>",    "</b>", "<",       "&amp;",
                            "#35;",    "%%",   "%%{",     "`",
                            "*",       "_",    "-->",     "push",
                            "pop",     "exit", "Enter",   "after 1 s",
                            "at once", "end",  "fa:fa-x", "direction LR",
                            "é",       "戦",   "🎮",       "\u00A0",
                            "x"});
    }
    return text;
}

Game hostileGame(Dice& dice) {
    Game game = withVersion2Fields(randomGame(dice), dice);
    game.title = hostileText(dice);
    game.variables.push_back({"motto", hostileText(dice)});
    const auto roughen = [&](Owner& owner) {
        if (dice.percent(70)) owner.label = hostileText(dice);
        for (Transition& transition : owner.transitions) {
            if (dice.percent(30)) transition.label = hostileText(dice);
            if (takesResult(transition.verb) && dice.percent(30)) transition.result = hostileText(dice);
            const Trigger trigger{
                dice.oneOf({TriggerKind::Signal, TriggerKind::Choice, TriggerKind::Command}),
                hostileText(dice)};
            if (!whyNotATrigger(trigger) && dice.percent(50)) transition.on.push_back(trigger);
        }
    };
    for (std::size_t i = 0; i < game.loops.size(); ++i) game.loops.update(i, roughen);
    for (std::size_t i = 0; i < game.groups.size(); ++i) game.groups.update(i, roughen);
    return game;
}

/// The file of all that docs/import-export.md says comes back, with its loops and groups sorted.
std::string carriedPartOf(const Game& game) {
    const auto stripLook = [](auto& holder) {
        holder.image = holder.music = holder.status = std::nullopt, holder.theme = {};
    };
    const auto sorted = [&](const auto& list, const auto& strip) {
        std::map<std::string, std::decay_t<decltype(list[0])>> byId;
        for (auto owner : list) {
            if (owner.label == owner.id) owner.label.clear();
            owner.position.reset();
            owner.unknown.clear();
            stripLook(owner);
            for (Transition& transition : owner.transitions)
                transition.say = {}, transition.fade = {}, transition.bend = {}, transition.labelAt = {},
                transition.unknown = {}, transition.lines = {}, transition.sound = {}, transition.area = {};
            strip(owner);
            byId[owner.id] = owner;
        }
        std::decay_t<decltype(list)> result;
        for (const auto& [id, owner] : byId) result.append(owner);
        return result;
    };
    Game part = game;
    part.id = {}, part.screen = {}, part.notes = {}, part.unknown = {}, part.storyboard = false;
    stripLook(part);
    part.groups = sorted(game.groups, [](Group& group) { group.collapsed = false, group.frameColour = {}; });
    part.loops = sorted(game.loops, [](Loop& loop) {
        loop.text = loop.script = loop.body = loop.params = "", loop.asStubs = false;
        loop.lines = {}, loop.settings = {}, loop.formerly = {};
    });
    return writeGame(part);
}

/// An export that is imported over its own game changes nothing.
void expectNothingLost(const Game& game) {
    QCOMPARE(writeGame(importGame(Dot, "f", exportDot(game), game).game), writeGame(game));
    QCOMPARE(writeGame(importGame(Mermaid, "f", exportMermaid(game), game).game), writeGame(game));
}

void expectRoundTrip(const Game& game) {
    for (const Imported& back :
         {importGame(Dot, "f", exportDot(game)), importGame(Mermaid, "f", exportMermaid(game))}) {
        const QStringList found = QString::fromStdString(carriedPartOf(back.game)).split('\n');
        QCOMPARE(found, QString::fromStdString(carriedPartOf(game)).split('\n'));
        QVERIFY(back.remarks.empty());
    }
    expectNothingLost(game);
}

/// What the real `dot` makes of some graphs, as a JSON object for each.
std::vector<QJsonObject> askDot(const std::string& graphs, const QString& format) {
    QProcess dot;
    dot.start("dot", {"-T" + format});
    dot.write(graphs.c_str());
    dot.closeWriteChannel();
    if (!dot.waitForFinished(120'000) || dot.exitCode() != 0)
        qFatal("dot: %s", qPrintable(dot.readAllStandardError() + dot.errorString()));
    std::vector<QJsonObject> answers;
    for (const QString& text : QString(dot.readAllStandardOutput()).split("\n}\n", Qt::SkipEmptyParts))
        answers.push_back(QJsonDocument::fromJson((text + '}').toUtf8()).object());
    return answers;
}

std::string randomStatements(Dice& dice, const char* arrow, int depth) {
    const auto name = [&] {
        return std::string(dice.oneOf(
            {"a", "\"a\"", "b", "\"b\" + \"c\"", "bc", "-1.5", "é", "\"x \\\"y\"", "<h>", "\"no\\\nde\""}));
    };
    const auto label = [&] { return concat(" [color=red; label=L", dice.below(50), ",]"); };
    const auto end = [&]() -> std::string {
        if (depth > 2 || dice.percent(75)) return concat(name(), dice.oneOf({"", "", ":p", ":p:n", ", z"}));
        return concat(dice.oneOf({"", "subgraph ", "SubGraph s", "subgraph t "}), "{",
                      randomStatements(dice, arrow, depth + 1), "}");
    };
    std::string text;
    for (int count = dice.below(5); count > 0; --count) {
        const int sort = dice.below(6);
        text += sort == 0 ? "node" + label() : sort == 1 ? "edge" + label() : end();
        for (int more = sort - 3; more > 0; --more) text += concat(" ", arrow, " ", end());
        if (sort > 2 && !text.ends_with('}') && dice.percent(50)) text += label();
        text += dice.oneOf({";", "\n", " /* ; */ ", " // }\n", "\n# {\n"});
    }
    return text;
}

using Facts = std::multiset<std::string>;

std::string factsOf(const chart::Chart& chart) {
    Facts facts;
    for (const chart::ChartNode& part : chart.nodes) facts.insert(concat(part.name, "=", part.label));
    for (const chart::ChartEdge& edge : chart.edges)
        facts.insert(concat(chart.nodes[edge.from].name, ">", chart.nodes[edge.to].name, "=", edge.label));
    return join(facts, " ");
}

std::string factsOf(const QJsonObject& graph) {
    const auto text = [](const QJsonValue& object, const char* key) {
        return object[key].toString().toStdString();
    };
    const QJsonArray objects = graph["objects"].toArray();
    Facts facts;
    for (qsizetype i = graph["_subgraph_cnt"].toInt(); i < objects.size(); ++i) {
        const std::string label = text(objects[i], "label");
        facts.insert(
            concat(text(objects[i], "name"), "=", label.starts_with('L') ? label : text(objects[i], "name")));
    }
    for (const QJsonValue edge : graph["edges"].toArray()) {
        facts.insert(concat(text(objects[edge["tail"].toInt()], "name"), ">",
                            text(objects[edge["head"].toInt()], "name"), "=", text(edge, "label")));
    }
    return join(facts, " ");
}

}  // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void everyGameOfOursComesBack() {
        int count = 0;
        for (const char* folder : {"resources", "tests/cases"}) {
            QDirIterator files(QString::fromStdString(sourcePath(folder)), {"*.loops.json"}, QDir::Files,
                               QDirIterator::Subdirectories);
            while (files.hasNext()) {
                const std::string path = files.next().toStdString();
                Game game;
                if (!errorOf([&] { game = loadGame(path); }).empty()) continue;
                const auto problems = findProblems(game, GameFolder(path));
                if (std::ranges::any_of(problems, isError, &GameFinding::code)) {
                    // A draft's bad ids are mended, and its missing targets drawn.
                    QVERIFY(importGame(Dot, path, exportDot(game)).game.loops.size() >= game.loops.size());
                    QVERIFY(importGame(Mermaid, path, exportMermaid(game)).game.loops.size() >=
                            game.loops.size());
                    continue;
                }
                expectRoundTrip(game);
                QVERIFY2(!QTest::currentTestFailed(), path.c_str());
                QVERIFY2(exportDot(game).find("label=\"{") == std::string::npos,
                         "A plain rule was written as JSON.");
                ++count;
            }
        }
        QVERIFY(count > 30);
    }

    void everyFieldSurvivesAnImportOverItsGame() {
        expectNothingLost(loadGame(sourcePath("tests/ship/every_field.loops.json")));
    }

    void hostileLabelsComeBack() {
        for (std::uint32_t seed = 0; seed < 500 && !QTest::currentTestFailed(); ++seed) {
            Dice dice(seed);
            expectRoundTrip(hostileGame(dice));
        }
    }

    void anEditedExportFollowsItsLabels() {
        QString text = QString::fromStdString(
            exportMermaid(gameOf(R"("start": "end", "variables": [{"name": "n", "initial": 1}],
            "loops": [{"id": "end", "transitions": [{"on": {"key": "A"}, "if": "n > 0", "do": "restart"}]}])")));
        text.replace("n > 0", "n > 5")
            .replace("flowchart LR", "flowchart LR\nloop.end -->|Escape<br>push| shop --> loop.end")
            .replace("\n", " \t\r\n");
        QCOMPARE(outlineOf(importGame(Mermaid, "f", text.toStdString()).game),
                 "*end: Escape>push shop, A [n > 5]>restart | shop: next>unwind end");
    }

    void dotShowsOurLabelsAsText() {
        for (std::uint32_t seed = 0; seed < 30; ++seed) {
            Dice dice(seed);
            const Game game = hostileGame(dice);
            // Its JSON does not escape control characters.
            const QJsonObject drawn =
                askDot(QString::fromStdString(exportDot(game)).remove("&#1;").toStdString(), "json").at(0);
            std::map<std::string, QString> shown;
            for (const QJsonValue node : drawn["objects"].toArray()) {
                for (const QJsonValue step : node["_ldraw_"].toArray())
                    shown[node["name"].toString().toStdString()] += step["text"].toString();
            }
            for (const Loop& loop : game.loops)
                QCOMPARE(shown[loop.id],
                         QString::fromStdString(loop.shownName()).remove('\n').remove('\x01'));
        }
    }

    void weReadDotAsDotDoes() {
        std::vector<std::string> graphs;
        for (std::uint32_t seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            const bool isDirected = dice.percent(70);
            graphs.push_back(concat(isDirected ? dice.oneOf({"digraph", "strict digraph"}) : "graph", " {",
                                    randomStatements(dice, isDirected ? "->" : "--", 0), "}\n"));
        }
        const std::vector<QJsonObject> theirs = askDot(join(graphs, ""), "dot_json");
        QCOMPARE(theirs.size(), graphs.size());
        for (std::size_t i = 0; i < graphs.size(); ++i) {
            const std::string ours = factsOf(chart::readDot(Source("f", graphs[i])));
            QVERIFY2(ours == factsOf(theirs[i]),
                     concat(graphs[i], "\n", ours, "\n", factsOf(theirs[i])).c_str());
        }
    }

    void anyStateDiagramGivesAGameWithNoErrorThatWasNotListed() {
        for (std::uint32_t seed = 0; seed < 2000; ++seed) {
            Dice dice(seed);
            const auto state = [&] { return dice.percent(20) ? "[*]" : concat("s", dice.below(7)); };
            std::string text = "stateDiagram\ns7\n";
            int depth = 0;
            for (int count = dice.below(16); count > 0 || depth > 0; --count) {
                if (depth > 0 && dice.percent(25)) {
                    text += "}\n", --depth;
                } else if (count > 0 && dice.percent(20)) {
                    text += concat("state s", dice.below(7), " {\n"), ++depth;
                } else {
                    text += state();
                    text += concat(" --> ", state());
                    text += dice.oneOf({"\n", "\n", ": x\n", ": next\n"});
                }
            }
            const Imported imported = importGame(Mermaid, "f", text);
            const std::string error = firstErrorIn(imported.game);
            const bool isForetold = std::ranges::any_of(imported.remarks, [](const ImportRemark& remark) {
                return remark.text.find("is not marked as an end") != std::string::npos;
            });
            QVERIFY2(error.empty() || (isForetold && error.ends_with("[dead-end]")), (text + error).c_str());
        }
    }
};

QTEST_GUILESS_MAIN(PropertiesTest)
#include "properties_test.moc"
