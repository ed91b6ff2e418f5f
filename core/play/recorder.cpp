#include "core/play/recorder.hpp"

#include "core/model/text.hpp"

namespace loopgraph {

Recorder::Recorder(std::uint64_t seed, const SavedValues& saved) : lines_(concat("seed ", seed, "\n")) {
    for (const auto& [name, value] : saved) lines_ += concat("saved ", name, " ", toJson(value), "\n");
}

void Recorder::took(const Input& input) {
    const bool isWrite = input.kind == Input::Kind::Write;
    // Writes in a row would be read back as one event.
    if (isWrite && endsWithWrite_) add("step 0\n");
    add(playLines(input));
    endsWithWrite_ = isWrite;
}

void Recorder::stepped(std::optional<Microseconds> dt) {
    if (dt != steps_.dt || steps_.count == play::mostStepsInALine) add("");
    steps_ = {steps_.count + 1, dt};
    endsWithWrite_ = false;
}

void Recorder::quitting() {
    add("quit\n");
}

std::string Recorder::stepLine() const {
    if (steps_.count == 0) return "";
    if (steps_.dt) return concat("step ", steps_.count, " ", steps_.dt->count(), "\n");
    return steps_.count == 1 ? "step\n" : concat("step ", steps_.count, "\n");
}

void Recorder::add(std::string_view lines) {
    lines_.append(stepLine()).append(lines);
    steps_.count = 0;
}

}  // namespace loopgraph
