#include <algorithm>
#include <utility>

#include "core/world/tile_grid.hpp"

namespace loopgraph {

void TileGrid::draw(DrawList& screen, const Box& view, double zoom, double seconds) const {
    if (tint.alpha == 0) return;
    const auto onScreen = [&](const Box& box) {
        return Box{(box.x - view.x) * zoom, (box.y - view.y) * zoom, box.w * zoom, box.h * zoom};
    };
    const auto drawTile = [&](Cell cell, Code code) {
        if (isCharacter(code)) {
            const TileKind& kind = kinds_[code & characterMask];
            const Color color = tinted(kind.color.value_or(white), tint);
            if (kind.sprite.image) return screen.image(kind.sprite, onScreen(boxOf(cell)), color);
            if (kind.color) screen.rect(onScreen(boxOf(cell)), color);
            return;
        }
        const Tile tile = tileOf(code);
        const TileSet& set = *tileSetOf(*tileSets, tile.id);
        const Box box = pictureOf(set, tile).movedBy({boxOf(cell).x, boxOf(cell).y});
        if (box.overlaps(view))
            screen.image(oriented(set.spriteOf(set.shownAt(tile.id, seconds)), tile), onScreen(box), tint);
    };

    if (repeatsX || repeatsY) {
        const Code code = codeAt({});
        const Cell first = cellAt({view.x, view.y});
        const Cell last = cellAt({view.right(), view.bottom()});
        for (int row = repeatsY ? first.row : 0; code != 0 && row <= (repeatsY ? last.row : 0); ++row) {
            for (int column = repeatsX ? first.column : 0; column <= (repeatsX ? last.column : 0); ++column)
                drawTile({column, row}, code);
        }
    } else if (pictureReach_ == Reach{}) {
        forEachIn(view, drawTile);
    } else {
        // Pictures overlap, so their order shows.
        std::vector<std::pair<Cell, Code>> shown;
        forEachIn(pictureReach_.sourcesOf(view),
                  [&](Cell cell, Code code) { shown.emplace_back(cell, code); });
        std::ranges::sort(shown, {}, [&](const std::pair<Cell, Code>& entry) {
            const Cell cell = entry.first;
            return std::pair(drawsUpwards ? -cell.row : cell.row,
                             drawsLeftwards ? -cell.column : cell.column);
        });
        for (const auto& [cell, code] : shown) drawTile(cell, code);
    }

    for (const GridText& text : texts) {
        if (!text.box.movedBy(origin).overlaps(view)) continue;
        const Box box = onScreen(text.box.movedBy(origin));
        TextStyle style = text.style;
        style.size *= zoom;
        style.width *= zoom;
        style.color = tinted(style.color, tint);
        const double share = style.width > 0 ? 0 : static_cast<int>(style.align) / 2.0;
        screen.text(text.letters, box.x + box.w * share, box.y, style);
    }
}

}  // namespace loopgraph
