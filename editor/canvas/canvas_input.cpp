#include "editor/canvas/canvas_input.hpp"

#include <cmath>
#include <utility>

#include <QApplication>
#include <QKeyEvent>
#include <QTimer>
#include <QToolTip>

#include "core/model/describe.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/canvas_editor.hpp"
#include "editor/canvas/gestures.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"

namespace loopgraph {
namespace {

bool isEmptySpace(const std::optional<Hit>& hit) {
    return !hit || hit->part == Hit::Part::Interior;
}

QPoint directionOf(int key) {
    return {(key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up)};
}

Qt::CursorShape cursorFor(const std::optional<Hit>& hit) {
    if (isEmptySpace(hit) || hit->part == Hit::Part::Body || hit->part == Hit::Part::Panel)
        return Qt::ArrowCursor;
    return hit->part == Hit::Part::Edge || hit->part == Hit::Part::ArrowHead ? Qt::CrossCursor
                                                                             : Qt::PointingHandCursor;
}

QString hintFor(const std::optional<Hit>& hit) {
    if (isEmptySpace(hit))
        return CanvasInput::tr(
            "Double-click to add a loop. Drag to select; hold Space to pan. The wheel zooms.");
    if (hit->place.isNote()) return CanvasInput::tr("Drag to move. Double-click to write.");
    switch (hit->part) {
        case Hit::Part::Edge:
            return CanvasInput::tr(
                "Drag to a loop, or to empty space for a new one. With Shift the arrow is a push.");
        case Hit::Part::ArrowHead: return CanvasInput::tr("Drag the arrow to another loop.");
        case Hit::Part::Arrow:
        case Hit::Part::Label:
            return CanvasInput::tr(
                "Double-click to write the rule. Drag an arrow to bend it, or its label to slide it.");
        case Hit::Part::Panel:
            return CanvasInput::tr(
                "Drag to move. Double-click to write its dialogue, or drop an image on it.");
        case Hit::Part::CollapseButton: return CanvasInput::tr("Collapse or expand the group.");
        default:
            return CanvasInput::tr("Drag to move, or from the rim to draw an arrow. Double-click to rename.");
    }
}

}  // namespace

CanvasInput::CanvasInput(CanvasEditor& editor)
    : editor_(editor), canvas_(editor.canvas()), edgeScroll_(new QTimer(this)) {
    canvas_.installEventFilter(this);
    edgeScroll_->setInterval(16);
    connect(edgeScroll_, &QTimer::timeout, this, &CanvasInput::scrollAtEdge);
    // A gesture holds places, which any change may shift.
    connect(&canvas_.document(), &Document::changed, this, &CanvasInput::cancel);
}

CanvasInput::~CanvasInput() {
    cancel();
}

bool CanvasInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
        case QEvent::MouseButtonPress: press(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::MouseMove: move(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::MouseButtonRelease: release(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::MouseButtonDblClick: doubleClick(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::Wheel: wheel(*static_cast<QWheelEvent*>(event)); return true;
        case QEvent::KeyPress:
        case QEvent::KeyRelease: return canvas_.hasFocus() && key(*static_cast<QKeyEvent*>(event));
        case QEvent::ToolTip: showToolTip(static_cast<QHelpEvent*>(event)->pos()); return true;
        case QEvent::NativeGesture:
            if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
                pinch->gestureType() == Qt::ZoomNativeGesture) {
                canvas_.setCamera(canvas_.camera().zoomed(1 + pinch->value(), pinch->position()));
            }
            return true;
        case QEvent::Leave:
            hover(std::nullopt);
            emit hintChanged({});
            return false;
        case QEvent::FocusOut:
            spaceIsDown_ = panning_ = false;
            cancel();
            return false;
        default: return false;
    }
}

void CanvasInput::press(const QMouseEvent& event) {
    cancel();
    pointer_ = event.position();
    canvas_.setFocus();
    if (event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && spaceIsDown_)) {
        panning_ = true;
        return canvas_.setCursor(Qt::ClosedHandCursor);
    }
    Document& document = canvas_.document();
    const std::optional<Hit> hit = canvas_.hitAt(pointer_);
    const bool isLeft = event.button() == Qt::LeftButton;
    const bool toggles = isLeft && event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (isLeft && hit && hit->part == Hit::Part::CollapseButton) return editor_.toggleCollapsed({hit->place});
    canvas_.hideVariable();
    if (!toggles && (isEmptySpace(hit) || !document.selection().contains(hit->place))) {
        document.select(isEmptySpace(hit) ? Selection{} : Selection{hit->place});
    }
    if (isLeft) press_ = {pointer_, hit, toggles};
}

void CanvasInput::move(const QMouseEvent& event) {
    const QPointF before = std::exchange(pointer_, event.position());
    modifiers_ = event.modifiers();
    if (panning_) return canvas_.setCamera(canvas_.camera().panned(pointer_ - before));
    if (press_ && (pointer_ - press_->view).manhattanLength() >= QApplication::startDragDistance() / 2.0) {
        gesture_ = gestureFor(*std::exchange(press_, std::nullopt));
        canvas_.showGesture(gesture_.get());
        edgeScroll_->start();
    }
    if (gesture_) return drag();
    if (!press_) hover(canvas_.hitAt(pointer_));
}

void CanvasInput::release(const QMouseEvent& event) {
    Document& document = canvas_.document();
    panning_ = false;
    if (gesture_) {
        pointer_ = event.position();
        drag();
        // Its edit calls cancel(), which must not destroy it while it runs.
        std::unique_ptr<Gesture> gesture = std::move(gesture_);
        cancel();
        gesture->finish();
    } else if (const auto click = std::exchange(press_, std::nullopt); click && !isEmptySpace(click->hit)) {
        Selection selection = click->toggles ? document.selection() : Selection{};
        if (selection.erase(click->hit->place) == 0) selection.insert(click->hit->place);
        document.select(std::move(selection));
    }
    hover(canvas_.hitAt(event.position()));
}

void CanvasInput::doubleClick(const QMouseEvent& event) {
    const std::optional<Hit> hit = canvas_.hitAt(event.position());
    const bool isButton = hit && hit->part == Hit::Part::CollapseButton;
    if (event.button() != Qt::LeftButton || event.modifiers() || spaceIsDown_ || isButton)
        return press(event);
    cancel();
    if (isEmptySpace(hit)) return editor_.addLoop(canvas_.camera().toScene(event.position()));
    if (hit->part != Hit::Part::Panel) return editor_.editText(hit->place);
    canvas_.document().select({hit->place});
    emit canvas_.document().dialogueRequested();
}

void CanvasInput::wheel(const QWheelEvent& event) {
    constexpr double degreesInANotch = 120;
    const QPointF turn = QPointF(event.angleDelta()) / degreesInANotch;
    const bool isTouchpad = event.deviceType() == QInputDevice::DeviceType::TouchPad;
    if (event.modifiers().testFlag(Qt::ControlModifier) ||
        (!isTouchpad && !event.modifiers() && turn.x() == 0)) {
        canvas_.setCamera(canvas_.camera().zoomed(std::pow(1.2, turn.y()), event.position()));
    } else {
        const QPointF pixels = event.pixelDelta().isNull() ? turn * 60 : QPointF(event.pixelDelta());
        canvas_.setCamera(
            canvas_.camera().panned(event.modifiers() == Qt::ShiftModifier ? pixels.transposed() : pixels));
    }
    if (gesture_) drag();
}

bool CanvasInput::key(const QKeyEvent& event) {
    const bool isPress = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Space) {
        if (event.isAutoRepeat()) return true;
        spaceIsDown_ = isPress;
        if (!panning_) hover(canvas_.hitAt(pointer_));
        return true;
    }
    if (!isPress) return false;
    if (event.key() == Qt::Key_Escape) {
        if (!gesture_) canvas_.document().select({});
        cancel();
        return true;
    }
    const QPoint direction = directionOf(event.key());
    if (direction.isNull()) return false;
    const bool withShift = event.modifiers().testFlag(Qt::ShiftModifier);
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        editor_.selectNeighbour(direction, withShift);
    } else {
        editor_.nudge(direction * (withShift ? 5 : 1), event.isAutoRepeat());
    }
    return true;
}

void CanvasInput::hover(std::optional<Hit> hit) {
    canvas_.setCursor(spaceIsDown_ ? Qt::OpenHandCursor : cursorFor(hit));
    emit hintChanged(hintFor(hit));
    const std::optional<Place> place = isEmptySpace(hit) ? std::nullopt : std::optional(hit->place);
    if (place != canvas_.emphasis().hovered)
        canvas_.emphasize([&](Emphasis& emphasis) { emphasis.hovered = place; });
}

void CanvasInput::showToolTip(QPoint view) {
    const Game& game = canvas_.document().game();
    const std::optional<Hit> hit = canvas_.hitAt(view);
    if (gesture_ || isEmptySpace(hit) || !hit->place.hasOwner()) return QToolTip::hideText();
    QStringList lines;
    if (hit->place.transition) {
        const Transition& transition = transitionAt(game, hit->place);
        lines = {toQt(describeRule(transition)), toQt(describeEffect(game, transition)),
                 toQt(transition.say)};
    } else {
        lines = {toQt(ownerAt(game, hit->place).shownName())};
        if (hit->place.isLoop()) lines << toQt(game.loops[hit->place.index].text);
    }
    lines.removeAll(QString());
    QToolTip::showText(canvas_.mapToGlobal(view), plainToolTip(lines.join('\n')), &canvas_);
}

std::unique_ptr<Gesture> CanvasInput::gestureFor(const PendingPress& press) {
    const QPointF from = canvas_.camera().toScene(press.view);
    if (isEmptySpace(press.hit)) return dragBand(editor_, from);
    Document& document = canvas_.document();
    const auto [place, part] = *press.hit;
    if (part == Hit::Part::Body || part == Hit::Part::Panel) {
        Selection selection = document.selection();
        selection.insert(place);
        document.select(std::move(selection));
        return dragSelection(editor_, place, from);
    }
    document.select({place});
    if (part == Hit::Part::Edge || part == Hit::Part::ArrowHead) return dragArrowHead(editor_, place);
    if (canvas_.diagram().pathOf(place).isEmpty()) return nullptr;
    return part == Hit::Part::Label ? dragLabel(editor_, place) : dragArrowMiddle(editor_, place);
}

void CanvasInput::drag() {
    gesture_->moveTo(canvas_.camera().toScene(pointer_), modifiers_);
    canvas_.update();
}

void CanvasInput::scrollAtEdge() {
    static constexpr double fastest = 24;
    const auto overshoot = [](double at, double size) {
        return std::clamp((at - std::clamp(at, 0.0, size)) / 2, -fastest, fastest);
    };
    const QPointF beyond(overshoot(pointer_.x(), canvas_.width()), overshoot(pointer_.y(), canvas_.height()));
    if (!gesture_ || beyond.isNull()) return;
    canvas_.setCamera(canvas_.camera().panned(-beyond));
    drag();
}

void CanvasInput::cancel() {
    press_.reset();
    edgeScroll_->stop();
    canvas_.showGesture(nullptr);
    gesture_.reset();
}

}  // namespace loopgraph
