#include "player/paint/backdrop.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include <QPainter>
#include <QRandomGenerator>

#include "player/paint/parts.hpp"

namespace loopgraph::paint {
namespace {

QColor mix(const QColor& from, const QColor& to, float part) {
    const auto between = [&](float a, float b) { return a + (b - a) * part; };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

quint32 seedOf(const std::string& label) {
    quint32 seed = 0;
    for (const char byte : label) seed = seed * 31 + static_cast<quint8>(byte);
    return seed;
}

/// The middle of the picture stays dark and calm, because the card's words lie there.
class Scenery {
public:
    Scenery(QPainter& painter, QSizeF size, quint32 seed)
        : painter_(painter), width_(size.width()), height_(size.height()), seed_(seed), random_(seed) {
        painter_.setPen(Qt::NoPen);
    }

    void title() {
        sky(0x12102e, 0x3d2159, 0xe0774a);
        stars(90);
        sun({width_ * 0.82, height_ - 170}, 78, 0xffd876);
        land(0x8a3f5c, 0x130f28, Shape::Hills);
    }

    void stage() {
        struct Hour {
            QRgb top, middle, horizon, ground;
        };
        constexpr std::array<Hour, 5> hours{{{0x0b1736, 0x173d73, 0x4f9bc9, 0x081226},
                                             {0x071f2b, 0x0f4a5a, 0x58b3a5, 0x05161d},
                                             {0x151238, 0x35307c, 0x9a80cf, 0x0d0b24},
                                             {0x101b33, 0x2c4468, 0xc39a86, 0x0c1220},
                                             {0x1b1230, 0x4a2a66, 0xc9769c, 0x120b20}}};
        const Hour& hour = hours.at(seed_ % hours.size());
        sky(hour.top, hour.middle, hour.horizon);
        stars(110);
        sun({width_ * (seed_ % 2 == 0 ? 0.11 : 0.89), between(130, 210)}, between(24, 38), 0xe9efff);
        land(mix(hour.horizon, hour.middle, 0.6F), hour.ground, seed_ % 3 == 0 ? Shape::Hills : Shape::Peaks);
        firs(hour.ground);
    }

    void gameOver() {
        sky(0x0b060a, 0x260a12, 0x8f1d1d);
        const QPointF centre(width_ * 0.17, height_ - 250);
        sun(centre, 70, 0xff5c47);
        painter_.setBrush(QColor(0x1c080e));
        painter_.drawEllipse(centre + QPointF(4, -3), 68, 68);
        land(0x4d1016, 0x080407, Shape::Peaks);
        for (int ember = 0; ember < 60; ++ember) {
            const qreal lift = std::pow(between(0, 1), 2);
            dot({between(0, width_), height_ - 90 - lift * 420}, between(0.8, 2.4),
                QColor(255, 130, 80, static_cast<int>(200 * (1 - lift))));
        }
    }

    void ending() {
        sky(0x05201f, 0x0c4740, 0x7cc47f);
        painter_.setBrush(QColor(235, 255, 200, 11));
        const qreal reach = width_ + height_;
        for (int ray = 0; ray < 12; ++ray)
            painter_.drawPie(QRectF(width_ / 2 - reach, height_ - 90 - reach, 2 * reach, 2 * reach),
                             ray * 240 + 60, 120);
        land(0x2c7a58, 0x041714, Shape::Hills);
        constexpr std::array<QRgb, 4> colors{0xffd84d, 0x6fe89a, 0xffffff, 0xff9d8a};
        for (std::size_t scrap = 0; scrap < 56; ++scrap) {
            const qreal fromEdge = std::pow(between(0, 1), 1.6) * width_ * 0.2;
            painter_.save();
            painter_.translate(scrap % 2 == 0 ? fromEdge : width_ - fromEdge, between(0, height_ * 0.7));
            painter_.rotate(between(0, 180));
            painter_.setBrush(
                withAlpha(colors.at(scrap / 2 % colors.size()), static_cast<int>(between(70, 200))));
            painter_.drawRoundedRect(QRectF(-6, -2.5, 12, 5), 2, 2);
            painter_.restore();
        }
    }

    void menu() {
        sky(0x0b1128, 0x14224a, 0x1d3670);
        orbits({width_ * 0.06, height_ * 0.98}, accentOf(LoopKind::Menu));
        orbits({width_ * 0.97, height_ * 0.04}, accentOf(LoopKind::Menu));
    }

    void other() {
        sky(0x110e22, 0x1f1840, 0x35265e);
        stars(150);
        const QPointF centre(width_ * 0.88, height_ * 0.8);
        orbits(centre, accentOf(LoopKind::Other));
        sun(centre, 44, 0x8f78d6);
    }

private:
    enum class Shape : std::uint8_t { Hills, Peaks };

    qreal between(qreal low, qreal high) { return low + random_.bounded(high - low); }

    void dot(QPointF centre, qreal radius, const QColor& color) {
        painter_.setBrush(color);
        painter_.drawEllipse(centre, radius, radius);
    }

    void sky(const QColor& top, const QColor& middle, const QColor& horizon) {
        QLinearGradient gradient(0, 0, 0, height_);
        gradient.setStops({{0, top}, {0.5, middle}, {0.68, mix(middle, horizon, 0.3F)}, {0.9, horizon}});
        painter_.fillRect(QRectF(-2, -2, width_ + 4, height_ + 4), gradient);
    }

    void stars(int count) {
        for (int star = 0; star < count; ++star) {
            const QPointF place(between(0, width_), between(0, height_ * 0.62));
            const bool isBehindWords = std::abs(place.x() / width_ - 0.5) < 0.3 && place.y() > height_ * 0.15;
            const qreal shine = between(40, 190) * (1 - place.y() / height_) * (isBehindWords ? 0.3 : 1);
            dot(place, between(0.7, 1.7), withAlpha(ink, static_cast<int>(shine)));
        }
    }

    void sun(QPointF centre, qreal radius, const QColor& color) {
        for (const qreal halo : {2.5, 1.9, 1.4}) dot(centre, radius * halo, withAlpha(color, 13));
        dot(centre, radius, color);
    }

    void land(const QColor& far, const QColor& near, Shape shape) {
        for (int ridge = 0; ridge < 4; ++ridge) {
            const qreal base = height_ - 168 + ridge * 26;
            const qreal swing = 44 - ridge * 12;
            painter_.setBrush(mix(far, near, static_cast<float>(ridge) / 3));
            QPolygonF outline = shape == Shape::Peaks && ridge < 2 ? peaks(base, swing) : hills(base, swing);
            painter_.drawPolygon(outline << QPointF(width_ + 2, height_ + 2) << QPointF(-2, height_ + 2));
        }
    }

    /// The distance between the points of an outline. A very wide screen gets no more of them than this
    /// allows.
    qreal strideOf(qreal wanted) const { return std::max(wanted, width_ / 400); }

    QPolygonF hills(qreal base, qreal swing) {
        const qreal phase = between(0, 100);
        const qreal length = between(130, 210);
        QPolygonF outline;
        for (qreal x = -8; x < width_ + 2 * strideOf(8); x += strideOf(8)) {
            const qreal turn = x / length + phase;
            outline << QPointF(x, base + swing * (0.7 * std::sin(turn) + 0.3 * std::sin(turn * 2.3)));
        }
        return outline;
    }

    QPolygonF peaks(qreal base, qreal swing) {
        QPolygonF outline;
        for (qreal x = -20; x < width_ + 2 * strideOf(130); x += strideOf(between(60, 130)))
            outline << QPointF(
                x, base + swing * (outline.size() % 2 == 0 ? between(0, 0.7) : between(-1.5, -0.4)));
        return outline;
    }

    void firs(const QColor& color) {
        painter_.setBrush(color);
        for (int fir = 0; fir < 12; ++fir) {
            const qreal fromEdge = between(0, 190);
            const qreal tall = between(60, 130) - fromEdge / 5;
            const QPointF tip(fir % 2 == 0 ? fromEdge : width_ - fromEdge, height_ - 78 - tall);
            for (const qreal tier : {0.45, 0.72, 1.0}) {
                painter_.drawPolygon(QPolygonF{tip + QPointF(0, tall * (tier - 0.45) * 0.6),
                                               tip + QPointF(0.27, 1) * tall * tier,
                                               tip + QPointF(-0.27, 1) * tall * tier});
            }
        }
    }

    void orbits(QPointF centre, const QColor& color) {
        for (int orbit = 0; orbit < 5; ++orbit) {
            const qreal radius = 110 + orbit * 62;
            painter_.setPen(QPen(withAlpha(color, 52 - orbit * 9), 2));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawEllipse(centre, radius, radius);
            painter_.setPen(Qt::NoPen);
            const qreal first = between(0, 2);
            for (int moon = 0; moon < 3; ++moon) {
                const qreal angle = first + moon * 2 * std::numbers::pi / 3;
                dot(centre + radius * QPointF(std::cos(angle), std::sin(angle)), 7 - orbit,
                    withAlpha(color, 190 - orbit * 30));
            }
        }
    }

    QPainter& painter_;
    qreal width_;
    qreal height_;
    quint32 seed_;
    QRandomGenerator random_;
};

}  // namespace

void paintBackdrop(QPainter& painter, const Card& card, QSizeF size) {
    Scenery scenery(painter, size, seedOf(card.label));
    switch (card.kind) {
        case LoopKind::Title: return scenery.title();
        case LoopKind::Stage: return scenery.stage();
        case LoopKind::GameOver: return scenery.gameOver();
        case LoopKind::Ending: return scenery.ending();
        case LoopKind::Menu: return scenery.menu();
        case LoopKind::Other: return scenery.other();
    }
}

}  // namespace loopgraph::paint
