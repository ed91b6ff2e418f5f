#include <algorithm>

#include <unistd.h>

#include "core/disk/game_file.hpp"
#include "core/disk/install_prefix.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/exchange/diagram_file.hpp"

namespace loopgraph::cli {

Status exportCommand(ArgumentParser& parser) {
    std::string game;
    std::string file;
    std::vector<std::string> included;
    double scale = 1;
    bool dark = false;
    bool legend = false;
    bool force = false;
    parser.addGame(game);
    parser.addText(
        "-o,--output FILE", file,
        "The file to write: .svg, .png, .pdf, .dot, .mmd, or .html for a page that also plays the game",
        Occurs::Required);
    parser.addNumber<double>("--scale", scale, 0.01, 16, "a number from 0.01 to 16",
                             "A PNG's pixels for each of the canvas's; 1 by default");
    parser.addFlag("--dark", dark, "Paint a picture in the dark theme");
    parser.addFlag("--legend", legend, "Add a legend below a picture");
    parser.addList("--include PATTERN", included,
                   "Also put these files of the game's folder into a page, as for pack");
    parser.addFlag("--force", force, "Replace that file if it is there");
    if (const auto status = parser.parse()) return *status;

    refuseToOverwrite(file, game, force);
    if (!isPictureName(file)) {
        exportDiagram(loadGame(game), file);
        return Status::Ok;
    }
    // Painting needs Qt, so another program takes over.
    const std::string painter = installPrefix() / "libexec/loopgraph/export-picture";
    std::vector<std::string> words{
        painter, game, file, numberText(scale), dark ? "dark" : "light", legend ? "legend" : "plain"};
    words.insert(words.end(), included.begin(), included.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    ::execv(painter.c_str(), arguments.data());
    throw FileError(concat(painter, ": Cannot start this part of loopgraph, which paints pictures: ",
                           std::generic_category().message(errno), "."));
}

}  // namespace loopgraph::cli
