#pragma once

#include <string>
#include <vector>

namespace loopgraph::manuals {

/// An option, an argument, or an item of a list.
struct Entry {
    std::vector<std::string> names;
    std::string value;  ///< What an option takes, such as `FILE`.
    std::string text;
};

/// What a program, or one of its commands, says to `--help`.
struct Help {
    std::vector<std::string> call;  ///< `loopgraph`, `pack`.
    std::string summary;
    std::string usage;  ///< What follows the call.
    std::vector<Entry> arguments;
    std::vector<Entry> options;
    std::vector<Entry> templates;
    std::vector<Help> commands;
};

/// Asks the program, and then each of its commands. Throws if one does not answer as expected.
Help helpOf(const std::string& program, const std::string& command = "");

// These give a file's text.

std::string manPage(const Help& help, const std::vector<Help>& programs);
std::string bashCompletion(const Help& program);
std::string zshCompletion(const Help& program);
std::string fishCompletion(const Help& program);

}  // namespace loopgraph::manuals
