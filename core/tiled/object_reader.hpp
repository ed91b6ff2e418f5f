#pragma once

#include "core/tiled/tile_set_reader.hpp"
#include "core/world/simulation.hpp"
#include "core/world/tile_grid.hpp"

namespace loopgraph::tiled {

/// An object, with what drawing it takes.
struct ReadObject {
    MapObject object;
    double anchorY = 0;  ///< What Tiled sorts by.
    double opacity = 1;
    std::optional<TileGrid::GridText> text{};
};

/// With what its template and its tile pass on. `offset` is its layer's.
ReadObject readObject(const Element& element, Point offset, MapFiles& files, TileSetReader& tileSets);

/// Whether the world gets an object for it.
bool needsSpawning(const MapObject& object, const MapLayer& layer);

/// `tint` and `blend` are the layer's. The tint includes its opacity.
ObjectId spawnObject(const ReadObject& read, const MapLayer& layer, Color tint, Blend blend,
                     const std::shared_ptr<const TileSets>& sets, Simulation& world);

}  // namespace loopgraph::tiled
