// Packing, Save As and pasting follow what maps and data files name.

#include <QTest>

#include "core/assets/asset_transfer.hpp"
#include "core/assets/game_assets.hpp"
#include "core/disk/game_file.hpp"
#include "tests/cli/call.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"
#include "tests/tiled/maps.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class ReferencesTest : public QObject {
    Q_OBJECT

private slots:
    void referencesAreFollowed();
    void aMissingPartIsNamedWithItsPlace();
    void pastingRenamesNothingThatAMapNames();
    void packRefusesADamagedMapThatNoTestLoads();
};

namespace {

struct MapFolder : ScratchFolder {
    explicit MapFolder(const std::string& script) {
        write("a.lua", script);
        for (const char* image : {"maps/hero.png", "art/sheet.png", "art/bat.png", "art/unused.png"})
            write(image, readBytes(sourcePath("tests/world/assets/strip.png")));
        write("maps/one.tmx", mapWith(R"(<objectgroup><object template="../parts/door.tx"/></objectgroup>)"));
        write("parts/door.tx",
              R"(<template><tileset firstgid="1" source="set.xml"/><object gid="1"><properties>
            <property name="to" type="file" value="../maps/two.json"/></properties></object></template>)");
        write("parts/set.xml",
              R"(<tileset tilewidth="8" tileheight="8"><image source="../art/sheet.png"/></tileset>)");
        write("maps/two.json", R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
            "properties": [{"name": "back", "type": "file", "value": "one.tmx"}]})");
        write("foes.json", R"({"bat": {"image": "art/bat.png"}})");
        write("private.json", "{}");
    }

    GameAssets assets() const { return findGameAssets(loadGame(game), game, GameFolder(game)); }

    /// A guess ends in `?`.
    std::string used() const {
        std::vector<std::string> paths;
        for (const auto& [path, asset] : assets().used) paths.push_back(path + (asset.isCertain ? "" : "?"));
        return join(paths, " ");
    }

    std::string game = write("g.loops.json", R"({"format": "loopgraph", "version": 1, "start": "a", "loops": [
        {"id": "a", "script": "a.lua", "transitions": [{"on": {"key": "Q"}, "do": "quit"}]}]})");
};

}  // namespace

void ReferencesTest::referencesAreFollowed() {
    QCOMPARE(MapFolder("world.load_map('maps/one.tmx')").used(),
             "a.lua art/sheet.png maps/hero.png maps/one.tmx maps/two.json? parts/door.tx parts/set.xml");
    QCOMPARE(
        MapFolder("world.load_map('maps/' .. name .. '.tmx')").used(),
        "a.lua art/sheet.png? maps/hero.png? maps/one.tmx? maps/two.json? parts/door.tx? parts/set.xml?");
    QCOMPARE(MapFolder("read_json 'foes.json'").used(), "a.lua art/bat.png? foes.json");
}

void ReferencesTest::aMissingPartIsNamedWithItsPlace() {
    const MapFolder folder("world.load_map('maps/one.tmx')");
    QVERIFY(QFile::remove(QString::fromStdString(folder.path("parts/door.tx"))));
    const MissingAsset missing = folder.assets().missing.at(0);
    QCOMPARE(concat(missing.name, " ", missing.place.text), "parts/door.tx maps/one.tmx:3");
    QVERIFY(missing.isCertain);
}

void ReferencesTest::pastingRenamesNothingThatAMapNames() {
    const MapFolder source("world.load_map('maps/one.tmx')");
    const MapFolder target("world.load_map('maps/one.tmx')");
    target.write("art/sheet.png", "another");
    Game clip = loadGame(source.game);
    const AssetTransfer transfer =
        planAssetTransfer(clip, source.assets(), GameFolder(source.game), GameFolder(target.game));
    QCOMPARE(join(transfer.clashes, " "), "art/sheet.png");
}

void ReferencesTest::packRefusesADamagedMapThatNoTestLoads() {
    const MapFolder folder("function never() world.load_map('maps/one.tmx') end");
    folder.write("maps/one.tmx", mapWith(layerOf("1")));
    const ScratchFolder output;
    Call pack({"pack", folder.game, "-o", output.path("pack")});
    QCOMPARE(pack.finish(), 1);
    VERIFY_CONTAINS(pack.err, "maps/one.tmx:3:43: There are only 1 of the 8 tiles");
}

QTEST_GUILESS_MAIN(ReferencesTest)
#include "references_test.moc"
