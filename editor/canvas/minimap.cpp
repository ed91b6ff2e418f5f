#include "editor/canvas/minimap.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "editor/canvas/canvas.hpp"
#include "editor/document/delay.hpp"

namespace loopgraph {

Minimap::Minimap(Canvas& canvas)
    : QWidget(&canvas), canvas_(canvas), staleness_(makeDelay(this, 150, &Minimap::dropPicture)) {
    setObjectName("minimap");
    setAccessibleName(tr("Minimap"));
    setAttribute(Qt::WA_NoMousePropagation);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setCursor(Qt::PointingHandCursor);
    setFixedSize(168, 112);
    hide();
    // The picture lags behind edits, so that a large game does not pay for it in each of them.
    connect(&canvas, &Canvas::diagramChanged, staleness_, qOverload<>(&QTimer::start));
    connect(&canvas, &Canvas::viewChanged, this, &Minimap::followCanvas);
}

void Minimap::setWanted(bool wanted) {
    wanted_ = wanted;
    followCanvas();
}

void Minimap::followCanvas() {
    constexpr int inset = 10;
    const QRectF bounds = canvas_.diagram().bounds();
    const bool hasRoom = canvas_.width() > 2 * width() && canvas_.height() > 2 * height();
    move(canvas_.width() - width() - inset, canvas_.height() - height() - inset);
    setVisible(wanted_ && hasRoom && !bounds.isEmpty() && !canvas_.visibleScene().contains(bounds));
    update();
}

void Minimap::dropPicture() {
    picture_ = {};
    update();
}

void Minimap::redraw() {
    const QRectF inside = QRectF(rect()).adjusted(8, 8, -8, -8);
    const QRectF bounds = canvas_.diagram().bounds();
    const double zoom = std::min({inside.width() / bounds.width(), inside.height() / bounds.height(), 0.25});
    camera_ = {bounds.center() - inside.center() / zoom, zoom};
    picture_ = QPixmap(size() * devicePixelRatioF());
    picture_.setDevicePixelRatio(devicePixelRatioF());
    picture_.fill(Qt::transparent);
    QPainter painter(&picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().mid().color());
    painter.setBrush(canvas_.theme().background);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setTransform(camera_.transform());
    canvas_.diagram().paintOverview(painter, canvas_.theme());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (picture_.isNull()) redraw();
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
    QColor tint = canvas_.theme().accent;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(tint);
    tint.setAlpha(30);
    painter.setBrush(tint);
    painter.drawRoundedRect(
        camera_.toView(canvas_.visibleScene()) & QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 3, 3);
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    CanvasCamera camera = canvas_.camera();
    camera.origin += camera_.toScene(event->position()) - canvas_.visibleScene().center();
    canvas_.setCamera(camera);
}

}  // namespace loopgraph
