#include "core/play/recorded_effects.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

std::string_view takeUpTo(std::string_view& text, std::string_view separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + separator.size(), text.size()));
    return part;
}

/// The index of the first effect of that step or a later one.
std::size_t firstEffectFrom(const SharedList<StepEffect>& effects, std::int64_t step) {
    std::size_t low = 0;
    for (std::size_t high = effects.size(); low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        effects[middle].step < step ? low = middle + 1 : high = middle;
    }
    return low;
}

/// Whether it is about the store or the world, which stand-ins leave alone.
bool needsBody(std::string_view effect) {
    const std::string_view start = effect.substr(0, effect.find('"'));
    return start.starts_with("objects ") || start.ends_with(": store ");
}

/// The step of the first letter that differs, if both are `objects FIRST_STEP LETTERS` from one first step.
std::optional<std::int64_t> firstStrayStep(std::string_view recorded, std::string_view replayed) {
    if (takeUpTo(recorded, " ") != "objects" || takeUpTo(replayed, " ") != "objects") return std::nullopt;
    const std::string first(takeUpTo(replayed, " "));
    if (takeUpTo(recorded, " ") != first) return std::nullopt;
    const auto [one, other] = std::ranges::mismatch(recorded, replayed);
    if (one == recorded.end() || other == replayed.end()) return std::nullopt;
    return std::stoll(first) + (one - recorded.begin());
}

}  // namespace

void repeatEffects(const Play& recording, std::int64_t step, std::string_view hook, Services& loop) {
    const SharedList<StepEffect>& effects = recording.effects;
    for (std::size_t i = firstEffectFrom(effects, step); i < effects.size() && effects[i].step == step; ++i) {
        std::string_view rest = effects[i].text;
        if (needsBody(rest) || takeUpTo(rest, ": ") != hook) continue;
        const std::string_view verb = takeUpTo(rest, " ");
        const std::string_view variable = verb == "write" ? takeUpTo(rest, " ") : "";
        // A line that cannot be read does nothing, and so is reported as a difference.
        const std::optional<Value> value = valueFromJson(rest);
        if (!value) continue;
        if (verb == "write") loop.set(variable, *value);
        if (verb == "signal") loop.signal(toText(*value));
        if (verb == "choose") loop.choose(toText(*value));
        if (verb == "say") loop.say(toText(*value));
        if (verb == "log") loop.log(toText(*value));
        if (verb == "throw") throw std::runtime_error(toText(*value));
    }
}

EffectChecker::EffectChecker(const Play& recording, bool runsBodies)
    : recording_(recording), runsBodies_(runsBodies), lastStep_(stepCount(recording)) {}

void EffectChecker::caused(const StepEffect& effect) {
    if (difference_) return;
    const StepEffect* expected = nextExpected();
    // A crash leaves a recording without the effects of its last step.
    if (!expected && effect.step >= lastStep_) return;
    const bool isDue = expected && expected->step == effect.step;
    if (isDue && expected->text == effect.text) {
        ++next_;
    } else if (const auto step = expected ? firstStrayStep(expected->text, effect.text) : std::nullopt) {
        fail(*step, "objects in one place", "them in another");
    } else {
        fail(effect.step, isDue ? cited(expected->text) : "nothing more", cited(effect.text));
    }
}

void EffectChecker::closeStep(std::int64_t step) {
    const StepEffect* expected = nextExpected();
    if (!difference_ && expected && expected->step <= step)
        fail(expected->step, cited(expected->text), "nothing more");
}

const StepEffect* EffectChecker::nextExpected() {
    const SharedList<StepEffect>& effects = recording_.effects;
    while (!runsBodies_ && next_ < effects.size() && needsBody(effects[next_].text)) ++next_;
    return next_ < effects.size() ? &effects[next_] : nullptr;
}

void EffectChecker::fail(std::int64_t step, std::string_view recorded, std::string_view replayed) {
    const std::size_t count = recording_.effects.size();
    const int line = count == 0 ? 1 : recording_.effects[std::min(next_, count - 1)].line;
    const std::string_view causes =
        runsBodies_ ? "Likely causes: the game, its files or the seed have changed since; `draw` changes "
                      "something that another hook reads; a script takes `#` of a table with holes; a C++ "
                      "body uses the wall clock, a static or its own random numbers."
                    : "The likely cause is that the game has changed since.";
    difference_ = {
        step, concat(recording_.name, ":", line, ": The replay differs from the recording in step ", step,
                     ": the recording has ", recorded, ", and the replay has ", replayed, ". ", causes)};
}

}  // namespace loopgraph
