#include "editor/canvas/gestures.hpp"

#include <cmath>

#include <QPainter>

#include "core/model/game_index.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/canvas_editor.hpp"
#include "editor/document/document.hpp"

namespace loopgraph {
namespace {

/// A member that is dropped within this distance of its frame stays in the group, and the frame grows.
constexpr double frameReach = 80;

QPen accentPen(const Canvas& canvas, double width, Qt::PenStyle style) {
    QPen pen(canvas.theme().accent, width, style, Qt::RoundCap);
    pen.setCosmetic(true);
    return pen;
}

class BandGesture final : public Gesture {
public:
    BandGesture(CanvasEditor& editor, QPointF from) : Gesture(editor), from_(from), to_(from) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        to_ = point;
        canvas_.emphasize([&](Emphasis& emphasis) { emphasis.selected = selection(); });
    }

    void finish() override { document_.select(selection()); }

    void paint(QPainter& painter) const override {
        QColor tint = canvas_.theme().accent;
        tint.setAlpha(28);
        painter.setPen(accentPen(canvas_, 1, Qt::SolidLine));
        painter.setBrush(tint);
        painter.drawRect(area());
    }

private:
    QRectF area() const { return QRectF(from_, to_).normalized(); }

    Selection selection() const {
        Selection all = document_.selection();
        for (const Place& place : canvas_.diagram().placesIn(area())) all.insert(place);
        return all;
    }

    QPointF from_;
    QPointF to_;
};

class MoveGesture final : public Gesture {
public:
    MoveGesture(CanvasEditor& editor, const Place& handle, QPointF from)
        : Gesture(editor), from_(from), moving_(withContents(document_.game(), document_.selection())) {
        const Game& game = document_.game();
        centre_ = canvas_.diagram().rectOf(handle).center();
        // A frame's own centre need not lie on the grid, but its members must stay on it.
        anchor_ = handle.isGroup() ? toQt(canvas_.snapped(centre_)) : centre_;
        if (handle.hasOwner()) oldGroup_ = GroupTree(game).find(ownerAt(game, handle).group);
        if (oldGroup_ && moving_.contains(Place::group(*oldGroup_))) oldGroup_.reset();
        if (oldGroup_) {
            const QSizeF size = canvas_.diagram().rectOf(handle).size();
            const QPointF reach(size.width() / 2 + frameReach, size.height() / 2 + frameReach);
            oldFrame_ = canvas_.diagram().rectOf(Place::group(*oldGroup_));
            oldFrame_.adjust(-reach.x(), -reach.y(), reach.x(), reach.y());
        }
        newGroup_ = oldGroup_;
        if (!handle.isLoop()) return;
        for (const Place& other : canvas_.diagram().placesIn(canvas_.visibleScene())) {
            if (other.isLoop() && !moving_.contains(other))
                neighbours_.push_back(canvas_.diagram().rectOf(other).center());
        }
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override {
        const QPointF wanted = anchor_ + point - from_;
        QPointF centre = toQt(canvas_.snapped(wanted));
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
        const bool isNear = oldGroup_ && oldFrame_.contains(drop);
        Game moved = document_.game();
        // Otherwise a frame would go wherever its last members go, and they could never leave it.
        if (oldGroup_ && !keepsGroup && !isNear) moveIntoGroup(moved, document_.selection(), std::nullopt);
        shift(moved, document_.selection(), by_);
        canvas_.preview(moved);
        newGroup_ = canvas_.diagram().groupAt(drop, moving_);
        const bool isOutside =
            isNear && (!newGroup_ || GroupTree(moved).holds(*newGroup_, moved.groups[*oldGroup_]));
        if (keepsGroup || isOutside) newGroup_ = oldGroup_;
        canvas_.emphasize([&](Emphasis& emphasis) { emphasis.dropGroup = newGroup_; });
    }

    void finish() override { editor_.moveSelection(by_, oldGroup_, newGroup_); }

    void paint(QPainter& painter) const override {
        painter.setPen(accentPen(canvas_, 1, Qt::DotLine));
        for (const QLineF& guide : guides_) painter.drawLine(guide);
    }

private:
    /// The closest loop with which the dragged one is nearly in line.
    std::optional<QPointF> neighbourInLine(QPointF centre, qreal (QPointF::*axis)() const) const {
        const double reach = std::min(7 / canvas_.camera().zoom, 14.0);
        std::optional<QPointF> best;
        for (const QPointF& other : neighbours_) {
            if (!canvas_.snapsToGrid() || std::abs((other.*axis)() - (centre.*axis)()) > reach) continue;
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
    std::optional<std::size_t> oldGroup_;
    QRectF oldFrame_;  ///< Grown to hold every centre that is within reach.
    std::optional<std::size_t> newGroup_;
    std::vector<QPointF> neighbours_;
    std::vector<QLineF> guides_;
};

class ConnectGesture final : public Gesture {
public:
    ConnectGesture(CanvasEditor& editor, const Place& place)
        : Gesture(editor), place_(place), source_(canvas_.diagram().rectOf(place.owner())) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override {
        tip_ = point;
        pushes_ = modifiers.testFlag(Qt::ShiftModifier);
        target_.reset();
        overNothing_ = true;
        // A near miss counts too, as a new loop there would overlap the one that was meant.
        const QRectF tip(point, point);
        for (const Place& place : canvas_.diagram().placesIn(tip.adjusted(-45, -25, 45, 25))) {
            if (place.isLoop() && place != place_.owner()) target_ = place;
        }
        for (const Place& place : canvas_.diagram().placesIn(tip.adjusted(-6, -6, 6, 6))) {
            if (place.isLoop()) target_ = place;
        }
        if (const auto hit = canvas_.diagram().hitAt(point, 0); hit && !hit->place.transition) {
            overNothing_ = hit->part == Hit::Part::Interior;
        }
        // An arrow to itself must go out and come back, or each slip of the hand would draw one.
        hasLeft_ = hasLeft_ || place_.kind == PlaceKind::Group ||
                   !source_.adjusted(-16, -16, 16, 16).contains(point);
        canvas_.emphasize([&](Emphasis& emphasis) { emphasis.hovered = target_; });
    }

    void finish() override {
        if (target_ == place_.owner() ? !hasLeft_ : !target_ && !makesALoop()) return;
        const auto target = target_ ? std::optional(target_->index) : std::nullopt;
        editor_.drawArrow(place_, target, tip_, pushes_);
    }

    void paint(QPainter& painter) const override {
        const QPointF tail(std::clamp(tip_.x(), source_.left(), source_.right()),
                           std::clamp(tip_.y(), source_.top(), source_.bottom()));
        const QLineF back(tip_, tail);
        painter.setBrush(Qt::NoBrush);
        if (!target_ && makesALoop()) {
            painter.setPen(accentPen(canvas_, 1, Qt::DashLine));
            painter.drawRoundedRect(QRectF(tip_, tip_).adjusted(-40, -20, 40, 20), 8, 8);
        }
        painter.setPen(accentPen(canvas_, pushes_ ? 4 : 2, Qt::SolidLine));
        painter.drawLine(back);
        for (const double side : {-25.0, 25.0}) {
            painter.drawLine(
                QLineF::fromPolar(11 / canvas_.camera().zoom, back.angle() + side).translated(tip_));
        }
    }

private:
    bool makesALoop() const {
        const QRectF tooClose = source_.adjusted(-40, -30, 40, 30);
        return overNothing_ && !tooClose.contains(tip_);
    }

    Place place_;
    QRectF source_;
    QPointF tip_;
    std::optional<Place> target_;
    bool overNothing_ = false;
    bool hasLeft_ = false;
    bool pushes_ = false;
};

/// Changes how one arrow is drawn, by where the pointer is.
class ReshapeGesture final : public Gesture {
public:
    using Reshape = std::function<void(Transition&, QPointF)>;

    ReshapeGesture(CanvasEditor& editor, const Place& transition, QString name, Reshape reshape)
        : Gesture(editor),
          place_(transition),
          name_(std::move(name)),
          reshape_(std::move(reshape)),
          game_(document_.game()) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        updateTransition(game_, place_, [&](Transition& transition) { reshape_(transition, point); });
        canvas_.preview(game_);
    }

    void finish() override {
        document_.edit(name_, [&](Game& game) { game = game_; });
    }

private:
    Place place_;
    QString name_;
    Reshape reshape_;
    Game game_;
};

}  // namespace

Gesture::Gesture(CanvasEditor& editor)
    : editor_(editor), canvas_(editor.canvas()), document_(canvas_.document()) {}

Gesture::~Gesture() {
    canvas_.endPreview();
    canvas_.emphasize([&](Emphasis& emphasis) {
        emphasis.selected = document_.selection();
        emphasis.dropGroup.reset();
    });
}

std::unique_ptr<Gesture> dragBand(CanvasEditor& editor, QPointF from) {
    return std::make_unique<BandGesture>(editor, from);
}

std::unique_ptr<Gesture> dragSelection(CanvasEditor& editor, const Place& handle, QPointF from) {
    return std::make_unique<MoveGesture>(editor, handle, from);
}

std::unique_ptr<Gesture> dragArrowHead(CanvasEditor& editor, const Place& place) {
    return std::make_unique<ConnectGesture>(editor, place);
}

std::unique_ptr<Gesture> dragArrowMiddle(CanvasEditor& editor, const Place& transition) {
    const Canvas& canvas = editor.canvas();
    const Game& game = canvas.document().game();
    const auto target = LoopIndex(game).find(transitionAt(game, transition).to);
    const QRectF from = canvas.diagram().rectOf(transition.owner());
    const QPointF midpoint =
        (from.center() + (target ? canvas.diagram().rectOf(Place::loop(*target)) : from).center()) / 2;
    return std::make_unique<ReshapeGesture>(
        editor, transition, "Bend Arrow", [&canvas, midpoint](Transition& arrow, QPointF point) {
            const Point bend = canvas.snapped(point - midpoint);
            arrow.bend = bend == Point{} ? std::nullopt : std::optional(bend);
        });
}

std::unique_ptr<Gesture> dragLabel(CanvasEditor& editor, const Place& transition) {
    const Diagram& diagram = editor.canvas().diagram();
    return std::make_unique<ReshapeGesture>(
        editor, transition, "Move Label", [&diagram, transition](Transition& arrow, QPointF point) {
            arrow.labelAt = std::round(100 * diagram.shareAlong(transition, point)) / 100;
        });
}

}  // namespace loopgraph
