#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/world/digest.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph {

/// A tile map in chunks, of which only those that hold something take memory.
class TileGrid final : public TileMap {
public:
    static constexpr int maxCell = 1'000'000'000;

    /// Throws unless the size is from 1 to 65536.
    TileGrid(double tileWidth, double tileHeight);

    void define(char tile, const TileKind& kind) override;
    const TileKind& kindOf(char tile) const override;
    char get(Cell cell) const override;
    void set(Cell cell, char tile) override;
    void setRow(Cell first, std::string_view tiles) override;
    void clear() override { chunks_.clear(); }
    std::vector<Cell> find(char tile) const override;
    Cell cellAt(Point point) const override;
    Box boxOf(Cell cell) const override {
        return {origin.x + cell.column * tileWidth_, origin.y + cell.row * tileHeight_, tileWidth_,
                tileHeight_};
    }

    /// Calls `visit(Cell, char)` for each tile from `first` to `last`, both included, in no stated order
    /// (but always the same). It must not change the map. Empty space costs nothing.
    template <class Visit>
    void forEachIn(Cell first, Cell last, Visit&& visit) const;
    /// For the tiles that the box lies on, edges included.
    template <class Visit>
    void forEachIn(const Box& box, Visit&& visit) const {
        forEachIn(cellAt({box.x - Box::hair, box.y - Box::hair}),
                  cellAt({box.right() + Box::hair, box.bottom() + Box::hair}), visit);
    }

    /// Calls `visit(Box, bool oneWay)` for the solid ones among those, and returns how many it has looked at.
    template <class Visit>
    std::size_t forEachSolidIn(const Box& box, Visit&& visit) const {
        std::size_t count = 0;
        forEachIn(box, [&](Cell cell, char tile) {
            ++count;
            if (const TileKind& kind = kinds_[static_cast<std::size_t>(tile)]; kind.solid)
                visit(boxOf(cell), kind.oneWay);
        });
        return count;
    }

    /// Likewise, `visit(Box)` for the sensors.
    template <class Visit>
    std::size_t forEachSensorIn(const Box& box, Visit&& visit) const {
        std::size_t count = 0;
        forEachIn(box, [&](Cell cell, auto tile) {
            ++count;
            if (kindOf(tile).sensor) visit(boxOf(cell));
        });
        return count;
    }

    /// Where physics last saw it.
    std::optional<Point> settledOrigin;

    std::size_t bytes() const { return chunks_.size() * sizeof(Chunk); }
    void addTo(Digest& digest) const;

private:
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;
    using ChunkPlace = std::pair<int, int>;  // Row, then column.
    struct Chunk {
        Chunk() { tiles.fill(empty); }
        std::array<char, std::size_t{side} * side> tiles;
        int filled = 0;
    };

    static ChunkPlace placeOf(Cell cell) { return {cell.row >> shift, cell.column >> shift}; }
    static int indexOf(Cell cell) { return (cell.row & (side - 1)) * side + (cell.column & (side - 1)); }

    double tileWidth_;
    double tileHeight_;
    std::array<TileKind, 128> kinds_{};
    std::map<ChunkPlace, Chunk> chunks_;
};

template <class Visit>
void TileGrid::forEachIn(Cell first, Cell last, Visit&& visit) const {
    const auto [firstRow, firstColumn] = placeOf(first);
    const auto [lastRow, lastColumn] = placeOf(last);
    auto chunk = chunks_.lower_bound({firstRow, firstColumn});
    while (chunk != chunks_.end() && chunk->first.first <= lastRow) {
        const auto [chunkRow, chunkColumn] = chunk->first;
        if (chunkColumn < firstColumn || chunkColumn > lastColumn) {
            chunk = chunks_.lower_bound({chunkRow + (chunkColumn < firstColumn ? 0 : 1), firstColumn});
            continue;
        }
        const int left = std::max(first.column, chunkColumn * side);
        const int right = std::min(last.column, chunkColumn * side + side - 1);
        const int bottom = std::min(last.row, chunkRow * side + side - 1);
        for (int row = std::max(first.row, chunkRow * side); row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) {
                const char tile = chunk->second.tiles[indexOf({column, row})];
                if (tile != empty) visit(Cell{column, row}, tile);
            }
        }
        if (chunk->first == ChunkPlace(lastRow, lastColumn)) return;
        ++chunk;
    }
}

}  // namespace loopgraph
