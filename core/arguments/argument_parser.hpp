#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/console/console.hpp"
#include "core/model/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace loopgraph::cli {

enum class Occurs : std::uint8_t { Optional, Required, Repeated };

/// The arguments of a program, or of one of its commands. CLI11 is slow to compile, so only this includes it.
///
/// A name is `GAME`, `--trace` or `-o,--output FILE`. The variables must outlive parse().
class ArgumentParser {
public:
    ArgumentParser(const std::string& program, const std::string& description, int argc, char** argv);

    /// Only the command that the arguments name needs its options. Calling parse() on it parses them all.
    ArgumentParser addCommand(const std::string& name, const std::string& description);

    void addFlag(const std::string& name, bool& target, const std::string& help);
    void addText(const std::string& name, std::string& target, const std::string& help,
                 Occurs occurs = Occurs::Optional);
    void addText(const std::string& name, std::optional<std::string>& target, const std::string& help);
    void addList(const std::string& name, std::vector<std::string>& target, const std::string& help);
    void addChoice(const std::string& name, std::string& target, const std::vector<std::string>& choices,
                   const std::string& help);
    /// A folder stands for the one game in it. It is required unless `game` has a default.
    void addGame(std::string& game);

    /// CLI11's own numbers would take `-1` for a huge seed, `010` for 8, and `nan`.
    template <class Number, class Target>
    void addNumber(const std::string& name, Target& target, Number lowest, Number highest,
                   const std::string& wanted, const std::string& help) {
        const auto read = [=, &target](const std::string& digits) {
            const auto number = parseNumber<Number>(digits);
            if (!(number >= lowest && number <= highest))
                throw std::invalid_argument(concat(name, " needs ", wanted, ", not ", cited(digits), "."));
            target = *number;
        };
        addOption(name + " N", read, help, Occurs::Optional);
    }

    void forbidTogether(const std::string& name, const std::string& otherName);
    void setFooter(const std::string& text);

    /// Gives a status if the program is to end: after a wrong call, `--help` or `--version`.
    /// The shells' completion calls `PROGRAM --complete WORD...`, which prints what the last word may become.
    std::optional<Status> parse();

private:
    void addOption(const std::string& name, const std::function<void(const std::string&)>& read,
                   const std::string& help, Occurs occurs);

    std::shared_ptr<CLI::App> program_;
    CLI::App* app_;  // The program, or one of its commands.
    int argc_;
    char** argv_;
};

}  // namespace loopgraph::cli
