// For each game file on standard input, with a zero byte after it, prints a line on what the reader makes
// of it: `refused`, `unknown` if it has a field that the reader does not know, or `read`.

#include <algorithm>
#include <iostream>

#include "core/format/game_reader.hpp"
#include "core/model/problems.hpp"

int main() {
    using namespace loopgraph;
    const auto isOfUnknownField = [](const GameFinding& problem) {
        return problem.code == Code::UnknownField && problem.message.starts_with("The field");
    };
    for (std::string bytes; std::getline(std::cin, bytes, '\0');) {
        try {
            const std::vector<GameFinding> problems =
                findProblems(readGame(Source("game", bytes)), NoFiles());
            std::cout << (std::ranges::any_of(problems, isOfUnknownField) ? "unknown\n" : "read\n");
        } catch (const FileError&) {
            std::cout << "refused\n";
        }
    }
}
