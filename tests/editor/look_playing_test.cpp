// A game's own look in the play-test, and the preview's picture beside the real one.

#include <cstdlib>

#include <QAction>

#include "core/model/text.hpp"
#include "core/ui/scene.hpp"
#include "editor/playtest/game_pane.hpp"
#include "editor/window/file_menu.hpp"
#include "player/game_view.hpp"
#include "player/render/preview_painter.hpp"
#include "player/viewport.hpp"
#include "tests/editor/editor_driver.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 15'000)

namespace {

class Novel : public EditorDriver {
public:
    explicit Novel(const QByteArray& screen = "{}") {
        paint(Qt::red);
        writeFile(
            path("novel.loops.json"),
            R"({"format": "loopgraph", "version": 2, "start": "a", "timing": {"mode": "event"},
            "screen": )" +
                screen +
                R"(, "variables": [{"name": "poison", "initial": false}], "status": "{poison: Ill|Well}",
            "loops": [{"id": "a", "image": "room.png", "position": [0, 0],
                "lines": [{"who": "Ada", "text": "One"}, {"text": "Two"}, {"text": "Three"}],
                "transitions": [{"on": {"choice": "Ask"}, "do": "stay", "lines": [{"text": "Yes"}, {"text": "No"}]}]}]})");
        window().files().open(path("novel.loops.json"));
        press("F5");
    }

    /// Its left half has that colour, and its right half is black.
    void paint(Qt::GlobalColor color) const {
        QImage image(2, 1, QImage::Format_RGB32);
        image.fill(Qt::black);
        image.setPixelColor(0, 0, color);
        image.save(path("room.png"));
    }

    GameView& view() const { return find<GamePane>("gamePane")->view(); }
    std::string line() const {
        if (!view().run() || view().scene().layers.empty()) return "";
        return view().scene().layers.back().card.line.value().text;
    }
    QColor colorAt(double x) const {
        const QImage picture = view().picture();
        return picture.pixelColor(static_cast<int>(picture.width() * x), picture.height() / 3);
    }
};

double meanDifference(const QImage& one, const QImage& other) {
    double sum = 0;
    for (int y = 0; y < one.height(); ++y) {
        for (int x = 0; x < one.width(); ++x)
            sum += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y)));
    }
    return sum / one.width() / one.height();
}

}  // namespace

class LookPlayingTest : public QObject {
    Q_OBJECT

private slots:
    void goingBackReturnsToTheLineThatWasShown() {
        const Novel novel;
        EVENTUALLY(novel.line() == "One");
        for (const char* line : {"Two", "Three", "Yes", "No"}) {
            novel.press("Return");
            EVENTUALLY(novel.line() == line && !novel.view().run()->wantsStep());
        }
        novel.find<QAction>("pause")->trigger();
        std::vector<std::string> lines{novel.line()};
        for (std::int64_t step = novel.view().run()->stepNumber(); step-- > 0;) {
            novel.find<QAction>("step-back")->trigger();
            EVENTUALLY(novel.view().run()->stepNumber() == step);
            if (novel.line() != lines.back()) lines.push_back(novel.line());
        }
        QCOMPARE(join(lines, " "), "No Yes Three Two One");
    }

    void aChangedImageIsReloadedAtTheSameLine() {
        const Novel novel;
        EVENTUALLY(novel.line() == "One");
        novel.press("Return");
        EVENTUALLY(novel.line() == "Two");
        QCOMPARE(novel.colorAt(0.05), QColor(Qt::red));
        novel.paint(Qt::green);
        EVENTUALLY(novel.colorAt(0.05) == QColor(Qt::green));
        QCOMPARE(novel.line(), "Two");
    }

    void withoutHintsItLooksLikeThePreview() {
        const Novel novel;
        EVENTUALLY(novel.line() == "One");
        const QImage withHints = novel.view().picture();
        novel.find<QAction>("hints")->trigger();
        const QImage played = novel.view().picture();
        novel.find<QAction>("hints")->trigger();
        PreviewPainter painter(novel.document().files());
        const QImage preview = painter.paint(novel.game(), {}, played.size()).scaled(played.size());
        QVERIFY(played != withHints);
        QVERIFY(meanDifference(played, preview) < 3);

        Game draft = novel.game();
        draft.loops.updateAll([](Loop& loop) {
            loop.transitions.push_back({.on = {{TriggerKind::Key, "Nonsense"}, {TriggerKind::Choice, "Go"}},
                                        .guard = "1 +",
                                        .to = "nowhere"});
            loop.theme.font = "gone.ttf";
        });
        QCOMPARE(painter.paint(draft, {}, played.size()), painter.paint(novel.game(), {}, played.size()));
        QVERIFY(painter.paint(draft, {.line = 2}, played.size()) !=
                painter.paint(novel.game(), {.line = 2}, played.size()));
    }

    void onlyPixelArtHasHardEdgesAndWholePixels() {
        for (const bool isPixelArt : {false, true}) {
            const Novel novel(isPixelArt ? R"({"width": 97, "height": 53, "pixelArt": true})"
                                         : R"({"width": 97, "height": 53})");
            EVENTUALLY(novel.line() == "One");
            QCOMPARE(novel.colorAt(0.45) == QColor(Qt::red), isPixelArt);
            if (isPixelArt) QCOMPARE(novel.view().picture().width() % 97, 0);
        }
        QCOMPARE(Viewport({100, 50}, {350, 350}, 1, true).pixels(), QRect(25, 100, 300, 150));
        QCOMPARE(Viewport({100, 50}, {50, 50}, 1, true).pixels().width(), 50);
    }
};

QTEST_MAIN(LookPlayingTest)
#include "look_playing_test.moc"
