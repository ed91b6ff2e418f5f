#include "core/arguments/argument_parser.hpp"

#include <algorithm>
#include <sstream>

#include <CLI/CLI.hpp>

#include "core/disk/game_file.hpp"
#include "core/model/version.hpp"

namespace loopgraph::cli {
namespace {

/// A line for each candidate, with its description after a tab. With none, the shell offers files.
void printCompletions(const CLI::App& program, const std::vector<std::string>& words) {
    const auto offer = [&](const std::string& word, const std::string& description) {
        if (word.starts_with(words.back())) print(concat(word, "\t", description));
    };
    const CLI::App* app = &program;
    for (const CLI::App* command : program.get_subcommands({})) {
        if (words.size() == 1) offer(command->get_name(), command->get_description());
        if (words.size() > 1 && command->get_name() == words.front()) app = command;
    }
    for (const CLI::Option* option : app->get_options()) {
        if (words.back().starts_with('-')) {
            for (const std::string& name : option->get_lnames())
                offer("--" + name, option->get_description());
        } else if (words.size() > 1 && option->check_name(words[words.size() - 2])) {
            const std::vector<std::string> choices = CLI::detail::split(option->get_type_name(), '|');
            for (std::size_t i = 0; choices.size() > 1 && i < choices.size(); ++i) offer(choices[i], "");
        }
    }
}

void reportWrongCall(const CLI::App& program, std::string cause) {
    const std::vector<CLI::App*> given = program.get_subcommands();
    const std::string call = program.get_name() + (given.empty() ? "" : " " + given[0]->get_name());
    const std::vector<std::string> extras = program.remaining();
    std::vector<std::string_view> commands;
    for (const CLI::App* command : program.get_subcommands({})) commands.emplace_back(command->get_name());
    if (!commands.empty() && given.empty() && !extras.empty() && !extras[0].starts_with('-'))
        cause = concat(cited(extras[0]), " is no command.", didYouMean(nearest(extras[0], commands)));
    printMessage(concat(call, ": ", cause, "\nSee `", call, " --help`."));
}

}  // namespace

ArgumentParser::ArgumentParser(const std::string& program, const std::string& description, int argc,
                               char** argv)
    : program_(std::make_shared<CLI::App>(description, program)),
      app_(program_.get()),
      argc_(argc),
      argv_(argv) {
    app_->set_version_flag("--version", concat(program, " ", version()));
    // help2man needs two spaces before each description.
    app_->get_formatter()->column_width(32);
}

ArgumentParser ArgumentParser::addCommand(const std::string& name, const std::string& description) {
    app_->require_subcommand(0, 1);
    ArgumentParser command = *this;
    command.app_ = app_->add_subcommand(name, description)->group("Commands");
    return command;
}

void ArgumentParser::addFlag(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
}

void ArgumentParser::addText(const std::string& name, std::string& target, const std::string& help,
                             Occurs occurs) {
    addOption(
        name, [&target](const std::string& text) { target = text; }, help, occurs);
}

void ArgumentParser::addText(const std::string& name, std::optional<std::string>& target,
                             const std::string& help) {
    addOption(
        name, [&target](const std::string& text) { target = text; }, help, Occurs::Optional);
}

void ArgumentParser::addList(const std::string& name, std::vector<std::string>& target,
                             const std::string& help) {
    addOption(
        name, [&target](const std::string& text) { target.push_back(text); }, help, Occurs::Repeated);
}

void ArgumentParser::addChoice(const std::string& name, std::string& target,
                               const std::vector<std::string>& choices, const std::string& help) {
    const auto read = [name, choices, &target](const std::string& text) {
        if (std::ranges::find(choices, text) == choices.end())
            throw std::invalid_argument(
                concat(name, " needs one of ", join(choices, ", "), ", not ", cited(text), "."));
        target = text;
    };
    addOption(concat(name, " ", join(choices, "|")), read, help, Occurs::Optional);
}

void ArgumentParser::addGame(std::string& game) {
    addOption(
        "GAME", [&game](const std::string& path) { game = findGameFile(path); },
        "A .loops.json file, or a folder with one", game.empty() ? Occurs::Required : Occurs::Optional);
}

void ArgumentParser::addOption(const std::string& name, const std::function<void(const std::string&)>& read,
                               const std::string& help, Occurs occurs) {
    const std::size_t space = name.find(' ');
    const CLI::callback_t readAll = [read](const CLI::results_t& texts) {
        std::ranges::for_each(texts, read);
        return true;
    };
    CLI::Option* option = app_->add_option(name.substr(0, space), readAll, help);
    option->type_name(space == name.npos ? "" : name.substr(space + 1))->required(occurs == Occurs::Required);
    if (occurs == Occurs::Repeated) option->expected(1, -1)->allow_extra_args(option->get_positional());
}

void ArgumentParser::forbidTogether(const std::string& name, const std::string& otherName) {
    app_->get_option(name)->excludes(app_->get_option(otherName));
}

void ArgumentParser::setFooter(const std::string& text) {
    app_->footer(text);
}

std::optional<Status> ArgumentParser::parse() {
    if (argc_ > 2 && argv_[1] == std::string_view("--complete")) {
        printCompletions(*program_, {argv_ + 2, argv_ + argc_});
        return Status::Ok;
    }
    try {
        program_->parse(argc_, argv_);
        if (program_->get_require_subcommand_max() == 0 || !program_->get_subcommands().empty())
            return std::nullopt;
        printMessage(trimmed(program_->help()));
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        program_->exit(request, answer);
        print(trimmed(answer.str()));
        return Status::Ok;
    } catch (const CLI::ParseError& error) {
        reportWrongCall(*program_, error.what());
    } catch (const std::invalid_argument& error) {
        reportWrongCall(*program_, error.what());
    }
    return Status::Refused;
}

}  // namespace loopgraph::cli
