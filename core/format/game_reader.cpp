#include "core/format/game_reader.hpp"

#include <algorithm>

#include "core/format/json_fields.hpp"
#include "core/model/game_index.hpp"
#include "core/model/names.hpp"

namespace loopgraph {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

std::string readText(const Field& field) {
    return field.text();
}

int readCount(const Field& field, int highest) {
    return static_cast<int>(field.wholeNumber(1, highest));
}

std::string readExpression(const Field& field) {
    std::string source = field.text();
    if (characterCount(source) > limits::expressionLength) {
        field.json.fail(concat("The expression in ", cited(field.name), " is longer than the limit of ",
                               limits::expressionLength, " characters."));
    }
    return source;
}

Point readPoint(const Field& field) {
    const auto numbers =
        field.list([](const Field& item) { return item.number(-limits::coordinate, limits::coordinate); });
    if (numbers.size() != 2) field.json.fail(concat(cited(field.name), " takes two numbers: [x, y]."));
    return {numbers[0], numbers[1]};
}

Field onlyFieldOfTrigger(const Field& object) {
    if (object.json.type() != JsonType::Object) object.mustBe(R"(triggers such as {"key": "Enter"})");
    std::optional<Field> only;
    object.json.forEachField([&](std::string_view name, JsonValue value) {
        if (only)
            object.json.fail("A trigger has exactly one field. For several triggers, give `on` a list.");
        only = Field{name, value};
    });
    if (!only)
        object.json.fail(
            concat("The trigger is empty. Give it one of: ", join(wordsFor<TriggerKind>, ", "), "."));
    return *only;
}

Trigger readTrigger(const Field& object) {
    const Field field = onlyFieldOfTrigger(object);
    const auto kind = fromWord<TriggerKind>(field.name);
    if (!kind) {
        object.json.fail(concat(cited(field.name),
                                " is no trigger. The triggers are: ", join(wordsFor<TriggerKind>, ", "), ".",
                                didYouMean(nearest(field.name, wordsFor<TriggerKind>))));
    }
    Trigger trigger{*kind};
    if (kind == TriggerKind::After) {
        trigger.seconds = field.number(0, unbounded);
    } else if (kind != TriggerKind::Start) {
        trigger.text = field.text();
    } else if (field.json.type() != JsonType::Boolean || !field.boolean()) {
        field.mustBe("only true");
    }
    if (const auto reason = whyNotATrigger(trigger)) field.json.fail(*reason);
    return trigger;
}

std::vector<Trigger> readTriggers(const Field& on) {
    if (on.json.type() != JsonType::List) return {readTrigger(on)};
    std::vector<Trigger> triggers = on.list(readTrigger);
    if (triggers.empty()) on.json.fail("`on` needs at least one trigger. For a condition, leave `on` out.");
    return triggers;
}

Transition readTransition(const Field& object) {
    Fields fields(object, "A transition");
    Transition transition;
    if (const auto on = fields.optional("on")) transition.on = readTriggers(*on);
    transition.to = fields.text("to");  // First, or it would be taken for a misspelt `do`.
    transition.verb = fields.required("do").word<Verb>();
    if (const auto guard = fields.optional("if")) transition.guard = readExpression(*guard);
    transition.set = fields.list("set", readExpression);
    transition.say = fields.text("say");
    transition.with = fields.list("with", readExpression);
    transition.result = fields.text("result");
    transition.then = fields.text("then");
    transition.label = fields.text("label");
    if (const auto fade = fields.optional("fade")) transition.fade = fade->number(0, unbounded);
    if (const auto bend = fields.optional("bend")) transition.bend = readPoint(*bend);
    if (const auto labelAt = fields.optional("labelAt")) transition.labelAt = labelAt->number(0, 1);
    transition.unknown = fields.unknown();
    return transition;
}

Variable readVariable(const Field& object) {
    Fields fields(object, "A variable");
    Variable variable{fields.required("name").text(), fields.required("initial").value()};
    const auto readBound = [&](std::string_view name, std::int64_t byDefault) -> std::optional<std::int64_t> {
        const auto field = fields.optional(name);
        if (!field) return std::nullopt;
        const std::int64_t bound = field->wholeNumber(limits::lowestNumber, limits::highestNumber);
        if (bound == byDefault && typeOf(variable.initial) == ValueType::Number) return std::nullopt;
        return bound;
    };
    variable.min = readBound("min", limits::lowestNumber);
    variable.max = readBound("max", limits::highestNumber);
    variable.scripted = fields.boolean("scripted");
    variable.saved = fields.boolean("saved");
    variable.unknown = fields.unknown();
    return variable;
}

Timing readTiming(const Field& object) {
    Fields fields(object, "`timing`");
    Timing timing;
    if (const auto mode = fields.optional("mode")) timing.mode = mode->word<TimingMode>();
    if (const auto rate = fields.optional("rate")) timing.rate = readCount(*rate, limits::rate);
    timing.unknown = fields.unknown();
    return timing;
}

Screen readScreen(const Field& object) {
    Fields fields(object, "`screen`");
    Screen screen;
    if (const auto width = fields.optional("width")) screen.width = readCount(*width, limits::screenSide);
    if (const auto height = fields.optional("height")) screen.height = readCount(*height, limits::screenSide);
    screen.unknown = fields.unknown();
    return screen;
}

std::string readParamsField(const Field& params) {
    params.require(JsonType::Object);
    std::string json = params.json.dump();
    return json == "{}" ? "" : json;
}

void readOwner(Fields& fields, Owner& owner) {
    owner.id = fields.required("id").text();
    owner.label = fields.text("label");
    owner.group = fields.text("group");
    if (const auto position = fields.optional("position")) owner.position = readPoint(*position);
    owner.transitions = fields.list("transitions", readTransition);
    owner.allow = fields.list("allow", readText);
}

Loop readLoop(const Field& object) {
    Fields fields(object, "A loop");
    Loop loop;
    readOwner(fields, loop);
    loop.text = fields.text("text");
    if (const auto kind = fields.optional("kind")) loop.kind = kind->word<LoopKind>();
    loop.home = fields.boolean("home");
    loop.overlay = fields.boolean("overlay");
    if (const auto timing = fields.optional("timing")) loop.timing = readTiming(*timing);
    loop.script = fields.text("script");
    loop.body = fields.text("body");
    if (const auto params = fields.optional("params")) loop.params = readParamsField(*params);
    loop.variables = fields.list("variables", readVariable);
    loop.asStubs = fields.boolean("asStubs");
    loop.unknown = fields.unknown();
    return loop;
}

void readLoops(const Field& list, Game& game) {
    std::size_t count = 0;
    list.forEachItem([&](const Field& item) {
        if (++count > limits::loops)
            item.json.fail(concat("The game has more loops than the limit of ", limits::loops, "."));
    });
    list.forEachItem([&](const Field& item) { game.loops.append(readLoop(item)); });
}

Group readGroup(const Field& object) {
    Fields fields(object, "A group");
    Group group;
    readOwner(fields, group);
    group.collapsed = fields.boolean("collapsed");
    if (const auto colour = fields.optional("frameColour")) group.frameColour = colour->word<FrameColour>();
    group.unknown = fields.unknown();
    return group;
}

void readGroups(const Field& list, Game& game) {
    list.forEachItem([&](const Field& item) { game.groups.append(readGroup(item)); });
    const GroupTree tree(game);
    std::size_t index = 0;
    list.forEachItem([&](const Field& item) {
        if (tree.depth(index) > limits::groupDepth) {
            Fields(item, "A group")
                .required("group")
                .json.fail(concat("The group ", cited(game.groups[index].id),
                                  " is nested deeper than the limit of ", limits::groupDepth, " groups."));
        }
        ++index;
    });
}

Note readNote(const Field& object) {
    Fields fields(object, "A note");
    return {fields.text("text"), readPoint(fields.required("position")), fields.unknown()};
}

std::vector<Action> readActions(const Field& object) {
    object.require(JsonType::Object);
    std::vector<Action> actions;
    object.json.forEachField([&](std::string_view name, JsonValue keys) {
        actions.push_back({std::string(name), Field{name, keys}.list(readText)});
    });
    std::ranges::sort(actions, {}, &Action::name);
    return actions;
}

}  // namespace

Game readGame(const Source& source) {
    const JsonTree tree(source);
    Fields fields({"", tree.root()}, "A game file");
    fields.requireFormat(gameFormat, gameFormatVersion);
    Game game;
    game.title = fields.text("title");
    game.id = fields.text("id");
    game.start = fields.text("start");
    if (const auto depth = fields.optional("maxDepth")) game.maxDepth = readCount(*depth, limits::stackDepth);
    if (const auto screen = fields.optional("screen")) game.screen = readScreen(*screen);
    if (const auto timing = fields.optional("timing")) game.timing = readTiming(*timing);
    if (game.timing.mode == Timing::defaultMode) game.timing.mode.reset();
    if (game.timing.rate == Timing::defaultRate) game.timing.rate.reset();
    if (const auto actions = fields.optional("actions")) game.actions = readActions(*actions);
    game.variables = fields.list("variables", readVariable);
    if (const auto groups = fields.optional("groups")) readGroups(*groups, game);
    if (const auto loops = fields.optional("loops")) readLoops(*loops, game);
    for (Note& note : fields.list("notes", readNote)) game.notes.append(std::move(note));
    game.unknown = fields.unknown();
    return game;
}

std::string readParams(const Source& source) {
    const JsonTree tree(source);
    std::string params = readParamsField({"params", tree.root()});
    // In a file, `params` lies three levels down, and those count towards the limit.
    const Source nested(source.name(), concat("[[[", params, "]]]"));
    const JsonTree withinTheLimit(nested);
    return params;
}

}  // namespace loopgraph
