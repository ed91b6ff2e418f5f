#pragma once

#include <filesystem>
#include <string>

#include "core/arguments/argument_parser.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"

// The commands of `loopgraph`. Each declares its arguments, has them parsed, and runs.

namespace loopgraph::cli {

Status newCommand(ArgumentParser& parser);
Status addLoopCommand(ArgumentParser& parser);
Status runCommand(ArgumentParser& parser);
Status checkCommand(ArgumentParser& parser);
Status reachCommand(ArgumentParser& parser);
Status coverCommand(ArgumentParser& parser);
Status testCommand(ArgumentParser& parser);
Status layoutCommand(ArgumentParser& parser);
Status importCommand(ArgumentParser& parser);
Status exportCommand(ArgumentParser& parser);
Status packCommand(ArgumentParser& parser);
Status fmtCommand(ArgumentParser& parser);
Status mergeCommand(ArgumentParser& parser);

/// Throws FileError if `output` is there and `force` is not given, or if it is the very input.
inline void refuseToOverwrite(const std::string& output, const std::string& input, bool force) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::equivalent(output, input, ignored))
        throw FileError(concat(output, ": This is the file that is read, so nothing was written."));
    if (!force && fs::exists(fs::symlink_status(output, ignored)))
        throw FileError(
            concat(output, ": It is there already, so nothing was written. --force replaces it."));
}

}  // namespace loopgraph::cli
