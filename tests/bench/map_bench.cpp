// Loading and drawing a large Tiled map, beside Tiled itself.

#include <cstdint>
#include <stdexcept>

#include <QByteArray>
#include <QProcess>

#include "core/disk/game_file.hpp"
#include "core/tiled/map_loader.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;

namespace {

std::vector<std::uint32_t> tilesOf(std::uint32_t side) {
    std::vector<std::uint32_t> tiles(std::size_t{side} * side);
    for (std::uint32_t at = 0; at < tiles.size(); ++at) tiles[at] = 1 + at * 2654435761U / 7 % 1024;
    return tiles;
}

std::string csvOf(std::uint32_t side) {
    std::string csv;
    for (const std::uint32_t tile : tilesOf(side)) csv += concat(csv.empty() ? "" : ",", tile);
    return csv;
}

std::string tmxOf(std::uint32_t side, std::string_view data) {
    const std::string size = concat(R"( width=")", side, R"(" height=")", side, R"(")");
    return concat(R"(<map orientation="orthogonal" tilewidth="16" tileheight="16")", size,
                  R"(><tileset firstgid="1" source="a.tsx"/><layer)", size, "><data ", data,
                  "</data></layer></map>");
}

void measureLoading(const test::ScratchFolder& folder, const std::string& format, const std::string& file) {
    const double ours = bench::bestSeconds(3, [&] {
        Assets assets(std::make_shared<GameFolder>(folder.path("g.loops.json")));
        Simulation world(1280, 720);
        tiled::loadMap(file, {}, assets, world);
    });
    const double theirs = bench::bestSeconds(3, [&] {
        QProcess tiled;
        tiled.start("env", {"QT_QPA_PLATFORM=offscreen", "tmxrasterizer", "--size", "1", "--show-layer",
                            "none", QString::fromStdString(folder.path(file)),
                            QString::fromStdString(folder.path("out.png"))});
        if (!tiled.waitForFinished() || tiled.exitCode() != 0)
            throw std::runtime_error("tmxrasterizer has failed.");
    });
    bench::report({"Loading a Tiled map of 1,000 by 1,000 tiles, as " + format, bench::milliseconds(ours),
                   "tmxrasterizer, starting and drawing no layer: " + bench::milliseconds(theirs), "",
                   "under 1 s", ours < 1});
}

double secondsToDraw(const test::ScratchFolder& folder, const std::string& file) {
    Assets assets(std::make_shared<GameFolder>(folder.path("g.loops.json")));
    Simulation world(1280, 720);
    const Point middle = tiled::loadMap(file, {}, assets, world).bounds.center();
    world.camera.x = middle.x - 640;
    world.camera.y = middle.y - 360;
    DrawList screen;
    return bench::bestSeconds(200, [&] {
        screen.clear();
        world.draw(screen, 1);
    });
}

}  // namespace

int main() try {
    const test::ScratchFolder folder;
    folder.write("a.png", readBytes(test::sourcePath("tests/world/assets/strip.png")));
    folder.write(
        "a.tsx",
        R"(<tileset tilewidth="1" tileheight="1" tilerendersize="grid"><image source="a.png"/></tileset>)");
    folder.write("small.tmx", tmxOf(100, R"(encoding="csv">)" + csvOf(100)));
    folder.write("csv.tmx", tmxOf(1000, R"(encoding="csv">)" + csvOf(1000)));
    const std::vector<std::uint32_t> tiles = tilesOf(1000);
    const QByteArray packed =
        qCompress(reinterpret_cast<const uchar*>(tiles.data()), 4 * std::ssize(tiles)).mid(4);
    folder.write("zlib.tmx",
                 tmxOf(1000, R"(encoding="base64" compression="zlib">)" + packed.toBase64().toStdString()));
    folder.write(
        "a.tmj",
        concat(
            R"({"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "width": 1000, "height": 1000,
        "tilesets": [{"firstgid": 1, "source": "a.tsx"}],
        "layers": [{"type": "tilelayer", "width": 1000, "height": 1000, "data": [)",
            csvOf(1000), "]}]}"));
    measureLoading(folder, "TMX with CSV", "csv.tmx");
    measureLoading(folder, "TMX with zlib", "zlib.tmx");
    measureLoading(folder, "JSON", "a.tmj");

    const double large = secondsToDraw(folder, "csv.tmx");
    const double small = secondsToDraw(folder, "small.tmx");
    bench::report({"Listing the 3,600 tiles of that map that are in view", bench::milliseconds(large),
                   "of a map of 100 by 100: " + bench::milliseconds(small),
                   bench::figure(large / small, "times"), "at most 1.5 times", large <= 1.5 * small});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
