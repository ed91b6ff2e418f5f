// What a body gets from a Tiled map and from a JSON file. pictures_test has how maps look.

#include "tests/tiled/maps.hpp"

#include <QTest>

#include "core/disk/disk.hpp"
#include "core/format/text_encoding.hpp"
#include "tests/script/scripted.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class MapsTest : public QObject {
    Q_OBJECT

private slots:
    void everyEncodingGivesTheSameTiles();
    void aFileReadsTheSameHoweverItWasSaved();
    void tilesCanBeChangedAndFound();
    void solidTilesAreMarkedInTiled();
    void aShapeMayReachBeyondItsCell();
    void aSensorIsReportedAndStopsNothing();
    void objectsHaveTheirShapesAndTypedProperties();
    void anObjectInheritsFromItsTemplateAndItsTile();
    void aPolygonMayHaveManyPoints();
    void solidShapesAreSpawned();
    void aFlagMayBeATextOrANumber();
    void aSensorShapeIsSpawnedToBeTouched();
    void aReferenceLeadsToItsObject();
    void anInfiniteMapIsBoundedByItsTiles();
    void wrappedTextIsAlignedByAllItsLines();
    void aLayerMayAddItsLight();
    void tilesAndTileObjectsAreAnimated();
    void parallaxHasAnOrigin();
    void mapsLieBeneathTheScriptsObjectsAndAboveEachOther();
    void onlyWhatIsInViewIsDrawn();
    void theHashTellsTilesApart();
    void aScriptReadsJson();
    void aCppBodyHasTheSame();
};

namespace {

/// The script finds the map loaded, as `map`.
TextFiles::Texts gameWith(const std::string& map, const std::string& script, TextFiles::Texts more = {}) {
    more["m.tmx"] = map;
    more["a.lua"] = "map = world.load_map('m.tmx') " + script;
    return more;
}

std::string outputOf(const std::string& map, const std::string& script, int steps = 1) {
    return Scripted(gameWith(map, script)).step(steps).output();
}

constexpr auto animatedTile = R"(<tile id="0"><animation><frame tileid="2" duration="100"/>
    <frame tileid="1" duration="400"/></animation></tile>)";

}  // namespace

void MapsTest::everyEncodingGivesTheSameTiles() {
    const std::string script =
        "local t = map.layers.ground.tiles log(t:get(0, 0), t:get(1, 0), t:get(2, 0), t:get(3, 1))";
    for (const std::string data : {
             R"(><tile gid="1"/><tile/><tile gid="4"/><tile/><tile/><tile/><tile/><tile gid="2684354562"/>)",
             "encoding=\"csv\">\n1,0,4,0,\n0,0,0,2684354562\n",
             "encoding=\"csv\">1.0,0.0,4.0,0,0,0,0,2684354562.0",
             // Tiled may leave the bit for hexagonal maps set.
             "encoding=\"csv\">268435457,268435456,4,0,0,0,0,2684354562",
             "encoding=\"base64\">\n  AQAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAIAAKA=\n",
             R"(encoding="base64" compression="zlib">eJxjZIAAFgZMwMTAsAAAAUgAqA==)",
             R"(encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgAAWBkzAxMCwAAA7pQn9IAAAAA==)",
             R"(encoding="base64" compression="zstd">KLUv/QRYhQAAQAEABAACAACgAgDA4wFgAQms4NI=)",
         }) {
        const std::string layer =
            R"(<layer name="ground" width="4" height="2"><data )" + data + "</data></layer>";
        QCOMPARE(outputOf(mapWith(layer), script), "1 0 4 2 true false true");
    }
}

void MapsTest::aFileReadsTheSameHoweverItWasSaved() {
    const std::string clean = R"(<?xml version="1.0" encoding="UTF-8"?>)"
                              "\n" +
                              mapWith(layerOf("1,2,3,4,\n4,3,2,1"), "", "class=\"Höhle\"");
    const std::string windows = QString::fromStdString(clean).replace("\n", "\r\n").toStdString();
    const std::string old = R"(<!DOCTYPE map SYSTEM "map.dtd">)" + clean.substr(clean.find('\n'));
    for (const std::string& bytes :
         {clean, windows, old, "\n " + clean, "\xEF\xBB\xBF" + clean, encodeTextLike("\xFF\xFE", windows)})
        QCOMPARE(outputOf(bytes, "log(map.class, (map.layers[1].tiles:get(0, 1)))"), "Höhle 4");
}

void MapsTest::tilesCanBeChangedAndFound() {
    QCOMPARE(outputOf(mapWith(layerOf("1,0,0,2,0,2,0,0"), R"(<tile id="1" type="door"/>)"), R"(
        local t = map.layers.ground.tiles
        t:set(-5, 0, 2, false, true) t:set(3, 0, 0)
        for _, cell in ipairs(t:find(2)) do log(cell.x, cell.y, t:get(cell.column, cell.row)) end
        log(map.tiles[2].class, map.tiles[1], map.bounds.w, map.tile_w)
        log(select(2, pcall(t.set, t, 0, 0, 5)):match("No.*")))"),
             "-80.0 0.0 2 false true false\n16.0 16.0 2\ndoor nil 64.0 16\nNo tile set of the map has the "
             "tile 5.");
}

void MapsTest::solidTilesAreMarkedInTiled() {
    const std::string tiles = concat(
        R"(<tile id="0">)", flagProperty("solid"), R"(</tile><tile id="1">)", flagProperty("one_way"),
        R"(</tile><tile id="2"><objectgroup><object x="0" y="10" width="16" height="6"/></objectgroup></tile>)");
    const std::string drop = R"(
        local balls = {}
        for i = 1, 4 do balls[i] = world.spawn{x = i * 16 - 12, y = -10, w = 8, h = 8, vy = 100} end
        local rising = world.spawn{x = 20, y = 40, w = 8, h = 8, vy = -100}
        after(0.9, function()
          for _, ball in ipairs(balls) do log(ball.vy == 0 and ball.y + 8 or "falls") end
          log(rising.vy)
        end))";
    QCOMPARE(outputOf(mapWith(layerOf("0,0,0,0,1,2,3,4"), tiles), drop, 60),
             "16.0\n16.0\n26.0\nfalls\n-100.0");
    // Upside down, the slab is at the top.
    QCOMPARE(outputOf(mapWith(layerOf("0,0,0,0,0,0,1073741827,0"), tiles), drop, 60),
             "falls\nfalls\n16.0\nfalls\n-100.0");
    QCOMPARE(outputOf(mapWith(layerOf("0,0,0,0,4,4,0,4", flagProperty("solid"))), drop, 60),
             "16.0\n16.0\nfalls\n16.0\n0.0");
    QCOMPARE(outputOf(mapWith(layerOf("0,0,0,0,1,2,3,4", flagProperty("solid", false)), tiles), drop, 60),
             "falls\nfalls\nfalls\nfalls\n-100.0");
}

void MapsTest::aShapeMayReachBeyondItsCell() {
    const std::string tile =
        R"(<tile id="0"><objectgroup><object x="200" y="-90" width="5" height="5"/></objectgroup></tile>)";
    QCOMPARE(outputOf(mapWith(layerOf("1,0,0,0,0,0,0,0"), tile),
                      "log(world.solid_in(201, -89, 1, 1), world.solid_in(1, 1, 1, 1))"),
             "true false");
}

void MapsTest::aSensorIsReportedAndStopsNothing() {
    const std::string tile = concat(R"(<tile id="2" type="lava">)", flagProperty("sensor"), "</tile>");
    QCOMPARE(outputOf(mapWith(layerOf("1,0,3,0,0,0,0,0"), tile), R"(
        world.spawn({x = -20, y = 4, w = 2, h = 2, vx = 6000}, {touch_tile = function(self, hit)
          log(map.tiles[hit.tile].class, hit.column, hit.map == map.layers.ground.tiles, self.vx)
        end}))",
                      3),
             "lava 2 true 6000.0");
}

void MapsTest::objectsHaveTheirShapesAndTypedProperties() {
    const std::string xml = mapWith(R"(<group name="g" offsetx="100"><objectgroup name="o" offsety="10">
        <object id="7" name="exit" type="door" x="1" y="2" width="10" height="4" rotation="90"><properties>
          <property name="a" type="int" value="3"/><property name="b" type="float" value="3"/>
          <property name="c" type="color" value="#80ff0000"/><property name="d" type="file" value="x/../n.tmx"/>
          <property name="e" type="object" value="8"/><property name="f">two
lines</property><property name="g" type="class"><properties><property name="h" type="bool" value="true"/></properties></property>
        </properties></object>
        <object id="8" x="5" y="5"><polygon points="0,0 10,-5 4,4"/></object>
        <object x="5" y="5"><point/></object><object x="5" y="5" width="8" height="2"><ellipse/></object>
        <object width="50" height="9"><text>Hi</text></object></objectgroup></group>)");
    const std::string json =
        R"({"type": "map", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "group", "name": "g", "offsetx": 100, "layers": [{"type": "objectgroup", "name": "o", "offsety": 10, "objects": [
          {"id": 7, "name": "exit", "class": "door", "x": 1, "y": 2, "width": 10, "height": 4, "rotation": 90, "properties": [
            {"name": "a", "type": "int", "value": 3}, {"name": "b", "type": "float", "value": 3},
            {"name": "c", "type": "color", "value": "#80ff0000"}, {"name": "d", "type": "file", "value": "x\\..\\n.tmx"},
            {"name": "e", "type": "object", "value": 8}, {"name": "f", "type": "string", "value": "two\nlines"},
            {"name": "g", "type": "class", "value": {"h": true}}]},
          {"id": 8, "x": 5, "y": 5, "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": -5}, {"x": 4, "y": 4}]},
          {"x": 5, "y": 5, "point": true}, {"x": 5, "y": 5, "width": 8, "height": 2, "ellipse": true},
          {"width": 50, "height": 9, "text": {"text": "Hi"}}]}]}]})";
    for (const std::string& map : {xml, json}) {
        Scripted game(gameWith(map, R"(
            local o, p = map.objects[1], map.objects[1].properties
            log(o.id, o.name, o.class, math.deg(o.angle), map.layers.o.group, map.layers.o.class == "")
            log(p.a, p.b, p.c, p.d, p.e, p.f, p.g.h)
            for _, o in ipairs(map.layers.o.objects) do log(("%s %g %g %g %g"):format(o.shape, o.x, o.y, o.w, o.h)) end
            log(map.objects[2].points[2].x, map.objects[2].points[2].y, map.objects[5].text, world.count()))"));
        QCOMPARE(
            game.step().output(),
            "7 exit door 90.0 g true\n3 3.0 #ff000080 n.tmx 8 two\nlines true\nrectangle 94 15 10 4\n"
            "polygon 105 10 10 9\npoint 105 15 0 0\nellipse 105 15 8 2\ntext 100 10 50 9\n115.0 10.0 Hi 0");
        QCOMPARE(game.screen.textOf(game.screen.items().at(0)).letters, "Hi");
    }
}

void MapsTest::anObjectInheritsFromItsTemplateAndItsTile() {
    const TextFiles::Texts more{
        {"t/bat.tx",
         R"(<template><tileset firstgid="1" source="bats.tsj"/><object name="bat" gid="2" width="32" height="32">
            <properties><property name="b" value="template"/><property name="c" value="template"/></properties>
            </object></template>)"},
        {"t/bats.tsj",
         R"({"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "../hero.png", "tiles": [
            {"id": 1, "type": "foe", "properties": [{"name": "a", "value": "tile"}, {"name": "b", "value": "tile"}]}]})"}};
    Scripted game(gameWith(mapWith(R"(<objectgroup><object template="t/bat.tx" x="10" y="50" width="20">
            <properties><property name="c" value="own"/></properties></object></objectgroup>)"),
                           R"(
        local bat = world.objects("foe")[1]
        log(bat == map.objects[1].object, bat.name, bat.x, bat.y, bat.w, bat.h)
        log(bat.properties.a, bat.properties.b, bat.properties.c)
        world.spawn{x = 12, y = 20, w = 1, h = 1, touch = function(_, other) log(other.tag) other:remove() end})",
                           more));
    QCOMPARE(game.step(3).output(), "true bat 10.0 18.0 20.0 32.0\ntile template own\nfoe");
}

void MapsTest::aPolygonMayHaveManyPoints() {
    std::string points;
    for (int x = 1; x <= 30'000; ++x) points += concat(" ", x, ",0");
    QCOMPARE(outputOf(mapWith(R"(<objectgroup><object><polyline points=")" + points +
                              R"("/></object></objectgroup>)"),
                      "log(#map.objects[1].points, map.objects[1].w)"),
             "30000 29999.0");
}

void MapsTest::solidShapesAreSpawned() {
    const std::string layer =
        concat("<objectgroup>", flagProperty("solid"),
               R"(<object x="0" y="0" width="9" height="9"/><object x="20" y="0" width="9" height="9">)",
               flagProperty("solid", false), "</object></objectgroup>");
    Scripted game(gameWith(mapWith(layer), "log(world.solid_in(1, 1, 1, 1), world.solid_in(21, 1, 1, 1))"));
    QCOMPARE(game.step().output(), "true false");
    QVERIFY(game.screen.items().empty());
}

void MapsTest::aFlagMayBeATextOrANumber() {
    for (const auto& [attributes, isSolid] : Cases{{R"(value="true")", "true"},
                                                   {R"(value="True ")", "true"},
                                                   {R"(type="int" value="1")", "true"},
                                                   {R"(value="false")", "false"},
                                                   {R"(value="granite")", "false"}}) {
        const std::string solid =
            concat(R"(<properties><property name="solid" )", attributes, "/></properties>");
        for (const std::string& map :
             {mapWith(layerOf("1,0,0,0,0,0,0,0", solid)),
              mapWith(layerOf("1,0,0,0,0,0,0,0"), concat(R"(<tile id="0">)", solid, "</tile>")),
              mapWith(
                  concat(R"(<objectgroup><object width="9" height="9">)", solid, "</object></objectgroup>"))})
            QCOMPARE(outputOf(map, "log(world.solid_in(1, 1, 1, 1))"), isSolid);
    }
}

void MapsTest::aSensorShapeIsSpawnedToBeTouched() {
    const std::string layer = concat(R"(<objectgroup><object type="exit" x="20" width="9" height="9">)",
                                     flagProperty("sensor"), "</object></objectgroup>");
    Scripted game(gameWith(mapWith(layer), R"(local hero = world.spawn{w = 4, h = 4, vx = 100}
        function hero:touch(other) log(other.tag, self.vx) other:remove() end)"));
    QCOMPARE(game.step().screen.items().size(), 1U);
    QCOMPARE(game.step(20).output(), "exit 100.0");
}

void MapsTest::aReferenceLeadsToItsObject() {
    QCOMPARE(outputOf(mapWith(R"(<objectgroup><object id="3"><properties>
        <property name="opens" type="object" value="70"/><property name="shuts" type="object" value="0"/>
        </properties></object><object/></objectgroup><objectgroup><object id="70" name="door"/></objectgroup>)"),
                      R"(local key, all = map.objects[1].properties, map.objects_by_id
        log(all[key.opens].name, all[key.opens] == map.objects[3], all[key.shuts]))"),
             "door true nil");
}

void MapsTest::anInfiniteMapIsBoundedByItsTiles() {
    const std::string layer = R"(<layer><data encoding="csv">
        <chunk x="-4" y="-2" width="3" height="2">0,0,1,0,1,0</chunk>
        <chunk x="4" y="2" width="3" height="2">1,1,0,0,0,0</chunk></data></layer>)";
    QCOMPARE(outputOf(mapWith(layer, "", R"(infinite="1")"), "local b = map.bounds log(b.x, b.y, b.w, b.h)"),
             "-48.0 -32.0 144.0 80.0");
}

void MapsTest::wrappedTextIsAlignedByAllItsLines() {
    Scripted game(gameWith(mapWith(R"(<objectgroup><object width="60" height="100">
        <text wrap="1" valign="bottom">north south west</text></object></objectgroup>)"),
                           ""));
    QCOMPARE(game.step().screen.items().at(0).y, 100.0F - 3 * 20);
}

void MapsTest::aLayerMayAddItsLight() {
    Scripted game(gameWith(mapWith(R"(<layer mode="add"><data encoding="csv">1,0,0,0,0,0,0,0</data></layer>
        <objectgroup><object gid="1" y="16"/></objectgroup>
        <objectgroup mode="add"><object gid="1" y="16"/></objectgroup>)"),
                           ""));
    std::vector<Blend> blends;
    for (const DrawList::Item& item : game.step().screen.items()) blends.push_back(item.blend);
    QVERIFY(blends == std::vector({Blend::Add, Blend::Normal, Blend::Add}));
}

void MapsTest::tilesAndTileObjectsAreAnimated() {
    Scripted game(gameWith(
        mapWith(layerOf("1,0,0,0,0,0,0,0") + R"(<objectgroup><object gid="1" y="40"/></objectgroup>)",
                animatedTile),
        "function update() if input.pressed('jump') then world.traits(map.objects[1].object).frame_x = 48 "
        "end end"));
    const auto shownAfter = [&](int steps) {
        game.step(steps);
        return concat(game.screen.items().at(0).source.x, " ", game.screen.items().at(1).source.x);
    };
    QCOMPARE(shownAfter(2), "32 32");
    QCOMPARE(shownAfter(10), "16 16");
    QCOMPARE(shownAfter(15), "32 32");
    game.tap("Space");
    QCOMPARE(shownAfter(5), "16 48");
}

void MapsTest::parallaxHasAnOrigin() {
    const auto xOfTile = [](std::string_view origin) {
        const std::string layers =
            concat(R"(<group parallaxx="0.5">)", layerOf("0,0,0,1,0,0,0,0"), "</group>");
        Scripted game(gameWith(mapWith(layers, "", origin), "world.camera.x = 40 log(gfx.size() // 2)"));
        game.step();
        return std::pair(game.screen.items().at(0).x, std::stof(game.log.at(0)));
    };
    QCOMPARE(xOfTile("").first, 48 - 20);
    // Tiled shifts the layer by (1 - factor) * (the middle of the view - the origin).
    const auto [x, middle] = xOfTile(R"(parallaxoriginx="100")");
    QCOMPARE(x, 48 - 40 + (40 + middle - 100) / 2);
}

void MapsTest::mapsLieBeneathTheScriptsObjectsAndAboveEachOther() {
    QCOMPARE(
        outputOf(mapWith(layerOf("0,0,0,0,0,0,0,0") + "<objectgroup/>", "", R"(backgroundcolor="#102030")"),
                 R"(
        local second = world.load_map("m.tmx")
        log(second.layers[1].layer - map.layers[2].layer, second.layers[2].layer < 0, world.background)
        log(world.load_map("m.tmx", 5).layers[2].layer))"),
        "1 true #102030\n6");
}

void MapsTest::onlyWhatIsInViewIsDrawn() {
    Scripted game(gameWith(mapWith(R"(<layer><data encoding="csv">
        <chunk x="-900000000" y="0" width="1" height="1">1</chunk><chunk x="2" y="1" width="2" height="1">0,2</chunk>
        </data></layer>)",
                                   "", R"(infinite="1")"),
                           "log(map.bounds.x, map.bounds.x + map.bounds.w)"));
    QCOMPARE(game.step().output(), "-14400000000.0 64.0");
    QCOMPARE(game.screen.items().size(), 1U);
}

void MapsTest::theHashTellsTilesApart() {
    const auto hashOf = [](const char* csv) {
        return Scripted(gameWith(mapWith(layerOf(csv)), "")).step().run.hash();
    };
    QCOMPARE(hashOf("1,0,0,0,0,0,0,0"), hashOf("1,0,0,0,0,0,0,0"));
    QVERIFY(hashOf("1,0,0,0,0,0,0,0") != hashOf("2,0,0,0,0,0,0,0"));
}

void MapsTest::aScriptReadsJson() {
    Scripted game(
        {{"a.lua", R"(
        local data = read_json("d.json")
        for key in pairs(data) do log(key) end
        log(data.z[1], data.z[2], data.z[3].deep, data.a, data ~= read_json("d.json"))
        read_json("bad.json"))"},
         {"d.json", "\xEF\xBB\xBF{\"z\": [1, 2.0, {\"deep\": true}],\r\n\"none\": null, \"a\": \"é\"}"},
         {"bad.json", "{\n\"a\": 1\n\"b\": 2}"}});
    QCOMPARE(join(game.step().log, "|"), "a|z|1 2.0 true é true");
    VERIFY_CONTAINS(game.error(), "a.lua:5: bad.json:");
    VERIFY_CONTAINS(game.error(), "comma");
}

void MapsTest::aCppBodyHasTheSame() {
    struct Level final : Body {
        void init(Services& loop) override {
            const TiledMap map = loop.loadMap("m.tmx");
            const Data data = loop.readJson("d.json");
            loop.log(concat(map.layer("ground")->tiles->tileAt({1, 0}).id, " ",
                            map.layers[0].properties["solid"].boolean(), " ", data["bat"]["hp"].whole(), " ",
                            data["rat"]["hp"].whole(9)));
        }
    };
    struct Log final : RunObserver {
        void happened(const TraceEvent& event) override {
            if (event.kind == TraceKind::Log) text = event.text;
        }
        std::string text;
    } log;
    RunOptions options;
    options.bodies = {{"level", makeBody<Level>}};
    options.observers.push_back(&log);
    options.files = std::make_shared<TextFiles>(
        TextFiles::Texts{{"m.tmx", mapWith(layerOf("0,3,0,0,0,0,0,0", flagProperty("solid")))},
                         {"hero.png", readBytes(sourcePath("tests/world/assets/strip.png"))},
                         {"d.json", R"({"bat": {"hp": 2}})"}});
    Run(compile(gameOf(R"("start": "a", "loops": [{"id": "a", "body": "level"}])")), options).step();
    QCOMPARE(log.text, "3 1 2 9");
}

QTEST_GUILESS_MAIN(MapsTest)
#include "maps_test.moc"
