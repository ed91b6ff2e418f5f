#include "resources/install/manuals/help.hpp"

#include <sstream>
#include <stdexcept>

#include "core/model/text.hpp"
#include "editor/tools/pack/process.hpp"

namespace loopgraph::manuals {
namespace {

constexpr std::size_t textColumn = 30;  // CLI11's.

/// The lines, with those that CLI11 has wrapped made whole, and two spaces before each entry's text.
std::vector<std::string> linesOf(std::string_view help) {
    std::vector<std::string> lines;
    while (!help.empty()) {
        const std::string_view line = takeLine(help);
        if (trimmed(line).empty()) continue;
        if (line.find_first_not_of(' ') < textColumn || lines.empty()) {
            lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
        } else {
            const bool hasText = trimmed(lines.back()).find("  ") != line.npos;
            lines.back() += concat(hasText ? " " : "  ", trimmed(line));
        }
    }
    return lines;
}

/// `  -o,--output FILE REQUIRED   The file to write`.
Entry entryOf(const std::string& line) {
    const std::size_t gap = line.rfind("  ");
    const std::size_t split = gap > line.find_first_not_of(' ') ? gap : std::min(textColumn, line.size());
    std::string head = line.substr(0, split);
    for (char& letter : head) letter = letter == ',' ? ' ' : letter;

    Entry entry{.text = std::string(trimmed(line.substr(split)))};
    std::istringstream words(head);
    for (std::string word; words >> word && word != "REQUIRED" && word != "..." && !word.ends_with(':');) {
        if (entry.names.empty() || word.starts_with('-')) {
            entry.names.push_back(word);
        } else if (entry.value.empty()) {
            entry.value = word;
        }
    }
    return entry;
}

}  // namespace

Help helpOf(const std::string& program, const std::string& command) {
    Help help{.call = {program.substr(program.rfind('/') + 1)}};
    std::vector<std::string> question{program, "--help"};
    if (!command.empty()) {
        help.call.push_back(command);
        question.insert(question.begin() + 1, command);
    }
    const std::string call = join(help.call, " ");
    std::string heading;
    for (const std::string& line : linesOf(pack::outputOf(question))) {
        const std::size_t called = line.find(call + " [");
        if (help.usage.empty() && called != line.npos) {
            help.usage = line.substr(called + call.size() + 1);
        } else if (line.ends_with(':') && !line.starts_with(' ')) {
            heading = lowerAscii(line);
        } else if (heading == "templates:") {
            const std::size_t colon = line.find(": ");
            if (colon != line.npos)
                help.templates.push_back(
                    {{std::string(trimmed(line.substr(0, colon)))}, "", line.substr(colon + 2)});
        } else if (!line.starts_with(' ')) {
            help.summary += concat(help.summary.empty() ? "" : " ", line);
        } else if (const Entry entry = entryOf(line); heading == "commands:") {
            help.commands.push_back(helpOf(program, entry.names.at(0)));
        } else {
            (entry.names.at(0).starts_with('-') ? help.options : help.arguments).push_back(entry);
        }
    }
    if (help.summary.empty() || help.usage.empty() || help.options.empty())
        throw std::runtime_error(concat("`", call, " --help` gives no summary, usage or options."));
    if (help.summary.ends_with('.')) help.summary.pop_back();
    return help;
}

}  // namespace loopgraph::manuals
