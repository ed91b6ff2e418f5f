#include "editor/canvas/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QPaintEvent>
#include <QPainter>

#include "core/model/expression.hpp"
#include "editor/canvas/gestures.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

constexpr double margin = 20;
constexpr double mostZoomWhenFitting = 1.15;

/// How far the span from `low` to `high` must move to lie between 0 and `size`, or at least to start there.
double shiftInto(double low, double high, double size) {
    if (low < 0) return high > size ? 0 : -low;
    return high > size ? std::max(size - high, -low) : 0;
}

/// Highlights what is selected and what has to do with it, in place of what was before.
void emphasizeSelection(Emphasis& emphasis, const Game& game, const Selection& selection) {
    emphasis.selected = selection;
    emphasis.related = emphasis.shadowed = emphasis.incoming = emphasis.writers = emphasis.readers = {};
    emphasis.dimsTheRest = false;
    if (selection.size() != 1) return;
    const Place place = *selection.begin();
    if (place.transition) {
        emphasis.related = returnTargets(game, place);
    } else if (place.hasOwner()) {
        for (const Place& applying : transitionsAt(game, GroupTree(game), place)) {
            if (applying.owner() != place) emphasis.related.insert(applying);
        }
        emphasis.shadowed = hiddenByPriority(game, place);
    }
    if (!place.isLoop()) return;
    // In a small game, the highlights stand out well enough.
    constexpr std::size_t smallGame = 8;
    emphasis.dimsTheRest = game.loops.size() > smallGame;
    for (const Place& arrow : arrowsInto(game, place)) emphasis.incoming.insert(arrow);
}

}  // namespace

Canvas::Canvas(Document& document)
    : document_(document), theme_(themeOf(palette())), settling_(makeDelay(this, 300, &Canvas::settle)) {
    setObjectName("canvas");
    setAccessibleName(tr("Canvas"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 160);
    connect(&document, &Document::changed, this, &Canvas::showDocument);
    connect(&document, &Document::selectionChanged, this, &Canvas::showSelection);
    connect(&document, &Document::variablePicked, this, &Canvas::showVariable);
    connect(&document, &Document::wasReset, this, &Canvas::fit);
    connect(&document, &Document::revealRequested, this, &Canvas::reveal);
    const auto reloadImages = [this] { thumbnails_.setFiles(document_.files()); };
    connect(&document, &Document::pathChanged, this, reloadImages);
    connect(&document, &Document::filesChanged, this, reloadImages);
    reloadImages();
    diagram_.setImages(
        [this](const std::string& path, int pixels) { return thumbnails_.imageOf(path, pixels); });
    diagram_.show(document.game());
}

void Canvas::setCamera(const CanvasCamera& camera) {
    keepsFitting_ = false;
    camera_ = camera;
    update();
    emit viewChanged();
}

void Canvas::fit() {
    const QRectF view = QRectF(rect()).adjusted(margin, margin, -margin, -margin);
    const QRectF bounds = diagram_.bounds();
    setCamera(CanvasCamera::fitting(bounds, view, bounds.isEmpty() ? 1 : mostZoomWhenFitting));
    keepsFitting_ = true;
}

void Canvas::fitTo(const Selection& places) {
    const QRectF bounds = boundsOf(places);
    if (bounds.isNull()) return fit();
    const QRectF view = QRectF(rect()).adjusted(2 * margin, 2 * margin, -2 * margin, -2 * margin);
    setCamera(CanvasCamera::fitting(bounds, view, mostZoomWhenFitting));
}

void Canvas::bringIntoView(const Place& place) {
    const QRectF scene = diagram_.rectOf(place);
    if (scene.isNull() || visibleScene().contains(scene)) return;
    const QRectF box = camera_.toView(scene).adjusted(-3 * margin, -3 * margin, 3 * margin, 3 * margin);
    setCamera(camera_.panned(
        {shiftInto(box.left(), box.right(), width()), shiftInto(box.top(), box.bottom(), height())}));
}

void Canvas::reveal(const Place& place) {
    constexpr double leastLegibleZoom = 0.4;
    if (place == Place{}) return;
    if (camera_.zoom < leastLegibleZoom) return fitTo({place});
    bringIntoView(place);
}

void Canvas::setSnapsToGrid(bool snaps) {
    snaps_ = snaps;
    update();
}

Point Canvas::snapped(QPointF scene) const {
    const double step = snaps_ ? gridStep : 1;
    const auto snap = [&](double value) {
        return std::clamp(std::round(value / step) * step, -limits::coordinate, limits::coordinate);
    };
    return {snap(scene.x()), snap(scene.y())};
}

std::optional<Hit> Canvas::hitAt(QPointF view) const {
    constexpr double reach = 5;
    return diagram_.hitAt(camera_.toScene(view), reach / camera_.zoom, emphasis_.selected);
}

QRectF Canvas::boundsOf(const Selection& places) const {
    QRectF bounds;
    for (const Place& place : places) {
        bounds |= diagram_.rectOf(place);
        if (place.transition) bounds |= diagram_.pathOf(place).boundingRect();
    }
    return bounds;
}

void Canvas::showGesture(const Gesture* gesture) {
    if (std::exchange(gesture_, gesture) != gesture) update();
}

void Canvas::preview(const Game& game) {
    settling_->stop();
    diagram_.holdFrames(true);
    diagram_.show(game);
    update();
}

void Canvas::endPreview() {
    diagram_.show(document_.game());
    diagram_.holdFrames(false);
    update();
}

void Canvas::emphasize(const std::function<void(Emphasis&)>& change) {
    Emphasis before = emphasis_;
    change(emphasis_);
    // Problems come and go as the user types, and each has only a badge.
    std::vector<std::pair<Place, bool>> badges;
    std::set_symmetric_difference(before.problems.begin(), before.problems.end(), emphasis_.problems.begin(),
                                  emphasis_.problems.end(), std::back_inserter(badges));
    before.problems = emphasis_.problems;
    if (before != emphasis_) return update();
    QRectF area;
    for (const auto& [place, isError] : badges) area |= diagram_.rectOf(place);
    if (!area.isNull()) updateAround(area);
}

/// With room for rings, badges and handles, which have a size in the scene and a least one in pixels.
void Canvas::updateAround(const QRectF& scene) {
    const double reach = 16 * camera_.zoom + 10;
    update((camera_.toView(scene).adjusted(-reach, -reach, reach, reach) & rect()).toAlignedRect());
}

void Canvas::showDocument() {
    keepsFitting_ = false;
    // Typing, or a held key, is shown as a drag is: frames follow only once it pauses.
    if (document_.isInASeries()) diagram_.holdFrames(true);
    const QRectF bounds = diagram_.bounds();
    const std::optional<QRectF> damage = diagram_.show(document_.game());
    document_.isInASeries() ? settling_->start() : settle();
    if (emphasis_.hovered) emphasize([](Emphasis& emphasis) { emphasis.hovered.reset(); });
    if (emphasis_.selected != document_.selection() || !playAlike(emphasized_, document_.game()))
        showSelection();
    if (damage && diagram_.bounds() == bounds) return updateAround(*damage);
    update();
    emit diagramChanged();
    emit viewChanged();
}

void Canvas::settle() {
    settling_->stop();
    const auto frames = [this] {
        std::vector<QRectF> rects;
        for (std::size_t i = 0; i < document_.game().groups.size(); ++i)
            rects.push_back(diagram_.rectOf(Place::group(i)));
        return rects;
    };
    const std::vector<QRectF> held = frames();
    diagram_.holdFrames(false);
    if (frames() == held) return;
    update();
    emit diagramChanged();
    emit viewChanged();
}

void Canvas::showSelection() {
    emphasized_ = document_.game();
    emphasize([&](Emphasis& emphasis) { emphasizeSelection(emphasis, emphasized_, document_.selection()); });
}

void Canvas::showVariable(const std::string& name) {
    document_.select({});
    showSelection();
    const Game& game = document_.game();
    const auto sets = [&](const std::string& assignment) {
        const std::vector<std::string_view> names = namesIn(assignment);
        return !names.empty() && names.front() == name;
    };
    for (const Place& place : usesOfVariable(game, name)) {
        if (place.isLoop()) emphasis_.readers.insert(place);
        if (!place.transition) continue;
        const Transition& transition = transitionAt(game, place);
        const bool isWriter =
            std::ranges::any_of(transition.set, sets) || std::ranges::any_of(transition.with, sets);
        (isWriter ? emphasis_.writers : emphasis_.readers).insert(place);
    }
    emphasis_.dimsTheRest = true;
    update();
}

void Canvas::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(event->rect(), theme_.background);
    if (snaps_) paintGrid(painter, event->rect());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(camera_.transform());
    diagram_.paint(painter, visibleScene(), theme_, emphasis_, camera_.toScene(QRectF(event->rect())));
    for (const auto& paint : overlays_) paint(painter);
    if (gesture_) gesture_->paint(painter);
}

void Canvas::paintGrid(QPainter& painter, const QRect& exposed) const {
    constexpr double leastPixelsApart = 18;
    double step = 2 * gridStep;
    while (step * camera_.zoom < leastPixelsApart) step *= 2;
    const QRectF scene = camera_.toScene(QRectF(exposed.adjusted(-2, -2, 2, 2)));
    const QPointF first(std::ceil(scene.left() / step), std::ceil(scene.top() / step));
    for (int row = 0; row * step <= scene.height(); ++row) {
        for (int column = 0; column * step <= scene.width(); ++column) {
            const QPoint dot = camera_.toView((first + QPointF(column, row)) * step).toPoint();
            painter.fillRect(dot.x() - 1, dot.y() - 1, 2, 2, theme_.grid);
        }
    }
}

void Canvas::resizeEvent(QResizeEvent* event) {
    // A panel that opens must not cover a picture that was wholly in view.
    const QRectF bounds = diagram_.bounds();
    const bool wasInView =
        !bounds.isEmpty() && camera_.toScene(QRectF(QPointF(), event->oldSize())).contains(bounds);
    if (keepsFitting_ || (wasInView && !visibleScene().contains(bounds))) return fit();
    emit viewChanged();
}

void Canvas::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() != QEvent::PaletteChange) return;
    theme_ = themeOf(palette());
    emit diagramChanged();
}

}  // namespace loopgraph
