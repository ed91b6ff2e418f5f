#include "core/format/checkpoint_file.hpp"

#include <algorithm>

#include "core/format/json_fields.hpp"
#include "core/format/json_writer.hpp"

namespace loopgraph {
namespace {

SavedValues variablesIn(const JsonFields& object) {
    const std::optional<JsonField> variables = object.optional("variables");
    return variables ? variables->values() : SavedValues();
}

void addVariables(JsonObject& object, const SavedValues& values) {
    JsonObject variables;
    for (const auto& [name, value] : values) variables.add(name, toJson(value));
    if (!values.empty()) object.add("variables", variables.onOneLine());
}

StoredCheckpoint checkpointIn(const JsonField& object) {
    const JsonFields root(object, "A checkpoint");
    StoredCheckpoint checkpoint{variablesIn(root)};
    const JsonField stack = root.required("stack");
    stack.forEachItem([&](const JsonField& item) {
        if (checkpoint.stack.size() == limits::stackDepth)
            item.json.fail(concat("A stack has at most ", limits::stackDepth, " loops."));
        const JsonFields fields(item, "A loop of a checkpoint");
        StoredLoop loop{fields.required("loop").text(), variablesIn(fields)};
        if (const auto clock = fields.optional("clock"))
            loop.clock = clock->wholeNumber(0, StoredLoop::longestTime);
        if (const auto spent = fields.optional("spent")) {
            spent->forEachItem([&](const JsonField& time) {
                loop.spent.push_back(time.wholeNumber(0, StoredLoop::longestTime));
            });
        }
        if (const auto then = fields.optional("then")) loop.then = then->text();
        checkpoint.stack.push_back(std::move(loop));
    });
    if (checkpoint.stack.empty()) stack.json.fail("`stack` needs at least one loop.");
    return checkpoint;
}

/// It is written as a text, since a JSON number does not hold 64 bits.
std::uint64_t generatorIn(const JsonField& field) {
    if (const auto number = parseNumber<std::uint64_t>(field.text())) return *number;
    field.mustBe("a whole number in quotes");
}

}  // namespace

StoredCheckpoint readCheckpoint(const Source& source) {
    const JsonTree tree(source);
    return checkpointIn({"", tree.root()});
}

std::string writeCheckpoint(const StoredCheckpoint& checkpoint) {
    std::vector<std::string> loops;
    for (const StoredLoop& loop : checkpoint.stack) {
        JsonObject fields;
        fields.add("loop", jsonString(loop.id));
        addVariables(fields, loop.variables);
        if (loop.clock > 0) fields.add("clock", concat(std::min(loop.clock, StoredLoop::longestTime)));
        std::vector<std::string> spent;
        for (const std::int64_t time : loop.spent)
            spent.push_back(concat(std::min(time, StoredLoop::longestTime)));
        if (!spent.empty()) fields.add("spent", jsonList(spent));
        loops.push_back(fields.addText("then", loop.then).onOneLine());
    }
    JsonObject root;
    root.add("stack", jsonList(loops));
    addVariables(root, checkpoint.variables);
    return root.onOneLine();
}

StoredState readState(const Source& source) {
    const JsonTree tree(source);
    const JsonFields root({"", tree.root()}, "A state");
    root.requireFormat("loopgraph-state", 1);
    StoredState state{.game = "", .now = checkpointIn(root.required("now")), .saved = variablesIn(root)};
    if (const auto game = root.optional("game")) state.game = game->text();
    if (const auto waiting = root.optional("waiting")) state.waiting = waiting->text();
    if (const auto raised = root.optional("raised"))
        raised->forEachItem([&](const JsonField& name) { state.raised.push_back(name.text()); });
    if (const auto checkpoint = root.optional("checkpoint")) state.checkpoint = checkpointIn(*checkpoint);
    state.luck = generatorIn(root.required("luck"));
    state.random = generatorIn(root.required("random"));
    return state;
}

std::string writeState(const StoredState& state) {
    JsonObject root;
    root.addText("format", "loopgraph-state").add("version", "1").addText("game", state.game);
    root.add("now", writeCheckpoint(state.now)).addText("waiting", state.waiting);
    std::vector<std::string> raised(state.raised.size());
    std::ranges::transform(state.raised, raised.begin(), jsonString);
    if (!raised.empty()) root.add("raised", jsonList(raised));
    if (state.checkpoint) root.add("checkpoint", writeCheckpoint(*state.checkpoint));
    addVariables(root, state.saved);
    return root.addText("luck", concat(state.luck)).addText("random", concat(state.random)).onOneLine();
}

}  // namespace loopgraph
