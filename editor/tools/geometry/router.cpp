#include "editor/tools/geometry/router.hpp"

#include "editor/tools/geometry/labels.hpp"

namespace loopgraph::scene {
namespace {

constexpr double usualMargin = 130;
constexpr std::size_t hubArrowEnds = 60;
const Course noCourse{.cost = infinity};

bool isHub(const Node& node) {
    return node.arrowEnds > hubArrowEnds;
}

/// In the lanes, the label goes to the quiet end, where the arrow still runs alone.
bool isQuietAtItsTip(const Arrow& arrow) {
    return isHub(*arrow.ends.from) && arrow.ends.from->arrowEnds > arrow.ends.to->arrowEnds;
}

/// The part of a box or frame that an arrow to `point` would leave from. It is small even if they are not.
Rect partNear(const Rect& rect, Point point) {
    Point at = rect.nearestTo(point);
    if (at == point) {
        const std::array rims{Point{rect.left, at.y}, Point{rect.right, at.y}, Point{at.x, rect.top},
                              Point{at.x, rect.bottom}};
        at = *std::ranges::min_element(rims, {}, [&](Point rim) { return distance(rim, point); });
    }
    const Rect near = Rect::around(at, {500, 500});
    return rect.width() + rect.height() < 600
               ? rect
               : Rect::between(rect.nearestTo(near.corner()), rect.nearestTo({near.right, near.bottom}));
}

Rect windowFor(const Arrow& arrow, const Rect& via, double margin) {
    Rect window = via | partNear(arrow.ends.from->rect, via.centre());
    if (arrow.ends.to) window |= partNear(arrow.ends.to->rect, via.centre());
    return window.grown(margin);
}

Rect headOf(const Arrow& arrow) {
    return partNear(arrow.ends.to->rect, arrow.ends.from->rect.centre());
}

Point bendPointOf(const Arrow& arrow) {
    return (arrow.ends.from->rect.centre() + arrow.ends.to->rect.centre()) * 0.5 + *arrow.bend;
}

/// The level and the upright heading that lead from the arrow's tail towards its tip.
std::array<Point, 2> headingsOf(const Arrow& arrow) {
    const Point way = arrow.ends.to->rect.centre() - arrow.ends.from->rect.centre();
    return {Point{way.x < 0 ? -1.0 : 1.0, 0}, Point{0, way.y < 0 ? -1.0 : 1.0}};
}

void keepCheaper(Course& best, Course other) {
    if (other.cost < best.cost) best = std::move(other);
}

}  // namespace

void Router::route(Arrow& arrow) {
    const bool quick = needsLanes(arrow);
    Course course = quick                              ? noCourse
                    : !arrow.ends.to                   ? stub(arrow)
                    : arrow.bend                       ? bent(arrow)
                    : arrow.ends.to == arrow.ends.from ? looped(arrow)
                                                       : plain(arrow);
    const bool lost = course.cost == infinity;
    arrow.course = lost ? inLanes(arrow) : std::move(course);
    arrow.course.inLanes = lost;
}

bool Router::follow(Arrow& arrow) {
    if (!arrow.course.inLanes || !arrow.ends.to || arrow.bend || !needsLanes(arrow)) return false;
    const bool backwards = isQuietAtItsTip(arrow);
    const Node& quiet = *(backwards ? arrow.ends.to : arrow.ends.from);
    const Node& far = *(backwards ? arrow.ends.from : arrow.ends.to);
    if (quiet.hasMoved()) return false;

    Polyline& line = arrow.course.line;
    if (backwards) std::ranges::reverse(line);
    if (!lanes_.redirect(line, quiet.rect, far.rect, arrow.ends.rank)) return false;
    if (backwards) std::ranges::reverse(line);
    arrow.measure();
    return crosses(line, arrow.course.label.grown(5));
}

bool Router::needsLanes(const Arrow& arrow) const {
    const Node& from = *arrow.ends.from;
    const Node* to = arrow.ends.to;
    if (to && to != &from && !arrow.bend && (isHub(from) || isHub(*to))) return true;
    if (around_.obstacles.isCrowded(from.rect.centre())) return true;
    if (!to) return false;
    const Point bend = arrow.bend ? bendPointOf(arrow) : Point{};
    const Rect span = windowFor(arrow, arrow.bend ? Rect::between(bend, bend) : headOf(arrow), 0);
    return span.width() + span.height() > (arrow.bend ? 5000 : reach_) ||
           around_.obstacles.isCrowded(to->rect.centre());
}

Course Router::inLanes(const Arrow& arrow) {
    const Rect& from = arrow.ends.from->rect;
    const double near = plateFor(arrow.text).width / 2 + 2 * gridStep;
    if (!arrow.ends.to) {
        const Point start{from.right, from.centre().y};
        const Point end = start + Point{3 * gridStep, 0};
        return {{start, end}, Rect::around(end + Point{near - 2 * gridStep, 0}, plateFor(arrow.text))};
    }
    const Rect& to = arrow.ends.to->rect;
    if (arrow.bend) {
        const Point via = bendPointOf(arrow);
        const Point start{from.centre().x, from.nearestTo(via).y};
        const Point end{to.centre().x, to.nearestTo(via).y};
        return {{start, {start.x, via.y}, via, {end.x, via.y}, end}, Rect::around(via, plateFor(arrow.text))};
    }
    const bool backwards = isQuietAtItsTip(arrow);
    Polyline line =
        backwards ? lanes_.between(to, from, arrow.ends.rank) : lanes_.between(from, to, arrow.ends.rank);
    const double liked = distance(line[0], line[1]) + near;
    Course course = labelled(std::move(line), liked, arrow, around_);
    if (backwards) std::ranges::reverse(course.line);
    course.cost += lengthOf(course.line);
    return course;
}

Course Router::plain(const Arrow& arrow) {
    Course best = noCourse;
    if (auto line = straight(arrow)) {
        const double length = lengthOf(*line);
        best = labelled(std::move(*line), length / 2 - 3, arrow, around_);
        best.cost += length;
        if (best.labelCost < costOfAPoorLabel) return best;
    }
    Course found = direct(arrow, usualMargin);
    if (found.cost > 2 * costOfCrossingABox + lengthOf(found.line))
        keepCheaper(found, direct(arrow, 3 * usualMargin));
    keepCheaper(best, std::move(found));
    if (best.cost == infinity || best.labelCost < costOfAPoorLabel) return best;

    // There is no room for the label on the direct way, so the arrow goes where there is.
    const Point middle = (best.line.front() + best.line.back()) * 0.5;
    const Size size = plateFor(arrow.text);
    std::vector<Rect> tried;
    for (const Point shift : {Point{}, {0, -50}, {0, 50}, {-70, 0}, {70, 0}}) {
        const auto slot = slotNear(middle + shift, size, 16, around_.obstacles);
        if (!slot || std::ranges::any_of(tried, [&](const Rect& other) { return other.overlaps(*slot); }))
            continue;
        tried.push_back(*slot);
        for (const Point heading : headingsOf(arrow)) keepCheaper(best, through(arrow, *slot, heading));
    }
    return best;
}

std::optional<Polyline> Router::straight(const Arrow& arrow) const {
    const Rect& from = arrow.ends.from->rect;
    const Rect& to = arrow.ends.to->rect;
    const Size gap = gapBetween(from, to);
    if ((gap.width > 0) == (gap.height > 0) || gap.width + gap.height > 220) return std::nullopt;
    const Rect& smaller =
        (gap.width > 0 ? from.height() < to.height() : from.width() < to.width()) ? from : to;
    const Point liked = snapped(smaller.centre()) + Point{1, 1} * siblingOffset(arrow);
    const Point start =
        from.nearestTo(gap.width > 0 ? Point{to.centre().x, liked.y} : Point{liked.x, to.centre().y});
    const Point end = to.nearestTo(start);
    const Point aside = gap.width > 0 ? Point{0, 9} : Point{9, 0};
    const Rect path = Rect::between(start - aside, end + aside);
    const bool meetsBoth = from.holds(start - aside) && from.holds(start + aside) && to.holds(end - aside) &&
                           to.holds(end + aside);
    if (!meetsBoth || around_.obstacles.find(path, [](const Obstacle&) { return true; })) return std::nullopt;
    return Polyline{start, end};
}

Course Router::direct(const Arrow& arrow, double margin) {
    const Rect window = windowFor(arrow, headOf(arrow), margin);
    survey(maze_, window, arrow, around_);
    const std::vector<Trunk> trunks = trunksFor(arrow, window, around_.obstacles);
    std::vector<Gates> destinations{gatesInto(arrow.ends.to->rect, siblingOffset(arrow))};
    for (const Trunk& trunk : trunks) destinations.push_back(trunk.gates);
    auto way = maze_.search(gatesOutOf(arrow, window), destinations);
    if (!way) return noCourse;

    // The label of a long arrow stays near its tail, where the eye picks the arrow up.
    const double liked = std::min(lengthOf(way->line) / 2, 120 + plateFor(arrow.text).width / 2);
    if (way->destination > 0) {
        for (const Point corner : trunks[way->destination - 1].rest) extend(way->line, corner);
    }
    Course course = labelled(std::move(way->line), liked, arrow, around_);
    course.cost += way->cost;
    return course;
}

Course Router::through(const Arrow& arrow, const Rect& slot, Point heading) {
    const Rect window = windowFor(arrow, slot, 80);
    survey(maze_, window, arrow, around_);
    const Point half = heading * snappedDown((heading.x != 0 ? slot.width() : slot.height()) / 2 + 5);
    const Polyline passage{slot.centre() - half, slot.centre() + half};
    chargeForLabel(maze_, slot);
    const auto first = maze_.search(gatesOutOf(arrow, window), std::array{Gates{{passage.front(), heading}}});
    if (!first) return noCourse;
    chargeForLine(maze_, first->line);
    const auto second =
        maze_.search({{passage.back(), heading}}, std::array{gatesInto(arrow.ends.to->rect, 0)});
    if (!second) return noCourse;
    Course course{first->line, slot, first->cost + second->cost + lengthOf(passage)};
    for (const Point corner : second->line) extend(course.line, corner);
    return course;
}

Course Router::bent(const Arrow& arrow) {
    const Point via = bendPointOf(arrow);
    const Point way = arrow.ends.to->rect.centre() - arrow.ends.from->rect.centre();
    const bool level = way == Point{} ? std::abs(arrow.bend->y) >= std::abs(arrow.bend->x)
                                      : std::abs(way.x) >= std::abs(way.y);
    Course course = through(arrow, Rect::around(snapped(via), {}), headingsOf(arrow)[level ? 0 : 1]);
    if (course.cost == infinity) return course;
    const double liked = distanceAlong(course.line, via);
    return labelled(std::move(course.line), liked, arrow, around_);
}

Course Router::looped(const Arrow& arrow) {
    const Rect& box = arrow.ends.from->rect;
    const Size size = plateFor(arrow.text);
    const Rect ring = box.grown(size.width / 2 + 20, size.height / 2 + 20);
    const Point centre = box.centre();
    Course best = noCourse;
    for (const Point wanted : {Point{centre.x, ring.top},
                               {centre.x, ring.bottom},
                               {ring.right, centre.y},
                               {ring.left, centre.y}}) {
        const auto slot = slotNear(wanted, size, 20, around_.obstacles);
        if (!slot) continue;
        keepCheaper(best,
                    through(arrow, *slot, gapBetween(box, *slot).height > 0 ? Point{1, 0} : Point{0, 1}));
    }
    return best;
}

Course Router::stub(const Arrow& arrow) {
    const Rect& box = arrow.ends.from->rect;
    const Size size = plateFor(arrow.text);
    const Point wanted{box.right + size.width / 2 + 40, box.centre().y};
    auto slot = slotNear(wanted, size, 30, around_.obstacles);
    if (!slot) slot = anySlotNear(wanted, size, 30, around_.obstacles);
    if (!slot) return noCourse;
    const Rect window = windowFor(arrow, *slot, 80);
    survey(maze_, window, arrow, around_);
    chargeForLabel(maze_, *slot);
    auto way = maze_.search(gatesOutOf(arrow, window), std::array{gatesInto(*slot, 0)});
    return way ? Course{std::move(way->line), *slot, double(way->cost)} : noCourse;
}

}  // namespace loopgraph::scene
