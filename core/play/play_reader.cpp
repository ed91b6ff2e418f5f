#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "core/format/checkpoint_file.hpp"
#include "core/format/json_fields.hpp"
#include "core/model/text.hpp"
#include "core/model/type_check.hpp"
#include "core/play/play_file.hpp"

namespace loopgraph {
namespace {

constexpr auto instructionWords = std::to_array<std::string_view>(
    {"press",        "release",    "tap",       "mouse", "command",  "choose",     "signal", "step",
     "step-until",   "set",        "write",     "quit",  "seed",     "saved",      "stored", "expect",
     "expect-stack", "no-scripts", "recording", "luck",  "relaunch", "checkpoint", "body",   "axis",
     "wheel",        "text",       "start-at",  "raise", "put",      "restore",    "graph"});

class PlayReader {
public:
    PlayReader(const Source& source, const Program& program) : source_(source), program_(program) {}

    Play read() && {
        play_.name = source_.name();
        for (std::string_view text = source_.text(); !text.empty(); ++line_) {
            rest_ = trimmed(takeLine(text));
            if (rest_.empty() || rest_.starts_with('#')) continue;
            word_ = takeWord();
            readInstruction();
            if (!rest_.empty()) fail(rest_, cited(rest_), " is too much for ", cited(word_), ".");
        }
        finishWrites();
        return std::move(play_);
    }

private:
    void readInstruction() {
        if (word_ == "press") return add(Input::press(takeKey()));
        if (word_ == "release") return add(Input::release(takeKey()));
        if (word_ == "tap") return readTap();
        if (word_ == "mouse") return readMouse();
        if (word_ == "axis") return readAxis();
        if (word_ == "wheel")
            return add(
                Input::wheel(takeNumber(-limits::coordinate, limits::coordinate, "a number of notches")));
        if (word_ == "text") return readTyped();
        if (word_ == "command") return add(Input::command(takeRest()));
        if (word_ == "choose") return add(Input::choice(takeText("the text of a menu entry")));
        if (word_ == "signal") return add(Input::signal(takeText("a name")));
        if (word_ == "step") return readStep();
        if (word_ == "step-until") return add(play::StepUntil{takeLoop()});
        if (word_ == "set") return add(play::Set{takeChecked(checkAssignment)});
        if (word_ == "write") return readWrite();
        if (word_ == "quit") return add(play::Quit{});
        if (word_ == "relaunch") return add(play::Relaunch{});
        if (word_ == "raise") return add(play::Raise{takeText("a name")});
        if (word_ == "put") return readPut();
        if (word_ == "restore") return add(play::Restore{writeState(takeJson("a state", readState))});
        if (word_ == "graph") return readGraph();
        if (word_ == "luck") return readLuck();
        if (word_ == "checkpoint") return readStartingCheckpoint();
        if (word_ == "start-at") return readStartingStack();
        if (word_ == "seed") return readSeed();
        if (word_ == "saved") return readSaved();
        if (word_ == "stored") return readStored();
        if (word_ == "expect") return add(play::Expect{takeChecked(checkCondition)});
        if (word_ == "expect-stack") return readExpectedStack();
        if (word_ == "no-scripts") return setAtStart(play_.runsBodies, false);
        if (word_ == "recording") return setAtStart(play_.isRecording, true);
        if (word_ == "body") return play_.bodies.push_back(takeText("a name"));
        if (word_ == ">") return readEffect();
        fail(word_, cited(word_), " is no instruction.", didYouMean(nearest(word_, instructionWords)));
    }

    void readTap() {
        const Key key = takeKey();
        add(Input::press(key));
        add(Input::release(key));
    }

    void readMouse() {
        const auto coordinate = [&] {
            return takeNumber(-limits::coordinate, limits::coordinate, "two numbers, X and Y");
        };
        const double x = coordinate();
        add(Input::mouse(x, coordinate()));
    }

    void readAxis() {
        need("the name of an axis");
        const std::string_view name = takeWord();
        const std::optional<PadAxis> axis = axisNamed(name);
        if (!axis) fail(name, unknownAxisMessage(name));
        const double lowest = axis < PadAxis::LeftTrigger ? -1 : 0;
        add(Input::moveAxis(*axis,
                            takeNumber(lowest, 1.0, concat("a number from ", numberText(lowest), " to 1"))));
    }

    void readTyped() {
        const std::string_view json = takeRest();
        const std::optional<Value> value = valueFromJson(json);
        const auto* text = value ? std::get_if<std::string>(&*value) : nullptr;
        if (!text) fail(json, "`text` needs a text in quotes, written as in JSON.");
        add(Input::typed(*text));
    }

    void readStep() {
        play::Steps step;
        if (!rest_.empty()) {
            step.count = takeNumber<std::int64_t>(
                0, play::mostStepsInALine, concat("a number of steps from 0 to ", play::mostStepsInALine));
        }
        if (!rest_.empty()) {
            step.dt = Microseconds(
                takeNumber<std::int64_t>(0, Microseconds::max().count(), "whole microseconds, 0 or more"));
        }
        add(step);
    }

    /// Several in a row are one event.
    void readWrite() {
        const std::string assignment = takeChecked(checkAssignment);
        if (writes_.empty()) {
            add(Input::write(""));
        } else {
            // Skipped lines stay as empty ones, so that a failure can be traced to its line.
            writes_.append(line_ - lastWriteLine_, '\n');
        }
        writes_ += assignment;
        lastWriteLine_ = line_;
    }

    void finishWrites() {
        if (writes_.empty()) return;
        const std::size_t last = play_.instructions.size() - 1;
        play::Instruction instruction = play_.instructions[last];
        std::get<Input>(instruction.action).text = std::exchange(writes_, {});
        play_.instructions.set(last, std::move(instruction));
    }

    void readLuck() {
        need("`yes` or `no`");
        const std::string_view outcome = takeWord();
        if (outcome != "yes" && outcome != "no")
            fail(outcome, "`luck` needs `yes` or `no`, not ", cited(outcome), ".");
        add(play::ForceLuck{outcome == "yes"});
    }

    void readPut() {
        need("a variable and a value");
        const std::string_view name = takeWord();
        if (!program_.variables.names().find(name)) fail(name, "The game has no variable ", cited(name), ".");
        const std::string_view json = takeRest();
        const std::optional<Value> value = valueFromJson(json);
        if (!value) fail(json, "`put` needs a value, written as in JSON.");
        add(play::Put{std::string(name), *value});
    }

    void readGraph() { play_.graph = takeText("a checksum"); }

    template <class Stored>
    Stored takeJson(std::string_view what, Stored (*readJson)(const Source&)) {
        need(concat(what, " in JSON, as a recording has it"));
        const std::string_view json = takeRest();
        if (auto stored = unlessFileError([&] { return readJson(Source("", std::string(json))); }))
            return std::move(*stored);
        // Once more with padding, so that the fault is placed at its line and column in the play file.
        const std::string_view before = source_.text().substr(0, offsetOf(json));
        const std::size_t column = characterCount(before.substr(before.rfind('\n') + 1));
        return readJson(Source(source_.name(), concat(std::string(static_cast<std::size_t>(line_ - 1), '\n'),
                                                      std::string(column, ' '), json)));
    }

    void requireStart() const {
        if (!play_.instructions.empty()) fail(word_, cited(word_), " must come before any input or step.");
    }

    std::string takeCheckpoint() {
        requireStart();
        return writeCheckpoint(takeJson("a checkpoint", readCheckpoint));
    }

    void readStartingCheckpoint() {
        if (!play_.saved.emplace(checkpointName, takeCheckpoint()).second)
            fail(word_, "A game has only one checkpoint.");
    }

    void readStartingStack() {
        if (!play_.startStack.empty()) fail(word_, "A play has only one `start-at`.");
        play_.startStack = takeCheckpoint();
    }

    void readSeed() {
        if (play_.seed || !play_.saved.empty() || !play_.stored.empty() || !play_.instructions.empty()) {
            fail(word_, "`seed` must come before any other line.");
        }
        play_.seed = takeNumber<std::uint64_t>(0, ~std::uint64_t{0}, "a whole number, 0 or more");
    }

    void setAtStart(bool& flag, bool value) {
        requireStart();
        flag = value;
    }

    void readEffect() {
        const std::size_t count = play_.effects.size();
        const std::int64_t step = takeNumber(count == 0 ? 0 : play_.effects[count - 1].step, INT64_MAX,
                                             "the number of a step, no lower than the one before");
        play_.effects.append({step, takeText("what happened in that step"), line_});
    }

    void readSaved() {
        requireStart();
        const std::string_view name = takeWord();
        const Variable* variable = savedVariableOnceNamed(name);
        if (!variable) fail(name, "The game has no saved variable ", cited(name), ".");
        const std::string_view json = takeRest();
        const std::optional<Value> value = valueFromJson(json);
        if (!value || typeOf(*value) != typeOf(variable->initial)) {
            fail(json, cited(name), " takes ", describe(typeOf(variable->initial)), ", written as in JSON.");
        }
        play_.saved[std::string(name)] = *value;
    }

    const Variable* savedVariableOnceNamed(std::string_view name) {
        if (savedVariables_.empty()) {
            for (const Variable& variable : program_.game.variables) {
                if (!variable.saved) continue;
                savedVariables_[variable.name] = &variable;
                for (const std::string& former : variable.formerly)
                    savedVariables_.emplace(former, &variable);
            }
        }
        const auto found = savedVariables_.find(name);
        return found == savedVariables_.end() ? nullptr : found->second;
    }

    void readStored() {
        // A recording is written as the game runs, and so has each value where it was first read.
        if (!play_.isRecording) requireStart();
        const std::string_view entry = takeRest();
        const std::size_t equals = entry.find('=');
        if (equals == std::string_view::npos) fail(entry, "`stored` needs KEY=VALUE.");
        std::string key = unescaped(entry.substr(0, equals));
        if (key.size() > Store::mostKeyBytes)
            fail(entry, "A key has at most ", Store::mostKeyBytes, " bytes.");
        play_.stored[std::move(key)] = unescaped(entry.substr(equals + 1));
    }

    std::string unescaped(std::string_view text) const {
        std::string bytes;
        for (std::size_t at = 0; at < text.size(); ++at) {
            auto byte = static_cast<std::uint8_t>(text[at]);
            if (byte == '%') {
                const std::string_view digits = text.substr(at + 1, 2);
                if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2)
                    fail(text.substr(at), "`%` needs two hexadecimal digits after it.");
                at += 2;
            }
            bytes += static_cast<char>(byte);
        }
        return bytes;
    }

    void readExpectedStack() {
        play::ExpectStack expected;
        while (!rest_.empty()) expected.ids.push_back(takeLoop());
        add(std::move(expected));
    }

    std::string_view takeWord() {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t"));
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t", word.size()), rest_.size()));
        return word;
    }

    std::string_view takeRest() {
        const std::string_view all = rest_;
        rest_.remove_prefix(rest_.size());
        return all;
    }

    void need(std::string_view what) const {
        if (rest_.empty()) fail(rest_, cited(word_), " needs ", what, ".");
    }

    std::string takeText(std::string_view what) {
        need(what);
        return std::string(trimmed(takeRest()));
    }

    Key takeKey() {
        need("a key");
        const std::string_view name = takeWord();
        if (const auto key = keyNamed(name)) return *key;
        fail(name, cited(name), " is no key.", didYouMean(nearest(name, keyNames())));
    }

    std::string takeLoop() {
        need("a loop's id");
        const std::string_view id = takeWord();
        if (program_.loopIndex.find(id)) return std::string(id);
        fail(id, "The game has no loop ", cited(id), ".",
             didYouMean(nearest(id, program_.loopIndex.ids().texts())));
    }

    template <class Number>
    Number takeNumber(Number lowest, Number highest, std::string_view what) {
        need(what);
        const std::string_view digits = takeWord();
        if (const auto number = parseNumber<Number>(digits); number >= lowest && number <= highest)
            return *number;
        fail(digits, cited(word_), " needs ", what, ", not ", cited(digits), ".");
    }

    template <class Parsed>
    std::string takeChecked(Parsed (*check)(std::string_view, const VariableIndex&)) {
        const std::string_view expression = takeRest();
        try {
            check(expression, program_.variables);
        } catch (const ExpressionError& error) {
            fail(error.part, error.what());
        }
        return std::string(expression);
    }

    void add(play::Operation operation) {
        finishWrites();
        if (auto* input = std::get_if<Input>(&operation)) input->line = line_;
        play_.instructions.append({line_, std::move(operation)});
    }

    std::size_t offsetOf(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - source_.text().data());
    }

    template <class... Words>
    [[noreturn]] void fail(std::string_view part, const Words&... words) const {
        source_.fail(offsetOf(part), concat(words...));
    }

    const Source& source_;
    const Program& program_;
    Play play_;
    int line_ = 1;
    std::string writes_;  // The text of the last instruction, while more `write` lines may follow.
    int lastWriteLine_ = 0;
    std::map<std::string_view, const Variable*> savedVariables_;  // Also by former names.
    std::string_view word_;
    std::string_view rest_;
};

}  // namespace

Play readPlay(const Source& source, const Program& program) {
    return PlayReader(source, program).read();
}

std::optional<Value> valueFromJson(std::string_view json) {
    try {
        const Source source("", std::string(json));
        return JsonField{"", JsonTree(source).root()}.value();
    } catch (const FileError&) {
        return std::nullopt;
    }
}

}  // namespace loopgraph
