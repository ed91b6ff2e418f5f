#include "editor/tools/pack/web_page.hpp"

#include <fstream>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/compression.hpp"
#include "editor/tools/pack/destination.hpp"
#include "editor/tools/pack/web_bundle.hpp"

namespace loopgraph::pack {
namespace {

// These mark our own files, which alone may be replaced.
constexpr std::string_view pageStart =
    "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"loopgraph\">\n";
constexpr std::string_view zipComment = "Packed by loopgraph";

constexpr std::string_view pageMiddle =
#include "embedded/page.html"
    ;
constexpr std::string_view pageEnd =
    "<script>var playing = loopgraph.open(document.getElementById(\"game\"));\n"
    "playing.then((game) => game.focus());</script>\n";

std::string htmlText(std::string_view text) {
    std::string html;
    for (const char byte : text) html += byte == '<' ? "&lt;" : byte == '&' ? "&amp;" : std::string(1, byte);
    return html;
}

}  // namespace

PackFormat formatOf(const std::string& output) {
    const std::string suffix = fs::path(output).extension();
    if (equalIgnoringAsciiCase(suffix, ".html") || equalIgnoringAsciiCase(suffix, ".htm"))
        return PackFormat::Page;
    return equalIgnoringAsciiCase(suffix, ".zip") ? PackFormat::Zip : PackFormat::Folder;
}

bool isWebPack(const std::string& path) {
    if (formatOf(path) == PackFormat::Folder || platform().status(path).kind != FileKind::File) return false;
    const std::string_view mark = formatOf(path) == PackFormat::Zip ? zipComment : pageStart;
    std::ifstream file(path, std::ios::binary);
    if (mark == zipComment) file.seekg(-std::ssize(mark), std::ios::end);
    std::string found(mark.size(), '\0');
    return file.read(found.data(), std::ssize(found)) && found == mark;
}

void requireFreeWebOutput(const PackOptions& options) {
    if (formatOf(options.output) == PackFormat::Folder)
        refuseOutput(options, "For the web, name a file that ends in .html or .zip.");
    if (!options.player.empty()) refuseOutput(options, "A page cannot hold the program of --player.");
    if (platform().status(options.output).kind != FileKind::Missing) {
        if (!isWebPack(options.output)) refuseOutput(options, "It is there already, and is no packed game.");
        if (!options.replace) refuseOutput(options, "A packed game is there already. --force replaces it.");
    }
    findWebRuntime();
}

std::size_t writeWebPage(const PackPlan& plan, const PackOptions& options) {
    const std::string title = titleOf(plan.game, plan.gameName);
    std::string bytes = concat(pageStart, "<title>", htmlText(title), "</title>\n", pageMiddle,
                               webBundle(plan, options), pageEnd);
    if (formatOf(options.output) == PackFormat::Zip) bytes = zipOf("index.html", bytes, zipComment);
    announce(options, "Writing", 0.9);
    requireFreeWebOutput(options);  // Again, as compressing has taken a while.
    platform().makeFolder(fs::absolute(options.output).parent_path());
    writeAtomically(options.output, bytes);
    return bytes.size();
}

}  // namespace loopgraph::pack
