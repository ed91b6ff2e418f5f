#pragma once

#include <functional>

#include <QWidget>

#include "editor/canvas/camera.hpp"
#include "editor/diagram/diagram.hpp"
#include "editor/diagram/thumbnails.hpp"
#include "editor/tools/edit/edit.hpp"

class QTimer;

namespace loopgraph {

class Document;
class Gesture;

/// Shows a document's diagram through a camera. It changes nothing: CanvasInput and CanvasEditor do that.
class Canvas final : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Document& document);

    Document& document() const { return document_; }
    const Diagram& diagram() const { return diagram_; }
    const Thumbnails& thumbnails() const { return thumbnails_; }
    const Theme& theme() const { return theme_; }
    const Emphasis& emphasis() const { return emphasis_; }

    const CanvasCamera& camera() const { return camera_; }
    void setCamera(const CanvasCamera& camera);
    QRectF visibleScene() const { return camera_.toScene(QRectF(rect())); }
    /// Shows everything, and goes on doing so as the widget is resized, until the user takes over.
    void fit();
    void fitTo(const Selection& places);
    /// Pans just enough to show the place.
    void bringIntoView(const Place& place);

    bool snapsToGrid() const { return snaps_; }
    void setSnapsToGrid(bool snaps);
    /// The nearest point at which a centre may lie.
    Point snapped(QPointF scene) const;

    /// What lies at a point of the view.
    std::optional<Hit> hitAt(QPointF view) const;
    QRectF boundsOf(const Selection& places) const;

    /// Has `paint` draw over the diagram from now on, in the scene's coordinates.
    void addOverlay(std::function<void(QPainter&)> paint) { overlays_.push_back(std::move(paint)); }
    /// Has the gesture draw over the diagram; null for none.
    void showGesture(const Gesture* gesture);
    /// Shows a game that is not the document's, as a drag would leave it, with frames held.
    void preview(const Game& game);
    void endPreview();

    /// Ends the highlighting of a variable's uses.
    void hideVariable() { showSelection(); }

    /// For what is not the selection: a play-test, findings, hovering.
    void emphasize(const std::function<void(Emphasis&)>& change);

signals:
    /// The camera, the size, the theme or the diagram's geometry has changed.
    void viewChanged();
    void diagramChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void showDocument();
    void settle();
    void showSelection();
    void showVariable(const std::string& name);
    void reveal(const Place& place);
    void updateAround(const QRectF& scene);
    void paintGrid(QPainter& painter, const QRect& exposed) const;

    Document& document_;
    Thumbnails thumbnails_{[this] { update(); }};
    Diagram diagram_;
    Theme theme_;
    Emphasis emphasis_;
    Game emphasized_;  ///< The version in which the selection's relations were last looked up.
    CanvasCamera camera_;
    std::vector<std::function<void(QPainter&)>> overlays_;
    QTimer* settling_;
    const Gesture* gesture_ = nullptr;
    bool keepsFitting_ = true;
    bool snaps_ = true;
};

}  // namespace loopgraph
