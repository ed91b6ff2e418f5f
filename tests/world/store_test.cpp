#include <csignal>

#include <sys/wait.h>
#include <unistd.h>

#include "core/disk/disk_store.hpp"
#include "core/play/recorder.hpp"
#include "tests/support/heap.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::string_literals;

namespace {

const std::vector<std::string> awkwardKeys{
    "", "a", "A", "../x", "/", "a=b %41\n", "\0\xFF"s, "ключ", std::string(4096, 'k')};

struct Save {
    DiskStore open(std::string_view name = "") {
        return {folder.path(name), [this](const std::string& warning) { warnings += warning + "\n"; }};
    }

    ScratchFolder folder;
    std::string warnings;
};

}  // namespace

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAnyKeyBetweenRuns() {
        Save save;
        QVERIFY(!save.open().get("a"));
        QCOMPARE(save.folder.listing(), "");
        for (const std::string& key : awkwardKeys) save.open().put(key, key);
        save.open().put("a", std::nullopt);
        DiskStore store = save.open();
        for (const std::string& key : awkwardKeys)
            QVERIFY(store.get(key) == (key == "a" ? std::nullopt : std::optional(key)));
        QVERIFY_THROWS_EXCEPTION(std::length_error, store.put(std::string(4097, 'k'), ""));
        QCOMPARE(save.warnings, "");
    }

    void holdsALongWalkOnDiskAndNotInMemory() {
        Save save;
        DiskStore store = save.open();
        const auto walk = [&](int from, int to) {
            for (int block = from; block < to; ++block) {
                store.put(concat("block ", block), concat(block, std::string(100, '#')));
                if (block % 16 == 0) store.commit();
            }
            return heapBytes();
        };
        const std::size_t before = walk(0, 30'000);
        QVERIFY(walk(30'000, 100'000) < before + 200'000);
        for (int block = 0; block < 100'000; block += 7)
            QVERIFY(store.get(concat("block ", block)) == concat(block, std::string(100, '#')));
    }

    void aKillLeavesAWholeStep() {
        Save save;
        for (int round = 0; round < 20; ++round) {
            std::array<int, 2> ends{};
            QCOMPARE(::pipe(ends.data()), 0);
            const pid_t writer = ::fork();
            QVERIFY(writer >= 0);
            if (writer == 0) {
                DiskStore store = save.open();
                for (int step = 0; step < 100'000; ++step) {
                    for (const char* key : {"hero", "world"})
                        store.put(key, concat(step, std::string(50'000, 'x')));
                    store.commit();
                    if (step == 0) ::close(ends[1]);
                }
                ::_exit(0);
            }
            ::close(ends[1]);
            char unused = 0;
            QCOMPARE(::read(ends[0], &unused, 1), 0);
            ::close(ends[0]);
            ::usleep(round * 500);
            ::kill(writer, SIGKILL);
            ::waitpid(writer, nullptr, 0);
            DiskStore store = save.open();
            QVERIFY(store.get("hero") && store.get("hero") == store.get("world"));
        }
        QCOMPARE(save.warnings, "");
    }

    void setsADamagedFileAside() {
        Save save;
        save.open().put("a", std::string(50'000, 'x'));
        const std::string sound = readBytes(save.folder.path("store.sqlite"));
        int number = 0;
        for (const std::string& damaged : {"no database"s, sound.substr(0, 20'000)}) {
            save.folder.write("store.sqlite", damaged);
            QVERIFY(!save.open().get("a"));
            const std::string aside = concat("store.damaged-", ++number, ".sqlite");
            VERIFY_CONTAINS(save.warnings, aside);
            QVERIFY(readBytes(save.folder.path(aside)) == damaged);
        }
        save.folder.write("store.sqlite", "found by a write");
        save.open().put("a", "new");
        QVERIFY(save.open().get("a") == "new");
        QCOMPARE(readBytes(save.folder.path("store.damaged-3.sqlite")), "found by a write");
    }

    void setsADamagedValueAsideAndKeepsTheOthers() {
        Save save;
        save.open().put("gold", "a thousand");
        save.open().put("name", "Zoë");
        std::string bytes = readBytes(save.folder.path("store.sqlite"));
        bytes[bytes.find("thousand")] = 'T';
        save.folder.write("store.sqlite", bytes);
        QVERIFY(!save.open().get("gold") && save.open().get("name") == "Zoë");
        VERIFY_CONTAINS(save.warnings, "`gold` is damaged");
        QCOMPARE(readBytes(save.folder.path("store.damaged-1.value")), "a Thousand");
    }

    void whatCannotBeWrittenWaits() {
        Save save;
        const std::string obstacle = save.folder.write("saves", "a file in the folder's place");
        DiskStore store = save.open("saves");
        store.put("a", "1");
        QVERIFY(!store.flush() && !store.flush() && store.get("a") == "1");
        QCOMPARE(std::ranges::count(save.warnings, '\n'), 1);
        QFile::remove(QString::fromStdString(obstacle));
        QVERIFY(store.flush() && save.open("saves").get("a") == "1");
    }

    void aRecordingHoldsWhatItsRunFoundInTheStore() {
        const auto update = [](Services& loop) {
            loop.store("overwritten", "new");
            loop.log(loop.stored("overwritten").value());
            for (const std::string& key : awkwardKeys) {
                const std::string value = loop.stored(key).value_or("none");
                loop.log(concat(Digest().add(value).value()));
                loop.store(key, value + "+");
            }
        };
        StoredValues before{{"overwritten", "secret"}, {"unread", "secret"}};
        for (const std::string& key : awkwardKeys) before[key] = key;
        before.erase("A");
        Recorder recorder(0, {});
        RunOptions options = Puppet::with({.update = update});
        options.store = recorder.watch(std::make_shared<ScratchStore>(before));
        options.observers = {&recorder};
        Trial live(stageGame(), options);
        live.play("step 3");

        const Play play = readPlay(Source("play", recorder.text()), live.run.program());
        RunOptions again = optionsFor(play);
        again.bodies = options.bodies;
        Trial replay(stageGame(), again);
        replay.play(play);
        QCOMPARE(replay.log.trace, live.log.trace);
        QVERIFY(recorder.text().find("secret") == std::string::npos);

        const auto refusal = [&](const char* lines) { return errorOf([&] { live.play(lines); }); };
        VERIFY_CONTAINS(refusal("stored a"), "play:1:8: `stored` needs KEY=VALUE");
        VERIFY_CONTAINS(refusal("stored a=%4"), "play:1:10: `%` needs two");
        VERIFY_CONTAINS(refusal("step\nstored a=b"), "must come before");
    }
};

QTEST_APPLESS_MAIN(StoreTest)
#include "store_test.moc"
