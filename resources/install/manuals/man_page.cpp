#include "core/model/text.hpp"
#include "core/model/version.hpp"
#include "resources/install/manuals/help.hpp"

namespace loopgraph::manuals {
namespace {

/// Text as roff takes it. What stands in backquotes becomes bold.
std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    bool isBold = false;
    for (const char letter : text) {
        switch (letter) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '`': escaped += (isBold = !isBold) ? "\\fB" : "\\fR"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string section(std::string_view heading, const std::vector<Entry>& entries) {
    std::string text = entries.empty() ? "" : concat(".SH ", heading, "\n");
    for (const Entry& entry : entries) {
        text += concat(".TP\n\\fB", roff(join(entry.names, ", ")), "\\fR",
                       entry.value.empty() ? "" : concat(" \\fI", roff(entry.value), "\\fR"), "\n",
                       roff(entry.text), "\n");
    }
    return text;
}

}  // namespace

std::string manPage(const Help& help, const std::vector<Help>& programs) {
    const std::string name = join(help.call, "-");
    std::vector<Entry> commands;
    for (const Help& command : help.commands)
        commands.push_back({{command.call.back()},
                            "",
                            concat(command.summary, ". See `", join(command.call, "-"), "`(1).")});
    std::vector<std::string> others;
    for (const Help& program : programs) {
        if (program.call != help.call) others.push_back(concat("`", program.call[0], "`(1)"));
    }
    const std::vector<Entry> statuses{
        {{"0"}, "", "All is well, though there may be warnings."},
        {{"1"}, "", "The game has an error, or an expectation has failed."},
        {{"2"}, "", "The call is wrong, a file cannot be read or written, or a window cannot be opened."}};

    return concat(
        ".TH ", roff(name), " 1 \"\" \"loopgraph ", version(), "\" \"loopgraph manual\"\n.nh\n.ad l\n",
        ".SH NAME\n", roff(name), " \\- ", lowerAscii(help.summary.substr(0, 1)),
        roff(help.summary.substr(1)), "\n", ".SH SYNOPSIS\n\\fB", roff(join(help.call, " ")), "\\fR ",
        roff(help.usage), "\n", section("COMMANDS", commands), section("ARGUMENTS", help.arguments),
        section("OPTIONS", help.options), section("TEMPLATES", help.templates),
        section("EXIT STATUS", statuses), ".SH SEE ALSO\n", roff(join(others, ", ")),
        "\n.PP\nThe whole manual starts at \\fIshare/doc/loopgraph/README.md\\fR, under \\fI/usr\\fR or "
        "wherever loopgraph is installed.\n");
}

}  // namespace loopgraph::manuals
