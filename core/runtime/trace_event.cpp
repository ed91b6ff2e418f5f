#include "core/runtime/trace_event.hpp"

#include "core/model/text.hpp"

namespace loopgraph {

std::optional<std::string> traceLine(const TraceEvent& event) {
    const auto line = [&](const auto&... words) { return concat(event.step, " ", words...); };
    switch (event.kind) {
        using enum TraceKind;
        case Init: return line("init ", event.name);
        case End: return line("end ", event.name);
        case Pause: return line("pause ", event.name);
        case Resume: return line("resume ", event.name);
        case Set: return line("set ", event.name, " ", event.text);
        case Say: return line("say ", jsonString(event.text));
        case Log: return line("log ", jsonString(event.text));
        case Over: return line("over");
        case Error: return line("error ", event.name);
        case CheckpointTaken: return line("checkpoint ", event.name);
        case Raise: return line("raise ", event.text);
        case Fire:
        case Warning: break;
    }
    return std::nullopt;
}

}  // namespace loopgraph
