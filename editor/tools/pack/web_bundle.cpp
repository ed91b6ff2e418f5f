#include "editor/tools/pack/web_bundle.hpp"

#include <algorithm>
#include <array>

#include "core/assets/folder_listing.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/disk/install_prefix.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/json_writer.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/compression.hpp"
#include "editor/tools/pack/web_media.hpp"

namespace loopgraph::pack {
namespace {

/// In base 64 this stays under the 200 MB that itch.io takes for one file.
constexpr std::size_t mostWebBytes = std::size_t{128} << 20U;

fs::path webRuntimeFolder() {
    return installPrefix() / "share/loopgraph/web";
}

void requireFitsInAPage(std::uintmax_t bytes, const PackOptions& options) {
    if (bytes <= mostWebBytes) return;
    throw FileError(concat(options.game, ": Its files take ", bytes >> 20U, " MiB, and a page holds ",
                           mostWebBytes >> 20U, " MiB. Nothing was written."));
}

/// One line of JSON that lists the files, and then their bytes. player/web/page/bundle.js reads it.
class BundleWriter {
public:
    void add(std::string_view path, const WebFile& file) {
        entries_.push_back(JsonObject()
                               .addText("path", path)
                               .addText("kind", file.kind)
                               .add("size", concat(file.bytes.size()))
                               .add("width", concat(file.width))
                               .add("height", concat(file.height))
                               .onOneLine());
        bytes_ += file.bytes;
    }

    std::size_t size() const { return bytes_.size(); }

    std::string finish(const Game& game, const std::string& name) const {
        const JsonObject screen = JsonObject()
                                      .add("width", concat(game.screen.width))
                                      .add("height", concat(game.screen.height))
                                      .add("pixelArt", jsonBool(game.screen.pixelArt));
        const JsonObject index = JsonObject()
                                     .add("game", jsonString(name))
                                     .add("title", jsonString(titleOf(game, name)))
                                     .add("screen", screen.onOneLine())
                                     .add("files", jsonList(entries_));
        return concat(index.onOneLine(), "\n", bytes_);
    }

private:
    std::vector<std::string> entries_;
    std::string bytes_;
};

}  // namespace

std::string dataElement(std::string_view id, std::string_view bytes) {
    return concat(R"(<script type="application/octet-stream" id=")", id, "\">", base64(gzip(bytes)),
                  "</script>\n");
}

bool hasWebRuntime() {
    std::error_code ignored;
    return std::ranges::all_of(
        std::array{"player.wasm", "player-with-fonts.wasm", "page.js", "document.js"},
        [&](const char* name) { return fs::exists(webRuntimeFolder() / name, ignored); });
}

fs::path findWebRuntime() {
    if (hasWebRuntime()) return webRuntimeFolder();
    throw FileError("The web runtime has not been built: run `./dev web` in loopgraph's source folder.");
}

std::string webBundle(const PackPlan& plan, const PackOptions& options) {
    const fs::path runtime = findWebRuntime();
    const fs::path folder = gameFolderOf(options.game);
    std::vector<std::string> paths;
    std::uintmax_t size = 0;
    for (const PlannedFile& file : plan.files) {
        if (!file.isPacked) continue;
        paths.push_back(file.path);
        size += platform().status(folder / file.path).size;
    }
    requireFitsInAPage(size, options);

    BundleWriter bundle;
    std::string texts = writeGame(plan.game);
    bundle.add("/game/" + plan.gameName, {texts});
    bool hasFont = false;
    for (const std::string& path : paths) {
        announce(options, "Reading its files",
                 0.5 * std::min(1.0, static_cast<double>(bundle.size()) / static_cast<double>(size + 1)));
        const WebFile file = webFileOf(readBytes(folder / path));
        bundle.add("/game/" + path, file);
        requireFitsInAPage(bundle.size(), options);
        hasFont |= file.kind == "font";
        if (file.kind == "data") texts += file.bytes;
    }
    for (const char* font : {"Default-Medium.otf", "Default-Bold.otf"})
        bundle.add(concat("/page/", font), {fontSubset(readBytes(runtime / font), texts), "font"});
    bundle.add("/page/notices.txt", {readBytes(runtime / "notices.txt") +
                                     (hasFont ? readBytes(runtime / "font-notices.txt") : "")});

    announce(options, "Compressing", 0.5);
    return concat("<style>", readBytes(runtime / "page.css"), "</style>\n",
                  dataElement("loopgraph-player",
                              readBytes(runtime / (hasFont ? "player-with-fonts.wasm" : "player.wasm"))),
                  dataElement("loopgraph-files", bundle.finish(plan.game, plan.gameName)), "<script>",
                  readBytes(runtime / "page.js"), "</script>\n");
}

}  // namespace loopgraph::pack
