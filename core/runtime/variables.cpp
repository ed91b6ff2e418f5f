#include "core/runtime/variables.hpp"

#include <utility>

#include "core/model/placeholders.hpp"
#include "core/model/text.hpp"
#include "core/model/type_check.hpp"

namespace loopgraph {
namespace {

std::span<const StackFrame> lowest(const State& state, std::size_t height) {
    return {state.stack.data(), std::min(height, state.stack.size())};
}

}  // namespace

const Value* storedValueOf(const Variable& variable, const SavedValues& stored) {
    auto found = stored.find(variable.name);
    for (auto name = variable.formerly.rbegin(); found == stored.end() && name != variable.formerly.rend();
         ++name)
        found = stored.find(*name);
    return found != stored.end() && typeOf(found->second) == typeOf(variable.initial) ? &found->second
                                                                                      : nullptr;
}

template <class Visit>
void Variables::forEachSlot(std::span<const StackFrame> frames, Visit&& visit) const {
    std::uint32_t index = 0;
    const auto visitAll = [&](IndexRange range) {
        for (const Declaration& declaration : range.of(program_.declarations))
            visit(VariableSlot{index++, &declaration});
    };
    visitAll(program_.gameVariables);
    for (const StackFrame& frame : frames) visitAll(program_.loops[frame.loop].variables);
}

std::optional<VariableSlot> Variables::find(std::string_view name, std::size_t height) const {
    const auto id = program_.variables.names().find(name);
    return id ? findSlot(program_, lowest(state_, height), *id) : std::nullopt;
}

VariableSlot Variables::require(std::string_view name, std::size_t height) const {
    if (const auto slot = find(name, height)) return *slot;
    throw std::invalid_argument(concat("No variable ", cited(name), " is in reach."));
}

Value Variables::valueAt(const VariableSlot& slot) const {
    return decode(slot.declaration->type, state_.values[slot.index]);
}

std::optional<Value> Variables::get(std::string_view name, std::size_t height) const {
    const auto slot = find(name, height);
    if (!slot) return std::nullopt;
    return valueAt(*slot);
}

void Variables::store(const VariableSlot& slot, const Value& value) {
    state_.values[slot.index] = clampFor(*slot.declaration, encode(value));
}

std::vector<NamedValue> Variables::inReach(std::size_t height) const {
    std::vector<NamedValue> reached;
    forEachSlot(lowest(state_, height), [&](const VariableSlot& slot) {
        const NameId name = slot.declaration->name;
        if (findSlot(program_, lowest(state_, height), name).value().index != slot.index) return;
        reached.push_back({program_.variables.names()[name], valueAt(slot)});
    });
    return reached;
}

std::string Variables::fillIn(std::string_view text, std::size_t height) const {
    return fillPlaceholders(
        text, [&](std::string_view name) { return get(name, height); }, program_.game.version);
}

std::string Variables::shownChoice(std::string_view text, std::size_t height) const {
    return program_.game.version > 1 ? fillIn(text, height) : std::string(text);
}

std::string Variables::describeNamesIn(std::string_view expression) const {
    std::vector<std::string> values;
    for (const std::string_view name : namesIn(expression)) {
        const std::optional<Value> value = get(name);
        std::string fact = concat(name, " is ", value ? toJson(*value) : "out of reach");
        if (std::ranges::find(values, fact) == values.end()) values.push_back(std::move(fact));
    }
    return join(values, ", ");
}

Value Variables::evaluate(std::string_view expression) const {
    try {
        const Expression parsed = parseExpression(expression);
        const ValueType type = typeOf(parsed, program_.variables, &program_.game);
        return decode(type, compute(parsed));
    } catch (const ExpressionError& error) {
        throw EvaluationError(error.what());
    }
}

void Variables::assign(std::string_view assignment) {
    try {
        const Assignment parsed = checkAssignment(assignment, program_.variables);
        const std::int64_t value = compute(parsed.value);
        const NameId target = program_.variables.names().find(parsed.target).value();
        const auto slot = findSlot(program_, state_.stack, target);
        if (!slot) throw EvaluationError(describe(program_, {Code::MissingVariable, target}));
        state_.values[slot->index] = clampFor(*slot->declaration, value);
    } catch (const ExpressionError& error) {
        throw EvaluationError(error.what());
    }
}

SavedValues Variables::saved() const {
    SavedValues values;
    forEachSlot({}, [&](const VariableSlot& slot) {
        if (slot.declaration->saved)
            values.emplace(program_.variables.names()[slot.declaration->name], valueAt(slot));
    });
    return values;
}

SavedValues Variables::takeSavedChanges() {
    SavedValues changes;
    lastSaved_.resize(program_.gameVariables.of(program_.declarations).size());
    forEachSlot({}, [&](const VariableSlot& slot) {
        if (!slot.declaration->saved) return;
        Value& last = lastSaved_[slot.index];
        // A text is compared in place, since a warm step allocates nothing.
        const auto* text = std::get_if<std::string>(&last);
        if (text ? *text == texts_[static_cast<TextId>(state_.values[slot.index])] : last == valueAt(slot))
            return;
        last = valueAt(slot);
        changes.emplace(program_.variables.names()[slot.declaration->name], last);
    });
    return changes;
}

void Variables::restore(const SavedValues& values) {
    forEachSlot({}, [&](const VariableSlot& slot) {
        if (!slot.declaration->saved) return;
        if (const Value* value = storedValueOf(program_.game.variables[slot.index], values))
            store(slot, *value);
    });
}

void Variables::freeUnusedTexts() {
    constexpr std::size_t slack = 256;
    Checkpoint& checkpoint = state_.checkpoint;
    if (texts_.size() < 2 * (program_.texts.size() + state_.values.size() + checkpoint.values.size()) + slack)
        return;
    const TextIndex old = std::exchange(texts_, program_.texts);
    const auto renumber = [&](std::span<const StackFrame> frames, std::vector<std::int32_t>& values) {
        forEachSlot(frames, [&](const VariableSlot& slot) {
            if (slot.declaration->type == ValueType::Text)
                values[slot.index] =
                    static_cast<std::int32_t>(texts_.add(old[static_cast<TextId>(values[slot.index])]));
        });
    };
    renumber(state_.stack, state_.values);
    if (checkpoint.exists()) renumber(checkpoint.stack, checkpoint.values);
}

std::int64_t Variables::encode(const Value& value) const {
    if (const auto* text = std::get_if<std::string>(&value)) return texts_.add(*text);
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
    return std::get<std::int64_t>(value);
}

Value Variables::decode(ValueType type, std::int64_t number) const {
    if (type == ValueType::Text) return std::string(texts_[static_cast<TextId>(number)]);
    if (type == ValueType::Boolean) return number != 0;
    return number;
}

std::int64_t Variables::compute(const Expression& expression) const {
    std::vector<ExpressionNode> nodes;
    const ExpressionNodeId root =
        appendCode(expression, program_, nodes, [&](std::string_view text) { return texts_.add(text); });
    Evaluator evaluator(program_, state_, nodes);
    const std::int64_t value = evaluator.valueOf(root);
    if (evaluator.fault()) throw EvaluationError(describe(program_, *evaluator.fault()));
    return value;
}

}  // namespace loopgraph
