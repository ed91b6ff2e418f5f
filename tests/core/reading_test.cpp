#include <random>

#include "core/check/check.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/save_file.hpp"
#include "core/model/problems.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/games.hpp"
#include "tests/support/heap.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::string complaintAbout(std::string text) {
    return errorOf([&] { readGame(Source("f", std::move(text))); });
}

/// The fields stand on line 2.
std::string complaintAboutFields(std::string_view fields) {
    return complaintAbout(concat("{\"format\": \"loopgraph\", \"version\": 1,\n", fields, "}"));
}

/// `make(i)` for each i below `count`, with commas between.
template <class Make>
std::string listOf(std::size_t count, Make make) {
    std::string items;
    for (std::size_t i = 0; i < count; ++i) items += concat(i == 0 ? "" : ",", make(i));
    return items;
}

/// A faulty text in which `@` marks the place that the message must name.
struct BadFile {
    std::string marked;
    std::string_view words;

    std::string text() const { return std::string(marked).erase(marked.find('@'), 1); }
    std::string place(int firstLine) const {
        const std::string before = marked.substr(0, marked.find('@'));
        return concat("f:", firstLine + std::ranges::count(before, '\n'), ":",
                      characterCount(before.substr(before.rfind('\n') + 1)) + 1, ": ");
    }
};

}  // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void casesGiveWhatIsExpected();
    void oddlySavedFilesReadAsTheCleanOne();
    void brokenJsonIsPlacedAndExplained();
    void wrongValuesArePlacedAndExplained();
    void limitsAreExact();
    void aHugeFileIsRefusedInLittleMemory();
    void aWideGameIsCheckedInOneGo();
    void hugeFilesAreRefused();
    void damagedFilesAreReadOrPlaced();
    void savesOfRelease1AreRead();
};

void ReadingTest::casesGiveWhatIsExpected() {
    QStringList rows =
        QString::fromStdString(readBytes(sourcePath("tests/cases/files/expected.tsv"))).trimmed().split('\n');
    rows.removeFirst();
    QCOMPARE(static_cast<std::size_t>(rows.size()), test::filesIn("tests/cases/files", ".json").size());
    for (const QString& row : rows) {
        const auto cell = [&](int column) { return row.section('\t', column, column).toStdString(); };
        const std::string path = sourcePath("tests/cases/files/" + cell(0));
        if (cell(1) == "2") {
            const std::string message = errorOf([&] { loadGame(path); });
            VERIFY_CONTAINS(message, concat(path, ":", cell(3), ":"));
            if (cell(4) != "-") VERIFY_CONTAINS(lowerAscii(message.substr(path.size())), cell(4));
            continue;
        }
        const std::vector<GameFinding> problems = findProblems(loadGame(path), GameFolder(path));
        std::string codes = problems.empty() ? "-" : "";
        for (const GameFinding& problem : problems) codes += concat(" ", wordFor(problem.code));
        VERIFY_CONTAINS(codes, cell(2));
        QVERIFY2(anyError(problems) == (cell(1) == "1") && problems.empty() == (cell(2) == "-"),
                 qPrintable(row));
    }
}

void ReadingTest::oddlySavedFilesReadAsTheCleanOne() {
    const auto load = [](std::string_view name) {
        return loadGame(sourcePath(concat("tests/cases/files/", name, gameFileSuffix)));
    };
    for (const char* name : {"byte-order-mark", "utf16-little-endian", "utf16-big-endian", "crlf",
                             "whole-numbers-with-point", "fields-backwards", "capital-letters"}) {
        QVERIFY2(load(name) == load("clean"), name);
    }
    QCOMPARE(std::string(Source("f", std::string("\xFF\xFE\x3D\xD8\x00\xDE\r\0", 8)).text()), "😀\n");
}

void ReadingTest::brokenJsonIsPlacedAndExplained() {
    const std::vector<BadFile> faults = {
        {"@", "empty"},
        {" \n @", "empty"},
        {"{\"a\": [1, 2@", "ends too soon"},
        {"{\"a\": 1@,\n}", "trailing comma"},
        {"[1, 2@, ]", "trailing comma"},
        {"{\"a\": 1\n @\"b\": 2}", "comma is missing"},
        {"[{} @{}]", "comma is missing"},
        {"[1 @2]", "comma is missing"},
        {"{\"a\" @1}", "`:` is missing"},
        {"{\"é😀\": @tru}", "`tru` is not JSON"},
        {"{\"a\": @True, \"b\": 1}", "`True` is not JSON"},
        {"{\"a\": @NaN}", "`NaN` is not JSON"},
        {"{\"a\": @1.}", "`1.` is not JSON"},
        {"{\"a\": @.5}", "`.5` is not JSON"},
        {"{\"a\": @007}", "`007` is not JSON"},
        {"{\"a\": @3s}", "`3s` is not JSON"},
        {"{\"a\": @1e999}", "too large"},
        {"{@a: 1}", "double quotes"},
        {"{@to: 1}", "double quotes"},
        {"{\"a\": 1, @2: 1}", "double quotes"},
        {"{@'a': 1}", "straight double quotes"},
        {"{@“a”: 1}", "straight double quotes"},
        {"{\"a\": @\"b\n}", "closing quote"},
        {"{\"a\": @\"C:\\games\"}", "backslash"},
        {"{\"a\": @\"\\ud800\"}", "escape"},
        {"{\n @// no\n}", "comments"},
        {"{\"a\": 1 @/* no */}", "comments"},
        {"{\"a\": 1@// no\n}", "comments"},
        {"{\"a\": true@// no\n}", "comments"},
        {"@# no\n{}", "comments"},
        {"{\"a\": 1,\n@<<<<<<< ours\n}", "merge conflict"},
        {"{}\n@{}", "after the end"},
        {"{\"a\": [1@}", "cannot stand here"},
        {"{\"a\": 1,@, \"b\": 2}", "cannot stand here"},
        {"{\"a\": 1,@\u00A0\"b\": 2}", "U+00A0"},
        {"{\"a\": {\"a\": 1}, \"b\": \"a\", @\"\\u0061\": 2}", "`a` stands twice"},
        {"{\"a\": \"caf@\xE9\"}", "UTF-8"},
        {std::string("{@\0\"\0", 5), "UTF-16"},
        {"@[]", "must be an object"},
        {"@{}", "needs the field `format`"},
    };
    for (const BadFile& fault : faults) {
        const std::string message = concat(fault.marked, " gives ", complaintAbout(fault.text()));
        VERIFY_CONTAINS(message, fault.place(1));
        VERIFY_CONTAINS(message, fault.words);
    }
}

void ReadingTest::wrongValuesArePlacedAndExplained() {
    const auto loop = [](std::string_view fields) {
        return concat(R"("loops": [{"id": "a", )", fields, "}]");
    };
    const auto transition = [&](std::string_view json) {
        return loop(concat(R"("transitions": [)", json, "]"));
    };
    const auto on = [&](std::string_view json) {
        return transition(concat(R"({"do": "exit", "on": )", json, "}"));
    };
    const std::vector<BadFile> faults = {
        {R"("title": @null)", "`title` takes a text, not `null`"},
        {R"("maxDepth": @1025)", "from 1 to 1024"},
        {R"("maxDepth": @2.5)", "whole number"},
        {R"("timing": {"rate": @0})", "from 1 to 1000"},
        {R"("timing": {"mode": @"fixd"})", "Did you mean `fixed`?"},
        {R"("screen": @[640, 360])", "must be an object"},
        {R"("actions": {"jump": @"Space"})", "`jump` takes a list"},
        {R"("loops": @{})", "takes a list"},
        {R"("loops": [@{"label": "a"}])", "needs the field `id`"},
        {R"("variables": [{"name": "a", "initial": @2147483648}])", "whole number"},
        {R"("variables": [{"name": "a", "initial": @[]}])", "true or false, or a text"},
        {R"("variables": [@{"name": "a", "inital": 1}])", "Is `inital` meant"},
        {loop(R"("position": @[1, 2, 3])"), "two numbers"},
        {loop(R"("params": @[])"), "takes an object"},
        {loop(R"("home": @1)"), "true or false"},
        {transition(R"({"do": "exit", "set": @"a = 1"})"), "`set` takes a list"},
        {transition(R"({"do": "exit", "fade": @-1})"), "0 or more"},
        {on("@[]"), "at least one trigger"},
        {on(R"(@"Enter")"), "triggers such as"},
        {on("@{}"), "empty"},
        {on(R"({"start": @false})"), "only true"},
        {on(R"({"after": @-1})"), "0 or more"},
        {on(R"({"choice": @"Go "})"), "white space"},
        {on(R"({"command": @"a\nb"})"), "one line"},
    };
    for (const BadFile& fault : faults) {
        const std::string message = complaintAboutFields(fault.text());
        VERIFY_CONTAINS(message, fault.place(2));
        VERIFY_CONTAINS(message, fault.words);
    }
    QCOMPARE(complaintAboutFields(transition(R"({"to": "a"})")),
             "f:2:39: A transition needs the field `do`.");
}

void ReadingTest::limitsAreExact() {
    const auto nested = [](std::size_t depth) {
        return concat(R"("x-deep": )", std::string(depth - 1, '['), std::string(depth - 1, ']'));
    };
    const auto loops = [](std::size_t count) {
        return concat(R"("loops": [)",
                      listOf(count, [](std::size_t i) { return concat(R"({"id": "l)", i, "\"}"); }), "]");
    };
    const auto groups = [](std::size_t count) {
        const auto group = [](std::size_t i) {
            return concat(R"({"id": "g)", i, R"(", "group": "g)", i + 1, "\"}");
        };
        return concat(R"("groups": [)", listOf(count, group), "]");
    };
    const auto guard = [](std::size_t length) {
        return concat(R"("loops": [{"id": "a", "transitions": [{"do": "exit", "if": "é)",
                      std::string(length - 1, ' '), "\"}]}]");
    };
    using Make = std::string (*)(std::size_t);
    for (const auto& [make, limit] : std::initializer_list<std::pair<Make, std::size_t>>{
             {nested, 64}, {loops, 100'000}, {groups, 16}, {guard, 1000}}) {
        QCOMPARE(complaintAboutFields(make(limit)), "");
        VERIFY_CONTAINS(complaintAboutFields(make(limit + 1)), concat("limit of ", limit));
    }
}

// Were any of these quadratic, recursive or endless, the test would crash or run out of time.
void ReadingTest::hugeFilesAreRefused() {
    VERIFY_CONTAINS(errorOf([] { loadGame("/dev/zero"); }), "limit of 64 MiB");
    VERIFY_CONTAINS(complaintAbout(std::string(5'000'000, '[')), "f:1:65: ");
    const std::string fields = listOf(300'000, [](std::size_t i) { return concat("\"x-", i, "\": 0"); });
    VERIFY_CONTAINS(complaintAboutFields(fields + ",\n\"x-7\": 1"), "f:3:1: The field `x-7` stands twice");
}

void ReadingTest::damagedFilesAreReadOrPlaced() {
    constexpr std::string_view litter = "\"\\{}[],:0-.e \n/tx\xC3";
    const std::string whole = readBytes(sourcePath("tests/cases/games/cloak.loops.json"));
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string text = whole;
        const std::size_t at = random() % text.size();
        text.replace(at, random() % 3, random() % 2, litter[random() % litter.size()]);
        if (round % 10 == 0) text.resize(at);
        const std::string message = errorOf([&] {
            const Game game = readGame(Source("f", text));
            if (!anyError(findProblems(game, NoFiles()))) compile(game);
        });
        if (message.empty()) continue;
        ++refused;
        QVERIFY2(message.starts_with("f:") && isDigit(message[2]) && !firstInvalidByte(message),
                 message.c_str());
    }
    QVERIFY(refused > 500);
}

void ReadingTest::savesOfRelease1AreRead() {
    const SavedValues values = {{"best", -7}, {"music", true}, {"name", "Zoë \"Z\"\n"}};
    const Source save("save", R"({"format": "loopgraph-save", "version": 1, "variables":
        {"best": -7, "music": true, "name": "Zoë \"Z\"\n"}})");
    QVERIFY(readSave(save) == values);
    VERIFY_CONTAINS(errorOf([] { readSave(Source("save", R"({"format": "loopgraph"})")); }),
                    "another kind of file");
}

void ReadingTest::aHugeFileIsRefusedInLittleMemory() {
    if (isSanitized()) QSKIP("A sanitizer reserves terabytes of addresses.");
    const ScratchFolder folder;
    const auto refusalOf = [&](const auto&... fields) {
        Call call({"check", folder.write("a.loops.json",
                                         concat(R"({"format": "loopgraph", "version": 1, )", fields...))},
                  R"(ulimit -v 524288; exec "$@")");
        return call.finish() == 2 ? call.err : "";
    };
    const std::size_t size = limits::fileBytes - 200;
    VERIFY_CONTAINS(refusalOf(std::string(size + 200, ' ')), "limit of 64 MiB");
    VERIFY_CONTAINS(refusalOf(R"("x": )", std::string(size, '[')), "limit of 64.");
    VERIFY_CONTAINS(
        refusalOf(R"("loops": [)", listOf(size / 12, [](std::size_t) { return R"({"id": "a"})"; }), "]}"),
        "limit of 100000");
    VERIFY_CONTAINS(refusalOf(R"("loops": [{"id": "a", "transitions": [{"do": "quit", "if": ")",
                              std::string(size, '('), R"("}]}]})"),
                    "limit of 1000");
}

void ReadingTest::aWideGameIsCheckedInOneGo() {
    // Quadratic time, in any of these lists, would be many minutes.
    constexpr std::size_t width = 200'000;
    const auto checked = [](const Loop& loop) {
        Game game{.start = "a", .actions = {{"jump", std::vector<std::string>(width, "Space")}}};
        game.loops.append(loop);
        return check(game, NoFiles(), {.seconds = 600});
    };
    const Transition jump{.on = {{TriggerKind::Action, "jump"}}, .verb = Verb::Restart};
    Loop full{{.id = "a", .transitions = {jump}}};
    Loop busy = full;
    for (std::size_t i = 0; i < width; ++i) {
        full.variables.push_back({concat("v", i), 0});
        full.transitions[0].with.push_back(concat("v", i, " = 0"));
        const Transition stay{
            .on = {{TriggerKind::Signal, concat("s", i)}}, .guard = "true", .verb = Verb::Stay};
        busy.transitions.push_back(i % 2 == 0 ? jump : stay);
    }
    QVERIFY(checked(full).complete);
    const CheckReport report = checked(busy);
    QCOMPARE(std::ranges::count(report.findings, Code::DeadTransition, &GameFinding::code), width / 2);
    VERIFY_CONTAINS(report.findings.back().message, "(transition 1) comes first");
}

QTEST_GUILESS_MAIN(ReadingTest)
#include "reading_test.moc"
