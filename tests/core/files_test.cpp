#include <clocale>
#include <csignal>
#include <random>

#include <QProcess>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/names.hpp"
#include "core/model/vocabulary.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// Makes drafts that use every field, in the form that reading gives: with no default spelt out.
class RandomGames {
public:
    explicit RandomGames(unsigned seed) : random_(seed) {}

    Game game() {
        Game game{.title = text(), .id = text(), .start = text(), .maxDepth = 1 + below(1024)};
        if (chance()) game.screen = {1 + below(2000), 1 + below(2000), chance(), unknown()};
        if (chance()) game.timing = {TimingMode::Event, 26 + below(900), unknown()};
        if (chance()) game.actions = {{"a" + text(), texts()}, {"b", texts()}};
        game.variables = some([&] { return variable(); });
        for (int i = below(3); i > 0; --i) game.groups.append({owner(), chance()});
        for (int i = below(4); i > 0; --i) game.loops.append(loop());
        for (int i = below(2); i > 0; --i) game.notes.append({text(), {number(), -number()}, unknown()});
        addLook(game);
        game.rules =
            some([&] { return GameRule{text(), text(), maybeText(), maybeText(), maybeText(), unknown()}; });
        game.storyboard = chance();
        game.unknown = unknown();
        return game;
    }

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
    bool chance() { return below(2) == 0; }
    double number() { return below(1'000'000) / std::array{1.0, 3.0, 10.0, 1e12}[below(4)]; }

    template <class Enum>
    Enum any() {
        return static_cast<Enum>(below(wordsFor<Enum>.size()));
    }

    template <class Make>
    std::vector<std::invoke_result_t<Make>> some(Make make) {
        std::vector<std::invoke_result_t<Make>> items;
        for (int i = below(3); i > 0; --i) items.push_back(make());
        return items;
    }

    std::string text() {
        static constexpr std::array pieces{"a",  "B",    " ", "\"", "\\",  "\n", "\r",
                                           "\t", "\x01", "é", "😀",  "{x}", ",",  "\u2028"};
        return join(some([&] { return pieces[below(pieces.size())]; }), "");
    }

    std::vector<std::string> texts() {
        return some([&] { return text(); });
    }

    template <class T>
    std::optional<T> maybe(T value) {
        return chance() ? std::optional(std::move(value)) : std::nullopt;
    }

    std::optional<std::string> maybeText() { return maybe(text()); }

    std::vector<DialogueLine> lines() {
        return some([&] { return DialogueLine{text(), text(), text(), maybeText(), unknown()}; });
    }

    void addLook(auto& holder) {
        holder.image = maybeText();
        holder.music = maybeText();
        holder.status = maybeText();
        if (chance()) return;
        holder.theme = {maybeText(),
                        maybeText(),
                        maybeText(),
                        maybeText(),
                        maybe(number() / 100),
                        maybe(any<TextPosition>()),
                        maybe(any<DisabledEntries>()),
                        maybe(chance()),
                        unknown()};
    }

    std::optional<Point> point() {
        return chance() ? std::optional(Point{-number(), number()}) : std::nullopt;
    }

    UnknownFields unknown() {
        if (chance()) return {};
        return {
            {"x-from-elsewhere" + text(), R"({"a": [1, 0.5, null], "b": 123456789012345678901234567890})"}};
    }

    Trigger trigger() {
        const auto kind = any<TriggerKind>();
        if (kind == TriggerKind::After) return {kind, "", number()};
        const Trigger made{kind, kind == TriggerKind::Start ? "" : text()};
        return whyNotATrigger(made) ? trigger() : made;
    }

    Transition transition() {
        return {some([&] { return trigger(); }),
                maybeText(),
                texts(),
                text(),
                any<Verb>(),
                text(),
                texts(),
                text(),
                text(),
                text(),
                number(),
                point(),
                std::nullopt,
                maybe(number()),
                chance(),
                chance(),
                lines(),
                maybe(Box{-number(), number(), number(), number()}),
                text(),
                unknown()};
    }

    Variable variable() {
        const Value initial = std::array<Value, 3>{below(9) - 4, chance(), text()}[below(3)];
        const auto bound = [&] {
            return chance() ? std::optional<std::int64_t>(below(9) - 4) : std::nullopt;
        };
        return {text(), initial, bound(), bound(), chance(), chance(), texts(), unknown()};
    }

    Owner owner() {
        Owner made{text(), text(), text(), point(), some([&] { return transition(); }), texts()};
        addLook(made);
        made.checkpoint = chance();
        made.unknown = unknown();
        return made;
    }

    Loop loop() {
        Loop loop{owner(), text(), any<LoopKind>(), chance(), chance(), {}, text(), text()};
        if (chance()) loop.timing = {any<TimingMode>(), 1 + below(30), unknown()};
        if (chance()) loop.params = R"({"gravity": 9.81, "map": ["#.", ".#"]})";
        loop.variables = some([&] { return variable(); });
        loop.lines = lines();
        loop.settings = some([&] { return any<Setting>(); });
        loop.formerly = texts();
        return loop;
    }

    std::mt19937 random_;
};

QStringList linesOf(const Game& game) {
    return QString::fromStdString(writeGame(game)).split('\n');
}

}  // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsWrittenIsReadBack();
    void theFormIsCanonical();
    void movingALoopChangesOneLine();
    void theLocaleChangesNothing();
    void aFailedSaveLeavesTheOldFile();
    void aSaveFollowsLinksAndKeepsPermissions();
    void whatCouldNotBeReadIsNotSaved();
    void pathsStayInTheFolder();
    void gamesAreFoundAndNamedByTheirFiles();
};

void FilesTest::whatIsWrittenIsReadBack() {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        const Game game = RandomGames(seed).game();
        const std::string text = writeGame(game);
        const Game again = readGame(Source("written", text));
        QCOMPARE(writeGame(again), text);
        QVERIFY2(again == game, text.c_str());
    }
}

void FilesTest::theFormIsCanonical() {
    const Game game =
        gameOf(R"("loops": [{"glow": {"z": 1.50, "a": []}, "kind": "STAGE", "id": "b", "home": false},
        {"transitions": [{"to": "b", "do": "Push", "on": [{"after": 2.0}], "fade": 0, "x-note": "é"}], "id": "a",
         "variables": [{"max": 2147483647, "initial": 3.0, "name": "n"}], "params": {}}],
        "timing": {"mode": "fixed", "rate": 25}, "maxDepth": 16, "start": "a", "$schema": "s", "groups": [])");
    QCOMPARE(writeGame(game), R"({
  "format": "loopgraph",
  "version": 1,
  "$schema": "s",
  "start": "a",
  "loops": [
    {"id": "b", "glow": {"a": [], "z": 1.5}},
    {
      "id": "a",
      "variables": [
        {"name": "n", "initial": 3}
      ],
      "transitions": [
        {"on": {"after": 2}, "do": "push", "to": "b", "x-note": "é"}
      ]
    }
  ]
}
)");
}

void FilesTest::movingALoopChangesOneLine() {
    for (unsigned seed = 0; seed < 100; ++seed) {
        Game game = RandomGames(seed).game();
        if (game.loops.empty()) continue;
        const QStringList before = linesOf(game);
        game.loops.update(seed % game.loops.size(), [](Loop& loop) { loop.position = {12.5, -40}; });
        QStringList added = linesOf(game);
        for (const QString& line : before) added.removeOne(line);
        QCOMPARE(added.size(), 1);
        QVERIFY(added[0].contains("[12.5, -40]") && linesOf(game).size() >= before.size());
    }
}

void FilesTest::theLocaleChangesNothing() {
    const QTemporaryDir locales;
    QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", locales.filePath("comma")}),
             0);
    const Game game =
        gameOf(R"("loops": [{"id": "a", "position": [0.5, 1234567.25], "params": {"g": 9.81}}])");
    const std::string text = writeGame(game);

    qputenv("LOCPATH", locales.path().toLocal8Bit());
    const auto restore = qScopeGuard([] { std::locale::global(std::locale::classic()); });
    std::locale::global(std::locale("comma"));
    QCOMPARE(std::to_string(0.5), "0,500000");
    QCOMPARE(writeGame(game), text);
    QVERIFY(readGame(Source("written", text)) == game);
}

void FilesTest::aFailedSaveLeavesTheOldFile() {
    const ScratchFolder folder;
    const std::string path = folder.write("game.loops.json", "old");
    const Game game = caseGame("mario");

    // A limit on the size of files stands in for a disk that fills.
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string message = errorOf([&] { saveGame(path, game); });
    setrlimit(RLIMIT_FSIZE, &usual);

    VERIFY_CONTAINS(message, path + ": Cannot write");
    VERIFY_CONTAINS(errorOf([&] { saveGame(folder.path("no/such.loops.json"), game); }), "Cannot write");
    VERIFY_CONTAINS(errorOf([&] { saveGame(folder.path(), game); }), "no ordinary file");
    QCOMPARE(readBytes(path), "old");
    QCOMPARE(folder.listing(), "game.loops.json");
}

void FilesTest::aSaveFollowsLinksAndKeepsPermissions() {
    const ScratchFolder folder;
    const std::string real = folder.write("real", "old");
    QCOMPARE(chmod(real.c_str(), 0640), 0);
    QCOMPARE(symlink("real", folder.path("link").c_str()), 0);
    writeAtomically(folder.path("link"), "new");
    struct stat status {};
    QCOMPARE(stat(real.c_str(), &status), 0);
    QCOMPARE(status.st_mode & 0777U, 0640U);
    QCOMPARE(readBytes(real), "new");
}

void FilesTest::whatCouldNotBeReadIsNotSaved() {
    const ScratchFolder folder;
    VERIFY_CONTAINS(errorOf([&] { saveGame(folder.path("a.loops.json"), {.maxDepth = 0}); }),
                    "Nothing was written");
    QCOMPARE(folder.listing(), "");
}

void FilesTest::pathsStayInTheFolder() {
    using enum Files::Presence;
    const ScratchFolder folder;
    const std::string outside = folder.write("game2/a.lua", "");
    const std::string inside = folder.write("game/code/a.lua", "");
    QCOMPARE(symlink(outside.c_str(), folder.path("game/out.lua").c_str()), 0);
    QCOMPARE(symlink("../game2", folder.path("game/door").c_str()), 0);
    QCOMPARE(symlink("code/a.lua", folder.path("game/in.lua").c_str()), 0);
    const GameFolder files(folder.path("game/g.loops.json"));
    for (const char* path : {"code/a.lua", "./code/../code/a.lua", "in.lua"})
        QCOMPARE(files.look(path), Found);
    for (const char* path : {"a.lua", "code", "code/a.lua/b"}) QCOMPARE(files.look(path), Missing);
    for (const char* path :
         {"../game2/a.lua", "../game/code/a.lua", "../none", "out.lua", "door/a.lua", inside.c_str()}) {
        QCOMPARE(files.look(path), OutsideTheFolder);
    }
}

void FilesTest::gamesAreFoundAndNamedByTheirFiles() {
    const ScratchFolder folder;
    const std::string castle = folder.write("castle.loops.json", "");
    folder.write("._castle.loops.json", "");
    QCOMPARE(findGameFile(folder.path()), castle);
    folder.write("moat.loops.json", "");
    VERIFY_CONTAINS(errorOf([&] { loadGame(findGameFile(folder.path())); }), "a folder with 2 games");

    QCOMPARE(titleOf({}, castle), "castle");
    QCOMPARE(idOf({}, castle), "castle");
    QVERIFY(!whyNotAnId(idOf({}, "замок.loops.json")));
    QVERIFY(idOf({}, "замок.loops.json") != idOf({}, "ров.loops.json"));
}

QTEST_APPLESS_MAIN(FilesTest)
#include "files_test.moc"
