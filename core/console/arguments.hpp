#pragma once

#include <charconv>

#include <CLI/CLI.hpp>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"

// Arguments that the programs share. CLI11 is slow to compile, so one file of each includes this.

namespace loopgraph::cli {

/// Adds an option for a number. CLI11's own would take `-1` for a huge seed, `010` for 8, and `nan`.
template <class Number, class Target>
void addNumber(CLI::App& app, const std::string& name, Target& target, Number lowest, Number highest,
               const std::string& wanted, const std::string& help) {
    const auto read = [=, &target](const std::string& digits) {
        Number number{};
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        const bool isNumber = error == std::errc() && end == digits.data() + digits.size();
        if (!(isNumber && number >= lowest && number <= highest)) {
            throw CLI::ValidationError(concat(name, " needs ", wanted, ", not ", cited(digits), "."));
        }
        target = number;
    };
    app.add_option_function<std::string>(name, read, help)->type_name("N");
}

inline CLI::Option* addGame(CLI::App& app, std::string& game) {
    const auto find = [&game](const std::string& path) { game = findGameFile(path); };
    return app.add_option_function<std::string>("GAME", find, "A .loops.json file, or a folder with one")
        ->type_name("")
        ->required();
}

}  // namespace loopgraph::cli
