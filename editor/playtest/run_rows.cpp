#include "editor/playtest/run_rows.hpp"

#include <cmath>

#include <QLocale>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/runtime/loop_resources.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/tools/debugger/run_inspection.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

using RunRows = std::vector<RunRow>;

constexpr std::size_t mostRows = 200;

std::string rounded(double number) {
    return numberText(std::round(number * 100) / 100);
}

/// Rows for the first few of that many things.
template <class Make>
RunRows firstRows(std::size_t count, Make make) {
    RunRows rows;
    for (std::size_t i = 0; i < std::min(count, mostRows); ++i) rows.push_back(make(i));
    if (count > mostRows)
        rows.push_back({PlayTest::tr("and %L1 more").arg(count - mostRows), {}, RunRow::Style::Quiet});
    return rows;
}

RunRow transitionRow(const PlayTest& test, TransitionId rule) {
    const Run& run = test.debugger()->run();
    const Transition& transition = run.program().transition(rule);
    const FiringStatus status = firingStatus(run, rule);
    RunRow row{toQt(describeRule(transition)),
               toQt(status.reason.empty() ? describeEffect(run.program().game, transition) : status.reason),
               status.canFire ? RunRow::Style::Plain : RunRow::Style::Quiet};
    const auto signal = std::ranges::find(transition.on, TriggerKind::Signal, &Trigger::kind);
    if (signal != transition.on.end() && run.isRunning()) row.signal = toQt(signal->text);
    row.place = test.placeInDocument(run.program().places[rule]);
    return row;
}

RunRows transitionRows(const PlayTest& test) {
    const Program& program = test.debugger()->run().program();
    std::vector<TransitionId> rules = program.rulesOf(test.debugger()->run().state().stack.back().loop);
    // An arrow that is selected on the canvas gets its answer too, wherever it lies.
    if (const Selection& selection = test.document().selection();
        selection.size() == 1 && selection.begin()->transition) {
        const auto running = counterpart(test.document().game(), *selection.begin(), program.game);
        if (running && std::ranges::find(rules, transitionIdAt(program, *running)) == rules.end()) {
            rules.insert(rules.begin(), transitionIdAt(program, *running));
        }
    }
    return firstRows(rules.size(), [&](std::size_t i) { return transitionRow(test, rules[i]); });
}

/// Of the loop at that height of the stack; 0 is the game.
RunRows variablesOf(const Run& run, std::size_t height, const std::vector<Variable>& declared) {
    return firstRows(declared.size(), [&](std::size_t i) {
        const std::string& name = declared[i].name;
        const VariableSlot slot = run.variables().find(name, height).value();
        const bool isInReach = run.variables().find(name).value().index == slot.index;
        return RunRow{toQt(name), toQt(toJson(run.variables().valueAt(slot))),
                      isInReach ? RunRow::Style::Plain : RunRow::Style::Quiet,
                      isInReach && run.isRunning() ? toQt(name) : QString()};
    });
}

RunRows objectsOf(const World& world) {
    const std::vector<ObjectId> ids = world.objects();
    return firstRows(ids.size(), [&](std::size_t i) {
        const Object& object = *world.find(ids[i]);
        return RunRow{toQt(object.tag.empty() ? "object" : object.tag),
                      toQt(concat("at ", rounded(object.x), ", ", rounded(object.y), "   speed ",
                                  rounded(object.vx), ", ", rounded(object.vy)))};
    });
}

RunRows timersOf(const std::vector<TimerQueue::PendingTimer>& timers) {
    return firstRows(timers.size(), [&](std::size_t i) {
        return RunRow{toQt(timers[i].period ? concat("every ", rounded(*timers[i].period), " s") : "once"),
                      toQt(concat("in ", rounded(timers[i].secondsLeft), " s"))};
    });
}

RunRows valuesOf(const ScriptBody& script) {
    RunRows values;
    script.inspect([&](int depth, std::string_view name, std::string_view value) {
        if (values.size() < mostRows)
            values.push_back({QString(qsizetype{4} * depth, ' ') + toQt(name), toQt(value)});
    });
    return values;
}

RunRows loopRows(const Run& run, std::size_t level) {
    RunRows rows =
        variablesOf(run, level + 1, run.program().game.loops[run.state().stack[level].loop].variables);
    const LoopResources* resources = run.resources(level);
    if (!resources) return rows;
    const std::vector<TimerQueue::PendingTimer> timers = resources->timers.list();
    rows.push_back({.name = PlayTest::tr("Objects"),
                    .value = QLocale().toString(resources->world.count()),
                    .children = [resources] { return objectsOf(resources->world); }});
    rows.push_back({.name = PlayTest::tr("Timers"),
                    .value = QLocale().toString(timers.size()),
                    .children = [timers] { return timersOf(timers); }});
    const ScriptBody* body = run.script(level);
    if (!body) return rows;
    rows.push_back({.name = PlayTest::tr("Memory"),
                    .value = QLocale().formattedDataSize(static_cast<qint64>(bytesOf(run, level)), 1),
                    .children = [body] { return valuesOf(*body); }});
    return rows;
}

RunRow heading(const QString& name, const QString& value, std::function<RunRows()> children,
               std::optional<Place> place = {}) {
    return {.name = name,
            .value = value,
            .style = RunRow::Style::Heading,
            .place = place,
            .startsOpen = true,
            .children = std::move(children)};
}

}  // namespace

RunRows rowsOf(const PlayTest& test) {
    if (!test.debugger()) return {{PlayTest::tr("F5 plays the game."), {}, RunRow::Style::Quiet}};
    const Run& run = test.debugger()->run();
    const Game& game = run.program().game;
    const std::vector<StackFrame>& stack = run.state().stack;
    RunRows rows = firstRows(stack.size(), [&](std::size_t depth) {
        const std::size_t level = stack.size() - 1 - depth;
        const QString seconds =
            QString::number(std::chrono::duration<double>(run.clock(level)).count(), 'f', 1);
        return heading(
            toQt(game.loops[stack[level].loop].shownName()),
            (depth == 0 ? PlayTest::tr("on top, %1 s") : PlayTest::tr("paused, %1 s")).arg(seconds),
            [&run, level] { return loopRows(run, level); },
            test.placeInDocument(Place::loop(stack[level].loop)));
    });
    if (!stack.empty())
        rows.insert(rows.begin(),
                    heading(PlayTest::tr("Transitions"), {}, [&test] { return transitionRows(test); }));
    if (!game.variables.empty())
        rows.push_back(
            heading(PlayTest::tr("The game"), {}, [&] { return variablesOf(run, 0, game.variables); }));
    return rows;
}

}  // namespace loopgraph
