#include "core/session/sitting.hpp"

#include <cstdio>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

Sitting::Sitting(const std::string& game, Options options)
    : gamePath_(findGameFile(game)), options_(std::move(options)) {
    Game loaded = loadGame(gamePath_);
    std::vector<std::string> errors;
    for (const Finding& problem : findProblems(loaded, GameFolder(gamePath_))) {
        const std::string line = concat(gamePath_, ": ", describe(loaded, problem));
        isError(problem.code) ? errors.push_back(line) : warn(line);
    }
    if (!errors.empty()) throw FileError(join(errors, "\n"));
    program_ = compile(std::move(loaded));
}

RunOptions Sitting::begin() {
    if (!options_.saveFolder.empty()) {
        const auto tell = [this](const std::string& message) { warn(message); };
        save_ = std::make_shared<Save>(SaveLocation{options_.saveFolder}, tell);
    }
    return {.seed = options_.seed,
            .saved = save_ ? save_->variables() : SavedValues(),
            .files = std::make_shared<GameFolder>(gamePath_),
            .store = save_,
            .bodies = options_.bodies,
            .observers = {this}};
}

void Sitting::keep(const Run& run) {
    if (save_ && !run.isRunning()) save_->flush();
}

void Sitting::happened(const TraceEvent& traceEvent) {
    if (traceEvent.kind == TraceEvent::Kind::Warning) warn(concat(gamePath_, ": warning: ", traceEvent.text));
    if (const auto line = options_.onTrace ? traceLine(traceEvent) : std::nullopt) options_.onTrace(*line);
}

void Sitting::warn(const std::string& message) const {
    if (options_.onWarning) return options_.onWarning(message);
    std::fprintf(stderr, "%s\n", message.c_str());
}

std::optional<std::string> errorOf(const Run& run) {
    return run.halt() ? std::optional(run.halt()->message) : std::nullopt;
}

std::vector<std::string> stackOf(const Run& run) {
    const std::vector<std::string_view> ids = run.stackIds();
    return {ids.begin(), ids.end()};
}

}  // namespace loopgraph
