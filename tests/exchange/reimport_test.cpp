#include "tests/cli/call.hpp"
#include "tests/exchange/outline.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// A scripted game in a folder, and calls of `import --force` over it.
class ScriptedGame {
public:
    ScriptedGame() {
        folder.write("cave.lua", "");
        folder.write("a.loops.json", writeGame(original));
    }

    QString exported() const {
        Call({"export", path, "-o", folder.path("a.mmd")}).finish();
        return QString::fromStdString(readBytes(folder.path("a.mmd")));
    }

    /// The exit status, then the messages.
    std::string import(const QString& diagram) const {
        Call call({"import", folder.write("a.mmd", diagram.toStdString()), "-o", path, "--force"});
        const int status = call.finish();
        return concat(status, call.err);
    }

    Game saved() const { return readGame(Source(path, readBytes(path))); }

    const ScratchFolder folder;
    const std::string path = folder.path("a.loops.json");
    const Game original = gameOf(R"("id": "mine", "start": "hall", "variables": [{"name": "n", "initial": 1}],
        "loops": [{"id": "hall", "kind": "title", "position": [0, 0], "transitions": [
                      {"on": {"signal": "go"}, "say": "Off we go", "do": "replace", "to": "cave"}]},
                  {"id": "cave", "position": [400, 0], "script": "cave.lua"}])");
};

}  // namespace

class ReimportTest : public QObject {
    Q_OBJECT

private slots:
    void eachNewGameGetsItsOwnId() {
        const ScratchFolder folder;
        const auto idIn = [&](const std::string& name) {
            Call({"import", folder.write("a.dot", "digraph { a -> b }"), "-o", folder.path(name)}).finish();
            return readGame(Source(name, readBytes(folder.path(name)))).id;
        };
        const std::string first = idIn("a.loops.json");
        QVERIFY(isIdentifier(first));
        QVERIFY(idIn("b.loops.json") != first);
    }

    void aFolderStandsForItsGame() {
        const ScriptedGame game;
        const std::string diagram =
            game.folder.write("b.mmd", game.exported().replace("\"go\"", "\"leave\"").toStdString());
        QCOMPARE(Call({"import", diagram, "-o", game.folder.path()}).finish(), 2);
        QVERIFY(readBytes(game.path).find("leave") == std::string::npos);
        QCOMPARE(Call({"import", diagram, "-o", game.folder.path(), "--force"}).finish(), 0);
        VERIFY_CONTAINS(readBytes(game.path), "leave");
        QCOMPARE(game.saved().loops[1].script, "cave.lua");

        const ScratchFolder empty;
        Call refused({"import", diagram, "-o", empty.path()});
        QCOMPARE(refused.finish(), 2);
        VERIFY_CONTAINS(refused.err, "Name a `.loops.json` file");
    }

    void anEditedExportChangesOnlyWhatWasEdited() {
        const ScriptedGame game;
        QCOMPARE(
            game.import(game.exported().replace("\"go\"", "\"Enter\"").replace("LR", "LR\ncave --> shop")),
            "0");
        const Game saved = game.saved();
        QCOMPARE(outlineOf(saved), "*hall title: Enter>cave | cave: next>shop | shop");
        QCOMPARE(concat(saved.id, saved.loops[0].transitions[0].say, saved.loops[1].script),
                 "mineOff we gocave.lua");
        QVERIFY(saved.loops[1].position == game.original.loops[1].position && saved.loops[2].position);
    }

    void aPlainDiagramKeepsDeclarationsAndKindsToo() {
        const ScriptedGame game;
        QCOMPARE(game.import("graph TD\nhall -->|go| cave"), "0");
        QCOMPARE(writeGame(game.saved()), writeGame(game.original));
    }

    void aRenameIsFollowedOrRefused() {
        const ScriptedGame game;
        VERIFY_CONTAINS(game.import("graph TD\nhall -->|go| grotto"), "its `script` would be lost");
        QCOMPARE(writeGame(game.saved()), writeGame(game.original));
        QVERIFY(game.import("graph TD\nhall -->|go| grotto[cave]").starts_with("0"));
        QCOMPARE(concat(game.saved().loops[1].id, " ", game.saved().loops[1].script), "grotto cave.lua");
    }

    void whatGoesWithADeletionIsListed() {
        const std::string messages = ScriptedGame().import("graph TD\nhall");
        VERIFY_CONTAINS(messages, "`cave` is not in the diagram, so it is deleted, with its `script`.");
        VERIFY_CONTAINS(messages, "`go` of `hall` is not in the diagram, so it is deleted, with its `say`.");
    }

    void anotherGameIsReplacedButADamagedOneIsNot() {
        const ScriptedGame game;
        VERIFY_CONTAINS(game.import("graph TD\nx --> y"), "nothing is kept from it");
        QVERIFY(game.saved().id != "mine" && game.saved().variables.empty());
        game.folder.write("a.loops.json", writeGame(game.original) + ",");
        VERIFY_CONTAINS(game.import("graph TD\nhall"), "Nothing was written");
    }
};

QTEST_GUILESS_MAIN(ReimportTest)
#include "reimport_test.moc"
