#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>

#include "core/tiled/map_files.hpp"
#include "core/world/assets.hpp"
#include "core/world/tile_set.hpp"
#include "loopgraph/tiled_map.hpp"

namespace loopgraph::tiled {

/// Gathers the tile sets of one map, and loads their images.
class TileSetReader {
public:
    TileSetReader(const Element& map, MapFiles& files, Assets& assets);

    /// The map's id for a tile that a template names by its own `tileset`, which the map may lack.
    std::uint32_t idOfTemplateTile(const Element& tileSet, std::uint32_t id);
    /// That of a tile set, a tile or an image layer; none if it names none.
    Image imageIn(const Element& owner);

    std::shared_ptr<TileSets> sets = std::make_shared<TileSets>();
    std::map<std::uint32_t, MapInfo> tiles;

private:
    void add(const Element& definition, std::uint32_t firstId);
    void readSheet(const Element& definition, Image image, TileSet& set);
    void readTile(const Element& tile, TileSet& set);
    void readSolids(const Element& tile, const Data& properties, TileSet::Details& details);

    MapFiles& files_;
    Assets& assets_;
    std::map<const Element*, std::uint32_t> firstIds_;  // By their definition.
    std::set<std::uint16_t> images_;
    std::uint64_t pixels_ = 0;
};

}  // namespace loopgraph::tiled
