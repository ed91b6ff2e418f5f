#include "editor/playtest/run_facts.hpp"

#include <cmath>

#include <QLocale>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/runtime/loop_resources.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/tools/debugger/inspection.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

using Facts = std::vector<Fact>;

constexpr std::size_t mostRows = 200;

std::string rounded(double number) {
    return numberText(std::round(number * 100) / 100);
}

/// Rows for the first few of that many things.
template <class Make>
Facts firstOf(std::size_t count, Make make) {
    Facts facts;
    for (std::size_t i = 0; i < std::min(count, mostRows); ++i) facts.push_back(make(i));
    if (count > mostRows)
        facts.push_back({PlayTest::tr("and %L1 more").arg(count - mostRows), {}, Fact::Look::Quiet});
    return facts;
}

Fact wayFact(const PlayTest& test, TransitionId rule) {
    const Run& run = test.debugger()->run();
    const Transition& transition = run.program().transition(rule);
    const Verdict verdict = judge(run, rule);
    Fact fact{toQt(describeRule(transition)),
              toQt(verdict.reason.empty() ? describeEffect(run.program().game, transition) : verdict.reason),
              verdict.canFire ? Fact::Look::Plain : Fact::Look::Quiet};
    const auto signal = std::ranges::find(transition.on, TriggerKind::Signal, &Trigger::kind);
    if (signal != transition.on.end() && run.isRunning()) fact.signal = toQt(signal->text);
    fact.place = test.drawn(run.program().places[rule]);
    return fact;
}

Facts waysOut(const PlayTest& test) {
    const Program& program = test.debugger()->run().program();
    std::vector<TransitionId> rules = rulesOfTop(test.debugger()->run());
    // An arrow that is selected on the canvas gets its answer too, wherever it lies.
    if (const Selection& selection = test.document().selection();
        selection.size() == 1 && selection.begin()->transition) {
        const auto running = counterpart(test.document().game(), *selection.begin(), program.game);
        if (running && std::ranges::find(rules, ruleAt(program, *running)) == rules.end()) {
            rules.insert(rules.begin(), ruleAt(program, *running));
        }
    }
    return firstOf(rules.size(), [&](std::size_t i) { return wayFact(test, rules[i]); });
}

/// Of the loop at that height of the stack; 0 is the game.
Facts variablesOf(const Run& run, std::size_t height, const std::vector<Variable>& declared) {
    return firstOf(declared.size(), [&](std::size_t i) {
        const std::string& name = declared[i].name;
        const Slot slot = run.variables().find(name, height).value();
        const bool isInReach = run.variables().find(name).value().index == slot.index;
        return Fact{toQt(name), toQt(toJson(run.variables().valueAt(slot))),
                    isInReach ? Fact::Look::Plain : Fact::Look::Quiet,
                    isInReach && run.isRunning() ? toQt(name) : QString()};
    });
}

Facts objectsOf(const World& world) {
    const std::vector<ObjectId> ids = world.objects();
    return firstOf(ids.size(), [&](std::size_t i) {
        const Object& object = *world.find(ids[i]);
        return Fact{toQt(object.tag.empty() ? "object" : object.tag),
                    toQt(concat("at ", rounded(object.x), ", ", rounded(object.y), "   speed ",
                                rounded(object.vx), ", ", rounded(object.vy)))};
    });
}

Facts timersOf(const std::vector<TimerQueue::PendingTimer>& timers) {
    return firstOf(timers.size(), [&](std::size_t i) {
        return Fact{toQt(timers[i].period ? concat("every ", rounded(*timers[i].period), " s") : "once"),
                    toQt(concat("in ", rounded(timers[i].secondsLeft), " s"))};
    });
}

Facts valuesOf(const ScriptBody& script) {
    Facts values;
    script.inspect([&](int depth, std::string_view name, std::string_view value) {
        if (values.size() < mostRows)
            values.push_back({QString(qsizetype{4} * depth, ' ') + toQt(name), toQt(value)});
    });
    return values;
}

Facts lifeAt(const Run& run, std::size_t level) {
    Facts facts =
        variablesOf(run, level + 1, run.program().game.loops[run.state().stack[level].loop].variables);
    const LoopResources* stage = run.stage(level);
    const ScriptBody* body = run.script(level);
    if (!stage || !body) return facts;
    const std::vector<TimerQueue::PendingTimer> timers = stage->timers.list();
    facts.push_back({.name = PlayTest::tr("Objects"),
                     .value = QLocale().toString(stage->world.count()),
                     .children = [stage] { return objectsOf(stage->world); }});
    facts.push_back({.name = PlayTest::tr("Timers"),
                     .value = QLocale().toString(timers.size()),
                     .children = [timers] { return timersOf(timers); }});
    facts.push_back({.name = PlayTest::tr("Memory"),
                     .value = QLocale().formattedDataSize(static_cast<qint64>(bytesOf(run, level)), 1),
                     .children = [body] { return valuesOf(*body); }});
    return facts;
}

Fact heading(const QString& name, const QString& value, std::function<Facts()> children,
             std::optional<Place> place = {}) {
    return {.name = name,
            .value = value,
            .look = Fact::Look::Heading,
            .place = place,
            .startsOpen = true,
            .children = std::move(children)};
}

}  // namespace

Facts factsOf(const PlayTest& test) {
    if (!test.debugger()) return {{PlayTest::tr("F5 plays the game."), {}, Fact::Look::Quiet}};
    const Run& run = test.debugger()->run();
    const Game& game = run.program().game;
    const std::vector<StackFrame>& stack = run.state().stack;
    Facts facts = firstOf(stack.size(), [&](std::size_t depth) {
        const std::size_t level = stack.size() - 1 - depth;
        const QString seconds =
            QString::number(std::chrono::duration<double>(run.clock(level)).count(), 'f', 1);
        return heading(
            toQt(game.loops[stack[level].loop].shownName()),
            (depth == 0 ? PlayTest::tr("on top, %1 s") : PlayTest::tr("paused, %1 s")).arg(seconds),
            [&run, level] { return lifeAt(run, level); }, test.drawn(Place::loop(stack[level].loop)));
    });
    if (!stack.empty())
        facts.insert(facts.begin(), heading(PlayTest::tr("Ways out"), {}, [&test] { return waysOut(test); }));
    if (!game.variables.empty())
        facts.push_back(
            heading(PlayTest::tr("The game"), {}, [&] { return variablesOf(run, 0, game.variables); }));
    return facts;
}

}  // namespace loopgraph
