#include <filesystem>
#include <thread>

#include "core/runtime/pacer.hpp"
#include "tests/core/allocations.hpp"
#include "tests/support/heap.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::chrono_literals;

namespace {

/// Logs each hook with the object's tag, and then does whatever else a test wants.
struct Chatty final : Behaviour {
    explicit Chatty(Services& services) : loop(services) {}
    void update(Object& self, double /*dt*/) override { note("update ", self); }
    void touch(Object& self, Object& other) override { note(other.tag + " meets ", self); }
    void afterPhysics(Object& self, double /*dt*/) override { note("after ", self); }
    void note(const std::string& hook, Object& self) const {
        loop.log(hook + self.tag);
        if (also) also(hook + self.tag, self);
    }

    Services& loop;
    std::function<void(const std::string&, Object&)> also;
};

std::shared_ptr<Chatty> spawnChatty(Services& loop, std::initializer_list<const char*> tags) {
    const auto chatty = std::make_shared<Chatty>(loop);
    for (const char* tag : tags) {
        Object& object = loop.world().spawn({0, 0, 5, 5});
        object.tag = tag;
        loop.world().setBehaviour(object, chatty, {true, true, true});
    }
    return chatty;
}

/// The lines that are logged while those are played, each with its step.
std::string logsOf(Trial& trial, std::string lines) {
    return QString::fromStdString(trial.traceOf(std::move(lines))).remove("log ").remove('"').toStdString();
}

std::function<void()> logging(Services& loop, const char* text) {
    return [&loop, text] { loop.log(text); };
}

/// A little of everything, and no two runs of it with different seeds alike.
void buildLevel(Services& loop) {
    World& world = loop.world();
    TileMap& map = world.addTileMap(16, 16);
    map.define('#', {.solid = true, .sprite = {loop.image("sheet.png"), 2, 2, 1}});
    map.setRow({0, 10}, std::string(100, '#'));
    for (int i = 0; i < 20; ++i) {
        Object& object = world.spawn({loop.random() * 600, 0, 10, 10});
        object.vx = loop.random();
        object.ay = 500;
        world.setSolid(object, i % 5 == 0);
        world.setBehaviour(object, std::make_shared<Behaviour>(), {true, true, true});
        world.camera.follow = object.id();
    }
    loop.timers().every(0.1, [&world] { world.find(world.camera.follow)->vy = -50; });
    loop.sounds().playMusic(loop.sound("tone.ogg"));
    loop.keep("hero", std::string(100, 'x'));
}

DrawList pictureOf(Run& run, double alpha) {
    DrawList screen;
    run.draw(0, screen, alpha);
    return screen;
}

}  // namespace

class ServicesTest : public QObject {
    Q_OBJECT

private slots:
    void anUpdateGoesInItsOrder() {
        Trial trial(stageGame(), Puppet::with({.init =
                                                   [](Services& loop) {
                                                       spawnChatty(loop, {"a", "b"});
                                                       loop.timers().after(0, logging(loop, "timer"));
                                                   },
                                               .update = [](Services& loop) { loop.log("body"); },
                                               .afterPhysics = [](Services& loop) { loop.log("last"); }}));
        QCOMPARE(logsOf(trial, "step"),
                 "1 timer, 1 body, 1 update a, 1 update b, 1 b meets a, 1 a meets b, 1 after a, 1 after b, 1 "
                 "last");
    }

    void aNewObjectWaitsAndARemovedOneHearsNoMore() {
        const auto init = [](Services& loop) {
            spawnChatty(loop, {"a", "b"})->also = [&loop](const std::string& hook, Object& self) {
                if (hook != "b meets a") return;
                loop.world().remove(self);
                spawnChatty(loop, {"c"});
            };
        };
        Trial trial(stageGame(), Puppet::with({.init = init}));
        QCOMPARE(logsOf(trial, "step 2"),
                 "1 update a, 1 update b, 1 b meets a, 1 a meets b, 1 after b, "
                 "2 update b, 2 update c, 2 c meets b, 2 b meets c, 2 after b, 2 after c");
    }

    void timersAreExactForAnHour() {
        for (const int rate : {7, 60, 144}) {
            std::int64_t eachStep = 0;
            std::vector<double> late;
            const auto init = [&](Services& loop) {
                loop.timers().every(1.0 / rate, [&] { ++eachStep; });
                loop.timers().every(
                    1, [&] { late.push_back(loop.clock() - static_cast<double>(late.size() + 1)); });
            };
            Trial trial(stageGame(concat(R"("rate": )", rate)), Puppet::with({.init = init}));
            trial.play(concat("step ", rate * 3600));
            QCOMPARE(eachStep, rate * 3600);
            QCOMPARE(late, std::vector<double>(3600));
        }
    }

    void timersGoInTheOrderOfTheirMakingAndCanBeCancelled() {
        Timers::Id beat{};
        const auto init = [&](Services& loop) {
            Timers& timers = loop.timers();
            timers.after(0.9, logging(loop, "first"));
            timers.after(0.5, [&] { timers.after(0, logging(loop, "next step")); });
            timers.cancel(timers.after(0.5, logging(loop, "never")));
            beat = timers.every(0.25, [&] {
                if (loop.clock() == 2) timers.cancel(beat);
                loop.log("beat");
            });
        };
        Trial trial(stageGame(R"("rate": 1)"), Puppet::with({.init = init}));
        QCOMPARE(trial.run.resources(0)->timers.list().size(), 3U);
        QCOMPARE(logsOf(trial, "step 4"), "1 first, 1 beat, 2 beat, 2 next step");
        QVERIFY(!trial.run.timeToNextTimer());
    }

    void aTimerWakesAWaitingLoopAndCountsFromItsEvent() {
        const auto event = [](Services& loop, const InputEvent&) {
            loop.timers().after(2, logging(loop, "rung"));
        };
        Trial trial(stageGame(R"("mode": "event")"), Puppet::with({.event = event}));
        Pacer pacer;
        QVERIFY(!pacer.advance(trial.run, 0s).wakeAt);
        trial.run.queue(Input::press(key("A")));
        QVERIFY(pacer.advance(trial.run, 60s).wakeAt == 62s);
        QCOMPARE(trial.news(), "0 init stage");
        QVERIFY(!pacer.advance(trial.run, 62s).wakeAt);
        QCOMPARE(trial.news(), R"(3 log "rung")");
    }

    void aPausedLoopIsExactlyAsItWasLeft() {
        Trial trial(stageGame(), withAssets({.init = buildLevel}));
        const auto state = [&] {
            Digest digest;
            trial.run.resources(0)->world.addTo(digest, trial.run.assets());
            trial.run.resources(0)->timers.addTo(digest);
            return digest.value();
        };
        trial.play("step 10");
        const std::uint64_t before = state();
        const DrawList picture = pictureOf(trial.run, 1);
        QVERIFY(pictureOf(trial.run, 0.3) != picture);
        trial.play("tap P\nstep 3600");
        QVERIFY(pictureOf(trial.run, 0.3) == picture);
        trial.play("tap P\nstep\nexpect-stack stage");
        QCOMPARE(state(), before);
    }

    void keptValuesAreSeenFromAboveUntilTheirLoopEnds() {
        const auto init = [](Services& loop) {
            if (!loop.kept("lives")) loop.keep("lives", 0);
            loop.log(concat(++std::any_cast<int&>(*loop.kept("lives")), " ", loop.world().count()));
            loop.world().spawn({});
        };
        Trial trial(stageGame(), Puppet::with({.init = init}));
        const std::string logs = logsOf(trial, "tap S\ntap X\ntap R\nstep 3");
        VERIFY_CONTAINS(logs, "1 2 0");
        VERIFY_CONTAINS(logs, "3 1 0");
    }

    void knowsTheMouseAndHowLongAKeyIsHeld() {
        const auto update = [](Services& loop) {
            loop.log(concat(numberText(loop.heldFor("A")), "@", numberText(loop.mouse().y)));
        };
        Trial trial(stageGame(R"("rate": 10)"), Puppet::with({.update = update}));
        QCOMPARE(logsOf(trial, "mouse 3 4\npress A\nstep 3\nrelease A\nstep 2"),
                 "1 0@4, 2 0.1@4, 3 0.2@4, 4 0.3@4, 5 0@4");
    }

    void drawsLayersThroughTheCameraBetweenSteps() {
        World* world = nullptr;
        const auto init = [&](Services& loop) {
            world = &loop.world();
            Object& hero = world->spawn({995, 0, 10, 10});
            hero.vx = 600;
            world->camera = {.follow = hero.id(), .bounds = Box{0, 0, 1400, 360}};
            world->spawn({400, 0, 2, 2}).layer = -1;
            world->spawn({7, 0, 3, 3}).layer = 5;
            world->spawn({5000, 0, 4, 4});
            world->layers = {{-1, {.parallax = {0.5, 1}}}, {5, {.parallax = {}}}};
        };
        Trial trial(stageGame(), Puppet::with({.init = init}));
        const auto places = [&](double alpha) {
            const DrawList screen = pictureOf(trial.run, alpha);
            std::vector<float> xs;
            for (const DrawList::Item& item : screen.items()) xs.push_back(item.x);
            return xs;
        };
        trial.play("step 2");
        QCOMPARE(places(0.5), (std::vector<float>{52.5, 315, 7}));
        trial.play("step 10");
        QCOMPARE(places(1), (std::vector<float>{20, 355, 7}));
        world->camera.zoom = 2;
        QVERIFY((world->toWorld({10, 10}) == Point{765, 5} && world->toScreen({765, 5}) == Point{10, 10}));
    }

    void animatesASheet() {
        Object* hero = nullptr;
        const auto init = [&](Services& loop) {
            hero = &loop.world().spawn({0, 0, 8, 8});
            hero->sprite = {loop.image("sheet.png"), 2, 2};
        };
        const auto update = [&](Services& loop) { loop.world().animate(*hero, {1, 3, 10, loop.held("A")}); };
        Trial trial(stageGame(R"("rate": 10)"), withAssets({.init = init, .update = update}));
        const auto frames = [&](const char* input) {
            std::string shown;
            for (int step = 0; step < 4; ++step) {
                trial.play(concat(input, "\nstep"));
                const auto source = pictureOf(trial.run, 1).items().at(0).source;
                shown += concat(source.y + source.x / 2);
            }
            return shown;
        };
        QCOMPARE(frames("press A"), "2312");
        QCOMPARE(frames("release A"), "2333");
        QVERIFY(trial.run.resources(0)->world.hasFinishedAnimation(*hero));
    }

    void musicPlaysOnThroughAnyNumberOfSounds() {
        Services* body = nullptr;
        const Trial trial(stageGame(), withAssets({.init = [&](Services& loop) { body = &loop; }}));
        Sounds& sounds = body->sounds();
        const Sounds::Id music = sounds.playMusic(body->sound("tone.ogg"));
        for (int i = 0; i < 100; ++i) sounds.play(body->sound("tone.wav"), {.volume = 7});
        QVERIFY(sounds.playMusic(body->sound("tone.ogg"), 0.5) == music);
        QCOMPARE(trial.run.voices().size(), VoiceList::maxPerLoop);
        QCOMPARE(trial.run.voices().front().style.volume, 0.5);
        QCOMPARE(trial.run.voices().back().style.volume, 1.0);
        QVERIFY(sounds.playMusic(body->sound("tone.wav")) != music);
        QCOMPARE(trial.run.voices().front().path, "tone.wav");
    }

    void aLoopAboveChangesAKeptVoiceAndNoOther() {
        const auto init = [](Services& loop) {
            const std::any* below = loop.kept("voice");
            const Sounds::Id own = loop.sounds().play(loop.sound(below ? "tone.wav" : "tone.ogg"));
            below ? loop.sounds().setVolume(std::any_cast<Sounds::Id>(*below), 0.25)
                  : loop.keep("voice", own);
        };
        Trial trial(stageGame(), withAssets({.init = init}));
        trial.play("step\ntap S\nstep");
        QVERIFY(trial.run.voices() ==
                (std::vector<Voice>{{1, "tone.ogg", {.volume = 0.25}, true}, {2, "tone.wav"}}));
        trial.play("step\ntap X\nstep");
        QVERIFY(trial.run.voices() == (std::vector<Voice>{{1, "tone.ogg", {.volume = 0.25}}}));
    }

    void namesAFileThatIsMissingBrokenOrHuge() {
        const ScratchFolder folder;
        const auto complaint = [&](const std::string& path, bool isSound) {
            const auto init = [&](Services& loop) {
                isSound ? void(loop.sound(path)) : void(loop.image(path));
            };
            const Trial trial(stageGame(), withAssets({.init = init}, folder.path("game/")));
            return trial.run.halt() ? trial.run.halt()->message : "";
        };
        for (const std::string name : {"sheet.png", "photo.jpg", "tone.wav", "tone.ogg"}) {
            const bool isSound = name.starts_with("tone");
            const std::string bytes = assetBytes(name);
            VERIFY_CONTAINS(complaint(name, isSound), "`" + name + "` is not in the game's folder");
            for (std::size_t size = 0; size < (name == "tone.wav" ? 40 : bytes.size() - 12);
                 size += 1 + size / 8) {
                folder.write("game/" + name, bytes.substr(0, size));
                VERIFY_CONTAINS(complaint(name, isSound), "`" + name + "` is damaged");
            }
            const std::string path = folder.write("game/" + name, bytes);
            QCOMPARE(complaint(name, isSound), "");
            VERIFY_CONTAINS(complaint(name, !isSound), "or is no");
            std::filesystem::resize_file(path, Assets::maxFileBytes + 1);
            VERIFY_CONTAINS(complaint(name, isSound), "`" + name + "` is larger than 64 MiB");
        }
        std::string png = assetBytes("sheet.png");
        folder.write("outside.png", png);
        VERIFY_CONTAINS(complaint("../outside.png", false), "`../outside.png` lies outside");
        folder.write("game/wide.png", assetBytes("huge.png"));
        VERIFY_CONTAINS(complaint("wide.png", false), "`wide.png` is 2000000 by 4 pixels");
        ++png[png.find("IDAT") + 6];
        folder.write("game/rotten.png", png);
        VERIFY_CONTAINS(complaint("rotten.png", false), "`rotten.png` is damaged");
    }

    void runsRepeatOnAnyThreadWhetherOrNotTheyAreDrawn() {
        const auto program = programOf(gameOf(stageGame()));
        std::array<std::uint64_t, 4> hashes{};
        const auto play = [&](std::size_t number) {
            const auto update = [&](Services& loop) {
                if (number == 3) loop.world().find(loop.world().camera.follow)->x += 1e-9;
            };
            const auto draw = [](const Services& loop, DrawList&, double) { loop.image("photo.jpg"); };
            Run run(program, withAssets({.init = buildLevel, .update = update, .draw = draw}));
            for (int step = 0; step < 2000; ++step) {
                run.step();
                if (number == 1) pictureOf(run, 0.5);
            }
            hashes[number] = run.hash();
        };
        {
            std::vector<std::jthread> threads;
            for (std::size_t number = 0; number < hashes.size(); ++number) threads.emplace_back(play, number);
        }
        QVERIFY(hashes[0] == hashes[1] && hashes[0] == hashes[2] && hashes[0] != hashes[3]);
    }

    void aWarmStepAllocatesNothing() {
        Run run(programOf(gameOf(stageGame())), withAssets({.init = buildLevel}));
        for (int step = 0; step < 600; ++step) run.step();
        const std::size_t before = allocationsSoFar();
        for (int step = 0; step < 600; ++step) run.step();
        QCOMPARE(allocationsSoFar(), before);
    }

    void allThatALoopMadeIsFreedWithIt() {
        Run run(programOf(gameOf(stageGame())), withAssets({.init = buildLevel}));
        const auto heapAfter = [&](int rounds) {
            for (; rounds > 0; --rounds) {
                for (const Input& input : {Input::press(key("R")), Input::release(key("R"))}) {
                    run.queue(input);
                    run.step();
                }
            }
            return heapBytes();
        };
        const std::size_t before = heapAfter(100);
        QVERIFY(heapAfter(10'000) < before + 20'000);
    }
};

QTEST_APPLESS_MAIN(ServicesTest)
#include "services_test.moc"
