#include "core/runtime/trace_event.hpp"

#include "core/model/text.hpp"

namespace loopgraph {

std::optional<std::string> traceLine(const TraceEvent& traceEvent) {
    const auto line = [&](const auto&... words) { return concat(traceEvent.step, " ", words...); };
    switch (traceEvent.kind) {
        using enum TraceEvent::Kind;
        case Init: return line("init ", traceEvent.name);
        case End: return line("end ", traceEvent.name);
        case Pause: return line("pause ", traceEvent.name);
        case Resume: return line("resume ", traceEvent.name);
        case Set: return line("set ", traceEvent.name, " ", traceEvent.text);
        case Say: return line("say ", jsonString(traceEvent.text));
        case Log: return line("log ", jsonString(traceEvent.text));
        case Over: return line("over");
        case Error: return line("error ", traceEvent.name);
        case Fire:
        case Warning: break;
    }
    return std::nullopt;
}

}  // namespace loopgraph
