#include <array>
#include <cmath>

#include <QOpenGLFunctions>
#include <QPointer>
#include <QSet>
#include <QVBoxLayout>

#include "core/ui/scene.hpp"
#include "player/game_view.hpp"
#include "player/render/image_loader.hpp"
#include "player/render/renderer.hpp"
#include "tests/support/ear.hpp"
#include "tests/support/fonts.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr int patience = 30'000;
using Draw = std::function<void(const Services&, DrawList&)>;

Puppet::HookFunctions drawing(const Draw& draw) {
    return {.init = [](Services& loop) { loop.world().background = Color{}; },
            .draw = [draw](const Services& loop, DrawList& screen, double) { draw(loop, screen); }};
}

/// A stage in a real window, whose screen of 640 by 360 is shown that many times as large.
struct Shown {
    explicit Shown(RunOptions options, double zoom = 1) {
        options.observers.push_back(&log);
        view.setFixedSize(QSize(640, 360) * zoom);
        view.show();
        view.play(std::make_shared<Session>(
            LoadedGame{programOf(gameOf(stageGame())), options.files},
            SessionOptions{.bodies = options.bodies, .observers = options.observers}));
        if (!QTest::qWaitForWindowExposed(&view, patience) ||
            !QTest::qWaitFor([&] { return !view.scene().layers.empty(); }, patience))
            qFatal("The game was not shown.");
    }

    Log log;
    GameView view;
};

/// The smallest rectangle round all that is not black.
QRect inkOf(const QImage& picture, QRect within) {
    QRect ink;
    for (int y = within.top(); y <= within.bottom(); ++y) {
        for (int x = within.left(); x <= within.right(); ++x) {
            if (qGray(picture.pixel(x, y)) > 60) ink |= QRect(x, y, 1, 1);
        }
    }
    return ink;
}

int textureCount(GameView& view) {
    view.picture();
    view.makeCurrent();
    int count = 0;
    for (GLuint name = 1; name < 2000; ++name) count += view.context()->functions()->glIsTexture(name);
    return count;
}

}  // namespace

class MediaTest : public QObject {
    Q_OBJECT

private slots:
    void drawsSpritesCrispAndShapesInOrder() {
        Shown shown(withAssets(drawing([](const Services& loop, DrawList& screen) {
                        const Image sheet = loop.image("sheet.png");
                        screen.image({sheet}, {0.3, 0.3, 40, 40});
                        screen.image({.image = sheet, .flipX = true}, {50, 0, 40, 40});
                        screen.image({sheet, 2, 2, 3}, {100, 0, 40, 40}, {255, 255, 0});
                        screen.image({sheet}, {150, 0, 40, 40}, white, M_PI_2);
                        screen.rect({100, 20, 40, 20}, {0, 0, 255, 51});
                        screen.circle({100, 100}, 20, white);
                        screen.line({200, 100}, {300, 200}, white, 4);
                    })),
                    2);
        const QImage picture = shown.view.picture();
        QSet<QRgb> colors;
        for (int at = 0; at < 90 * 90; ++at) colors << picture.pixel(at % 90, at / 90);
        QCOMPARE(colors.size(), 5);
        const auto at = [&](int x, int y) { return picture.pixelColor(2 * x, 2 * y).name(); };
        QCOMPARE(at(10, 10) + at(30, 10) + at(10, 30), "#ff0000#00ff00#0000ff");
        QCOMPARE(at(60, 10), "#00ff00");
        QCOMPARE(at(110, 10) + at(110, 30), "#ffff00#cccc33");
        QCOMPARE(at(160, 10) + at(180, 10), "#0000ff#ff0000");
        QCOMPARE(inkOf(picture, {100, 100, 200, 200}), QRect(160, 160, 80, 80));
        QCOMPARE(at(82, 82) + at(250, 150) + at(255, 150), "#000000#ffffff#000000");
    }

    void addsLightAndShowsAllEightOrientations() {
        Shown shown(withAssets(drawing([](const Services& loop, DrawList& screen) {
            screen.rect({0, 0, 640, 360}, {100, 0, 0});
            for (int i = 0; i < 8; ++i)
                screen.image({.image = loop.image("sheet.png"),
                              .flipX = (i & 1) != 0,
                              .flipY = (i & 2) != 0,
                              .flipDiagonal = i >= 4},
                             {i * 40.0, 0, 40, 40});
            screen.setMode({.opacity = 0.2, .blend = Blend::Add});
            screen.rect({0, 100, 40, 40}, white);
            screen.circle({60, 120}, 20, white);
        })));
        const QImage picture = shown.view.picture();
        QCOMPARE(picture.pixelColor(20, 120).name() + picture.pixelColor(60, 120).name(), "#973333#973333");
        const QImage upright = picture.copy(0, 0, 40, 40);
        const QImage transposed = upright.transformed(QTransform().rotate(90)).mirrored(true, false);
        for (int i = 1; i < 8; ++i)
            QCOMPARE(picture.copy(i * 40, 0, 40, 40),
                     (i < 4 ? upright : transposed).mirrored((i & 1) != 0, (i & 2) != 0));
    }

    void textInAFontIsDrawnAsItIsMeasured() {
        for (const char* path : {serifFontPath, interFontPath}) {
            const FontFile font(path, readBytes(path));
            for (const bool isBold : {false, true}) {
                const TextStyle style{.size = 24, .width = 600, .bold = isBold, .font = &font};
                const std::string text =
                    "|AVATAR To office, Жуть: 1741 WAVY waffles|\nwrapped " + std::string(50, 'n');
                Shown shown(withAssets(
                    drawing([&](const Services&, DrawList& screen) { screen.text(text, 10, 10, style); })));
                const QImage picture = shown.view.picture();
                const Point size = measureText(text, style);
                const QRect ink = inkOf(picture, picture.rect());
                QVERIFY(ink.bottom() < 10 + size.y && ink.bottom() > 10 + size.y - 12);
                // A bar stands in the middle of its own width.
                const QRect firstLine = inkOf(picture, {0, 10, 640, 30});
                QVERIFY(std::abs(QRectF(firstLine).center().x() - 10 -
                                 measureText(text.substr(0, text.find('\n')), style).x / 2) <= 1);
            }
        }
    }

    void aFontIsDrawnWhateverItsName() {
        const auto pictureOf = [](const std::string& bytes) {
            const FontFile font("own.ttf", bytes);
            Shown shown(withAssets(drawing([&](const Services&, DrawList& screen) {
                screen.text("Wiggly", 10, 10, {.size = 24, .font = &font});
            })));
            return shown.view.picture();
        };
        const std::string serif = readBytes(serifFontPath);
        const QImage expected = pictureOf(serif);
        QVERIFY(expected != pictureOf(readBytes(interFontPath)));
        // One is installed, and Qt reads the other as a family and a foundry.
        for (const char* name : {"Inter", "Pixel [8]"})
            QCOMPARE(pictureOf(renamedFont(serif, name)), expected);
    }

    void tilesShowNoSeamsAtAnyScale() {
        Puppet::HookFunctions hooks{.init = [](Services& loop) {
            TileMap& map = loop.world().addTileMap(7, 7);
            map.define('#', {.sprite = {loop.image("sheet.png"), 2, 2, 1}});
            for (int row = 0; row < 80; ++row) map.setRow({0, row}, std::string(120, '#'));
            loop.world().camera = {3.25, 10.5, 1.1};
        }};
        for (const double zoom : {1.0, 1.25, 2.0}) {
            Shown shown(withAssets(hooks), zoom);
            QImage green = shown.view.picture();
            green.fill(Qt::green);
            QCOMPARE(shown.view.picture(), green);
        }
    }

    void alignsAndWrapsTextAtTheScreensOwnResolution() {
        const Puppet::HookFunctions hooks = drawing([](const Services&, DrawList& screen) {
            screen.text("H", 20, 10, {.size = 20});
            screen.text("Привет שלום", 320, 50, {.align = TextStyle::Align::Center});
            screen.text("one two three four five", 100, 100, {.align = TextStyle::Align::Right, .width = 80});
            screen.text(std::string(5000, 'W'), -9000, 300);
        });
        Shown small(Puppet::with(hooks));
        Shown large(Puppet::with(hooks), 3);
        const QImage picture = small.view.picture();
        QVERIFY(std::abs(inkOf(picture, {0, 45, 640, 40}).center().x() - 320) <= 2);
        const QRect wrapped = inkOf(picture, {0, 95, 640, 150});
        QVERIFY(wrapped.left() >= 100 && std::abs(wrapped.right() - 179) <= 2 && wrapped.height() > 45);
        QVERIFY(inkOf(picture, {0, 295, 640, 40}).width() > 630);

        // A stem that had been blown up from a smaller picture would have wide grey edges.
        const QImage sharp = large.view.picture();
        const QRect letter = inkOf(sharp, {0, 0, 200, 130});
        QVERIFY(std::abs(letter.height() - 3 * inkOf(picture, {0, 0, 60, 45}).height()) <= 4);
        int grey = 0;
        for (int x = 0; x < 200; ++x) grey += qGray(sharp.pixel(x, letter.top() + 4)) % 255 != 0;
        QVERIFY(grey <= 4);
    }

    void drawsAMixedSceneWithOneCall() {
        Shown shown(withAssets(drawing([](const Services& loop, DrawList& screen) {
            for (int i = 0; i < 1000; ++i) {
                screen.image({loop.image("sheet.png")}, i % 600, 0);
                screen.image({loop.image("photo.jpg")}, i % 600, 20);
                screen.rect({1.0 * (i % 600), 40, 5, 5}, white);
                screen.text(concat(i % 10), i % 600, 60);
            }
        })));
        shown.view.makeCurrent();
        Renderer renderer(
            [&](std::uint16_t id, int) { return premultipliedImage(shown.view.run()->assets().bitmap(id)); });
        renderer.draw(shown.view.frame(), shown.view.viewport());
        QCOMPARE(renderer.calls(), 1);
    }

    void survivesANewContext() {
        QWidget window;
        Shown shown(withAssets(drawing([](const Services& loop, DrawList& screen) {
            screen.image({loop.image("photo.jpg")}, 5, 5);
            screen.text("Score", 50, 5);
        })));
        const QImage before = shown.view.picture();
        const QPointer context = shown.view.context();
        (new QVBoxLayout(&window))->addWidget(&shown.view);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window, patience));
        QCOMPARE(shown.view.picture(), before);
        QVERIFY(!context);
    }

    void freesTextsThatAreGone() {
        int frames = 0;
        Shown shown(Puppet::with(drawing(
            [&](const Services&, DrawList& screen) { screen.text(concat(++frames), 0, 0, {.size = 250}); })));
        QTRY_VERIFY_WITH_TIMEOUT(frames > 60, patience);
        QVERIFY(textureCount(shown.view) <= 4);
    }

    void memoryIsBoundedByThePicturesInUse() {
        Shown shown(Puppet::with({}));
        const int before = textureCount(shown.view);
        constexpr std::size_t bytes = std::size_t{1920} * 1080 * 4;
        int loads = 0;
        const auto load = [&](std::uint16_t /*id*/, int /*maxSide*/) {
            ++loads;
            return premultipliedImage({1920, 1080, std::vector<std::uint8_t>(bytes, 255)});
        };
        Renderer renderer(load);
        const auto show = [&](std::uint16_t first, std::uint16_t last) {
            Frame frame;
            for (std::uint16_t id = first; id <= last; ++id) {
                frame.drawing.image({{id, 1920, 1080}}, {0, 0, 4, 4});
                frame.images.push_back(id);
            }
            shown.view.makeCurrent();
            renderer.draw(frame, shown.view.viewport());
        };
        for (std::uint16_t id = 1; id <= 40; ++id) show(id, id);
        QVERIFY(textureCount(shown.view) - before <= int{Renderer::textureBudget / bytes} + 1);
        // Recent pictures stay, and so do those of one frame, even past the budget.
        show(39, 39);
        QCOMPARE(loads, 40);
        show(41, 60);
        show(41, 60);
        QCOMPARE(loads, 60);
    }

    void aSmoothImageTakesOverOnlyATextureThatIsOutOfSight() {
        Shown shown(withAssets(drawing([](const Services&, DrawList&) {})));
        shown.view.makeCurrent();
        Renderer renderer([](std::uint16_t id, int /*maxSide*/) {
            QImage image(4, 4, QImage::Format_RGB32);
            image.fill(qRgb(id, 0, 0));
            return image;
        });
        using Ids = std::vector<std::uint16_t>;
        for (const Ids& ids : {Ids{1}, Ids{2, 1}, Ids{3, 2}, Ids{1, 4, 3}}) {
            Frame frame;
            frame.images = ids;
            for (std::size_t place = 0; place < ids.size(); ++place) {
                Sprite sprite{{ids[place], 4, 4}};
                sprite.smooth = true;
                frame.drawing.image(sprite, {4.0 * static_cast<double>(place), 0, 4, 360});
            }
            renderer.draw(frame, shown.view.viewport());
            Ids drawn;
            for (int x = 2; drawn.size() < ids.size(); x += 4) {
                std::array<std::uint8_t, 4> pixel{};
                shown.view.context()->functions()->glReadPixels(x, 9, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                                                pixel.data());
                drawn.push_back(pixel[0]);
            }
            QCOMPARE(drawn, ids);
        }
    }

    void soundPausesAndEndsWithItsLoop() {
        const Ear ear;
        const auto init = [](Services& loop) {
            const bool isAbove = loop.kept("below") != nullptr;
            loop.keep("below", true);
            loop.sounds().play(loop.sound(isAbove ? "tone.wav" : "tone.ogg"),
                               {.pan = isAbove ? 1.0 : -1.0, .repeats = true});
        };
        Shown shown(withAssets({.init = init}));
        QVERIFY(ear.hears(true, false));
        QTest::keyClick(&shown.view, Qt::Key_S);
        QVERIFY(ear.hears(false, true));
        QTest::keyClick(&shown.view, Qt::Key_X);
        QVERIFY(ear.hears(true, false));
        shown.view.setMuted(true);
        QVERIFY(ear.hears(false, false));
        shown.view.setMuted(false);
        QVERIFY(ear.hears(true, false));
        shown.view.stop();
        QVERIFY(ear.hears(false, false));
    }

    void aSilentGameOpensNoDeviceAndNoDeviceIsNoError() {
        const Ear ear;
        { const Shown silent(Puppet::with({})); }
        QVERIFY(!ear.wasOpened());
        qputenv("SDL_AUDIODRIVER", "none");
        Shown shown(
            withAssets({.update = [](Services& loop) { loop.sounds().play(loop.sound("tone.wav")); }}));
        QTRY_VERIFY_WITH_TIMEOUT(shown.view.run()->stepNumber() > 10, patience);
        QCOMPARE(shown.log.warnings, "");
    }
};

QTEST_MAIN(MediaTest)
#include "media_test.moc"
