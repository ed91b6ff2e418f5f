#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "loopgraph/world.hpp"

namespace loopgraph {

/// Numbered tiles, which are cut from one sheet or have an image each. Ids are those of the whole map.
struct TileSet {
    struct AnimationFrame {
        std::uint32_t id;
        double end;  ///< In milliseconds from the start of the animation.
    };
    /// What only some tiles have.
    struct Details {
        Sprite sprite;  ///< In place of a part of the sheet.
        std::vector<AnimationFrame> frames;
        bool isSolid = false;
        bool oneWay = false;
        bool isSensor = false;
        std::vector<Box> solids;  ///< In the picture's pixels. With none, a solid tile fills its cell.
    };

    std::uint32_t firstId = 1;
    std::uint32_t count = 0;  ///< Up to the last id; a collection of images may have gaps.
    Sprite sheet;             ///< Its first tile.
    std::uint32_t columns = 1;
    std::uint32_t spacing = 0;
    Point offset;              ///< Of each picture.
    bool fitsCell = false;     ///< Pictures are scaled to the size of a cell.
    bool keepsAspect = false;  ///< When they are scaled.
    Point alignment{0, 1};     ///< The point of a tile object that its position names, in parts of its size.
    std::unordered_map<std::uint32_t, Details> details;

    /// Empty for a tile that has none.
    const Details& detailsOf(std::uint32_t id) const;
    /// It has no image if there is no such tile.
    Sprite spriteOf(std::uint32_t id) const;
    /// The tile that an animated one shows at that time; any other shows itself.
    std::uint32_t shownAt(std::uint32_t id, double seconds) const;
    /// Where a tile's picture goes that is meant for that box. Turned, it keeps the bottom left corner.
    Box pictureIn(const Box& box, const Tile& tile) const;
};

/// Those of one map, in the order of their ids.
using TileSets = std::vector<TileSet>;

/// Null if none has that tile.
const TileSet* tileSetOf(const TileSets& sets, std::uint32_t id);

/// With the tile's flips.
Sprite oriented(Sprite sprite, const Tile& tile);

/// Where a box in the sprite's pixels lies, when the sprite is flipped as the tile says and fills `picture`.
Box partOfTile(Box part, const Sprite& sprite, const Tile& tile, const Box& picture);

/// One colour multiplied by another.
Color tinted(Color color, Color tint);

/// Plays the animations of the objects that show a tile.
class TileAnimator {
public:
    void add(const Object& object, std::shared_ptr<const TileSet> set, std::uint32_t id);
    /// An object that has been given another picture is left alone from then on.
    void show(World& world, double seconds);

private:
    struct Animated {
        ObjectId object;
        std::shared_ptr<const TileSet> set;
        std::uint32_t id;
        Sprite shown;
    };
    std::vector<Animated> animated_;
};

}  // namespace loopgraph
