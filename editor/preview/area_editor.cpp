#include "editor/preview/area_editor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/preview/area_dialog.hpp"
#include "editor/preview/area_marks.hpp"
#include "editor/tools/edit/areas.hpp"

namespace loopgraph {
namespace {

/// In the widget's pixels.
constexpr double gripReach = 5;

Qt::Edges edgesNear(const QRectF& box, QPointF point) {
    if (!box.adjusted(-gripReach, -gripReach, gripReach, gripReach).contains(point)) return {};
    // A small area keeps a middle by which it can be moved.
    const double x = std::min(gripReach, box.width() / 4);
    const double y = std::min(gripReach, box.height() / 4);
    Qt::Edges edges;
    edges.setFlag(Qt::LeftEdge, point.x() < box.left() + x)
        .setFlag(Qt::RightEdge, point.x() > box.right() - x);
    edges.setFlag(Qt::TopEdge, point.y() < box.top() + y)
        .setFlag(Qt::BottomEdge, point.y() > box.bottom() - y);
    return edges;
}

Qt::CursorShape cursorOfEdges(Qt::Edges edges) {
    if (!edges) return Qt::SizeAllCursor;
    if (!(edges & (Qt::TopEdge | Qt::BottomEdge))) return Qt::SizeHorCursor;
    if (!(edges & (Qt::LeftEdge | Qt::RightEdge))) return Qt::SizeVerCursor;
    return edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                       : Qt::SizeBDiagCursor;
}

Box boxBetween(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(std::abs(a.x - b.x), 1.0),
            std::max(std::abs(a.y - b.y), 1.0)};
}

Box keptOnScreen(Box box, const Screen& screen) {
    box.w = std::clamp<double>(box.w, 1, screen.width);
    box.h = std::clamp<double>(box.h, 1, screen.height);
    box.x = std::clamp(box.x, 0.0, screen.width - box.w);
    box.y = std::clamp(box.y, 0.0, screen.height - box.h);
    return box;
}

}  // namespace

AreaEditor::AreaEditor(Document& document) : PreviewPicture(document) {
    setName(*this, "preview");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    // The drag's place may be another transition's by now.
    connect(&document, &Document::changed, this, [this] { drag_.reset(); });
}

bool AreaEditor::showsAreas() const {
    return request() && !request()->transition;
}

std::vector<Place> AreaEditor::areas() const {
    if (!showsAreas()) return {};
    const Game& game = document_.game();
    const std::optional<Place> chosen = selected();
    std::vector<Place> places;
    for (const Place& place : clickableTransitions(game, request()->loop)) {
        if (!areaOf(place)) continue;
        const auto twin = std::ranges::find_if(places, [&](const Place& other) {
            return other.owner() == place.owner() && areaOf(other) == areaOf(place) &&
                   areaNameOf(transitionAt(game, other)) == areaNameOf(transitionAt(game, place));
        });
        if (twin == places.end()) {
            places.push_back(place);
        } else if (place == chosen) {
            *twin = place;
        }
    }
    return places;
}

std::optional<Place> AreaEditor::selected() const {
    const Selection& selection = document_.selection();
    if (!showsAreas() || selection.size() != 1) return std::nullopt;
    const bool applies =
        std::ranges::count(clickableTransitions(document_.game(), request()->loop), *selection.begin()) > 0;
    return applies ? std::optional(*selection.begin()) : std::nullopt;
}

std::optional<Box> AreaEditor::areaOf(const std::optional<Place>& place) const {
    return place ? transitionAt(document_.game(), *place).area : std::nullopt;
}

std::optional<Place> AreaEditor::areaAt(QPointF point) const {
    std::vector<Place> hit = areas();
    std::erase_if(hit, [&](const Place& place) { return !toWidget(*areaOf(place)).contains(point); });
    // The smallest, or one that lies within another could never be reached.
    const auto size = [this](const Place& place) { return areaOf(place)->w * areaOf(place)->h; };
    return hit.empty() ? std::nullopt : std::optional(std::ranges::min(hit, {}, size));
}

QString AreaEditor::hint() const {
    if (!showsAreas()) return {};
    const std::optional<Place> place = selected();
    if (!place) return "Drag to draw a clickable area";
    if (areaOf(place)) return "Arrow keys move it; with Ctrl, resize";
    return QString("Drag to draw the area of “%1”")
        .arg(toQt(areaNameOf(transitionAt(document_.game(), *place))));
}

void AreaEditor::addInTheMiddle() {
    if (showsAreas()) add(defaultArea(document_.game().screen));
}

void AreaEditor::add(const Box& box) {
    if (const std::optional<Place> place = selected(); place && !areaOf(place))
        return change("Add Area", *place, box);
    unnamed_ = box;
    update();
    askForNewArea(*this, toWidget(box).toRect(), document_, request()->loop, box);
    unnamed_.reset();
    update();
}

void AreaEditor::change(const QString& what, const Place& place, const std::optional<Box>& box,
                        const QString& series) {
    document_.edit(
        what, [&](Game& game) { setArea(game, place, box); }, series);
}

void AreaEditor::nudge(QPoint direction, const QKeyEvent& event) {
    const std::optional<Place> place = selected();
    std::optional<Box> box = areaOf(place);
    if (!box) return;
    const QPoint by = direction * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
    const bool resizes = event.modifiers().testFlag(Qt::ControlModifier);
    (resizes ? box->w : box->x) += by.x();
    (resizes ? box->h : box->y) += by.y();
    if (!event.isAutoRepeat()) ++nudges_;
    change(resizes ? "Resize Area" : "Move Area", *place, keptOnScreen(*box, document_.game().screen),
           QString("area %1").arg(nudges_));
}

/// The transition may hold dialogue and conditions, so it takes a second Delete to remove that too.
void AreaEditor::remove() {
    const std::optional<Place> place = selected();
    if (!place) return;
    if (areaOf(place)) return change("Delete Area", *place, std::nullopt);
    document_.edit("Delete Transition", [&](Game& game, Selection& selection) {
        erase(game, {*place});
        selection = {Place::loop(request()->loop)};
    });
}

void AreaEditor::selectLoop() {
    if (request()) document_.select({Place::loop(request()->loop)});
}

AreaEditor::AreaDrag AreaEditor::dragAt(QPointF point, Qt::KeyboardModifiers modifiers) const {
    const std::optional<Place> place = selected();
    if (modifiers.testFlag(Qt::ShiftModifier)) return {std::nullopt, {}, point};
    if (const std::optional<Box> box = areaOf(place)) {
        if (const Qt::Edges edges = edgesNear(toWidget(*box), point)) return {place, edges, point};
    }
    return {areaAt(point), {}, point};
}

Box AreaEditor::draggedBox(QPointF to) const {
    const Screen& screen = document_.game().screen;
    const Point start = toScreen(drag_->from);
    const Point end = toScreen(to);
    if (!drag_->place) return keptOnScreen(boxBetween(start, end), screen);
    const Box box = *areaOf(drag_->place);
    if (!drag_->edges) return keptOnScreen(box.movedBy({end.x - start.x, end.y - start.y}), screen);
    const auto edge = [&](Qt::Edge which, double held, double old) {
        return drag_->edges.testFlag(which) ? held : old;
    };
    return keptOnScreen(
        boxBetween({edge(Qt::LeftEdge, end.x, box.x), edge(Qt::TopEdge, end.y, box.y)},
                   {edge(Qt::RightEdge, end.x, box.right()), edge(Qt::BottomEdge, end.y, box.bottom())}),
        screen);
}

void AreaEditor::mousePressEvent(QMouseEvent* event) {
    drag_.reset();
    update();
    // A press on a transition's lines goes back to the scene, so that the next area can be drawn at once.
    if (!showsAreas()) selectLoop();
    if (!showsAreas()) return;
    const AreaDrag drag = dragAt(event->position(), event->modifiers());
    const Game before = document_.game();
    if (drag.place) document_.select({*drag.place});
    if (event->button() == Qt::LeftButton && before == document_.game()) drag_ = drag;
}

void AreaEditor::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        const AreaDrag drag = dragAt(event->position(), event->modifiers());
        return setCursor(drag.place      ? cursorOfEdges(drag.edges)
                         : !showsAreas() ? Qt::ArrowCursor
                                         : Qt::CrossCursor);
    }
    if (!drag_->box && (event->position() - drag_->from).manhattanLength() < gripReach) return;
    drag_->box = draggedBox(event->position());
    update();
}

void AreaEditor::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<AreaDrag> drag = std::exchange(drag_, std::nullopt);
    update();
    if (!drag || !showsAreas()) return;
    if (drag->place && drag->box) {
        change(drag->edges ? "Resize Area" : "Move Area", *drag->place, drag->box);
    } else if (drag->box) {
        add(*drag->box);
    } else if (!drag->place) {
        selectLoop();
    }
}

void AreaEditor::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!areaAt(event->position())) return mousePressEvent(event);
    emit inspectRequested();
}

void AreaEditor::keyPressEvent(QKeyEvent* event) {
    if (drag_ && event->key() == Qt::Key_Escape) {
        drag_.reset();
        return update();
    }
    switch (event->key()) {
        case Qt::Key_Left: return nudge({-1, 0}, *event);
        case Qt::Key_Right: return nudge({1, 0}, *event);
        case Qt::Key_Up: return nudge({0, -1}, *event);
        case Qt::Key_Down: return nudge({0, 1}, *event);
        case Qt::Key_A:
        case Qt::Key_Insert:
            return event->modifiers().testFlag(Qt::ControlModifier) ? void() : addInTheMiddle();
        case Qt::Key_Delete:
        case Qt::Key_Backspace: return event->isAutoRepeat() ? void() : remove();
        case Qt::Key_F2:
        case Qt::Key_Enter:
        case Qt::Key_Return: emit inspectRequested(); return;
        case Qt::Key_Escape: return selected() ? selectLoop() : event->ignore();
        default: event->ignore();
    }
}

/// Tab goes through the areas before it leaves the picture.
bool AreaEditor::focusNextPrevChild(bool next) {
    const std::vector<Place> places = areas();
    const auto current = std::ranges::find(places, selected());
    const std::ptrdiff_t wanted = (current == places.end() ? -1 : current - places.begin()) + (next ? 1 : -1);
    if (wanted < 0 || wanted >= std::ssize(places)) {
        if (current != places.end()) selectLoop();
        return QWidget::focusNextPrevChild(next);
    }
    document_.select({places[static_cast<std::size_t>(wanted)]});
    return true;
}

void AreaEditor::contextMenuEvent(QContextMenuEvent* event) {
    if (!showsAreas()) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, as the menu is deleted while the dialog is open.
    connect(menu->addAction("&Add Area…\tA"), &QAction::triggered, this, &AreaEditor::addInTheMiddle,
            Qt::QueuedConnection);
    if (areaOf(selected())) {
        menu->addAction("&Edit in the Inspector\tEnter", this, &AreaEditor::inspectRequested);
        menu->addAction("&Delete Area\tDel", this, &AreaEditor::remove);
    } else if (selected()) {
        menu->addAction("&Delete Transition\tDel", this, &AreaEditor::remove);
    }
    menu->popup(event->globalPos());
}

void AreaEditor::paintEvent(QPaintEvent* event) {
    PreviewPicture::paintEvent(event);
    QPainter painter(this);
    painter.setPen(colourOf(Tone::Accent, palette()));
    if (hasFocus()) painter.drawRect(screenRect().adjusted(-1, -1, 0, 0));
    const std::optional<Place> chosen = selected();
    std::vector<AreaMark> marks;
    for (const Place& place : areas()) {
        const bool isDragged = drag_ && drag_->place == place && drag_->box;
        marks.push_back({toWidget(isDragged ? *drag_->box : *areaOf(place)),
                         toQt(areaNameOf(transitionAt(document_.game(), place))),
                         place == chosen && !unnamed_});
    }
    if (const auto drawn = drag_ && !drag_->place ? drag_->box : unnamed_)
        marks.push_back({toWidget(*drawn), QString("%1 × %2").arg(drawn->w).arg(drawn->h), true});
    paintAreaMarks(painter, std::move(marks), screenRect().toRect(), palette());
}

}  // namespace loopgraph
