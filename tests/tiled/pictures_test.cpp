// Random maps, beside what Tiled's own tmxrasterizer draws of them.

#include <random>

#include <QImage>
#include <QPainter>
#include <QProcess>
#include <QTest>
#include <QtMath>

#include "core/disk/game_file.hpp"
#include "core/tiled/map_loader.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class PicturesTest : public QObject {
    Q_OBJECT

private slots:
    void aMapLooksAsTiledDrawsIt_data();
    void aMapLooksAsTiledDrawsIt();
};

namespace {

class RandomMap {
public:
    RandomMap(unsigned seed, const ScratchFolder& folder)
        : bits_(seed), folder_(folder), isInfinite_(seed % 3 == 0) {
        std::string text =
            concat(R"(<map orientation="orthogonal" width="16" height="16" tilewidth="8" tileheight="6")",
                   attribute("infinite", isInfinite_), R"( renderorder=")", upTo(1) ? "left" : "right",
                   upTo(1) ? "-up" : "-down", R"(">)");
        text += sheet("a", 8, 6);
        text += sheet("b", 4 + 2 * upTo(6), 4 + 2 * upTo(6));
        text += collection();
        text += tileLayer("");
        text += concat("<group", style(), ">");
        text += tileLayer(style());
        text += imageLayer();
        text += "</group>";
        text += objectLayer();
        folder.write("m.tmx", text + "</map>");
    }

private:
    int upTo(int most) { return static_cast<int>(bits_() % static_cast<unsigned>(most + 1)); }
    static std::string attribute(std::string_view name, int value) {
        return concat(" ", name, "=\"", value, "\"");
    }

    /// Noise with holes, and with some of the transparent colour.
    std::string image(const std::string& name, int width, int height, bool hasKey) {
        QImage pixels(width, height, QImage::Format_ARGB32);
        for (int at = 0; at < width * height; ++at) {
            const int kind = upTo(9);
            pixels.setPixel(at % width, at / width,
                            kind == 0   ? 0
                            : kind == 1 ? 0xFFFF00FF
                                        : static_cast<QRgb>(bits_()) | 0xFF000000);
        }
        pixels.save(QString::fromStdString(folder_.path(name + ".png")));
        return concat(R"(<image source=")", name, R"(.png")", hasKey ? R"( trans="ff00ff")" : "", "/>");
    }

    std::string sheet(const std::string& name, int width, int height) {
        const int margin = upTo(3);
        const int spacing = upTo(2);
        const int columns = 1 + upTo(50);
        std::string text =
            concat("<tileset", attribute("tilewidth", width), attribute("tileheight", height),
                   attribute("margin", margin), attribute("spacing", spacing), R"( objectalignment=")",
                   std::array{"unspecified", "center", "topright"}[bits_() % 3], R"(">)");
        text += "<tileoffset" + attribute("x", upTo(8) - 4);
        text += attribute("y", upTo(8) - 4) + "/>";
        text +=
            image(name, margin + columns * (width + spacing), margin + 40 * (height + spacing), upTo(1) == 1);
        folder_.write(name + ".tsx", text + "</tileset>");
        const int first = nextId_;
        for (; nextId_ < first + columns * 40; ++nextId_) ids_.push_back(nextId_);
        return concat("<tileset", attribute("firstgid", first), R"( source=")", name, R"(.tsx"/>)");
    }

    std::string collection() {
        std::string text =
            concat(R"(<tileset tilewidth="30" tileheight="30")", attribute("firstgid", nextId_), ">");
        for (const int id : {0, 3, 7}) {
            const int width = 2 + 2 * upTo(14);
            text += concat("<tile", attribute("id", id), ">",
                           image(concat("c", id), width, 2 + 2 * upTo(14), false), "</tile>");
            ids_.insert(ids_.end(), 100, nextId_ + id);
        }
        return text + "</tileset>";
    }

    std::uint32_t tile(int flips) {
        const auto id = static_cast<std::uint32_t>(ids_[bits_() % ids_.size()]);
        return id | static_cast<std::uint32_t>(upTo(7) & flips) << 29U;
    }

    /// tmxrasterizer would move the picture for a negative offset.
    std::string style() {
        std::string text = attribute("offsetx", upTo(9));
        text += attribute("offsety", upTo(9));
        text += attribute("visible", upTo(7) > 0);
        text += upTo(1) ? R"( opacity="0.6")" : "";
        return text + (upTo(1) ? R"( tintcolor="#ffc060")" : "");
    }

    std::string tileLayer(const std::string& attributes) {
        std::string csv = concat(tile(7));
        for (int cell = 1; cell < 256; ++cell) csv += concat(",", upTo(2) == 0 ? tile(7) : 0);
        if (isInfinite_) csv = concat(R"(<chunk x="-16" y="-32" width="16" height="16">)", csv, "</chunk>");
        return concat(R"(<layer width="16" height="16")", attributes, R"(><data encoding="csv">)", csv,
                      "</data></layer>");
    }

    std::string imageLayer() {
        std::string text = "<imagelayer" + style();
        text += attribute("repeatx", upTo(1));
        text += attribute("repeaty", upTo(3) == 0);
        return concat(text, ">", image("layer", 21, 13, true), "</imagelayer>");
    }

    std::string objectLayer() {
        std::string text = "<objectgroup" + style();
        text += upTo(1) ? R"( draworder="index">)" : ">";
        for (int id = 1; id <= 30; ++id) {
            text += concat("<object", attribute("id", id), R"( gid=")", tile(6), R"(")");
            text += attribute("x", upTo(128) - (isInfinite_ ? 128 : 0));
            text += attribute("y", upTo(96) - (isInfinite_ ? 192 : 0));
            text += attribute("rotation", 90 * upTo(3)) + "/>";
        }
        return text + "</objectgroup>";
    }

    std::mt19937 bits_;
    const ScratchFolder& folder_;
    bool isInfinite_;
    int nextId_ = 1;
    std::vector<int> ids_;
};

QImage partOf(const Bitmap& bitmap, const DrawList::Item& item) {
    QImage part = QImage(bitmap.rgba.data(), static_cast<int>(bitmap.width), static_cast<int>(bitmap.height),
                         QImage::Format_RGBA8888)
                      .copy(item.source.x, item.source.y, item.source.w, item.source.h);
    const std::array<int, 4> tint{item.color.red, item.color.green, item.color.blue, item.color.alpha};
    for (qsizetype at = 0; at < part.sizeInBytes(); ++at)
        part.bits()[at] = static_cast<uchar>(part.bits()[at] * tint[static_cast<std::size_t>(at % 4)] / 255);
    if (item.flipDiagonal) part = part.transformed(QTransform(0, 1, 1, 0, 0, 0));
    return part.mirrored(item.flipX, item.flipY);
}

QImage pictureOf(const ScratchFolder& folder, std::string_view map, Point corner, QSize size) {
    Assets assets(std::make_shared<GameFolder>(folder.path("g.loops.json")));
    Simulation world(size.width(), size.height());
    tiled::loadMap(map, {}, assets, world);
    world.camera.x = corner.x;
    world.camera.y = corner.y;
    DrawList screen;
    world.draw(screen, 1);

    QImage picture(size, QImage::Format_RGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    std::map<std::uint32_t, Bitmap> bitmaps;
    for (const DrawList::Item& item : screen.items()) {
        if (!bitmaps.contains(item.index))
            bitmaps[item.index] = assets.bitmap(static_cast<std::uint16_t>(item.index));
        const QImage part = partOf(bitmaps[item.index], item)
                                .transformed(QTransform().rotate(std::round(qRadiansToDegrees(item.angle))));
        const QPointF place = QRectF(item.x, item.y, item.w, item.h).center() - QRectF(part.rect()).center();
        painter.drawImage(place.toPoint(), part);
    }
    return picture;
}

int differingPixels(const QImage& ours, const QImage& theirs) {
    constexpr int rounding = 6;
    int count = 0;
    for (int y = 0; y < ours.height(); ++y) {
        for (int x = 0; x < ours.width(); ++x) {
            const QRgb a = ours.pixel(x, y);
            const QRgb b = qPremultiply(theirs.pixel(x, y));
            count += std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                               std::abs(qBlue(a) - qBlue(b))}) > rounding;
        }
    }
    return count;
}

bool runs(const ScratchFolder& folder, const QStringList& command) {
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    process.start(
        "env",
        QStringList{"QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + process.workingDirectory()} + command);
    return process.waitForFinished(-1) && process.exitCode() == 0;
}

}  // namespace

void PicturesTest::aMapLooksAsTiledDrawsIt_data() {
    QTest::addColumn<unsigned>("seed");
    for (unsigned seed = 1; seed <= 12; ++seed) QTest::addRow("%u", seed) << seed;
}

void PicturesTest::aMapLooksAsTiledDrawsIt() {
    QFETCH(unsigned, seed);
    const ScratchFolder folder;
    const RandomMap written(seed, folder);
    QVERIFY(runs(folder, {"tmxrasterizer", "--no-smoothing", "m.tmx", "theirs.png"}));
    QVERIFY(runs(folder, {"tiled", "--export-map", "json", "m.tmx", "m.tmj"}));
    const QImage theirs(QString::fromStdString(folder.path("theirs.png")));
    QVERIFY(theirs.width() >= 128 && theirs.height() >= 96);
    const Point corner = seed % 3 == 0 ? Point{-128, -192} : Point{};
    for (const char* map : {"m.tmx", "m.tmj"})
        QCOMPARE(differingPixels(pictureOf(folder, map, corner, theirs.size()), theirs), 0);
}

QTEST_GUILESS_MAIN(PicturesTest)
#include "pictures_test.moc"
