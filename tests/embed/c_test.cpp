// The C interface, through the shared library.

#include <cmath>
#include <random>

#include "loopgraph/checking.hpp"
#include "loopgraph/loopgraph.h"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

const std::string quest = R"({"format": "loopgraph", "version": 2, "id": "quest", "start": "title",
    "variables": [{"name": "lives", "initial": 3}, {"name": "coins", "initial": 0, "max": 9, "scripted": true},
        {"name": "hero", "initial": "Ann", "scripted": true}, {"name": "lit", "initial": false, "scripted": true},
        {"name": "best", "initial": 0, "saved": true, "scripted": true}, {"name": "rolls", "initial": 0}],
    "groups": [{"id": "levels", "transitions": [
        {"on": {"signal": "died"}, "set": ["lives -= 1"], "do": "restart"},
        {"on": {"signal": "roll"}, "chance": 50, "set": ["rolls += 1"], "do": "stay"},
        {"on": {"signal": "crash"}, "if": "lit", "set": ["lives = 1 / 0"], "do": "stay"},
        {"on": {"key": "P"}, "do": "push", "to": "paused"},
        {"on": {"key": "L"}, "do": "load"},
        {"on": {"resume": "leave"}, "do": "exit"}]}],
    "loops": [
        {"id": "title", "text": "Hello {hero}", "timing": {"mode": "event"}, "transitions": [
            {"on": {"choice": "Play {hero}"}, "do": "push", "to": "one", "fade": 0.5, "say": "Go"},
            {"on": {"choice": "Shop"}, "if": "coins > 0", "do": "stay"},
            {"on": {"choice": "Quit"}, "do": "quit"}]},
        {"id": "one", "group": "levels", "checkpoint": true, "params": {"speed": 2}, "transitions": [
            {"on": {"signal": "won"}, "do": "replace", "to": "two"}]},
        {"id": "two", "group": "levels", "timing": {"mode": "variable"}, "transitions": [
            {"on": {"start": true}, "set": ["rolls += 100"], "do": "stay"},
            {"on": {"after": 1}, "set": ["lives += 1"], "do": "stay"},
            {"on": [{"signal": "won"}, {"after": 3}], "do": "replace", "to": "three"}]},
        {"id": "three", "group": "levels", "transitions": [{"on": [{"signal": "won"}, {"after": 2}], "do": "exit"}]},
        {"id": "paused", "overlay": true, "timing": {"mode": "event"}, "transitions": [
            {"on": [{"key": "P"}, {"after": 4}], "do": "exit"}, {"on": {"key": "Q"}, "do": "exit", "result": "leave"}]}]})";

std::string replacing(const std::string& text, const QString& old, const QString& now) {
    return QString::fromStdString(text).replace(old, now).toStdString();
}

class Host {
public:
    explicit Host(const std::string& json = quest, const lg_Options& options = {})
        : game_(lg_openMemory(json.data(), json.size(), nullptr, &options), lg_close) {
        if (!game_) throw std::runtime_error(lg_error());
    }
    operator lg_Game*() const { return game_.get(); }

    void play() const {
        lg_choose(*this, "Play {hero}");
        lg_step(*this);
    }
    void tap(const char* key) const {
        lg_press(*this, key);
        lg_release(*this, key);
    }
    std::vector<lg_Loop> loops() const {
        std::size_t count = 0;
        const lg_Loop* first = lg_stack(*this, &count);
        return {first, first + count};
    }
    std::uint32_t top() const { return loops().back().instance; }
    std::string stack() const {
        std::vector<std::string> ids;
        for (const lg_Loop& loop : loops()) ids.emplace_back(loop.id);
        return join(ids, " ");
    }
    int number(const char* name) const {
        std::int32_t value = -1;
        lg_getNumber(*this, name, &value);
        return value;
    }
    std::string save() const {
        std::size_t size = 0;
        const auto* bytes = static_cast<const char*>(lg_save(*this, &size));
        return bytes ? std::string(bytes, size) : "";
    }
    bool restore(const std::string& bytes) const { return lg_restore(*this, bytes.data(), bytes.size()); }
    std::string events() const {
        constexpr std::array kinds{"start", "end",     "pause", "resume", "say",
                                   "log",   "warning", "over",  "halt"};
        std::vector<std::string> lines;
        while (const lg_Event* event = lg_poll(*this)) {
            lines.push_back(onOneLine(concat(kinds.at(event->kind), " ", event->loop, "#", event->instance,
                                             " ", event->result, " ", event->text, " ",
                                             event->fade > 0 ? numberText(event->fade) : "")));
        }
        return join(lines, "; ");
    }

    void actAtRandom(std::mt19937& random) const {
        constexpr std::array names{"won", "died", "roll", "roll", "roll"};
        constexpr std::array keys{"P", "P", "Q", "L"};
        if (stack() == "title") return play();
        const std::size_t pick = random() % 12;
        if (pick < names.size()) lg_raise(*this, top(), names.at(pick));
        if (pick == 5) lg_setNumber(*this, "coins", static_cast<std::int32_t>(random() % 12));
        if (pick == 6) lg_setText(*this, "hero", random() % 2 == 0 ? "'a'\n\"b\"" : "Zoë");
        if (pick == 7) tap(keys.at(random() % keys.size()));
        // So that no key waits when a state is saved.
        for (int step = 0; step < (pick == 7 ? 4 : 0); ++step) lg_step(*this);
        if (pick > 7) lg_step(*this);
    }

private:
    std::unique_ptr<lg_Game, void (*)(lg_Game*)> game_;
};

std::string listed(const lg_Choice* (*list)(lg_Game*, std::size_t*), lg_Game* game) {
    std::size_t count = 0;
    const lg_Choice* items = list(game, &count);
    std::vector<std::string> texts;
    for (const lg_Choice& item : std::span(items, count))
        texts.push_back(concat(item.text, item.isEnabled ? "" : "?"));
    return join(texts, ", ");
}

}  // namespace

#define VERIFY_FAILS(call, words)           \
    do {                                    \
        QVERIFY(!(call));                   \
        VERIFY_CONTAINS(lg_error(), words); \
    } while (false)

class CTest : public QObject {
    Q_OBJECT

private slots:
    void eventsSayWhatHappened() {
        const Host game;
        QCOMPARE(game.events(), "start title#1");
        game.play();
        QCOMPARE(game.events(), "say title#1 Go 0.5; pause title#1 0.5; start one#2 0.5");
        QCOMPARE(replacing(game.loops().back().params, " ", ""), R"({"speed":2})");
        game.tap("P");
        game.tap("Q");
        for (int i = 0; i < 4; ++i) lg_step(game);
        QCOMPARE(
            game.events(),
            "pause one#2; start paused#3; end paused#3 leave; resume one#2 leave; end one#2; resume title#1");
        lg_raise(game, 1, "wom");
        lg_step(game);
        VERIFY_CONTAINS(game.events(), "The host raises the signal `wom`");
        QVERIFY(lg_quit(game) && !lg_isRunning(game));
        QCOMPARE(game.events(), "end title#1; over #0");
        QCOMPARE(game.stack() + listed(lg_choices, game), "");
    }

    void listsHaveDisabledEntriesAndVariablesAreChecked() {
        const Host game;
        QCOMPARE(listed(lg_choices, game), "Play Ann, Shop?, Quit");
        QVERIFY(lg_setNumber(game, "coins", 50) && lg_setText(game, "hero", "Zoë"));
        QCOMPARE(game.number("coins"), 9);
        QCOMPARE(lg_getText(game, "hero"), "Zoë");
        QCOMPARE(game.loops()[0].text, "Hello Zoë");
        QCOMPARE(listed(lg_choices, game), "Play Zoë, Shop, Quit");
        game.play();
        QCOMPARE(listed(lg_signals, game), "won, died, roll, crash?");
        VERIFY_FAILS(lg_setNumber(game, "lives", 9), "not `scripted`");
        VERIFY_FAILS(lg_setBool(game, "coins", true), "`coins` holds");
        VERIFY_FAILS(lg_getText(game, "coins"), "`coins` holds");
        VERIFY_FAILS(lg_getText(game, "nobody"), "No variable `nobody`");
        VERIFY_FAILS(lg_setText(game, "hero", "\xFF"), "UTF-8");
        bool isLit = false;
        QVERIFY(lg_setBool(game, "lit", true) && lg_getBool(game, "lit", &isLit) && isLit);
        const std::string slot = game.save();
        QVERIFY(lg_raise(game, game.top(), "crash") && lg_step(game) && !lg_isRunning(game));
        VERIFY_CONTAINS(game.events(), "halt one#2");
        VERIFY_FAILS(game.restore(slot), "halted");
    }

    void paramsAreReadWithoutAJsonParser() {
        const Host game(
            replacing(quest, R"("speed": 2)", R"("speed": 2.5, "map": "a\"b", "boss": {"hp": 9})"));
        game.play();
        const char* params = game.loops().back().params;
        QCOMPARE(lg_param(game, params, "speed"), "2.5");
        QCOMPARE(lg_param(game, params, "map"), "a\"b");
        QCOMPARE(lg_param(game, lg_param(game, params, "boss"), "hp"), "9");
        VERIFY_FAILS(lg_param(game, params, "hp"), "no field `hp`");
        VERIFY_FAILS(lg_param(game, "[1]", "hp"), "no JSON object");
    }

    void aHostWithItsOwnMenusGetsTheDialogue() {
        const Host game(R"({"format": "loopgraph", "version": 2, "start": "shop",
            "variables": [{"name": "gold", "initial": 3}], "loops": [
            {"id": "shop", "lines": [{"who": "Smith", "text": "Hello"}, {"text": "You have {gold}."}],
             "transitions": [{"on": {"choice": "Go"}, "lines": [{"text": "Bye"}], "do": "replace", "to": "road"}]},
            {"id": "road", "home": true}]})");
        const auto shown = [&]() -> std::string {
            lg_advanceBy(game, 0.2);
            const lg_Line* line = lg_line(game);
            return line ? concat(line->who, "|", line->text, line->hasMore ? " >" : "") : "none";
        };
        QCOMPARE(shown(), "Smith|Hello >");
        game.tap("Enter");
        QCOMPARE(shown(), "|You have 3.");
        lg_choose(game, "Go");
        QCOMPARE(shown(), "|Bye >");
        game.tap("Enter");
        QCOMPARE(shown(), "none");
        QCOMPARE(game.stack(), "road");
    }

    void aSignalBelongsToItsLoop() {
        const Host game;
        game.play();
        const std::uint32_t one = game.top();
        game.tap("P");
        for (const char* name : {"won", "won", "died"}) QVERIFY(lg_raise(game, one, name));
        lg_step(game);
        QCOMPARE(game.stack(), "title two");  // Before the key, though that came first.
        lg_raise(game, one, "died");
        for (int i = 0; i < 3; ++i) lg_step(game);
        QCOMPARE(game.stack(), "title two paused");
        QCOMPARE(game.number("lives"), 3);
    }

    void timePassesAlikeInEveryModeAndAtEveryFrameRate() {
        for (const double dt : {1.0 / 144, 1.0 / 60, 0.1, 0.45}) {
            const Host game;
            game.play();
            lg_raise(game, game.top(), "won");
            double seconds = 0;
            for (; game.stack() != "title" && seconds < 9; seconds += dt) lg_advanceBy(game, dt);
            QVERIFY2(std::abs(seconds - 5) <= 0.1 + 2 * dt, qPrintable(QString::number(seconds)));
        }
        const Host game;
        game.play();
        game.tap("P");
        lg_step(game);
        lg_advanceBy(game, 3.9);
        QCOMPARE(game.stack(), "title one paused");
        lg_advanceBy(game, 0.1);
        QCOMPARE(game.stack(), "title one");

        const Host idle;
        double due = 0;
        QVERIFY(lg_advanceTo(idle, 1.7e9, &due) && lg_advanceTo(idle, 1.7e9 + 1, &due) && std::isinf(due));
    }

    void aRestoredGameGoesOnAsTheSavedOneDoes() {
        for (std::uint32_t seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            const Host game(quest, {.seed = seed});
            const Host other;
            for (int round = 0; round < 10; ++round) {
                for (int i = 0; i < 15; ++i) game.actAtRandom(random);
                QVERIFY2(other.restore(game.save()), lg_error());
                std::mt19937 same = random;
                for (int i = 0; i < 15; ++i) {
                    game.actAtRandom(random);
                    other.actAtRandom(same);
                    QCOMPARE(other.save(), game.save());
                }
            }
        }
    }

    void aRecordingRepeatsWhatTheHostDid() {
        const ScratchFolder folder;
        const std::string recording = folder.path("host.play");
        const Host game(quest, {.seed = 4, .recordTo = recording.c_str()});
        std::mt19937 random(1);
        std::string slot = game.save();
        for (int i = 0; i < 600; ++i) {
            game.actAtRandom(random);
            if (i % 70 == 0) QVERIFY(game.restore(slot));
            if (i % 50 == 0) slot = game.save();
        }
        const std::string lines = readBytes(recording) + concat("expect-stack ", game.stack(),
                                                                "\nexpect rolls == ", game.number("rolls"),
                                                                " and coins == ", game.number("coins"), "\n");
        QCOMPARE(
            whyPlayFails(folder.write("q.loops.json", quest), folder.write("test.play", lines)).value_or(""),
            "");
    }

    void anOldSlotFitsANewGameAndADamagedOneIsRefused() {
        const Host old;
        old.play();
        lg_setNumber(old, "coins", 8);
        const std::string slot = old.save();
        const std::string renamed = replacing(quest, "\"one\"", "\"first\"");
        VERIFY_FAILS(Host(renamed).restore(slot), "The state is in the loop `one`");
        VERIFY_FAILS(Host(replacing(quest, "\"quest\"", "\"other\"")).restore(slot), "of the game `quest`");
        const Host game(
            replacing(replacing(renamed, R"("id": "first",)", R"("id": "first", "formerly": ["one"],)"),
                      "\"max\": 9", "\"max\": 5"));
        game.events();
        for (std::size_t at = 0; at < slot.size(); ++at) {
            std::string damaged = slot;
            damaged[at] = static_cast<char>(damaged[at] ^ 1);
            VERIFY_FAILS(game.restore(damaged), "damaged");
            VERIFY_FAILS(game.restore(slot.substr(0, at)), "damaged");
        }
        QVERIFY(game.restore(slot));
        QCOMPARE(game.events(), "end title#1; start title#2; pause title#2; start first#3");
        QCOMPARE(game.number("coins"), 5);
        lg_quit(game);
        VERIFY_FAILS(!game.save().empty(), "over");
        QVERIFY(game.restore(slot) && lg_isRunning(game));
    }

    void aSlotLeavesTheSavesVariablesAlone() {
        const ScratchFolder folder;
        const std::string saves = folder.path("saves");
        const Host game(quest, {.saveFolder = saves.c_str()});
        const std::string slot = game.save();
        lg_setNumber(game, "best", 70);
        QVERIFY(game.restore(slot));
        QCOMPARE(game.number("best"), 70);
        const Host withoutSave;
        QVERIFY(withoutSave.restore(game.save()));
        QCOMPARE(withoutSave.number("best"), 70);
    }

    void theFrameHasTheCardAndItsButtonsWork() {
        const Host game;
        lg_step(game);
        int calls = 0;
        const auto measure = [](const lg_Text* text, lg_Size* size, void* context) {
            ++*static_cast<int*>(context);
            *size = {static_cast<double>(qstrlen(text->letters)) * text->size / 2, text->size};
        };
        const lg_Frame* frame = lg_frame(game, measure, &calls);
        const std::span items(frame->items, frame->itemCount);
        const auto quit = std::ranges::find_if(
            items, [](const lg_Item& item) { return qstrcmp(item.text.letters, "Quit") == 0; });
        QVERIFY(calls > 0 && quit != items.end() && quit->kind == lg_itemText);
        lg_moveMouse(game, quit->x + quit->text.wrapWidth / 2, quit->y + 4);
        game.tap("MouseLeft");
        lg_advanceBy(game, 0);
        QVERIFY(!lg_isRunning(game));
        std::size_t side = 0;
        VERIFY_FAILS(lg_image(game, 9, &side, &side), "no image 9");
    }

    void badArgumentsAreFailures() {
        const Host game;
        VERIFY_FAILS(lg_open("no such game", nullptr), "no such game");
        VERIFY_FAILS(lg_open(nullptr, nullptr), "`path` is NULL");
        VERIFY_FAILS(lg_openMemory("{\n?", 3, "mine", nullptr), "mine:2:1");
        VERIFY_FAILS(lg_step(nullptr), "`game` is NULL");
        VERIFY_FAILS(lg_stack(game, nullptr), "`count` is NULL");
        VERIFY_FAILS(lg_press(game, "Entr"), "Did you mean `Enter`?");
        VERIFY_FAILS(lg_moveAxis(game, "x", 0), "no axis");
        VERIFY_FAILS(lg_moveMouse(game, NAN, 0), "`x` must be a number");
        VERIFY_FAILS(lg_advanceBy(game, -1), "from 0 to an hour");
        VERIFY_FAILS(lg_advanceTo(game, INFINITY, nullptr), "`now` must be a number");
        VERIFY_FAILS(lg_raise(game, 1, "a\nquit"), "cannot be the name");
        VERIFY_FAILS(lg_restore(game, nullptr, 4), "NULL");
        lg_close(nullptr);
        QCOMPARE(QByteArray(lg_version()).count('.'), 2);
    }
};

QTEST_GUILESS_MAIN(CTest)
#include "c_test.moc"
