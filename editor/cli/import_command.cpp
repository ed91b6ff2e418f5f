#include "editor/cli/import_command.hpp"

namespace loopgraph::cli {

Status ImportCommand::execute() const {
    return Status::Refused;
}

}  // namespace loopgraph::cli
