#pragma once

#include <QImage>

#include "player/paint/sheet.hpp"
#include "player/prompt_line.hpp"

namespace loopgraph {

class Viewport;

/// Paints scenes, and knows where their buttons lie. Points are in the game's logical pixels.
/// Each sheet is painted in memory at the screen's own resolution, where edges and letters come out best, and
/// kept until it changes. It holds nothing of OpenGL's, and so outlives a context.
/// The functions that give a bool say whether the picture has changed.
class ScenePainter {
public:
    explicit ScenePainter(QSize screen);

    const Scene& scene() const { return scene_; }
    void show(Scene scene);
    bool setPrompt(const PromptLine& prompt);
    bool hover(std::optional<QPointF> point);
    bool isOverButton() const { return hovered_.has_value(); }

    /// Scrolls the page at that point; or else the first that is too long. A notch is one of a mouse's wheel.
    bool scroll(qreal notches, std::optional<QPointF> point);

    /// For the card that takes a click, which may not be on the screen yet.
    std::optional<Input> inputAt(const Card& card, QPointF point) const;
    /// Of the top layer.
    std::optional<QRectF> boxOf(const Input& input) const;
    QRectF caret() const { return caret_; }

    /// Whether paint() would do nothing but hand on what bodies have drawn.
    bool isOnlyDrawings() const;
    /// The painter's unit must be the real pixel. What bodies have drawn is handed on, each in its turn.
    using Draw = std::function<void(const DrawList&)>;
    void paint(QPainter& painter, const Viewport& viewport, const Draw& draw);

private:
    struct Pane {
        std::optional<paint::SheetContent> content;
        paint::Sheet sheet;
        std::optional<Input> selected;
        QImage image;  // Null when it is out of date.
    };

    paint::SheetContent contentOf(const Card& card, bool isLowest, bool hasDrawing) const;
    void updatePane(std::size_t level);
    void paintPane(QPainter& painter, Pane& pane, const Viewport& viewport);
    QRectF toScreen(const QRectF& onSheet) const;

    qreal unit_;  // Of sheets, in logical pixels.
    QSizeF size_;
    Scene scene_;
    std::vector<Pane> panes_;  // One for each layer.
    Pane captions_;
    PromptLine prompt_;
    std::optional<QPointF> pointer_;
    std::optional<Input> hovered_;
    QRectF caret_;
};

}  // namespace loopgraph
