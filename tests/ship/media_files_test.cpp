// The images, sounds and fonts that a game's fields name: their problems, and taking them along.

#include <filesystem>

#include <QTest>

#include "core/assets/asset_transfer.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/media/image_decoder.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

std::string assetBytes(const std::string& name) {
    return readBytes(sourcePath("tests/world/assets/" + name));
}

class IllustratedGame : public ScratchFolder {
public:
    IllustratedGame() {
        for (const char* name : {"sky.png", "face.png", "reply.png"}) write(name, assetBytes("sheet.png"));
        for (const char* name : {"song.ogg", "click.ogg"}) write(name, assetBytes("tone.ogg"));
    }

    std::string problems() const {
        std::vector<std::string> lines;
        for (const GameFinding& problem : findProblems(game, folder))
            lines.push_back(describe(game, problem));
        return join(lines, "\n");
    }

    std::string file =
        write("g.loops.json", R"({"format": "loopgraph", "version": 2, "start": "a", "music": "song.ogg",
        "groups": [{"id": "g", "image": "sky.png"}],
        "loops": [{"id": "a", "group": "g", "lines": [{"text": "1"}, {"text": "2", "image": "face.png"}, {"text": "3", "image": "face.png"}],
            "transitions": [{"on": {"key": "A"}, "do": "quit", "sound": "click.ogg", "lines": [{"text": "", "image": "reply.png"}]}]}]})");
    Game game = loadGame(file);
    GameFolder folder{file};
};

}  // namespace

class MediaFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aProblemNamesTheFileAndTheField() {
        IllustratedGame test;
        QCOMPARE(test.problems(), "");
        std::filesystem::remove(test.path("face.png"));
        QCOMPARE(test.problems(),
                 "error: loop a: In `image` of line 2: The file `face.png` is not in the game's folder. "
                 "[missing-file]");
        test.write("sky.png", assetBytes("huge.png"));
        test.write("song.ogg", "noise");
        test.write("click.ogg", "");
        test.game.theme.font = "reply.png";
        test.game.image = "../sky.png";
        for (const char* words : {"group g: In `image`: The file `sky.png` is ", "at most 8192",
                                  "In `music`: The file `song.ogg`", "In `sound`: The file `click.ogg`",
                                  "In `theme.font`: The file `reply.png`", "`../sky.png` lies outside"})
            VERIFY_CONTAINS(test.problems(), words);
        std::filesystem::resize_file(test.path("sky.png"), 65U << 20U);
        VERIFY_CONTAINS(test.problems(), "`sky.png` is larger than 64 MiB");
    }

    void measuringAgreesWithDecoding() {
        const auto outcome = [](auto read, const std::string& bytes) -> std::string {
            try {
                const auto image = read(bytes);
                return concat(image.width, "x", image.height);
            } catch (const std::runtime_error& error) {
                return error.what();
            }
        };
        for (const char* name : {"sheet.png", "red_interlaced_palette.png", "keyed_16_bit.png", "photo.jpg",
                                 "red_cmyk.jpg", "corners.jpg"}) {
            const std::string whole = assetBytes(name);
            for (std::size_t at = whole.size(); at > 0; at -= std::min(at, 1 + (whole.size() - at) / 4)) {
                QCOMPARE(outcome(measureImage, whole.substr(0, at)),
                         outcome(decodeImage, whole.substr(0, at)));
                std::string flipped = whole;
                flipped[at - 1] = static_cast<char>(~flipped[at - 1]);
                QCOMPARE(outcome(measureImage, flipped), outcome(decodeImage, flipped));
            }
        }
    }

    void allAreUsedForCertain() {
        const IllustratedGame test;
        std::vector<std::string> paths;
        for (const auto& [path, asset] : findGameAssets(test.game, test.file, test.folder).used) {
            if (asset.isCertain) paths.push_back(path);
        }
        QCOMPARE(join(paths, " "), "click.ogg face.png reply.png sky.png song.ogg");
    }

    void pastingRenamesThoseThatClash() {
        IllustratedGame source;
        const IllustratedGame target;
        for (const char* name : {"sky.png", "reply.png", "click.ogg"}) target.write(name, "other");
        Game& clip = source.game;
        const AssetTransfer transfer = planAssetTransfer(
            clip, findGameAssets(clip, source.file, source.folder), source.folder, target.folder);
        QCOMPARE(transfer.newFiles.size(), 3U);
        QCOMPARE(transfer.newFiles.at("sky_2.png"), assetBytes("sheet.png"));
        QCOMPARE(clip.groups[0].image.value(), "sky_2.png");
        QCOMPARE(clip.loops[0].lines[1].image, "face.png");
        QCOMPARE(clip.loops[0].transitions[0].sound, "click_2.ogg");
        QCOMPARE(clip.loops[0].transitions[0].lines[0].image, "reply_2.png");
    }
};

QTEST_APPLESS_MAIN(MediaFilesTest)
#include "media_files_test.moc"
