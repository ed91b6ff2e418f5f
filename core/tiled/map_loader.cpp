#include "core/tiled/map_loader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <stdexcept>

#include "core/model/text.hpp"
#include "core/tiled/custom_properties.hpp"
#include "core/tiled/object_reader.hpp"
#include "core/tiled/shapes.hpp"
#include "core/tiled/tile_data.hpp"

namespace loopgraph::tiled {
namespace {

constexpr int mostLayers = 1000;
constexpr int lowestDefaultLayer = -10 * mostLayers;
constexpr std::int64_t longestSide = 1'000'000;

/// What a group passes on to its layers, each of which adds its own.
struct LayerStyle {
    Point offset;
    World::Layer view;
    Color tint = white;
    double opacity = 1;
    Blend blend = Blend::Normal;

    LayerStyle with(const Element& layer) const {
        LayerStyle style = *this;
        style.offset = {offset.x + layer.number("offsetx"), offset.y + layer.number("offsety")};
        style.view.parallax = {view.parallax.x * layer.number("parallaxx", 1),
                               view.parallax.y * layer.number("parallaxy", 1)};
        style.view.visible = view.visible && layer.flag("visible", true);
        style.tint = tinted(tint, layer.color("tintcolor").value_or(white));
        style.opacity = opacity * std::clamp(layer.number("opacity", 1), 0.0, 1.0);
        // Of Tiled's blend modes, hosts have only this one.
        style.blend = layer.text("mode") == "add" ? Blend::Add : Blend::Normal;
        return style;
    }

    Color color() const {
        return {tint.red, tint.green, tint.blue,
                static_cast<std::uint8_t>(std::lround(tint.alpha * opacity))};
    }
};

/// Reads all of a map before it adds anything to the world.
class MapLoader {
public:
    MapLoader(const Element& root, MapFiles& files, Assets& assets, Simulation& world)
        : root_(root),
          files_(files),
          world_(world),
          tileSets_(root, files, assets),
          background_(root.color("backgroundcolor")),
          isInfinite_(root.flag("infinite")),
          freeGrids_(Simulation::maxTileMaps - world.tileMaps().size()),
          freeObjects_(Simulation::maxObjects - world.count()) {
        const auto side = [&](std::string_view name) {
            return static_cast<double>(root.whole(name, 1, 65536));
        };
        map_.tileSize = {side("tilewidth"), side("tileheight")};
        readInfo(root, map_, files.budget);
        LayerStyle style;
        const Point origin{root.number("parallaxoriginx"), root.number("parallaxoriginy")};
        if (origin != Point{}) style.view.parallaxOrigin = origin;
        readLayers(root, style, {});
        if (!isInfinite_) {
            map_.bounds = {0, 0, static_cast<double>(root.whole("width", 0, longestSide)) * map_.tileSize.x,
                           static_cast<double>(root.whole("height", 0, longestSide)) * map_.tileSize.y};
        }
    }

    TiledMap place(int number) && {
        if (!world_.background) world_.background = background_;
        for (ReadLayer& read : layers_) {
            MapLayer& layer = read.layer;
            layer.layer = number++;
            world_.layers[layer.layer] = read.style.view;
            if (read.grid) {
                read.grid->layer = layer.layer;
                TileGrid& grid = world_.addTileMap(1, 1) = std::move(*read.grid);
                if (layer.kind != MapLayer::Kind::Objects) layer.tiles = &grid;
            }
            // The world draws objects in the order of their spawning.
            std::vector<ReadObject*> spawned;
            for (ReadObject& object : read.objects) {
                if (needsSpawning(object.object, layer)) spawned.push_back(&object);
            }
            if (read.isTopDown) std::ranges::stable_sort(spawned, {}, &ReadObject::anchorY);
            for (ReadObject* object : spawned)
                object->object.object =
                    spawnObject(*object, layer, read.style.color(), read.style.blend, tileSets_.sets, world_);
            layer.objects.reserve(read.objects.size());
            for (ReadObject& object : read.objects) layer.objects.push_back(std::move(object.object));
            map_.layers.push_back(std::move(layer));
        }
        map_.tiles = std::move(tileSets_.tiles);
        return std::move(map_);
    }

private:
    struct ReadLayer {
        MapLayer layer;
        LayerStyle style;
        std::unique_ptr<TileGrid> grid{};
        std::vector<ReadObject> objects{};
        bool isTopDown = false;
    };

    void readLayers(const Element& parent, const LayerStyle& style, const MapLayer& group) {
        for (const Element& element : parent.children) {
            const std::string& kind = element.name;
            if (kind != "layer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group") continue;
            ReadLayer read{{}, style.with(element)};
            MapLayer& layer = read.layer;
            files_.budget.charge(element, sizeof(ReadLayer) + group.group.size() + group.name.size());
            layer.name = element.text("name");
            layer.group = concat(group.group, group.group.empty() ? "" : "/", group.name);
            layer.properties = inherited(group.properties, element, files_.budget);
            readInfo(element, layer, files_.budget);
            if (kind == "group") {
                readLayers(element, read.style, layer);
                continue;
            }
            if (layers_.size() == mostLayers)
                element.fail(concat("A map has at most ", mostLayers, " layers."));
            if (kind == "layer") readTileLayer(element, read);
            if (kind == "objectgroup") readObjectLayer(element, read);
            if (kind == "imagelayer") readImageLayer(element, read);
            layers_.push_back(std::move(read));
        }
    }

    TileGrid& addGrid(const Element& element, ReadLayer& read, Point cellSize) {
        if (freeGrids_-- == 0) {
            element.fail(concat("A world holds at most ", Simulation::maxTileMaps,
                                " tile maps and layers of tiles, images or text."));
        }
        read.grid = std::make_unique<TileGrid>(cellSize.x, cellSize.y);
        TileGrid& grid = *read.grid;
        grid.tint = read.style.color();
        grid.blend = read.style.blend;
        const Data& properties = read.layer.properties;
        grid.oneWay = flagIn(properties, "one_way").value_or(false);
        grid.isSensor = flagIn(properties, "sensor").value_or(false);
        grid.isSolid = flagIn(properties, "solid");
        if (!grid.isSolid && (grid.oneWay || grid.isSensor)) grid.isSolid = grid.oneWay;
        return grid;
    }

    void readTileLayer(const Element& element, ReadLayer& read) {
        TileGrid& grid = addGrid(element, read, map_.tileSize);
        grid.tileSets = tileSets_.sets;
        grid.origin = {read.style.offset.x + element.number("x") * map_.tileSize.x,
                       read.style.offset.y + element.number("y") * map_.tileSize.y};
        grid.drawsLeftwards = root_.text("renderorder").starts_with("left");
        grid.drawsUpwards = root_.text("renderorder").ends_with("up");
        const Element* data = element.child("data");
        if (!data) return;
        for (const Element& chunk : data->children) {
            if (chunk.name != "chunk") continue;
            const auto coordinate = [&](std::string_view name) {
                return static_cast<int>(
                    chunk.whole(name, -TileGrid::maxCell, TileGrid::maxCell - longestSide));
            };
            readTiles(*data, chunk, chunk, {coordinate("x"), coordinate("y")}, grid);
        }
        const bool isEmptyAndInfinite = isInfinite_ && withoutLeadingSpace(data->content).empty();
        if (!data->child("chunk") && !isEmptyAndInfinite)
            readTiles(*data, *data, element.has("width") ? element : root_, {}, grid);
    }

    /// `sized` has the width and the height of what `holder` holds.
    void readTiles(const Element& data, const Element& holder, const Element& sized, Cell first,
                   TileGrid& grid) {
        const auto width = static_cast<std::uint64_t>(sized.whole("width", 0, longestSide));
        const auto height = static_cast<std::uint64_t>(sized.whole("height", 0, longestSide));
        const std::vector<TileGrid::Code> codes = decodeTiles(data, holder, width * height, files_.budget);
        for (Cell start = first; width > 0 && start.row < first.row + static_cast<int>(height); ++start.row) {
            const auto columns = static_cast<std::size_t>(width);
            const auto row =
                std::span(codes).subspan(static_cast<std::size_t>(start.row - first.row) * columns, columns);
            const std::size_t before = grid.bytes();
            placingErrorsAt(holder, [&] { grid.addTiles(start, row); });
            files_.budget.charge(holder, grid.bytes() - before);
            if (isInfinite_) widenBounds(grid, start, row);
        }
    }

    void widenBounds(const TileGrid& grid, Cell start, std::span<const TileGrid::Code> row) {
        const auto isTile = [](TileGrid::Code code) { return code != 0; };
        const auto left = std::find_if(row.begin(), row.end(), isTile);
        if (left == row.end()) return;
        const auto right = std::find_if(row.rbegin(), row.rend(), isTile).base() - 1;
        const Box least = grid.boxOf({start.column + static_cast<int>(left - row.begin()), start.row});
        const Box most = grid.boxOf({start.column + static_cast<int>(right - row.begin()), start.row});
        const Box old = map_.bounds.w > 0 ? map_.bounds : least;
        map_.bounds = boxAround(std::to_array<Point>({{old.x, old.y},
                                                      {old.right(), old.bottom()},
                                                      {least.x, least.y},
                                                      {most.right(), most.bottom()}}));
    }

    void readObjectLayer(const Element& element, ReadLayer& read) {
        read.layer.kind = MapLayer::Kind::Objects;
        read.isTopDown = element.text("draworder") != "index";
        read.objects.reserve(element.children.size());
        for (const Element& child : element.children) {
            if (child.name != "object") continue;
            ReadObject& object =
                read.objects.emplace_back(readObject(child, read.style.offset, files_, tileSets_));
            if (needsSpawning(object.object, read.layer) && freeObjects_-- == 0)
                child.fail(concat("A world holds at most ", Simulation::maxObjects, " objects."));
            if (!object.text) continue;
            if (!read.grid) addGrid(element, read, map_.tileSize);
            read.grid->texts.push_back(std::move(*object.text));
        }
    }

    void readImageLayer(const Element& element, ReadLayer& read) {
        read.layer.kind = MapLayer::Kind::Image;
        const Image image = tileSets_.imageIn(element);
        TileGrid& grid =
            addGrid(element, read, {std::max<double>(image.width, 1), std::max<double>(image.height, 1)});
        // Old versions of Tiled wrote the offset as `x` and `y`.
        grid.origin = {read.style.offset.x + element.number("x"), read.style.offset.y + element.number("y")};
        grid.repeatsX = element.flag("repeatx");
        grid.repeatsY = element.flag("repeaty");
        grid.isSolid = false;
        TileSet set;
        set.count = 1;
        set.sheet = {image, image.width, image.height};
        grid.tileSets = std::make_shared<const TileSets>(1, set);
        if (image) grid.setTile({}, {1});
    }

    const Element& root_;
    MapFiles& files_;
    Simulation& world_;
    TileSetReader tileSets_;
    std::optional<Color> background_;
    bool isInfinite_;
    std::size_t freeGrids_;
    std::size_t freeObjects_;
    TiledMap map_;
    std::vector<ReadLayer> layers_;
};

}  // namespace

TiledMap loadMap(std::string_view path, std::optional<int> firstLayer, Assets& assets, Simulation& world) {
    if (firstLayer > std::numeric_limits<int>::max() - mostLayers)
        throw std::invalid_argument("The first layer's number leaves no room for the others.");
    MapFiles files(assets.files());
    const Element& root = files.open(std::string(path));
    if (root.name != "map") root.fail("This is not a map of Tiled's.");
    if (root.has("orientation") && root.text("orientation") != "orthogonal") {
        root.fail(concat("The map's orientation is ", cited(root.text("orientation")),
                         ". Only orthogonal maps can be loaded."));
    }
    int first = lowestDefaultLayer;
    while (world.layers.contains(first)) ++first;
    return MapLoader(root, files, assets, world).place(firstLayer.value_or(first));
}

}  // namespace loopgraph::tiled
