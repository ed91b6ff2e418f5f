#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/world/digest.hpp"
#include "core/world/tile_set.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph {

/// A tile map in chunks, of which only those that hold something take memory.
class TileGrid final : public TileMap {
public:
    static constexpr int maxCell = 1'000'000'000;

    /// What a cell holds: 0 for nothing, a character, or an id with its flips as Tiled's files have them.
    using Code = std::uint32_t;
    static constexpr Code maxId = (1U << 28U) - 1;
    static Tile tileOf(Code code) {
        return {code & maxId, (code >> 31U & 1U) != 0, (code >> 30U & 1U) != 0, (code >> 29U & 1U) != 0};
    }

    /// Throws unless the size is from 1 to 65536.
    TileGrid(double tileWidth, double tileHeight);

    void define(char tile, const TileKind& kind) override;
    const TileKind& kindOf(char tile) const override;
    char get(Cell cell) const override;
    void set(Cell cell, char tile) override;
    void setRow(Cell first, std::string_view tiles) override;
    void clear() override { chunks_.clear(); }
    std::vector<Cell> find(char tile) const override;
    Tile tileAt(Cell cell) const override;
    void setTile(Cell cell, Tile tile) override;
    /// Sets a row of tiles from that cell on, but leaves a cell as it is for 0. Throws as setTile() does.
    void addTiles(Cell first, std::span<const Code> codes);
    std::vector<Cell> findTile(std::uint32_t id) const override;
    Cell cellAt(Point point) const override;
    Box boxOf(Cell cell) const override {
        return {origin.x + cell.column * tileWidth_, origin.y + cell.row * tileHeight_, tileWidth_,
                tileHeight_};
    }

    /// Calls `visit(Cell, Code)` for each tile from `first` to `last`, both included, in no stated order
    /// (but always the same). It must not change the map. Empty space costs nothing.
    template <class Visit>
    void forEachIn(Cell first, Cell last, Visit&& visit) const;
    /// For the tiles that the box lies on, edges included.
    template <class Visit>
    void forEachIn(const Box& box, Visit&& visit) const {
        forEachIn(cellAt({box.x - Box::hair, box.y - Box::hair}),
                  cellAt({box.right() + Box::hair, box.bottom() + Box::hair}), visit);
    }

    /// Calls `visit(Box, bool oneWay, Cell)` for the solid boxes of those and maybe of some nearby, and
    /// returns how many tiles it has looked at.
    template <class Visit>
    std::size_t forEachSolidIn(const Box& box, Visit&& visit) const {
        return forEachBoxIn<false>(box, visit);
    }
    /// Likewise for the sensors.
    template <class Visit>
    std::size_t forEachSensorIn(const Box& box, Visit&& visit) const {
        return forEachBoxIn<true>(box, visit);
    }

    /// Adds what lies in `view`, a box of the world, as it looks at that time.
    void draw(DrawList& screen, const Box& view, double zoom, double seconds) const;

    // What a Tiled map says of a layer. The tile sets must be there before the tiles.

    std::shared_ptr<const TileSets> tileSets;
    /// Whether all of those tiles are solid, or none. Without it, each tile decides.
    std::optional<bool> isSolid;
    bool oneWay = false;
    bool isSensor = false;
    Blend blend = Blend::Normal;
    bool drawsLeftwards = false;
    bool drawsUpwards = false;
    /// The tile at 0, 0 is drawn in its whole row, column or both.
    bool repeatsX = false;
    bool repeatsY = false;
    struct GridText {
        Box box;  ///< From the origin.
        std::string letters;
        TextStyle style;
    };
    std::vector<GridText> texts;

    /// Where physics last saw it.
    std::optional<Point> settledOrigin;

    std::size_t bytes() const { return chunks_.size() * sizeof(Chunk); }
    void addTo(Digest& digest) const;

private:
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;
    using ChunkPlace = std::pair<int, int>;  // Row, then column.
    struct Chunk {
        std::array<Code, std::size_t{side} * side> tiles{};
        int filled = 0;
    };
    using Chunks = std::map<ChunkPlace, Chunk>;
    /// How far boxes stick out of their cells.
    struct Reach {
        double left = 0, up = 0, right = 0, down = 0;

        void widen(const Box& fromCorner, Point cellSize);
        /// Where the cells lie from which something may reach into the box.
        Box sourcesOf(const Box& box) const {
            return {box.x - right, box.y - down, box.w + left + right, box.h + up + down};
        }
        bool operator==(const Reach&) const = default;
    };

    /// Tiled has this bit only in hexagonal maps.
    static constexpr Code characterBit = maxId + 1;
    static constexpr Code characterMask = 127;
    static bool isCharacter(Code code) { return (code & characterBit) != 0; }
    static char characterOf(Code code) {
        return isCharacter(code) ? static_cast<char>(code & characterMask) : empty;
    }

    Code codeAt(Cell cell) const;
    /// Gives the cell's chunk, which as the next call's hint saves a search.
    Chunks::iterator setCode(Cell cell, Code code, Chunks::iterator hint);
    void setCode(Cell cell, Code code) { setCode(cell, code, chunks_.end()); }
    /// Notes how far the tile reaches. Throws if the tile sets lack it.
    void measure(Cell cell, Code code);
    template <class Test>
    std::vector<Cell> cellsWhere(const Test& test) const;
    template <bool ofSensors, class Visit>
    std::size_t forEachBoxIn(const Box& box, Visit& visit) const;
    /// These are from the corner of the tile's cell.
    Box pictureOf(const TileSet& set, const Tile& tile) const;
    Box solidOf(const TileSet& set, const Tile& tile, const Box& inPicture) const {
        return partOfTile(inPicture, set.spriteOf(tile.id), tile, pictureOf(set, tile));
    }

    static ChunkPlace placeOf(Cell cell) { return {cell.row >> shift, cell.column >> shift}; }
    static int indexOf(Cell cell) { return (cell.row & (side - 1)) * side + (cell.column & (side - 1)); }

    double tileWidth_;
    double tileHeight_;
    std::array<TileKind, 128> kinds_{};
    Chunks chunks_;
    Reach pictureReach_;
    Reach solidReach_;
    std::unordered_set<Code> measured_;  // The tiles that the two take in.
};

template <bool ofSensors, class Visit>
std::size_t TileGrid::forEachBoxIn(const Box& box, Visit& visit) const {
    std::size_t count = 0;
    forEachIn(solidReach_.sourcesOf(box), [&](Cell cell, Code code) {
        ++count;
        if (isCharacter(code)) {
            if (const TileKind& kind = kinds_[code & characterMask]; ofSensors ? kind.sensor : kind.solid)
                visit(boxOf(cell), kind.oneWay, cell);
            return;
        }
        const Tile tile = tileOf(code);
        const TileSet& set = *tileSetOf(*tileSets, tile.id);
        const TileSet::Details& details = set.detailsOf(tile.id);
        if (ofSensors ? !isSensor && !details.isSensor : !isSolid.value_or(details.isSolid)) return;
        const Box whole = boxOf(cell);
        if (details.solids.empty()) visit(whole, oneWay || details.oneWay, cell);
        for (const Box& part : details.solids)
            visit(solidOf(set, tile, part).movedBy({whole.x, whole.y}), oneWay || details.oneWay, cell);
    });
    return count;
}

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
                const Code code = chunk->second.tiles[indexOf({column, row})];
                if (code != 0) visit(Cell{column, row}, code);
            }
        }
        if (chunk->first == ChunkPlace(lastRow, lastColumn)) return;
        ++chunk;
    }
}

}  // namespace loopgraph
