#include "core/tiled/tile_set_reader.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/model/text.hpp"
#include "core/tiled/custom_properties.hpp"
#include "core/tiled/shapes.hpp"
#include "core/world/tile_grid.hpp"

namespace loopgraph::tiled {
namespace {

std::uint16_t pixelsOf(const Element& element, std::string_view attribute, std::int64_t least,
                       std::optional<std::int64_t> fallback = {}) {
    return static_cast<std::uint16_t>(element.whole(attribute, least, Bitmap::maxSide, fallback));
}

std::uint32_t firstIdOf(const Element& tileSet) {
    return static_cast<std::uint32_t>(tileSet.whole("firstgid", 1, TileGrid::maxId, 1));
}

std::uint32_t tileIdOf(const Element& element, std::string_view attribute, const TileSet& set) {
    return set.firstId +
           static_cast<std::uint32_t>(element.whole(attribute, 0, TileGrid::maxId - set.firstId));
}

Point alignmentOf(std::string_view name) {
    if (name.empty() || name == "unspecified") return {0, 1};
    return {name.ends_with("left")    ? 0
            : name.ends_with("right") ? 1
                                      : 0.5,
            name.starts_with("top")      ? 0
            : name.starts_with("bottom") ? 1
                                         : 0.5};
}

void readAnimation(const Element& tile, TileSet& set) {
    std::vector<TileSet::AnimationFrame> frames;
    for (const Element& frame : tile.childrenOf("animation")) {
        const std::uint32_t id = tileIdOf(frame, "tileid", set);
        if (!set.spriteOf(id).image)
            frame.fail(concat("The tile set has no tile ", id - set.firstId, " for this frame."));
        const double start = frames.empty() ? 0 : frames.back().end;
        // As in Tiled, a frame without a duration stays for good.
        const double duration = frame.number("duration");
        frames.push_back({id, duration > 0 ? start + duration : std::numeric_limits<double>::infinity()});
    }
    if (!frames.empty()) set.details[tileIdOf(tile, "id", set)].frames = std::move(frames);
}

}  // namespace

TileSetReader::TileSetReader(const Element& map, MapFiles& files, Assets& assets)
    : files_(files), assets_(assets) {
    std::multimap<std::uint32_t, const Element*> byFirstId;
    for (const Element& child : map.children) {
        if (child.name == "tileset") byFirstId.emplace(firstIdOf(child), &child);
    }
    for (const auto& [firstId, element] : byFirstId)
        add(element->has("source") ? files_.follow(*element, "source", "tileset") : *element, firstId);
}

std::uint32_t TileSetReader::idOfTemplateTile(const Element& tileSet, std::uint32_t id) {
    if (!firstIds_.contains(&tileSet)) {
        const Element& definition =
            tileSet.has("source") ? files_.follow(tileSet, "source", "tileset") : tileSet;
        if (!firstIds_.contains(&definition))
            add(definition, sets->empty() ? 1 : sets->back().firstId + sets->back().count);
        firstIds_[&tileSet] = firstIds_[&definition];
    }
    return id < firstIdOf(tileSet) ? 0 : id - firstIdOf(tileSet) + firstIds_[&tileSet];
}

Image TileSetReader::imageIn(const Element& owner) {
    constexpr std::uint64_t mostPixels = 16 * Bitmap::maxPixels;
    if (!owner.child("image")) return {};
    const Element& image = *owner.child("image");
    if (!image.has("source")) {
        if (image.child("data")) image.fail("An image must be a file of its own, not a part of this one.");
        return {};
    }
    const Image loaded =
        placingErrorsAt(image, [&] { return assets_.image(image.path("source"), image.color("trans")); });
    if (images_.insert(loaded.id).second) pixels_ += std::uint64_t{loaded.width} * loaded.height;
    if (pixels_ > mostPixels)
        image.fail(concat("The map's images have more than ", mostPixels / 1'000'000, " million pixels."));
    return loaded;
}

void TileSetReader::add(const Element& definition, std::uint32_t firstId) {
    files_.budget.charge(definition, 2 * sizeof(TileSet));
    TileSet set;
    set.firstId = firstId;
    if (const Element* offset = definition.child("tileoffset"))
        set.offset = {offset->number("x"), offset->number("y")};
    set.fitsCell = definition.text("tilerendersize") == "grid";
    set.keepsAspect = definition.text("fillmode") == "preserve-aspect-fit";
    set.alignment = alignmentOf(definition.text("objectalignment"));
    if (const Image image = imageIn(definition)) readSheet(definition, image, set);
    if (firstId - 1 + set.count > TileGrid::maxId)
        definition.fail(concat("The ids of these tiles go past the limit of ", TileGrid::maxId, "."));

    // A sheet that has grown since the map was saved must not lend its classes to the next one's tiles.
    tiles.erase(tiles.lower_bound(firstId), tiles.end());
    for (const Element& tile : definition.children) {
        if (tile.name == "tile") readTile(tile, set);
    }
    for (const Element& tile : definition.children) {
        if (tile.name == "tile") readAnimation(tile, set);
    }
    firstIds_.emplace(&definition, firstId);
    sets->push_back(std::move(set));
}

void TileSetReader::readSheet(const Element& definition, Image image, TileSet& set) {
    const std::uint16_t margin = pixelsOf(definition, "margin", 0, 0);
    const std::uint16_t spacing = pixelsOf(definition, "spacing", 0, 0);
    set.sheet = {image, pixelsOf(definition, "tilewidth", 1), pixelsOf(definition, "tileheight", 1)};
    set.sheet.left = set.sheet.top = margin;
    set.spacing = spacing;
    // As in Tiled, the image decides how many there are, and needs no margin at its far edges.
    const auto fitting = [&](int room, int size) {
        return static_cast<std::uint32_t>(std::max(room - margin + spacing, 0) / (size + spacing));
    };
    set.columns = fitting(set.sheet.image.width, set.sheet.frameWidth);
    set.count = set.columns * fitting(set.sheet.image.height, set.sheet.frameHeight);
}

void TileSetReader::readTile(const Element& tile, TileSet& set) {
    files_.budget.charge(tile, 2 * (sizeof(TileSet::Details) + sizeof(MapInfo)));
    const std::uint32_t id = tileIdOf(tile, "id", set);
    TileSet::Details& details = set.details[id];
    if (const Image image = set.sheet.image ? Image{} : imageIn(tile)) {
        Sprite& sprite = details.sprite;
        sprite.image = image;
        sprite.left = pixelsOf(tile, "x", 0, 0);
        sprite.top = pixelsOf(tile, "y", 0, 0);
        sprite.frameWidth = pixelsOf(tile, "width", 0, 0);
        sprite.frameHeight = pixelsOf(tile, "height", 0, 0);
        if (sprite.left + sprite.width() > sprite.image.width ||
            sprite.top + sprite.height() > sprite.image.height)
            tile.fail("This tile's rectangle does not lie within its image.");
        set.count = std::max(set.count, id - set.firstId + 1);
    }
    if (tile.has("type") || tile.has("class") || tile.child("properties"))
        readInfo(tile, tiles[id], files_.budget);
    const auto info = tiles.find(id);
    static const Data noProperties;
    readSolids(tile, info == tiles.end() ? noProperties : info->second.properties, details);
}

void TileSetReader::readSolids(const Element& tile, const Data& properties, TileSet::Details& details) {
    constexpr std::size_t mostShapes = 256;
    for (const Element& shape : tile.childrenOf("objectgroup")) {
        if (shape.name != "object") continue;
        const Point position{shape.number("x"), shape.number("y")};
        std::vector<Point> points;
        if (const Element* outline =
                shape.child("polygon") ? shape.child("polygon") : shape.child("polyline")) {
            points = pointsOf(*outline, position, angleOf(shape), files_.budget);
        } else {
            const Point size{shape.number("width"), shape.number("height")};
            for (const Point corner : std::array{Point{}, Point{size.x, 0}, size, Point{0, size.y}}) {
                const Point offset = turned(corner, angleOf(shape));
                points.push_back({position.x + offset.x, position.y + offset.y});
            }
        }
        if (const Box box = boxAround(points); box.w > 0 && box.h > 0) details.solids.push_back(box);
        if (details.solids.size() > mostShapes)
            shape.fail(concat("A tile can have at most ", mostShapes, " collision shapes."));
    }
    details.oneWay = flagIn(properties, "one_way").value_or(false);
    details.isSensor = flagIn(properties, "sensor").value_or(false);
    details.isSolid = flagIn(properties, "solid")
                          .value_or(!details.isSensor && (details.oneWay || !details.solids.empty()));
}

}  // namespace loopgraph::tiled
