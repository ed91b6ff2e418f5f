#include "editor/cli/export_command.hpp"

namespace loopgraph::cli {

Status ExportCommand::execute() const {
    return Status::Refused;
}

}  // namespace loopgraph::cli
