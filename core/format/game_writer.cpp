#include "core/format/game_writer.hpp"

#include "core/format/game_reader.hpp"
#include "core/format/json_writer.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

template <class Items, class Write>
std::vector<std::string> writeEach(const Items& items, Write write) {
    std::vector<std::string> written;
    written.reserve(items.size());
    for (const auto& item : items) written.push_back(write(item));
    return written;
}

template <class Items, class Write>
void addLines(JsonObject& object, std::string_view name, const Items& items, Write write) {
    if (!items.empty()) object.add(name, jsonListOnLines(writeEach(items, write)));
}

JsonObject& addUnknown(JsonObject& object, const UnknownFields& fields) {
    for (const UnknownField& field : fields) object.add(field.name, field.json);
    return object;
}

void addPoint(JsonObject& object, std::string_view name, const std::optional<Point>& point) {
    if (point) object.add(name, jsonList({numberText(point->x), numberText(point->y)}));
}

std::string writeTrigger(const Trigger& trigger) {
    std::string value = jsonString(trigger.text);
    if (trigger.kind == TriggerKind::Start) value = "true";
    if (trigger.kind == TriggerKind::After) value = numberText(trigger.seconds);
    return JsonObject().add(wordFor(trigger.kind), value).onOneLine();
}

std::string writeTransition(const Transition& transition) {
    JsonObject object;
    const std::vector<std::string> triggers = writeEach(transition.on, writeTrigger);
    if (!triggers.empty()) object.add("on", triggers.size() == 1 ? triggers.front() : jsonList(triggers));
    if (transition.guard) object.add("if", jsonString(*transition.guard));
    object.addTexts("set", transition.set).addText("say", transition.say);
    object.addText("do", wordFor(transition.verb))
        .addText("to", transition.to)
        .addTexts("with", transition.with);
    object.addText("result", transition.result)
        .addText("then", transition.then)
        .addText("label", transition.label);
    if (transition.fade != 0) object.add("fade", numberText(transition.fade));
    addPoint(object, "bend", transition.bend);
    if (transition.labelAt) object.add("labelAt", numberText(*transition.labelAt));
    return addUnknown(object, transition.unknown).onOneLine();
}

std::string writeVariable(const Variable& variable) {
    JsonObject object;
    object.add("name", jsonString(variable.name)).add("initial", toJson(variable.initial));
    const bool isNumber = typeOf(variable.initial) == ValueType::Number;
    if (variable.min && !(isNumber && variable.min == limits::lowestNumber))
        object.add("min", concat(*variable.min));
    if (variable.max && !(isNumber && variable.max == limits::highestNumber))
        object.add("max", concat(*variable.max));
    object.addFlag("scripted", variable.scripted).addFlag("saved", variable.saved);
    return addUnknown(object, variable.unknown).onOneLine();
}

void addTiming(JsonObject& owner, const Timing& timing, const Timing& implied) {
    JsonObject object;
    if (timing.mode && timing.mode != implied.mode) object.addText("mode", wordFor(*timing.mode));
    if (timing.rate && timing.rate != implied.rate) object.add("rate", concat(*timing.rate));
    if (!addUnknown(object, timing.unknown).empty()) owner.add("timing", object.onOneLine());
}

void addScreen(JsonObject& game, const Screen& screen) {
    if (screen == Screen{}) return;
    JsonObject object;
    object.add("width", concat(screen.width)).add("height", concat(screen.height));
    game.add("screen", addUnknown(object, screen.unknown).onOneLine());
}

void addActions(JsonObject& game, const std::vector<Action>& actions) {
    JsonObject object;
    for (const Action& action : actions)
        object.add(action.name, jsonList(writeEach(action.keys, jsonString)));
    if (!object.empty()) game.add("actions", object.onLines());
}

std::string writeGroup(const Group& group) {
    JsonObject object;
    object.add("id", jsonString(group.id)).addText("label", group.label).addText("group", group.group);
    addPoint(object, "position", group.position);
    object.addFlag("collapsed", group.collapsed);
    if (group.frameColour != FrameColour::Grey) object.addText("frameColour", wordFor(group.frameColour));
    addLines(object, "transitions", group.transitions, writeTransition);
    addUnknown(object.addTexts("allow", group.allow), group.unknown);
    return group.transitions.empty() ? object.onOneLine() : object.onLines();
}

std::string writeLoop(const Loop& loop) {
    JsonObject object;
    object.add("id", jsonString(loop.id)).addText("label", loop.label).addText("text", loop.text);
    if (loop.kind != LoopKind::Stage) object.addText("kind", wordFor(loop.kind));
    object.addFlag("home", loop.home);
    addPoint(object, "position", loop.position);
    object.addFlag("asStubs", loop.asStubs);
    object.addText("group", loop.group);
    addTiming(object, loop.timing, {});
    object.addFlag("overlay", loop.overlay).addText("script", loop.script).addText("body", loop.body);
    if (!loop.params.empty()) object.add("params", loop.params);
    addLines(object, "variables", loop.variables, writeVariable);
    addLines(object, "transitions", loop.transitions, writeTransition);
    addUnknown(object.addTexts("allow", loop.allow), loop.unknown);
    return loop.variables.empty() && loop.transitions.empty() ? object.onOneLine() : object.onLines();
}

std::string writeNote(const Note& note) {
    JsonObject object;
    addPoint(object.addText("text", note.text), "position", note.position);
    return addUnknown(object, note.unknown).onOneLine();
}

}  // namespace

std::string writeGame(const Game& game) {
    JsonObject object;
    object.addText("format", gameFormat).add("version", concat(gameFormatVersion));
    addUnknown(object, game.unknown);
    object.addText("title", game.title).addText("id", game.id).addText("start", game.start);
    if (game.maxDepth != Game::defaultMaxDepth) object.add("maxDepth", concat(game.maxDepth));
    addScreen(object, game.screen);
    addTiming(object, game.timing, {Timing::defaultMode, Timing::defaultRate});
    addActions(object, game.actions);
    addLines(object, "variables", game.variables, writeVariable);
    addLines(object, "groups", game.groups, writeGroup);
    addLines(object, "loops", game.loops, writeLoop);
    addLines(object, "notes", game.notes, writeNote);
    return object.onLines() + '\n';
}

}  // namespace loopgraph
