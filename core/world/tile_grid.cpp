#include "core/world/tile_grid.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxTileBytes = std::size_t{256} << 20U;

std::size_t tileIndex(char tile) {
    if (tile < ' ' || tile > '~') throw std::invalid_argument("A tile must be a printable ASCII character.");
    return static_cast<std::size_t>(tile);
}

[[noreturn]] void refuseTile(Cell cell, std::uint32_t id) {
    throw std::invalid_argument(concat("At column ", cell.column, ", row ", cell.row,
                                       ": No tile set of the map has the tile ", id, "."));
}

int cellNumber(double position) {
    constexpr double far = TileGrid::maxCell + 1;
    const double within = position > -far ? std::min(position, far) : -far;
    // Much faster than std::floor() where that is no single instruction.
    const int whole = static_cast<int>(within);
    return whole - (within < whole);
}

}  // namespace

TileGrid::TileGrid(double tileWidth, double tileHeight) : tileWidth_(tileWidth), tileHeight_(tileHeight) {
    const auto fits = [](double size) { return size >= 1 && size <= 65536; };
    if (!fits(tileWidth) || !fits(tileHeight))
        throw std::invalid_argument("The size of a tile must be from 1 to 65536.");
}

void TileGrid::define(char tile, const TileKind& kind) {
    if (tile == empty) throw std::invalid_argument("A space is no tile, and cannot be defined.");
    kinds_[tileIndex(tile)] = kind;
}

const TileKind& TileGrid::kindOf(char tile) const {
    return kinds_[tileIndex(tile)];
}

TileGrid::Code TileGrid::codeAt(Cell cell) const {
    const auto chunk = chunks_.find(placeOf(cell));
    return chunk == chunks_.end() ? 0 : chunk->second.tiles[indexOf(cell)];
}

TileGrid::Chunks::iterator TileGrid::setCode(Cell cell, Code code, Chunks::iterator hint) {
    if (std::max(cell.column, cell.row) > maxCell || std::min(cell.column, cell.row) < -maxCell)
        throw std::out_of_range(concat("A tile can be at most ", maxCell, " cells from the origin."));
    auto chunk = hint != chunks_.end() && hint->first == placeOf(cell) ? hint : chunks_.find(placeOf(cell));
    if (chunk == chunks_.end()) {
        if (code == 0) return chunk;
        if (bytes() >= maxTileBytes)
            throw std::length_error(concat("A tile map holds at most ", maxTileBytes >> 20U, " MiB."));
        chunk = chunks_.try_emplace(placeOf(cell)).first;
    }
    Code& place = chunk->second.tiles[indexOf(cell)];
    chunk->second.filled += (code != 0) - (place != 0);
    place = code;
    if (chunk->second.filled > 0) return chunk;
    chunks_.erase(chunk);
    return chunks_.end();
}

char TileGrid::get(Cell cell) const {
    return characterOf(codeAt(cell));
}

void TileGrid::set(Cell cell, char tile) {
    setCode(cell, tile == empty ? 0 : characterBit | static_cast<Code>(tileIndex(tile)));
}

Tile TileGrid::tileAt(Cell cell) const {
    const Code code = codeAt(cell);
    return isCharacter(code) ? Tile{} : tileOf(code);
}

void TileGrid::setTile(Cell cell, Tile tile) {
    if (tile.id == 0) return setCode(cell, 0);
    if (tile.id > maxId) refuseTile(cell, tile.id);
    const Code code =
        tile.id | Code{tile.flipX} << 31U | Code{tile.flipY} << 30U | Code{tile.flipDiagonal} << 29U;
    addTiles(cell, {&code, 1});
}

void TileGrid::addTiles(Cell first, std::span<const Code> codes) {
    auto chunk = chunks_.end();
    Code last = 0;
    for (std::size_t at = 0; at < codes.size(); ++at) {
        if (tileOf(codes[at]).id == 0) continue;
        const Cell cell{first.column + static_cast<int>(at), first.row};
        const Code code = codes[at] & ~characterBit;
        if (std::exchange(last, code) != code) measure(cell, code);
        chunk = setCode(cell, code, chunk);
    }
}

void TileGrid::measure(Cell cell, Code code) {
    if (measured_.contains(code)) return;
    const Tile tile = tileOf(code);
    const TileSet* set = tileSets ? tileSetOf(*tileSets, tile.id) : nullptr;
    if (!set) refuseTile(cell, tile.id);
    pictureReach_.widen(pictureOf(*set, tile), {tileWidth_, tileHeight_});
    for (const Box& part : set->detailsOf(tile.id).solids)
        solidReach_.widen(solidOf(*set, tile, part), {tileWidth_, tileHeight_});
    measured_.insert(code);
}

void TileGrid::Reach::widen(const Box& fromCorner, Point cellSize) {
    left = std::max(left, -fromCorner.x);
    up = std::max(up, -fromCorner.y);
    right = std::max(right, fromCorner.right() - cellSize.x);
    down = std::max(down, fromCorner.bottom() - cellSize.y);
}

Box TileGrid::pictureOf(const TileSet& set, const Tile& tile) const {
    const Sprite sprite = set.spriteOf(tile.id);
    const double w = set.fitsCell ? tileWidth_ : sprite.width();
    const double h = set.fitsCell ? tileHeight_ : sprite.height();
    return set.pictureIn({0, tileHeight_ - h, w, h}, tile);
}

void TileGrid::setRow(Cell first, std::string_view tiles) {
    for (const char tile : tiles) {
        set(first, tile);
        ++first.column;
    }
}

Cell TileGrid::cellAt(Point point) const {
    return {cellNumber((point.x - origin.x) / tileWidth_), cellNumber((point.y - origin.y) / tileHeight_)};
}

template <class Test>
std::vector<Cell> TileGrid::cellsWhere(const Test& test) const {
    std::vector<Cell> cells;
    forEachIn({-maxCell, -maxCell}, {maxCell, maxCell}, [&](Cell cell, Code code) {
        if (test(code)) cells.push_back(cell);
    });
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.row, cell.column); });
    return cells;
}

std::vector<Cell> TileGrid::find(char tile) const {
    return cellsWhere([&](Code code) { return isCharacter(code) && characterOf(code) == tile; });
}

std::vector<Cell> TileGrid::findTile(std::uint32_t id) const {
    return cellsWhere([&](Code code) { return !isCharacter(code) && tileOf(code).id == id; });
}

void TileGrid::addTo(Digest& digest) const {
    digest.add(origin.x, origin.y, tileWidth_, tileHeight_, layer, visible);
    if (tint != white) digest.add(colorText(tint));
    for (const TileKind& kind : kinds_) digest.add(kind.solid, kind.oneWay, kind.sprite.frame);
    for (const auto& [place, chunk] : chunks_) {
        std::array<char, std::size_t{side} * side> characters{};
        std::ranges::transform(chunk.tiles, characters.begin(), characterOf);
        digest.add(place.first, place.second, std::string_view(characters.data(), characters.size()));
        if (!tileSets) continue;
        for (const Code code : chunk.tiles) digest.add(code);
    }
}

}  // namespace loopgraph
