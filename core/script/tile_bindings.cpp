#include "core/script/tile_bindings.hpp"

#include "core/model/text.hpp"
#include "core/world/tile_grid.hpp"

namespace loopgraph::script {
namespace {

constexpr auto tileKindProperties =
    joined(spriteProperties<&TileKind::sprite>, std::array{
                                                    field<&TileKind::solid>("solid"),
                                                    field<&TileKind::oneWay>("one_way"),
                                                    field<&TileKind::sensor>("sensor"),
                                                    field<&TileKind::color>("color"),
                                                    field<&TileKind::sprite, &Sprite::image>("image"),
                                                });
constexpr PropertySet tileKindType{"tile", tileKindProperties};

TileMap& tileMapArgument(lua_State* lua);

char tileArgument(lua_State* lua, int index) {
    const StackValue given{lua, index, "tile"};
    if (given.text().size() != 1) given.refuse("one ASCII character");
    return given.text()[0];
}

Cell cellArguments(lua_State* lua, int first) {
    const auto whole = [&](int index, std::string_view name) {
        return static_cast<int>(StackValue{lua, index, name}.whole(-TileGrid::maxCell, TileGrid::maxCell));
    };
    return {whole(first, "column"), whole(first + 1, "row")};
}

/// Calls `change(TileMap&)`, and counts the memory that this takes or frees.
template <class Change>
int changeTiles(lua_State* lua, const Change& change) {
    writableWorld(lua);
    auto& map = static_cast<TileGrid&>(tileMapArgument(lua));
    const std::size_t before = map.bytes();
    change(map);
    Sandbox::of(lua).charge(lua, map.bytes() - std::min(before, map.bytes()));
    Sandbox::of(lua).refund(before - std::min(before, map.bytes()));
    return 0;
}

int defineTile(lua_State* lua) {
    return changeTiles(lua, [&](TileMap& map) {
        TileKind kind;
        readOptions({lua, 3, "options"}, tileKindType, &kind);
        map.define(tileArgument(lua, 2), kind);
    });
}

/// In a layer of a Tiled map, a number is a tile's id.
std::optional<std::uint32_t> idArgument(lua_State* lua, const TileMap& map, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER || !static_cast<const TileGrid&>(map).tileSets)
        return std::nullopt;
    return static_cast<std::uint32_t>(StackValue{lua, index, "tile"}.whole(0, TileGrid::maxId));
}

/// A character, or an id of Tiled's.
void pushTile(lua_State* lua, const TileMap& map, Cell cell) {
    const char character = map.get(cell);
    if (character == TileMap::empty && static_cast<const TileGrid&>(map).tileSets)
        return push(lua, map.tileAt(cell).id);
    pushText(lua, {&character, 1});
}

void putCell(lua_State* lua, Cell cell) {
    putField(lua, "column", cell.column);
    putField(lua, "row", cell.row);
}

int getTile(lua_State* lua) {
    const TileMap& map = tileMapArgument(lua);
    const Cell cell = cellArguments(lua, 2);
    pushTile(lua, map, cell);
    const Tile tile = map.tileAt(cell);
    return tile == Tile{tile.id} ? 1 : 1 + returnValues(lua, tile.flipX, tile.flipY, tile.flipDiagonal);
}

int setTile(lua_State* lua) {
    return changeTiles(lua, [&](TileMap& map) {
        const Cell cell = cellArguments(lua, 2);
        const std::optional<std::uint32_t> id = idArgument(lua, map, 4);
        if (!id) return map.set(cell, tileArgument(lua, 4));
        map.setTile(cell,
                    {*id, StackValue{lua, 5, "flip_x"}.as<bool>(), StackValue{lua, 6, "flip_y"}.as<bool>(),
                     StackValue{lua, 7, "flip_diagonal"}.as<bool>()});
    });
}

int fillTiles(lua_State* lua) {
    tileMapArgument(lua);
    std::string_view rows = StackValue{lua, 4, "rows"}.text();
    for (Cell first = cellArguments(lua, 2); !rows.empty(); ++first.row) {
        Sandbox::of(lua).watchdog().check(lua);
        changeTiles(lua, [&](TileMap& map) { map.setRow(first, takeLine(rows)); });
    }
    return 0;
}

int clearTiles(lua_State* lua) {
    return changeTiles(lua, [](TileMap& map) { map.clear(); });
}

int findTiles(lua_State* lua) {
    const TileMap& map = tileMapArgument(lua);
    const std::optional<std::uint32_t> id = idArgument(lua, map, 2);
    const std::vector<Cell> cells = id ? map.findTile(*id) : map.find(tileArgument(lua, 2));
    lua_newtable(lua);
    for (const Cell cell : cells) {
        push(lua, map.boxOf(cell));
        putCell(lua, cell);
        appendTo(lua, -2);
    }
    return 1;
}

int cellAt(lua_State* lua) {
    const Cell cell = tileMapArgument(lua).cellAt(pointArguments(lua, 2));
    return returnValues(lua, cell.column, cell.row);
}

int cornerOf(lua_State* lua) {
    const Box box = tileMapArgument(lua).boxOf(cellArguments(lua, 2));
    return returnValues(lua, box.x, box.y);
}

constexpr std::array tileMapProperties{
    method<getTile>("get"),
    method<setTile>("set"),
    method<fillTiles>("fill"),
    method<clearTiles>("clear"),
    method<defineTile>("define"),
    method<findTiles>("find"),
    method<cellAt>("cell_at"),
    method<cornerOf>("corner"),
    field<&TileMap::origin, &Point::x>("x"),
    field<&TileMap::origin, &Point::y>("y"),
    field<&TileMap::layer>("layer"),
    field<&TileMap::visible>("visible"),
    layersField<&TileMap::collisionLayers>("collision_layers"),
    field<&TileMap::tint>("color"),
};
constexpr PropertySet tileMapType{"tile map", tileMapProperties};

TileMap& tileMapArgument(lua_State* lua) {
    return *static_cast<TileMap*>(selfView(lua, tileMapType).target);
}

}  // namespace

void pushTileMap(lua_State* lua, TileMap& map) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &map) != LUA_TNIL) return;
    lua_pop(lua, 1);
    pushView(lua, tileMapType, &map);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &map);
}

void pushTileHit(lua_State* lua, const TileHit& hit) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_createtable(lua, 0, 8);
    putField(lua, "normal_x", hit.normal.x);
    putField(lua, "normal_y", hit.normal.y);
    if (!hit.map) return;
    putCell(lua, hit.cell);
    pushTileMap(lua, *hit.map);
    lua_setfield(lua, -2, "map");
    pushTile(lua, *hit.map, hit.cell);
    lua_setfield(lua, -2, "tile");
}

int addTileMap(lua_State* lua) {
    const auto width = StackValue{lua, 1, "w"}.as<double>();
    TileMap& map = writableWorld(lua).addTileMap(width, StackValue{lua, 2, "h"}.orElse(width));
    Sandbox::of(lua).charge(lua, sizeof(TileGrid));
    pushTileMap(lua, map);
    return 1;
}

}  // namespace loopgraph::script
