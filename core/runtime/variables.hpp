#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine/evaluator.hpp"

namespace loopgraph {

/// An expression from outside the game, such as a play file's, is faulty or meets a run-time error.
struct EvaluationError : std::runtime_error {
    explicit EvaluationError(const std::string& message, int playLine = 0)
        : std::runtime_error(message), line(playLine) {}

    int line;  ///< For a queued write, its line in the play file.
};

struct NamedValue {
    std::string_view name;
    Value value;
    bool operator==(const NamedValue&) const = default;
};

/// What a save or a checkpoint holds for the variable: under its name, or else under the last of its former
/// names that is there. Null if there is nothing, or something of another type.
const Value* storedValueOf(const Variable& variable, const SavedValues& stored);

/// The variables of a running game, by name and as Values. `height` says how many loops of the stack,
/// from the bottom, a name is looked up in; by default all.
class Variables {
public:
    static constexpr std::size_t wholeStack = ~std::size_t{0};

    Variables(const Program& program, State& state)
        : program_(program), state_(state), texts_(program.texts) {}

    std::optional<VariableSlot> find(std::string_view name, std::size_t height = wholeStack) const;
    /// Likewise, but throws std::invalid_argument.
    VariableSlot require(std::string_view name, std::size_t height = wholeStack) const;
    Value valueAt(const VariableSlot& slot) const;
    std::optional<Value> get(std::string_view name, std::size_t height = wholeStack) const;
    /// The value must have the variable's type. It is clamped.
    void store(const VariableSlot& slot, const Value& value);

    /// Those that names reach, the game's first and then each loop's from the bottom up.
    std::vector<NamedValue> inReach(std::size_t height = wholeStack) const;

    /// Puts values in the place of `{name}`, where that variable is in reach.
    std::string fillIn(std::string_view text, std::size_t height = wholeStack) const;

    /// A choice as a menu shows it, which is filled in from version 2 on.
    std::string shownChoice(std::string_view text, std::size_t height = wholeStack) const;

    /// The values that an expression reads, as in "lives is 0, key is out of reach".
    std::string describeNamesIn(std::string_view expression) const;

    /// These throw EvaluationError. The first takes `at(ID)`.
    Value evaluate(std::string_view expression) const;
    void assign(std::string_view assignment);

    SavedValues saved() const;
    /// The `saved` variables that differ from what they were at the last call.
    SavedValues takeSavedChanges();
    /// Values that no longer fit a `saved` variable of the game are ignored.
    void restore(const SavedValues& values);

    /// Frees texts that bodies wrote and no variable holds any more. It costs nothing until they pile up.
    void freeUnusedTexts();

    /// Between values and the numbers that a State holds.
    std::int64_t encode(const Value& value) const;
    Value decode(ValueType type, std::int64_t number) const;

private:
    std::int64_t compute(const Expression& expression) const;

    /// Calls `visit(const VariableSlot&)` for each variable of the game and of those frames, hidden ones too.
    template <class Visit>
    void forEachSlot(std::span<const StackFrame> frames, Visit&& visit) const;

    const Program& program_;
    State& state_;
    std::vector<Value> lastSaved_;  // By slot.
    mutable TextIndex texts_;       // The program's, and then those that came up while running.
};

}  // namespace loopgraph
