#include "editor/diagram/diagram.hpp"

#include <QPainter>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"

namespace loopgraph {

struct Diagram::Parts {
    Game game;
    bool held = false;
    std::map<Place, QRectF> rects;
    std::map<Place, QLineF> arrows;
};

namespace {
QRectF around(Point centre, double width, double height) {
    return {centre.x - width / 2, centre.y - height / 2, width, height};
}
}  // namespace

Diagram::Diagram() : parts_(std::make_unique<Parts>()) {}
Diagram::~Diagram() = default;

void Diagram::show(const Game& game) {
    auto before = std::exchange(parts_->rects, {});
    auto& rects = parts_->rects;
    parts_->game = game;
    parts_->arrows.clear();
    const GroupTree groups(game);
    const LoopIndex loops(game);
    for (std::size_t i = 0; i < game.notes.size(); ++i)
        rects[Place::note(i)] = around(game.notes[i].position, 140, 60);
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        QRectF rect = rects[Place::loop(i)] = around(game.loops[i].position.value_or(Point{}), 100, 40);
        for (auto group = groups.find(game.loops[i].group); group; group = groups.parent(*group)) {
            rects[Place::group(*group)] |= rect = rect.adjusted(-20, -40, 20, 20);
        }
    }
    for (std::size_t i = 0; i < game.groups.size(); ++i) {
        rects.emplace(Place::group(i), around(game.groups[i].position.value_or(Point{}), 160, 100));
        if (parts_->held) rects[Place::group(i)] = before[Place::group(i)];
    }
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        const QRectF from = rects[place.owner()];
        QPointF middle(from.center().x(), from.bottom() + 18 * double(*place.transition + 1));
        if (const auto target = loops.find(transition.to)) {
            const QRectF to = rects[Place::loop(*target)];
            const QLineF line({from.right(), from.center().y()}, {to.left(), to.center().y()});
            middle = (parts_->arrows[place] = line).center();
        }
        rects[place] = around({middle.x(), middle.y()}, 60, 16);
    });
}

void Diagram::holdFrames(bool held) {
    parts_->held = held;
    if (!held) show(Game(parts_->game));
}

QRectF Diagram::bounds() const {
    QRectF all;
    for (const auto& [place, rect] : parts_->rects) all |= rect;
    return all;
}

QRectF Diagram::rectOf(const Place& place) const {
    return parts_->rects.contains(place) ? parts_->rects[place] : QRectF();
}

bool Diagram::isHidden(const Place& place) const {
    return !parts_->rects.contains(place);
}

QPainterPath Diagram::pathOf(const Place& transition) const {
    if (!parts_->arrows.contains(transition)) return {};
    QPainterPath path(parts_->arrows[transition].p1());
    path.lineTo(parts_->arrows[transition].p2());
    return path;
}

std::optional<Hit> Diagram::hitAt(QPointF point, double tolerance) const {
    for (const auto& [place, line] : parts_->arrows) {
        if (QLineF(point, line.p2()).length() < tolerance) return Hit{place, Hit::Part::ArrowHead};
    }
    for (const auto& [place, rect] : parts_->rects) {
        if (place.isGroup() || !rect.adjusted(-7, -7, 7, 7).contains(point)) continue;
        if (place.transition) return Hit{place, Hit::Part::Label};
        const bool inside = place.isNote() || rect.adjusted(7, 7, -7, -7).contains(point);
        return Hit{place, inside ? Hit::Part::Body : Hit::Part::Edge};
    }
    const auto group = groupAt(point, {});
    if (!group) return std::nullopt;
    const Place place = Place::group(*group);
    return Hit{place, point.y() < rectOf(place).top() + 28 ? Hit::Part::Body : Hit::Part::Interior};
}

std::vector<Place> Diagram::placesIn(QRectF band) const {
    std::vector<Place> places;
    for (const auto& [place, rect] : parts_->rects) {
        if (!place.transition && (place.isGroup() ? band.contains(rect) : band.intersects(rect)))
            places.push_back(place);
    }
    return places;
}

std::optional<std::size_t> Diagram::groupAt(QPointF point, const std::set<Place>& ignored) const {
    std::optional<std::size_t> found;
    for (const auto& [place, rect] : parts_->rects) {
        if (!place.isGroup() || ignored.contains(place) || !rect.contains(point)) continue;
        if (!found || rect.width() < rectOf(Place::group(*found)).width()) found = place.index;
    }
    return found;
}

void Diagram::paint(QPainter& painter, const QRectF& exposed, const Theme& theme,
                    const Emphasis& emphasis) const {
    const Game& game = parts_->game;
    painter.setPen(theme.arrow);
    for (const auto& [place, line] : parts_->arrows) painter.drawLine(line);
    for (const auto& [place, rect] : parts_->rects) {
        if (!rect.intersects(exposed)) continue;
        painter.setPen(emphasis.selected.contains(place) ? theme.accent : theme.text);
        painter.setBrush(place.isLoop() ? QBrush(theme.fillOf(game.loops[place.index].kind)) : QBrush());
        painter.drawRoundedRect(rect, 8, 8);
        const std::string text = place.transition ? describeRule(transitionAt(game, place))
                                 : place.isNote() ? game.notes[place.index].text
                                                  : ownerAt(game, place).shownName();
        painter.drawText(rect, place.isGroup() ? Qt::AlignTop : Qt::AlignCenter,
                         QString::fromStdString(text));
    }
}

void Diagram::paintOverview(QPainter& painter, const Theme& theme) const {
    for (const auto& [place, rect] : parts_->rects) {
        if (place.isLoop()) painter.fillRect(rect, theme.arrow);
    }
}

}  // namespace loopgraph
