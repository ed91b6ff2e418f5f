#include "core/assets/game_assets.hpp"

#include <filesystem>

#include <QTest>

#include "core/disk/game_file.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// A game of one loop, among files of which it uses some.
class CrowdedFolder : public ScratchFolder {
public:
    CrowdedFolder(const QString& script, const QString& params) {
        for (const char* name : {"art/hero.png",         "art/boss_2.png",     "art/drafts/ugly.png",
                                 "art/hero.xcf",         "sound/jump.wav",     "levels/1.lua",
                                 "levels/cave.lua",      "lib/util.lua",       "lib/spec/util_spec.lua",
                                 "private/scan.png",     "private/upload.lua", "sequel/sequel.loops.json",
                                 "sequel/art/hero.png",  "sequel/cave.lua",    ".hidden/named.lua",
                                 "2024-05-01/hero.png",  "7/sky.png",          "spin_off.lua",
                                 "Free Tile Pack/7.png", "notes.txt"}) {
            write(name, "");
        }
        write("lib/init.lua", R"(return require((...) .. ".util"))");
        write("spin_off.loops.json", R"({"format": "loopgraph", "version": 1, "start": "a",
                                         "loops": [{"id": "a", "script": "spin_off.lua"}]})");
        write("nameless", "OggS");
        write("main.lua", script.toStdString());
        game_ =
            write("g.loops.json",
                  concat(R"({"format": "loopgraph", "version": 1, "start": "a", "loops": [)",
                         R"({"id": "a", "script": "main.lua", "params": {)", params.toStdString(), "}}]}"));
    }

    GameAssets assets() const { return findGameAssets(loadGame(game_), game_, GameFolder(game_)); }

private:
    std::string game_;
};

}  // namespace

class GameAssetsTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatIsUsed_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");  // A guess ends in `?`.
        QTest::addColumn<QString>("params");
        const auto add = [](const char* script, const char* expected, const char* params = "") {
            QTest::newRow(script) << script << expected << params;
        };
        add("-- gfx.image('art/hero.png')", "");
        add("gfx.image('./art/hero.png', 0, 0) sound.play 'nameless'", "art/hero.png nameless");
        add("require '.hidden/named'", ".hidden/named.lua");
        add("require 'lib'", "lib/init.lua lib/util.lua?");
        add("spawn{image = 'art/hero.png', text = 'notes.txt'}", "art/hero.png?");
        add("x = 'art/' .. 'hero' .. '.png'", "art/hero.png?");
        add("x = 'art/' .. f(a, 'b') .. '.png'", "art/boss_2.png? art/hero.png?");
        add("x = 'art/' .. name", "art/boss_2.png? art/drafts/ugly.png? art/hero.png?",
            R"("b": "drafts/ugly")");
        add("x = ('art/boss_%d.png'):format(n)", "art/boss_2.png?");
        add("x = 'art/boss_' .. n + 1 .. '.png'", "art/boss_2.png?");
        add("x = folder .. name .. '.png'", "");
        add("x = folder .. '/' .. name .. '.png'; folder = 'art'",
            "7/sky.png? art/boss_2.png? art/hero.png?");
        add("x = '2024-05-01/' .. name", "2024-05-01/hero.png?");
        add("require(name .. '.lua')", "");
        add("require('./' .. name); name = 'lib.util'", "lib/init.lua? lib/util.lua?");
        add("x = table.concat({'art', 'hero.png'}, '/'); log('sequel')", "art/hero.png?");
        add("x = {image = '../art/hero.png'}", "art/hero.png?");
        add("log(a .. '/' .. b, a .. 'g', 'a' .. b, 'this is a private matter', x .. '.png')", "");
        add("x = 'Free Tile Pack/' .. n .. '.png'", "Free Tile Pack/7.png?");
        add("x = ('%s/%s.%s'):format('sound', name, 'wav')", "sound/jump.wav?");
        add("x = [[\n  art/hero.png\n  sound/jump.wav\n]]", "art/hero.png? sound/jump.wav?");
        add(R"(x = '{"tiles": "../art/hero.png", "note": "like private/scan.png"}')", "art/hero.png?");
        add("sound.play(params.music)", "sound/jump.wav?", R"("music": ["sound/jump.wav"])");
        add("require('levels.' .. params.level)", "levels/1.lua? levels/cave.lua?");
        add("require(name); name = 'levels.cave'; log('sequel')", "levels/1.lua? levels/cave.lua?");
        add("pcall(require, 'lib.util')", "lib/init.lua? lib/util.lua?");
        add("require(x and 'lib.util' or 'levels/1')", "levels/1.lua? lib/init.lua? lib/util.lua?");
        add("require('art/' .. x)", "");
        add("require('sequel.' .. x)", "sequel/cave.lua?");
    }

    void findsWhatIsUsed() {
        QFETCH(QString, script);
        QFETCH(QString, params);
        std::vector<std::string> found;
        for (const auto& [path, asset] : CrowdedFolder(script, params).assets().used) {
            if (path != "main.lua") found.push_back(path + (asset.isCertain ? "" : "?"));
        }
        QTEST(QString::fromStdString(join(found, " ")), "expected");
    }

    void isCertainOnlyOfWhatWouldHalt() {
        const CrowdedFolder folder(R"(require "lib.util" require("levels." .. n)
            function later() require "gone" gfx.image("gone.png") end
            boss, shot = "art/boss.png", "see shot.png")",
                                   "");
        folder.write("lib/util.lua",
                     R"(require "needed" if jit then require "ffi" end bit = bit or require "bit")");
        folder.write("levels/1.lua", R"(require "runner")");
        std::vector<std::string> found;
        for (const MissingAsset& missing : folder.assets().missing)
            found.push_back(missing.name + (missing.isCertain ? "" : "?"));
        QCOMPARE(join(found, " "),
                 "runner.lua? needed.lua ffi.lua? bit.lua? gone.lua gone.png art/boss.png?");
    }

    void followsLinksOnlyInsideTheFolder() {
        const ScratchFolder outside;
        const CrowdedFolder folder("x = 'pictures/' .. name", "");
        std::filesystem::create_directory_symlink("art", folder.path("pictures"));
        std::filesystem::create_directory_symlink("..", folder.path("art/pictures"));
        std::filesystem::create_symlink(outside.write("secret.png", ""), folder.path("art/secret.png"));
        std::vector<std::string> found;
        for (const auto& [path, asset] : folder.assets().used) found.push_back(path);
        QCOMPARE(join(found, " "), "main.lua pictures/boss_2.png pictures/hero.png");
    }
};

QTEST_GUILESS_MAIN(GameAssetsTest)
#include "game_assets_test.moc"
