// What a Run says about itself. Nothing here changes it.

#include "core/model/text.hpp"
#include "core/runtime/loop_instance.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {

std::optional<Microseconds> Run::timeToNextTimer() const {
    const std::optional<Microseconds> ofGraph = timeToNextTimerOfGraph();
    const LoopInstance& instance = instances_.back();
    const std::optional<Microseconds> due =
        instance.resources ? instance.resources->timers.nextDue() : std::nullopt;
    if (!due) return ofGraph;
    return std::clamp(*due - instance.time.reading(), Microseconds(0), ofGraph.value_or(Microseconds::max()));
}

std::optional<Microseconds> Run::timeToNextTimerOfGraph() const {
    const TimerId timer = machine_.nextTimer(state_);
    if (timer == none) return std::nullopt;
    return std::max(Microseconds(program_->timerMicroseconds[timer]) - instances_.back().time.reading(),
                    Microseconds(0));
}

Event Run::eventFor(EventKind kind, std::string_view text) const {
    return {kind, program_->texts.find(text).value_or(Event::any)};
}

Event Run::eventFor(const Input& input) const {
    if (input.kind == InputKind::Press) return {EventKind::Key, static_cast<std::uint32_t>(input.key)};
    if (input.kind == InputKind::Command)
        return {EventKind::Command,
                program_->commandFor(state_.stack.back().loop, input.text).value_or(Event::any)};
    return eventFor(input.kind == InputKind::Choice ? EventKind::Choice : EventKind::Signal, input.text);
}

bool Run::listensFor(const Input& input) const {
    return input.canTrigger() && !state_.stack.empty() && topListensFor(eventFor(input));
}

bool Run::topListensFor(const Event& event) const {
    bool listens = false;
    program_->forEachListener(state_.stack.back().loop,
                              [&](const Listener& listener) { listens |= listener.trigger.matches(event); });
    return listens;
}

std::vector<std::string_view> Run::stackIds() const {
    std::vector<std::string_view> ids;
    for (const StackFrame& frame : state_.stack) ids.push_back(program_->idOf(frame.loop));
    return ids;
}

std::uint64_t Run::hash() const {
    std::string all = concat(random_, " ", input_.held().to_string(), numberText(input_.mouseX()), " ",
                             numberText(input_.mouseY()), halt_ ? halt_->code : "");
    if (input_.axes() != AxisValues{}) {
        for (const double value : input_.axes()) all += concat(" ", numberText(value));
    }
    for (std::size_t height = 0; height <= state_.stack.size(); ++height) {
        for (const NamedValue& variable : variables_.inReach(height))
            all += concat(" ", toJson(variable.value));
        if (height == 0) continue;
        const StackFrame& frame = state_.stack[height - 1];
        all += concat(" ", program_->idOf(frame.loop), " ", frame.firstUnspent,
                      jsonString(program_->texts[frame.result]), static_cast<int>(frame.waiting), " ",
                      clock(height - 1).count());
    }
    all += checkpointJson();
    // Unused luck adds nothing, so that a game without `chance` has the hash that it had in release 1.
    if (machine_.luck().draws() > 0) all += concat(" ", machine_.luck().generator().value_or(0));
    for (const bool outcome : machine_.luck().waiting()) all += outcome ? 'y' : 'n';
    Digest digest;
    digest.add(all);
    for (const LoopInstance& instance : instances_) {
        if (!instance.resources) continue;
        instance.resources->world.addTo(digest, assets_);
        instance.resources->timers.addTo(digest);
        if (const std::string& line = instance.resources->requests.line.text; !line.empty()) digest.add(line);
        if (instance.script) instance.script->addTo(digest);
    }
    return digest.value();
}

bool Run::hasBody(std::size_t level) const {
    return instances_[level].body != nullptr;
}

const ScriptBody* Run::script(std::size_t level) const {
    return instances_[level].script;
}

const LoopResources* Run::resources(std::size_t level) const {
    return instances_[level].resources.get();
}

std::vector<Voice> Run::voices() const {
    return halt_ ? std::vector<Voice>() : voices_.list(assets_);
}

Microseconds Run::clock(std::size_t level) const {
    return instances_[level].time.reading();
}

}  // namespace loopgraph
