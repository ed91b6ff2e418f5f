#include "core/play/recorder.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::string_literals;

namespace {

const std::vector<std::string> awkwardKeys{
    "", "a", "A", "../x", "/", "a=b %41\n", "\0\xFF"s, "ключ", std::string(4096, 'k')};

}  // namespace

class StoreTest : public QObject {
    Q_OBJECT

private slots:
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
        Recorder recorder;
        RunOptions options = Puppet::with({.update = update});
        options.store = std::make_shared<ScratchStore>(before);
        options.observers = {&recorder};
        Trial live(stageGame(), options);
        live.play("step 3");

        const Play play = readPlay(Source("play", playLines(recorder.play())), live.run.program());
        RunOptions again = optionsFor(play);
        again.bodies = options.bodies;
        Trial replay(stageGame(), again);
        replay.play(play);
        QCOMPARE(replay.log.trace, live.log.trace);
        QVERIFY(playLines(recorder.play()).find("secret") == std::string::npos);

        const auto refusal = [&](const char* lines) { return errorOf([&] { live.play(lines); }); };
        VERIFY_CONTAINS(refusal("stored a"), "play:1:8: `stored` needs KEY=VALUE");
        VERIFY_CONTAINS(refusal("stored a=%4"), "play:1:10: `%` needs two");
        VERIFY_CONTAINS(refusal("step\nstored a=b"), "must come before");
    }
};

QTEST_APPLESS_MAIN(StoreTest)
#include "store_test.moc"
