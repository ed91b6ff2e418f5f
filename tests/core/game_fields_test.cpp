#include "core/format/game_fields.hpp"

#include <set>

#include <QFile>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/json_tree.hpp"
#include "core/model/problems.hpp"
#include "tests/support/games.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

Source projectFile(std::string_view path) {
    QFile file(QString::fromStdString(sourcePath(path)));
    file.open(QFile::ReadOnly);
    return {std::string(path), file.readAll().toStdString()};
}

Game gameWithEveryField() {
    return readGame(projectFile("tests/ship/every_field.loops.json"));
}

/// Calls `visit(record, its description in the schema)` for a record of each type.
template <class Visit>
void forEachSampleRecord(Visit visit) {
    const Game game = gameWithEveryField();
    const Source source = projectFile("resources/schema/loops.schema.json");
    const JsonTree schema(source);
    const auto defined = [&](std::string_view name) {
        return *schema.root().find("definitions")->find(name);
    };
    visit(game, schema.root());
    visit(game.screen, *schema.root().find("properties")->find("screen"));
    visit(game.loops[0], defined("loop"));
    visit(game.loops[0].timing, defined("timing"));
    visit(game.loops[0].transitions[0], defined("transition"));
    visit(game.groups[0], defined("group"));
    visit(game.variables[0], defined("variable"));
    visit(game.notes[0], defined("note"));
    visit(game.theme, defined("theme"));
    visit(game.rules[0], defined("rule"));
    visit(game.loops[0].lines[0], defined("dialogueLine"));
}

}  // namespace

class GameFieldsTest : public QObject {
    Q_OBJECT

private slots:
    void theSchemaHasExactlyTheDeclaredFields() {
        forEachSampleRecord([]<class Record>(const Record&, JsonValue schema) {
            std::set<std::string_view> described;
            schema.find("properties")->forEachField([&](std::string_view name, JsonValue) {
                if (name != "format" && name != "version") described.insert(name);
            });
            const std::set declared(fieldNamesOf<Record>.begin(), fieldNamesOf<Record>.end());
            QCOMPARE(join(described, " "), join(declared, " "));
        });
    }

    void theManualNamesEveryField() {
        const std::string manual(projectFile("docs/format.md").text());
        forEachSampleRecord([&]<class Record>(const Record&, JsonValue) {
            for (const std::string_view name : fieldNamesOf<Record>) {
                const std::string asJson = jsonString(name) + ':';
                QVERIFY2(
                    manual.find(cited(name)) != std::string::npos || manual.find(asJson) != std::string::npos,
                    asJson.c_str());
            }
        });
    }

    /// The tests of the schema, of exports and of merging cover a field by way of this sample.
    void theSampleSetsEveryField() {
        forEachSampleRecord([]<class Record>(const Record& record, JsonValue) {
            forEachFieldOf<Record>([&](const auto& field) {
                QVERIFY2(record.*field.member != defaultsOf<Record>().*field.member,
                         std::string(field.name).c_str());
            });
        });
        QVERIFY(readGame(Source("f", writeGame(gameWithEveryField()))) == gameWithEveryField());
    }

    void aTriggerKeepsItsExtensionFields() {
        const auto gameOn = [](std::string_view trigger) {
            return gameOf(
                concat(R"("start": "a", "loops": [{"id": "a", "transitions": [{"do": "quit", "on": )",
                       trigger, "}]}]"));
        };
        const Game game = gameOn(R"([{"x-why": {"b": 1, "a": 2}, "key": "A"}, {"start": true, "x-n": 1}])");
        VERIFY_CONTAINS(writeGame(game),
                        R"([{"key": "A", "x-why": {"a": 2, "b": 1}}, {"start": true, "x-n": 1}])");
        QVERIFY(findProblems(game, NoFiles()).empty());
        VERIFY_CONTAINS(errorOf([&] { gameOn(R"({"x-why": 1})"); }), "The trigger is empty.");
        VERIFY_CONTAINS(errorOf([&] { gameOn(R"({"key": "A", "if": "false"})"); }), "exactly one field");
    }
};

QTEST_GUILESS_MAIN(GameFieldsTest)
#include "game_fields_test.moc"
