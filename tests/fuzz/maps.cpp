// The reader of Tiled's maps, tile sets and templates. An input is a map, which may be followed by the
// tile set `a.tsx` and the template `a.tx`.

#include "core/disk/disk.hpp"
#include "core/tiled/map_loader.hpp"
#include "core/tiled/map_references.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/games.hpp"
#include "tests/support/text_files.hpp"

namespace loopgraph::fuzz {

bool tryMap(std::string_view bytes) {
    static const std::string sheet = readBytes(test::sourcePath("tests/world/assets/strip.png"));
    test::TextFiles::Texts texts{
        {"input", std::string(takeFile(bytes))},
        {"a.png", sheet},
        {"a.tsx", R"(<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>)"},
        {"a.tx", R"(<template><tileset firstgid="1" source="a.tsx"/><object gid="2"/></template>)"}};
    for (const char* part : {"a.tsx", "a.tx"}) {
        if (!bytes.empty()) texts[part] = takeFile(bytes);
    }
    const auto files = std::make_shared<test::TextFiles>(std::move(texts));
    const auto references = unlessFileError([&] { return tiled::referencesOfMapFile(*files, "input"); });
    Assets assets(files);
    Simulation world(64, 64);
    try {
        tiled::loadMap("input", {}, assets, world);
    } catch (const FileError& refusal) {
        requireOneLine(refusal.what());
        require(refusal.line > 0, "a refusal names its place", refusal.what());
        require(world.layers.empty() && world.tileMaps().empty() && world.count() == 0,
                "a refused map adds nothing");
        return false;
    }
    require(references && *references, "a pack finds the files of a map that loads");
    world.isSolidIn({0, 0, 64, 64});
    world.endUpdate(0.25);
    DrawList screen;
    try {
        world.draw(screen, 1);
    } catch (const std::length_error&) {
        // Many layers that repeat one pixel may pass the limit of a frame.
    }
    for (const DrawList::Item& item : screen.items()) {
        require(item.source.x + item.source.w <= 64 && item.source.y + item.source.h <= 16,
                "a tile lies within its image");
    }
    return true;
}

}  // namespace loopgraph::fuzz
