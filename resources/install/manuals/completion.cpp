#include "core/model/text.hpp"
#include "resources/install/manuals/help.hpp"

namespace loopgraph::manuals {
namespace {

enum class Takes : std::uint8_t { Nothing, Number, Template, Path };

Takes whatFollows(const Entry& option) {
    if (option.value.empty()) return Takes::Nothing;
    if (option.names.back() == "--template") return Takes::Template;
    return option.value == "N" ? Takes::Number : Takes::Path;
}

std::string namesOf(const std::vector<Entry>& entries) {
    std::vector<std::string> names;
    for (const Entry& entry : entries) names.push_back(join(entry.names, " "));
    return join(names, " ");
}

std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != special.npos) result += '\\';
        result += letter;
    }
    return result;
}

std::string shQuoted(std::string_view text) {
    return concat("\"", escaped(text, "\\\"$`"), "\"");
}

std::string fishQuoted(std::string_view text) {
    return concat("'", escaped(text, "\\'"), "'");
}

/// Sets `words`, or leaves it empty for the shell to offer paths.
std::string bashChoices(const Help& help) {
    std::string text = "        case $3 in\n";
    for (const Entry& option : help.options) {
        const Takes takes = whatFollows(option);
        const std::string pattern = concat("        ", join(option.names, " | "), ") ");
        if (takes == Takes::Template) text += concat(pattern, "words='", namesOf(help.templates), "' ;;\n");
        if (takes == Takes::Number) text += pattern + "words=' ' ;;\n";
        if (takes == Takes::Path) text += pattern + ";;\n";
    }
    return concat(text, "        *) [[ $2 != -* ]] || words='", namesOf(help.options),
                  "' ;;\n        esac\n");
}

std::string zshArguments(const Help& help) {
    std::string text = "_arguments";
    for (const Entry& option : help.options) {
        const Takes takes = whatFollows(option);
        std::string value = takes == Takes::Nothing ? "" : concat(":", option.value, ":");
        if (takes == Takes::Template) value += concat("(", namesOf(help.templates), ")");
        if (takes == Takes::Path) value += "_files";
        for (const std::string& name : option.names)
            text +=
                concat(" \\\n    ", shQuoted(concat(name, "[", escaped(option.text, "\\[]:"), "]", value)));
    }
    return text;
}

std::string fishOptions(const Help& help, std::string_view condition) {
    std::string text;
    for (const Entry& option : help.options) {
        text += concat("complete -c ", help.call[0], condition);
        for (const std::string& name : option.names)
            text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        const Takes takes = whatFollows(option);
        if (takes != Takes::Nothing) text += takes == Takes::Path ? " -r" : " -x";
        if (takes == Takes::Template) text += " -a " + fishQuoted(namesOf(help.templates));
        text += concat(" -d ", fishQuoted(option.text), "\n");
    }
    return text;
}

}  // namespace

std::string bashCompletion(const Help& program) {
    const std::string& name = program.call[0];
    std::string text =
        concat("_", name, "() {\n    local words=\n    case $COMP_CWORD:${COMP_WORDS[1]} in\n");
    std::string commands;
    for (const Help& command : program.commands) commands += command.call[1] + ' ';
    if (!commands.empty()) text += concat("    1:*) words='", commands, namesOf(program.options), "' ;;\n");
    for (const Help& command : program.commands)
        text += concat("    *:", command.call[1], ")\n", bashChoices(command), "        ;;\n");
    return concat(text, "    *)\n", bashChoices(program), "        ;;\n    esac\n",
                  "    [[ -z $words ]] || compopt +o default 2>/dev/null\n",
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n",
                  "complete -o default -F _", name, " ", name, "\n");
}

std::string zshCompletion(const Help& program) {
    constexpr auto paths = " '*:file:_files'";
    std::string text = concat("#compdef ", program.call[0], "\n");
    if (program.commands.empty()) return concat(text, zshArguments(program), paths, "\n");

    text += "local -a commands=(\n";
    for (const Help& command : program.commands)
        text += concat("    ", shQuoted(concat(command.call[1], ":", command.summary)), "\n");
    text += concat(")\nif ((CURRENT == 2)); then\n", zshArguments(program),
                   " '1:command:{_describe command commands}'\n",
                   "return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const Help& command : program.commands)
        text += concat(command.call[1], ") ", zshArguments(command), paths, " ;;\n");
    return text + "esac\n";
}

std::string fishCompletion(const Help& program) {
    std::string text = fishOptions(program, program.commands.empty() ? "" : " -n __fish_use_subcommand");
    for (const Help& command : program.commands) {
        text +=
            concat("complete -c ", program.call[0], " -n __fish_use_subcommand -f -a ", command.call[1],
                   " -d ", fishQuoted(command.summary), "\n",
                   fishOptions(command, concat(" -n '__fish_seen_subcommand_from ", command.call[1], "'")));
    }
    return text;
}

}  // namespace loopgraph::manuals
