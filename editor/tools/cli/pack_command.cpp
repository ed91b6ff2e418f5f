#include "editor/tools/cli/pack_command.hpp"

#include <csignal>
#include <filesystem>

#include "core/model/text.hpp"

namespace loopgraph::cli {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

}  // namespace

Status PackCommand::execute() const {
    // Half a pack must not be left behind.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { isInterrupted = 1; });
    pack::Order stoppable = order;
    stoppable.progress = [](std::string_view, double) { return isInterrupted == 0; };

    const pack::Report report = pack::packGame(stoppable);
    for (const std::string& line : report.warnings) tell(line);
    for (const std::string& line : report.errors) tell(line);
    if (!report.errors.empty()) {
        tell(concat(order.game, ": ", counted(report.errors.size(), "error"), ". Nothing was written."));
        return Status::Failed;
    }
    for (const std::string& line : report.summary) print(line);
    print(concat("To play: ", (std::filesystem::path(order.folder) / "play").native()));
    return Status::Ok;
}

}  // namespace loopgraph::cli
