#pragma once

#include <QOpenGLFunctions>

#include "player/render/batch.hpp"
#include "player/render/lettering.hpp"

namespace loopgraph {

class Run;

/// Draws the draw lists of one run with OpenGL. Its context must be current whenever it is made, used or
/// destroyed. All that it holds can be made again, so a new context simply gets a new renderer.
class Renderer {
public:
    /// The run must outlive it. It is warned of an image that cannot be decoded.
    explicit Renderer(Run& run);

    /// `pixels` is where the game's screen lies in the framebuffer, as OpenGL counts: from the bottom up.
    void draw(const DrawList& list, QRect pixels);
    /// Frees the images of loops that have ended, and the texts that this frame has not shown.
    void endFrame();

    /// For the last list.
    int calls() const { return batch_.calls(); }

private:
    using Item = DrawList::Item;
    struct Picture {
        Patch patch;
        bool isBroken = false;
        bool wasDrawn = false;
    };

    bool fillsTheScreen(const Item& item) const;
    void add(const DrawList& list, const Item& item);
    void addImage(const Item& item);
    void addText(const DrawList::Text& text, const Item& item);
    void addEllipse(const Item& item);
    void addTurnedRect(const Item& item);
    void addQuad(const Item& item, const std::shared_ptr<Texture>& texture, QRectF source);
    void addOutline(Color color);
    /// In real pixels. `across` and `down` go from -1 to 1.
    QPointF pointOf(const Item& item, double across, double down) const;
    Picture load(std::uint16_t id);

    Run& run_;
    QOpenGLFunctions gl_;
    Atlas atlas_;
    Batch batch_;
    Lettering lettering_;
    std::vector<Picture> pictures_;  // By id.
    std::vector<QPointF> outline_;
    QSize size_;
    float zoomX_ = 1;
    float zoomY_ = 1;
};

}  // namespace loopgraph
