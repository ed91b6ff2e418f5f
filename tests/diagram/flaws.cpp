#include "tests/diagram/flaws.hpp"

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"

namespace loopgraph::test {
namespace {

class FlawFinder {
public:
    FlawFinder(const Diagram& diagram, const Game& game)
        : diagram_(diagram), game_(game), groups_(game), loops_(game) {
        for (const Place& place : diagram.placesIn(diagram.bounds())) {
            (place.isGroup() && !game.groups[place.index].collapsed ? frames_ : boxes_).push_back(place);
        }
        for (const Place& box : boxes_) expectApart(box, boxes_);
        for (const Place& frame : frames_) inspectFrame(frame);
        forEachTransition(game, [&](const Place& place, const Transition&) {
            if (!diagram.isHidden(place)) inspectTransition(place);
        });
    }

    QString flaws;

private:
    void report(const Place& place, const char* flaw, const Place& other) {
        flaws += QString::fromStdString(describe(game_, place) + flaw + describe(game_, other) + "\n");
    }

    void expectApart(const Place& place, const std::vector<Place>& others) {
        const QRectF rect = diagram_.rectOf(place);
        for (const Place& other : others) {
            if (other != place && rect.intersects(diagram_.rectOf(other))) report(place, " overlaps ", other);
        }
    }

    void inspectFrame(const Place& frame) {
        std::vector<Place> outsiders;
        for (const auto* places : {&boxes_, &frames_}) {
            for (const Place& place : *places) {
                if (place.isNote() ||
                    (place.isGroup() && groups_.holds(place.index, game_.groups[frame.index])))
                    continue;
                if (!groups_.holds(frame.index, ownerAt(game_, place))) {
                    outsiders.push_back(place);
                } else if (!diagram_.rectOf(frame).contains(diagram_.rectOf(place))) {
                    report(place, " sticks out of ", frame);
                }
            }
        }
        expectApart(frame, outsiders);
    }

    void inspectTransition(const Place& place) {
        const auto hit = diagram_.hitAt(diagram_.rectOf(place).center(), 4);
        if (!hit || hit->place != place) report(place, " cannot be picked, but ", hit ? hit->place : Place{});
        const QPainterPath path = diagram_.pathOf(place);
        if (path.isEmpty()) return;
        expectApart(place, boxes_);
        expectApart(place, labels_);
        labels_.push_back(place);

        const auto expectOnRim = [&](QPointF point, const Place& end) {
            const QRectF rect = diagram_.rectOf(end);
            if (!rect.adjusted(-1, -1, 1, 1).contains(point) || rect.adjusted(1, 1, -1, -1).contains(point))
                report(place, " misses ", end);
        };
        const auto target = loops_.find(transitionAt(game_, place).to);
        expectOnRim(path.elementAt(0), place.owner());
        expectOnRim(path.currentPosition(),
                    target && !game_.loops[*target].asStubs ? Place::loop(*target) : place);
        for (const Place& box : boxes_) {
            const QRectF inside = diagram_.rectOf(box).adjusted(1, 1, -1, -1);
            for (int i = 1; i < path.elementCount(); ++i) {
                const QRectF segment = QRectF(path.elementAt(i - 1), QPointF(path.elementAt(i))).normalized();
                if (segment.adjusted(-0.1, -0.1, 0.1, 0.1).intersects(inside))
                    report(place, " runs through ", box);
            }
        }
    }

    const Diagram& diagram_;
    const Game& game_;
    GroupTree groups_;
    LoopIndex loops_;
    std::vector<Place> boxes_;
    std::vector<Place> frames_;
    std::vector<Place> labels_;
};

}  // namespace

QString flawsOf(const Diagram& diagram, const Game& game) {
    return FlawFinder(diagram, game).flaws;
}

QString flawsOf(const Game& game) {
    Diagram diagram;
    diagram.show(game);
    return flawsOf(diagram, game);
}

Game withLoopAt(Game game, std::size_t loop, Point position) {
    game.loops.update(loop, [&](Loop& moved) { moved.position = position; });
    return game;
}

}  // namespace loopgraph::test
