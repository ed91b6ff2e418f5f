#include "editor/picture/design_document.hpp"

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "editor/picture/document_contents.hpp"
#include "editor/tools/pack/web_bundle.hpp"

namespace loopgraph {
namespace {

void addCheck(DocumentContents& contents, const Files& files, const pack::PackOptions& options) {
    std::stop_source stop;
    const auto progress = [&](double) {
        if (!options.progress("Checking the game", 0)) stop.request_stop();
    };
    const CheckOptions budget{.stop = stop.get_token(), .progress = progress};
    contents.report = check(contents.game, files, budget);
    if (!anyError(findProblems(contents.game, files)))
        contents.plays = playsFromEachLoop(contents.game, budget);
    contents.plays.resize(contents.game.loops.size());
}

}  // namespace

std::vector<std::string> exportDesignDocument(const Game& game, const pack::PackOptions& options,
                                              PictureOptions look) {
    const std::filesystem::path runtime = pack::findWebRuntime();
    const GameFolder folder(options.game);
    look.files = &folder;
    pack::announce(options, "Drawing the graph", 0);
    const ExportedPicture picture(game, look);
    DocumentContents contents{game, picture, titleOf(game, options.game)};
    addCheck(contents, folder, options);
    pack::PackPlan plan = pack::planDraft(game, options);
    const std::string page = concat(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>",
        QString::fromStdString(contents.title).toHtmlEscaped().toStdString(), "</title>\n<style>",
        readBytes(runtime / "document.css"), "</style>\n<body class=\"", look.dark ? "dark" : "light",
        "\">\n", readBytes(runtime / "document.html"),
        pack::dataElement("loopgraph-document", jsonOf(contents)), pack::webBundle(plan, options), "<script>",
        readBytes(runtime / "document.js"), "var playing = designDocument.open(loopgraph);</script>\n");
    pack::announce(options, "Writing", 0.9);
    writeAtomically(options.output, page);
    plan.warnings.insert(plan.warnings.end(), plan.errors.begin(), plan.errors.end());
    return std::move(plan.warnings);
}

}  // namespace loopgraph
