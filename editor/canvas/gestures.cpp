#include "editor/canvas/gestures.hpp"

#include <cmath>
#include <utility>

#include <QCoreApplication>
#include <QPainter>

#include "core/model/game_index.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/placing.hpp"
#include "editor/document/document.hpp"

namespace loopgraph {
namespace {

QPen accentPen(const Canvas& canvas, double width, Qt::PenStyle style) {
    QPen pen(canvas.theme().accent, width, style, Qt::RoundCap);
    pen.setCosmetic(true);
    return pen;
}

class CanvasGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(Gesture)

public:
    explicit CanvasGesture(Canvas& on) : canvas(on), document(on.document()) {}
    ~CanvasGesture() override {
        canvas.endPreview();
        canvas.emphasize([&](Emphasis& emphasis) {
            emphasis.selected = document.selection();
            emphasis.dropGroup.reset();
        });
    }

protected:
    Canvas& canvas;
    Document& document;
};

class Band final : public CanvasGesture {
public:
    Band(Canvas& on, QPointF from) : CanvasGesture(on), from_(from), to_(from) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        to_ = point;
        canvas.emphasize([&](Emphasis& emphasis) { emphasis.selected = selection(); });
    }

    std::optional<Place> finish() override {
        document.select(selection());
        return std::nullopt;
    }

    void paint(QPainter& painter) const override {
        QColor tint = canvas.theme().accent;
        tint.setAlpha(28);
        painter.setPen(accentPen(canvas, 1, Qt::SolidLine));
        painter.setBrush(tint);
        painter.drawRect(area());
    }

private:
    QRectF area() const { return QRectF(from_, to_).normalized(); }

    Selection selection() const {
        Selection all = document.selection();
        for (const Place& place : canvas.diagram().placesIn(area())) all.insert(place);
        return all;
    }

    QPointF from_;
    QPointF to_;
};

class Move final : public CanvasGesture {
public:
    Move(Canvas& on, const Place& handle, QPointF from)
        : CanvasGesture(on), from_(from), moving_(withContents(document.game(), document.selection())) {
        const Game& game = document.game();
        centre_ = canvas.diagram().rectOf(handle).center();
        // A frame's own centre need not lie on the grid, but its members must stay on it.
        anchor_ = handle.isGroup() ? toQt(canvas.snapped(centre_)) : centre_;
        if (handle.hasOwner()) home_ = GroupTree(game).find(ownerAt(game, handle).group);
        if (home_ && moving_.contains(Place::group(*home_))) home_.reset();
        if (home_) homeFrame_ = canvas.diagram().rectOf(Place::group(*home_));
        into_ = home_;
        if (!handle.isLoop()) return;
        for (const Place& other : canvas.diagram().placesIn(canvas.visibleScene())) {
            if (other.isLoop() && !moving_.contains(other))
                neighbours_.push_back(canvas.diagram().rectOf(other).center());
        }
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override {
        const QPointF wanted = anchor_ + point - from_;
        QPointF centre = toQt(canvas.snapped(wanted));
        const auto column = neighbourInLine(wanted, &QPointF::x);
        const auto row = neighbourInLine(wanted, &QPointF::y);
        if (column) centre.setX(column->x());
        if (row) centre.setY(row->y());
        guides_.clear();
        for (const auto& neighbour : {column, row}) {
            if (neighbour) guides_.emplace_back(centre, *neighbour);
        }
        by_ = toPoint(centre - anchor_);

        const QPointF drop = centre_ + toQt(by_);
        const bool keepsGroup = modifiers.testFlag(Qt::ShiftModifier) || moving_.begin()->isNote();
        Game moved = document.game();
        // Otherwise a frame would go wherever its last members go, and they could never leave it.
        if (home_ && !keepsGroup && !homeFrame_.contains(drop))
            moveIntoGroup(moved, document.selection(), std::nullopt);
        shift(moved, document.selection(), by_);
        canvas.preview(moved);
        into_ = keepsGroup ? home_ : canvas.diagram().groupAt(drop, moving_);
        canvas.emphasize([&](Emphasis& emphasis) { emphasis.dropGroup = into_; });
    }

    std::optional<Place> finish() override {
        document.edit(tr("Move"), [&](Game& game) {
            if (into_ != home_) moveIntoGroup(game, document.selection(), into_);
            shift(game, document.selection(), by_);
        });
        return std::nullopt;
    }

    void paint(QPainter& painter) const override {
        painter.setPen(accentPen(canvas, 1, Qt::DotLine));
        for (const QLineF& guide : guides_) painter.drawLine(guide);
    }

private:
    /// The closest loop with which the dragged one is nearly in line.
    std::optional<QPointF> neighbourInLine(QPointF centre, qreal (QPointF::*axis)() const) const {
        const double reach = std::min(7 / canvas.camera().zoom, 14.0);
        std::optional<QPointF> best;
        for (const QPointF& other : neighbours_) {
            if (!canvas.snapsToGrid() || std::abs((other.*axis)() - (centre.*axis)()) > reach) continue;
            if (!best || (other - centre).manhattanLength() < (*best - centre).manhattanLength())
                best = other;
        }
        return best;
    }

    QPointF from_;
    Selection moving_;
    QPointF centre_;
    QPointF anchor_;
    Point by_;
    std::optional<std::size_t> home_;
    QRectF homeFrame_;
    std::optional<std::size_t> into_;
    std::vector<QPointF> neighbours_;
    std::vector<QLineF> guides_;
};

class Aim final : public CanvasGesture {
public:
    Aim(Canvas& on, const Place& place)
        : CanvasGesture(on), place_(place), source_(canvas.diagram().rectOf(place.owner())) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override {
        tip_ = point;
        pushes_ = modifiers.testFlag(Qt::ShiftModifier);
        target_.reset();
        overNothing_ = true;
        for (const Place& place : canvas.diagram().placesIn(QRectF(point, point).adjusted(-6, -6, 6, 6))) {
            if (place.isLoop()) target_ = place;
        }
        if (const auto hit = canvas.diagram().hitAt(point, 0); hit && !hit->place.transition) {
            overNothing_ = hit->part == Hit::Part::Interior;
        }
        // An arrow to itself must go out and come back, or each slip of the hand would draw one.
        hasLeft_ = hasLeft_ || place_.kind == Place::Kind::Group ||
                   !source_.adjusted(-16, -16, 16, 16).contains(point);
        canvas.emphasize([&](Emphasis& emphasis) { emphasis.hovered = target_; });
    }

    std::optional<Place> finish() override {
        if (target_ == place_.owner() ? !hasLeft_ : !target_ && !makesALoop()) return std::nullopt;
        std::optional<Place> made;
        const auto change = [&](Game& game, Selection& selection) {
            if (!target_) made = addLoopAt(game, canvas, tip_);
            const Place arrow = aimAt(game, target_ ? target_->index : made->index);
            selection = {made.value_or(arrow)};
        };
        const QString what = place_.transition ? tr("Retarget Transition") : tr("Add Transition");
        return document.edit(what, change, target_ ? QString() : namingSeries(document.game().loops.size()))
                   ? std::nullopt
                   : made;
    }

    void paint(QPainter& painter) const override {
        const QPointF tail(std::clamp(tip_.x(), source_.left(), source_.right()),
                           std::clamp(tip_.y(), source_.top(), source_.bottom()));
        const QLineF back(tip_, tail);
        painter.setBrush(Qt::NoBrush);
        if (!target_ && makesALoop()) {
            painter.setPen(accentPen(canvas, 1, Qt::DashLine));
            painter.drawRoundedRect(QRectF(tip_, tip_).adjusted(-40, -20, 40, 20), 8, 8);
        }
        painter.setPen(accentPen(canvas, pushes_ ? 4 : 2, Qt::SolidLine));
        painter.drawLine(back);
        for (const double side : {-25.0, 25.0}) {
            painter.drawLine(
                QLineF::fromPolar(11 / canvas.camera().zoom, back.angle() + side).translated(tip_));
        }
    }

private:
    bool makesALoop() const {
        const QRectF tooClose = source_.adjusted(-40, -30, 40, 30);
        return overNothing_ && !tooClose.contains(tip_);
    }

    Place aimAt(Game& game, std::size_t target) const {
        if (place_.transition) {
            const std::string id = game.loops[target].id;
            updateTransition(game, place_, [&](Transition& transition) {
                if (std::exchange(transition.to, id) != id) transition.bend.reset();
            });
            return place_;
        }
        Transition transition = suggestTransition(game, place_, target);
        if (pushes_) transition.verb = Verb::Push;
        return addTransition(game, place_, std::move(transition));
    }

    Place place_;
    QRectF source_;
    QPointF tip_;
    std::optional<Place> target_;
    bool overNothing_ = false;
    bool hasLeft_ = false;
    bool pushes_ = false;
};

class Bend final : public CanvasGesture {
public:
    Bend(Canvas& on, const Place& transition) : CanvasGesture(on), place_(transition) {
        const Game& game = document.game();
        const auto target = LoopIndex(game).find(transitionAt(game, transition).to);
        const Place end = target ? Place::loop(*target) : transition.owner();
        midpoint_ =
            (canvas.diagram().rectOf(transition.owner()).center() + canvas.diagram().rectOf(end).center()) /
            2;
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        const Point bend = canvas.snapped(point - midpoint_);
        bend_ = bend == Point{} ? std::nullopt : std::optional(bend);
        Game bent = document.game();
        apply(bent);
        canvas.preview(bent);
    }

    std::optional<Place> finish() override {
        document.edit(tr("Bend Arrow"), [&](Game& game) { apply(game); });
        return std::nullopt;
    }

private:
    void apply(Game& game) const {
        updateTransition(game, place_, [&](Transition& transition) { transition.bend = bend_; });
    }

    Place place_;
    QPointF midpoint_;
    std::optional<Point> bend_;
};

}  // namespace

std::unique_ptr<Gesture> dragBand(Canvas& canvas, QPointF from) {
    return std::make_unique<Band>(canvas, from);
}

std::unique_ptr<Gesture> dragSelection(Canvas& canvas, const Place& handle, QPointF from) {
    return std::make_unique<Move>(canvas, handle, from);
}

std::unique_ptr<Gesture> dragArrowHead(Canvas& canvas, const Place& place) {
    return std::make_unique<Aim>(canvas, place);
}

std::unique_ptr<Gesture> dragArrowMiddle(Canvas& canvas, const Place& transition) {
    return std::make_unique<Bend>(canvas, transition);
}

}  // namespace loopgraph
