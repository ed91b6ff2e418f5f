#include "core/world/tile_grid.hpp"

#include <cmath>
#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxTileBytes = std::size_t{256} << 20U;

std::size_t tileIndex(char tile) {
    if (tile < ' ' || tile > '~') throw std::invalid_argument("A tile must be a printable ASCII character.");
    return static_cast<std::size_t>(tile);
}

int cellNumber(double position) {
    constexpr double far = TileGrid::maxCell + 1;
    return static_cast<int>(position > -far ? std::floor(std::min(position, far)) : -far);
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

char TileGrid::get(Cell cell) const {
    const auto chunk = chunks_.find(placeOf(cell));
    return chunk == chunks_.end() ? empty : chunk->second.tiles[indexOf(cell)];
}

void TileGrid::set(Cell cell, char tile) {
    tileIndex(tile);
    if (std::max(cell.column, cell.row) > maxCell || std::min(cell.column, cell.row) < -maxCell)
        throw std::out_of_range(concat("A tile can be at most ", maxCell, " cells from the origin."));
    auto chunk = chunks_.find(placeOf(cell));
    if (chunk == chunks_.end()) {
        if (tile == empty) return;
        if (bytes() >= maxTileBytes)
            throw std::length_error(concat("A tile map holds at most ", maxTileBytes >> 20U, " MiB."));
        chunk = chunks_.try_emplace(placeOf(cell)).first;
    }
    char& place = chunk->second.tiles[indexOf(cell)];
    chunk->second.filled += (tile != empty) - (place != empty);
    place = tile;
    if (chunk->second.filled == 0) chunks_.erase(chunk);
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

std::vector<Cell> TileGrid::find(char tile) const {
    std::vector<Cell> cells;
    forEachIn({-maxCell, -maxCell}, {maxCell, maxCell}, [&](Cell cell, char found) {
        if (found == tile) cells.push_back(cell);
    });
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.row, cell.column); });
    return cells;
}

void TileGrid::addTo(Digest& digest) const {
    digest.add(origin.x, origin.y, tileWidth_, tileHeight_, layer, visible);
    for (const TileKind& kind : kinds_) digest.add(kind.solid, kind.oneWay, kind.sprite.frame);
    for (const auto& [place, chunk] : chunks_)
        digest.add(place.first, place.second, std::string_view(chunk.tiles.data(), chunk.tiles.size()));
}

}  // namespace loopgraph
