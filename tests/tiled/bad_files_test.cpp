#include <QTest>

#include "core/disk/game_file.hpp"
#include "core/format/data_file.hpp"
#include "core/tiled/map_loader.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/text_files.hpp"
#include "tests/support/texts.hpp"
#include "tests/tiled/maps.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class BadFilesTest : public QObject {
    Q_OBJECT

private slots:
    void damageIsNamedWithItsPlace();
    void partsCannotIncludeEachOther();
    void whatWouldTakeTooMuchIsRefused();
    void nothingOutsideTheFolderIsRead();
    void badDataIsRefused();
};

namespace {

std::string repeated(const std::string& text, int count) {
    return QByteArray::fromStdString(text).repeated(count).toStdString();
}

std::string refusalOf(const std::shared_ptr<const Files>& files) {
    Assets assets(files);
    Simulation world(100, 100);
    try {
        tiled::loadMap("m.tmx", {}, assets, world);
    } catch (const std::runtime_error& error) {
        const bool isUntouched = world.tileMaps().empty() && world.layers.empty() && world.count() == 0;
        return isUntouched ? error.what() : "A part of the map was left behind.";
    }
    return "It was accepted.";
}

std::string refusalOf(const std::string& map, TextFiles::Texts more = {}) {
    more["m.tmx"] = map;
    more["hero.png"] = readBytes(sourcePath("tests/world/assets/strip.png"));
    return refusalOf(std::make_shared<TextFiles>(std::move(more)));
}

std::string packedLayer(std::string_view size, std::string_view compression, std::string_view base64) {
    return mapWith(concat("<layer ", size, R"(><data encoding="base64" compression=")", compression, R"(">)",
                          base64, "</data></layer>"));
}

}  // namespace

void BadFilesTest::damageIsNamedWithItsPlace() {
    const std::string good = layerOf("1,1,1,1,1,1,1,1");
    const std::string size = R"(width="4" height="2")";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "m.tmx:1:1: The file is empty."},
        {"<html/>", "m.tmx:1:1: This is not a map"},
        {"[1]", "m.tmx:1:1: This is not a map"},
        {"<map>\n<layer>", "m.tmx:2:8: The file ends too soon."},
        {"<map>\n<layer></map>", "m.tmx:2:10: This is not valid XML: mismatched tag."},
        {R"(<map orientation="isometric"/>)", "orientation is `isometric`"},
        {R"({"tilewidth": 8, "layers": [], "orientation": "hexagonal"})", "orientation is `hexagonal`"},
        {R"({"tilewidth": 8, "layers": [{"type": "TileLayer"}]})", "m.tmx:1:29: A layer's `type` must be"},
        {R"(<map tileheight="8"/>)", "This `map` lacks `tilewidth`."},
        {"{\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [\n{\"type\": \"group\", \"opacity\": "
         "\"half\"}]}",
         "m.tmx:2:1: `opacity` must be a number"},
        {mapWith(good + "\n" + layerOf("1,1,1")), "m.tmx:4:43: There are only 3 of the 8 tiles"},
        {mapWith(layerOf("1,1,1,1,1,1,1,1,1")), "more tiles than the 8"},
        {mapWith(layerOf("1,1,x")), "Tile number 3 is `x`"},
        {mapWith(layerOf("0,0,0,0,0,9,0,0")), "At column 1, row 1: No tile set of the map has the tile 9."},
        {packedLayer(size, "", "?!"), "not valid base64"},
        {packedLayer(size, "zlib", "AAAA"), "not valid zlib"},
        {packedLayer(size, "zstd", "AAAA"), "not valid zstd"},
        {packedLayer(size, "lzma", "AAAA"), "`lzma` is unknown"},
        {mapWith(good + R"(<objectgroup><object gid="77"/></objectgroup>)"), "this object's tile, 77"},
        {mapWith(R"(<objectgroup><object x="nan"/></objectgroup>)"), "`x` must be a number"},
        {mapWith(R"(<objectgroup><object><polygon points="1,2 3"/></object></objectgroup>)"), "not `3`"},
        {mapWith("", R"(<tile id="0"><animation><frame tileid="4"/></animation></tile>)"), "no tile 4"},
        {mapWith(R"(<imagelayer><image source="no.png"/></imagelayer>)"),
         "m.tmx:3:13: The file `no.png` is not in"},
        {mapWith(R"(<tileset firstgid="9" source="m.tmx"/>)"), "m.tmx:3:1: The file includes itself."},
        {R"(<!DOCTYPE map [<!ENTITY a "aaaa">]><map/>)", "DOCTYPE"},
        {mapWith(repeated("<group>", 100)), "nested deeper"},
    };
    for (const auto& [map, message] : cases) VERIFY_CONTAINS(refusalOf(map), message);
}

void BadFilesTest::partsCannotIncludeEachOther() {
    const TextFiles::Texts parts{{"a.tsx", R"(<tileset source="b.tsx"/>)"},
                                 {"b.tsx", R"(<tileset source="a.tsx"/>)"},
                                 {"self.tx", "<template>\n<object template=\"./self.tx\"/></template>"}};
    VERIFY_CONTAINS(refusalOf(mapWith(R"(<tileset source="a.tsx"/>)"), parts),
                    "a.tsx:1:1: The file includes `b.tsx`");
    VERIFY_CONTAINS(refusalOf(mapWith(R"(<tileset source="self.tx"/>)"), parts),
                    "`self.tx` is not a tile set");
    VERIFY_CONTAINS(refusalOf(mapWith(R"(<objectgroup><object template="self.tx"/></objectgroup>)"), parts),
                    "self.tx:2:1: The file includes itself.");
}

void BadFilesTest::whatWouldTakeTooMuchIsRefused() {
    const std::string zeros = qCompress(QByteArray(4 << 20, 0)).mid(4).toBase64().toStdString();
    VERIFY_CONTAINS(refusalOf(packedLayer(R"(width="4" height="2")", "zlib", zeros)),
                    "more tiles than the 8");
    VERIFY_CONTAINS(refusalOf(packedLayer(R"(width="900000" height="900000")", "zlib", zeros)), "too large");

    std::string chunks;
    for (int i = 0; i < 70'000; ++i)
        chunks += concat(R"(<chunk y="0" width="1" height="1" x=")", i * 99, R"(">1</chunk>)");
    VERIFY_CONTAINS(refusalOf(mapWith("<layer><data>" + chunks + "</data></layer>")), "too large");

    const std::string heavy =
        concat(R"(<template><object name=")", std::string(1 << 20, 'a'), R"("/></template>)");
    const std::string uses = repeated(R"(<object template="t.tx"/>)", 300);
    VERIFY_CONTAINS(refusalOf(mapWith("<objectgroup>" + uses + "</objectgroup>"), {{"t.tx", heavy}}),
                    "too large");
    VERIFY_CONTAINS(refusalOf(mapWith(repeated("<objectgroup/>", 1001))), "at most 1000 layers");
    VERIFY_CONTAINS(refusalOf(mapWith(repeated("<imagelayer/>", 257))), "at most 256 tile maps");
}

void BadFilesTest::nothingOutsideTheFolderIsRead() {
    const ScratchFolder folder;
    const std::string outside = folder.write("out.tsx", "<tileset/>");
    const auto files = std::make_shared<GameFolder>(folder.write("game/g.loops.json", ""));
    QVERIFY(
        QFile::link(QString::fromStdString(outside), QString::fromStdString(folder.path("game/link.tsx"))));
    for (const std::string& path :
         std::vector<std::string>{"../out.tsx", outside, "link.tsx", "C:\\art\\a.tsx"}) {
        folder.write("game/m.tmx", concat("<map>\n<tileset source=\"", path, "\"/></map>"));
        VERIFY_CONTAINS(refusalOf(files), "m.tmx:2:1: ");
        VERIFY_CONTAINS(refusalOf(files), "lies outside the game's folder");
    }
}

void BadFilesTest::badDataIsRefused() {
    const auto refusal = [](const std::string& text) -> std::string {
        try {
            return readDataFile(TextFiles({{"d.json", text}}), "d.json").text("It was accepted.");
        } catch (const FileError& error) {
            return error.what();
        }
    };
    VERIFY_CONTAINS(refusal("{\"a\": 1,\n\"a\": 2}"), "d.json:2:1: The field `a` stands twice");
    VERIFY_CONTAINS(refusal(std::string(1000, '[')), "nested deeper");
    VERIFY_CONTAINS(refusal("[" + repeated("0,", 2'000'000) + "0]"), "more than 2000000 values");
}

QTEST_GUILESS_MAIN(BadFilesTest)
#include "bad_files_test.moc"
