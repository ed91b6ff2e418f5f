#include "core/runtime/happening.hpp"

#include "core/model/text.hpp"

namespace loopgraph {

std::optional<std::string> traceLine(const Happening& happening) {
    const auto line = [&](const auto&... words) { return concat(happening.step, " ", words...); };
    switch (happening.kind) {
        using enum Happening::Kind;
        case Init: return line("init ", happening.name);
        case End: return line("end ", happening.name);
        case Pause: return line("pause ", happening.name);
        case Resume: return line("resume ", happening.name);
        case Set: return line("set ", happening.name, " ", happening.text);
        case Say: return line("say ", jsonString(happening.text));
        case Log: return line("log ", jsonString(happening.text));
        case Over: return line("over");
        case Error: return line("error ", happening.name);
        case Fire:
        case Warning: break;
    }
    return std::nullopt;
}

}  // namespace loopgraph
