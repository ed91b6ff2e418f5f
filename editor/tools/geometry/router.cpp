#include "editor/tools/geometry/router.hpp"

#include "editor/tools/geometry/label_placement.hpp"

namespace loopgraph::geometry {
namespace {

constexpr double usualMargin = 130;
constexpr double usualGridPoints = 9000;
constexpr std::size_t hubArrowEnds = 60;
const Route noRoute{.cost = infinity};

bool isHub(const DiagramNode& node) {
    return node.arrowEnds > hubArrowEnds;
}

/// In the lanes, the label goes to the end that is no hub, where the arrow runs alone.
bool startsAtHub(const Arrow& arrow) {
    return isHub(*arrow.ends.from) && arrow.ends.from->arrowEnds > arrow.ends.to->arrowEnds;
}

/// The part of a box or frame that an arrow to `point` would leave from. It is small even if they are not.
Rect nearbyPart(const Rect& rect, Point point) {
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
    Rect window = via | nearbyPart(arrow.ends.from->rect, via.centre());
    if (arrow.ends.to) window |= nearbyPart(arrow.ends.to->rect, via.centre());
    return window.grown(margin);
}

Rect headOf(const Arrow& arrow) {
    return nearbyPart(arrow.ends.to->rect, arrow.ends.from->rect.centre());
}

Point bendPointOf(const Arrow& arrow) {
    return (arrow.ends.from->rect.centre() + arrow.ends.to->rect.centre()) * 0.5 + *arrow.bend;
}

/// The horizontal and the vertical heading that lead from the arrow's tail towards its tip.
std::array<Point, 2> headingsOf(const Arrow& arrow) {
    const Point offset = arrow.ends.to->rect.centre() - arrow.ends.from->rect.centre();
    return {Point{offset.x < 0 ? -1.0 : 1.0, 0}, Point{0, offset.y < 0 ? -1.0 : 1.0}};
}

/// The label of a long arrow stays near its tail, where the eye picks the arrow up, unless it may fork there.
double labelPositionOn(const Polyline& line, const Arrow& arrow) {
    const double length = lengthOf(line);
    if (!arrow.leadsToSideLoop()) return std::min(length / 2 - 3, 120 + arrow.text.size.width / 2);
    const bool endsHorizontally = line.back().y == line.end()[-2].y;
    return std::max(length / 2,
                    length - 20 - (endsHorizontally ? arrow.text.size.width : arrow.text.size.height) / 2);
}

void keepCheaper(Route& best, Route other) {
    if (other.cost < best.cost) best = std::move(other);
}

}  // namespace

void Router::route(Arrow& arrow, Search search) {
    // Arrows come shortest first, so it is the longest that go without a search.
    if (constexpr std::size_t affordable = 4'000'000; effort() > affordable) reach_ = shortestReach;
    Route route = needsLanes(arrow)                  ? noRoute
                  : !arrow.ends.to                   ? stub(arrow)
                  : arrow.bend                       ? bent(arrow)
                  : arrow.ends.to == arrow.ends.from ? looped(arrow)
                                                     : plain(arrow, search);
    const bool isLost = route.cost == infinity;
    arrow.route = isLost ? inLanes(arrow) : std::move(route);
    if (arrow.labelAt && arrow.ends.to)
        arrow.route = withLabel(std::move(arrow.route.line), 0, arrow, context_);
    arrow.route.inLanes = isLost;
}

bool Router::restore(Arrow& arrow) const {
    const Rect& from = arrow.ends.from->rect;
    const auto isBlocked = [&](const Polyline& line) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (context_.obstacles.find(Rect::between(line[i - 1], line[i]),
                                        [](const Obstacle& other) { return other.node != nullptr; }))
                return true;
        }
        return false;
    };
    for (const Arrow::FormerRoute& former : arrow.formerRoutes) {
        const Point shift = from.corner() - former.from.corner();
        if (former.from.moved(shift) != from || former.to.moved(shift) != arrow.targetRect() ||
            former.bend != arrow.bend)
            continue;
        Route route = former.route;
        for (Point& corner : route.line) corner = corner + shift;
        route.label = route.label.moved(shift);
        if (!route.inLanes && isBlocked(route.line)) continue;
        const Size size = arrow.text.size;
        const bool isLabelSame =
            former.labelAt == arrow.labelAt &&
            distance({size.width, size.height}, Point{route.label.width(), route.label.height()}) < 0.01;
        if (!isLabelSame || !isClearForLabel(route.label, context_.obstacles)) {
            if (!arrow.ends.to || route.inLanes) continue;
            const double preferred = distanceAlong(route.line, route.label.centre());
            route = withLabel(std::move(route.line), preferred, arrow, context_);
            if (!arrow.labelAt && route.labelCost >= costOfAPoorLabel) continue;
        }
        arrow.route = std::move(route);
        return true;
    }
    return false;
}

bool Router::follow(Arrow& arrow) {
    if (!arrow.route.inLanes || !arrow.ends.to || arrow.bend || !needsLanes(arrow)) return false;
    const bool backwards = startsAtHub(arrow);
    const DiagramNode& labelEnd = *(backwards ? arrow.ends.to : arrow.ends.from);
    const DiagramNode& farEnd = *(backwards ? arrow.ends.from : arrow.ends.to);
    if (labelEnd.hasMoved()) return false;

    Polyline& line = arrow.route.line;
    if (backwards) std::ranges::reverse(line);
    if (!lanes_.redirect(line, labelEnd.rect, farEnd.rect, arrow.ends.rank)) return false;
    if (backwards) std::ranges::reverse(line);
    arrow.measure();
    return crosses(line, arrow.route.label.grown(5));
}

bool Router::needsLanes(const Arrow& arrow) const {
    const DiagramNode& from = *arrow.ends.from;
    const DiagramNode* to = arrow.ends.to;
    if (to && to != &from && !arrow.bend && (isHub(from) || isHub(*to))) return true;
    if (context_.obstacles.isCrowded(from.rect.centre())) return true;
    if (!to) return false;
    const Point bend = arrow.bend ? bendPointOf(arrow) : Point{};
    const Rect span = windowFor(arrow, arrow.bend ? Rect::between(bend, bend) : headOf(arrow), 0);
    return span.width() + span.height() > (arrow.bend ? 5000 : reach_) ||
           context_.obstacles.isCrowded(to->rect.centre());
}

Route Router::inLanes(const Arrow& arrow) {
    const Rect& from = arrow.ends.from->rect;
    const double near = arrow.text.size.width / 2 + 2 * gridStep;
    if (!arrow.ends.to) {
        const Point start{from.right, from.centre().y};
        const Point end = start + Point{3 * gridStep, 0};
        return {{start, end}, Rect::around(end + Point{near - 2 * gridStep, 0}, arrow.text.size)};
    }
    const Rect& to = arrow.ends.to->rect;
    if (arrow.bend) {
        const Point via = bendPointOf(arrow);
        const Point start{from.centre().x, from.nearestTo(via).y};
        const Point end{to.centre().x, to.nearestTo(via).y};
        return {{start, {start.x, via.y}, via, {end.x, via.y}, end}, Rect::around(via, arrow.text.size)};
    }
    const bool backwards = startsAtHub(arrow);
    Polyline line =
        backwards ? lanes_.between(to, from, arrow.ends.rank) : lanes_.between(from, to, arrow.ends.rank);
    const double preferred = distance(line[0], line[1]) + near;
    Route route = withLabel(std::move(line), preferred, arrow, context_);
    if (backwards) std::ranges::reverse(route.line);
    route.cost += lengthOf(route.line);
    return route;
}

Route Router::plain(const Arrow& arrow, Search search) {
    Route best = noRoute;
    if (auto line = straight(arrow)) {
        const double length = lengthOf(*line);
        best = withLabel(*line, labelPositionOn(*line, arrow), arrow, context_);
        best.cost += length;
        if (best.labelCost < costOfAPoorLabel) return best;
    }
    Route found = search == Search::Wide ? direct(arrow, 4 * usualMargin, 2 * usualGridPoints)
                                         : direct(arrow, usualMargin, usualGridPoints);
    if (found.cost > 2 * costOfCrossingABox + lengthOf(found.line))
        keepCheaper(found, direct(arrow, 3 * usualMargin, 6 * usualGridPoints));
    keepCheaper(best, std::move(found));
    if (best.cost == infinity || best.labelCost < costOfAPoorLabel) return best;

    // There is no room for the label on the direct way, so the arrow goes where there is.
    const Point middle = (best.line.front() + best.line.back()) * 0.5;
    const Size size = arrow.text.size;
    std::vector<Rect> tried;
    for (const Point shift : {Point{}, {0, -50}, {0, 50}, {-70, 0}, {70, 0}}) {
        const auto slot = slotNear(middle + shift, size, 16, context_.obstacles);
        if (!slot || std::ranges::any_of(tried, [&](const Rect& other) { return other.overlaps(*slot); }))
            continue;
        tried.push_back(*slot);
        for (const Point heading : headingsOf(arrow))
            keepCheaper(best, through(arrow, *slot, heading, best.cost));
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
    const Point preferred = snapped(smaller.centre()) + Point{1, 1} * siblingOffset(arrow);
    const Point start =
        from.nearestTo(gap.width > 0 ? Point{to.centre().x, preferred.y} : Point{preferred.x, to.centre().y});
    const Point end = to.nearestTo(start);
    const Point aside = gap.width > 0 ? Point{0, 9} : Point{9, 0};
    const Rect path = Rect::between(start - aside, end + aside);
    const bool meetsBoth = from.holds(start - aside) && from.holds(start + aside) && to.holds(end - aside) &&
                           to.holds(end + aside);
    if (!meetsBoth || context_.obstacles.find(path, [](const Obstacle&) { return true; }))
        return std::nullopt;
    return Polyline{start, end};
}

void Router::prepareGrid(const Arrow& arrow, const Rect& window, const Rect& via, double maxPoints) {
    std::vector<Rect> detailed{via.grown(3 * gridStep)};
    for (const DiagramNode* end : {arrow.ends.from, arrow.ends.to}) {
        if (end) detailed.push_back(nearbyPart(end->rect, via.centre()).grown(3 * gridStep));
    }
    grid_.reset(window, detailed, maxPoints);
    loadCosts(grid_, window, arrow, context_);
}

Route Router::direct(const Arrow& arrow, double margin, double maxPoints) {
    const Rect between = windowFor(arrow, headOf(arrow), 0);
    Rect window = between.grown(margin);
    // There must be a way around the frames that lie between the ends.
    for (const DiagramNode* frame : context_.frames) {
        if (frame->rect.overlaps(between) && isForeignFrame(*frame, arrow))
            window |= frame->rect.grown(6 * gridStep);
    }
    if (window.width() + window.height() > 2 * longestReach) return noRoute;
    std::vector<Trunk> trunks = approachesFor(arrow, context_.obstacles);
    std::vector<Ports> destinations{portsInto(arrow.ends.to->rect, siblingOffset(arrow))};
    // Without such an approach, its label could end up on the shared trunk.
    const bool mayFork = !trunks.empty();
    Rect head = headOf(arrow);
    for (const Trunk& approach : trunks) {
        head |= Rect::around(approach.ports.front().point, {});
        for (Port& port : destinations.front()) port.cost += 2 * crossingCost;
    }
    window |= head.grown(4 * gridStep);
    prepareGrid(arrow, window, head, maxPoints);
    if (trunks.empty()) trunks = trunksFor(arrow, window, context_.obstacles);
    for (const Trunk& trunk : trunks) destinations.push_back(trunk.ports);
    Ports starts = mayFork ? forksFor(arrow) : Ports{};
    std::ranges::copy(portsOutOf(arrow, window), std::back_inserter(starts));
    auto path = grid_.search(starts, destinations);
    if (!path) return noRoute;
    if (mayFork) {
        Polyline line = lineUpToFork(arrow, path->line.front());
        for (const Point corner : path->line) extend(line, corner);
        path->line = std::move(line);
    }

    double preferred = labelPositionOn(path->line, arrow);
    if (path->destination > 0) {
        for (const Point corner : trunks[path->destination - 1].rest) extend(path->line, corner);
        if (arrow.leadsToSideLoop()) preferred = labelPositionOn(path->line, arrow);
    }
    Route route = withLabel(std::move(path->line), preferred, arrow, context_);
    route.cost += path->cost;
    return route;
}

Route Router::through(const Arrow& arrow, const Rect& slot, Point heading, double limit) {
    const Rect window = windowFor(arrow, slot, 80);
    prepareGrid(arrow, window, slot, usualGridPoints);
    const Point half = heading * snappedDown((heading.x != 0 ? slot.width() : slot.height()) / 2 + 5);
    const Polyline passage{slot.centre() - half, slot.centre() + half};
    addLabelCost(grid_, slot);
    limit -= lengthOf(passage);
    // A search does not count the steps at its ports.
    const double leastOfSecond = std::max(0.0, distance(slot, arrow.ends.to->rect) - 4 * gridStep);
    const auto first = grid_.search(portsOutOf(arrow, window), std::array{Ports{{passage.front(), heading}}},
                                    limit - leastOfSecond);
    if (!first) return noRoute;
    addLineCost(grid_, first->line);
    const auto second = grid_.search({{passage.back(), heading}},
                                     std::array{portsInto(arrow.ends.to->rect, 0)}, limit - first->cost);
    if (!second) return noRoute;
    Route route{first->line, slot, first->cost + second->cost + lengthOf(passage)};
    for (const Point corner : second->line) extend(route.line, corner);
    return route;
}

Route Router::bent(const Arrow& arrow) {
    const Point via = bendPointOf(arrow);
    const Point offset = arrow.ends.to->rect.centre() - arrow.ends.from->rect.centre();
    const bool horizontal = offset == Point{} ? std::abs(arrow.bend->y) >= std::abs(arrow.bend->x)
                                              : std::abs(offset.x) >= std::abs(offset.y);
    Route route = through(arrow, Rect::around(snapped(via), {}), headingsOf(arrow)[horizontal ? 0 : 1]);
    if (route.cost == infinity) return route;
    const double preferred = distanceAlong(route.line, via);
    return withLabel(std::move(route.line), preferred, arrow, context_);
}

Route Router::looped(const Arrow& arrow) {
    const Rect& box = arrow.ends.from->rect;
    const Size size = arrow.text.size;
    const Rect ring = box.grown(size.width / 2 + 20, size.height / 2 + 20);
    const Point centre = box.centre();
    Route best = noRoute;
    for (const Point wanted : {Point{centre.x, ring.top},
                               {centre.x, ring.bottom},
                               {ring.right, centre.y},
                               {ring.left, centre.y}}) {
        const auto slot = slotNear(wanted, size, 20, context_.obstacles);
        if (!slot) continue;
        keepCheaper(best, through(arrow, *slot, gapBetween(box, *slot).height > 0 ? Point{1, 0} : Point{0, 1},
                                  best.cost));
    }
    return best;
}

Route Router::stub(const Arrow& arrow) {
    constexpr double length = 30;
    const Rect& box = arrow.ends.from->rect;
    const Size size = arrow.text.size;
    const Rect ring = box.grown(size.width / 2 + length, size.height / 2 + length);
    const Point centre = box.centre();
    std::optional<Rect> slot;
    for (const Point wanted : {Point{ring.right, centre.y},
                               {centre.x, ring.bottom},
                               {ring.left, centre.y},
                               {centre.x, ring.top}}) {
        const auto other = slotNear(wanted, size, length - gridStep, context_.obstacles);
        if (other && (!slot || distance(*other, box) + 2 * gridStep < distance(*slot, box))) slot = other;
    }
    if (!slot) slot = anySlotNear(centre, size, length, context_.obstacles);
    if (!slot) return noRoute;
    const Rect window = windowFor(arrow, *slot, 50);
    prepareGrid(arrow, window, *slot, usualGridPoints);
    addLabelCost(grid_, *slot);
    auto path = grid_.search(portsOutOf(arrow, window), std::array{portsInto(*slot, 0)});
    return path ? Route{std::move(path->line), *slot, double(path->cost)} : noRoute;
}

}  // namespace loopgraph::geometry
