#pragma once

#include <functional>
#include <map>
#include <optional>

#include <QOpenGLFunctions>

#include "player/render/quad_batch.hpp"
#include "player/render/text_cache.hpp"
#include "player/viewport.hpp"

namespace loopgraph {

/// Draws the frames of one run with OpenGL. Its context must be current whenever it is made, used or
/// destroyed. All that it holds can be made again, so a new context simply gets a new renderer.
class Renderer {
public:
    /// Above this, the images that were drawn longest ago are freed. Those of the present frame never are.
    static constexpr std::size_t textureBudget = std::size_t{128} << 20U;

    /// Returns a null image if it cannot be loaded or is too large. That is drawn in magenta.
    using LoadImage = std::function<QImage(std::uint16_t id, int maxSide)>;

    explicit Renderer(LoadImage loadImage);

    /// The framebuffer must be black.
    void draw(const Frame& frame, const Viewport& viewport);

    /// For the last frame.
    int calls() const { return batch_.calls(); }

private:
    struct LoadedImage {
        AtlasRegion region;
        bool isBroken = false;
        std::int64_t lastFrame = 0;
    };

    void freeOldImages();
    std::shared_ptr<QOpenGLTexture> takeSpareTexture(QSize size);
    /// `halvings` is given for an image that is scaled smoothly.
    LoadedImage load(std::uint16_t id, std::optional<int> halvings = {});
    void addImage(const DrawList::Item& item);
    void drawList(const DrawList& list);
    void clear(Color color);
    void clip(const QRect& box);
    void add(const DrawList& list, const DrawList::Item& item);
    QuadBatch::Quad quadOf(const DrawList::Item& item, QRectF source) const;
    void addSmoothShape(const DrawList::Item& item, double radiusX, double radiusY);
    /// In real pixels, of a point that is given from the item's middle.
    QPointF pointOf(const DrawList::Item& item, double x, double y) const;

    LoadImage loadImage_;
    QOpenGLFunctions gl_;
    Atlas atlas_;
    QuadBatch batch_;
    TextCache texts_;
    std::vector<LoadedImage> images_;  // By id.
    // By id and halvings, while in sight.
    std::map<std::pair<std::uint16_t, int>, LoadedImage> smoothImages_;
    std::shared_ptr<QOpenGLTexture> fadingOut_;
    std::vector<QPointF> outline_;
    std::int64_t frameNumber_ = 0;
    QRect pixels_;  // From the bottom up.
    QSize screen_;
    float zoomX_ = 1;
    float zoomY_ = 1;
};

}  // namespace loopgraph
