#pragma once

#include <array>
#include <vector>

#include <QOpenGLBuffer>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include "loopgraph/drawing.hpp"
#include "player/render/atlas.hpp"

class QOpenGLFunctions;

namespace loopgraph {

/// Gathers quads, and draws those in a row that share a texture with one call.
class QuadBatch {
public:
    struct QuadVertex {
        float x, y;   ///< In real pixels, from the top left corner of the game's screen.
        float u, v;   ///< In the texture's pixels.
        Color color;  ///< Premultiplied.
    };
    /// The corners in the order in which they go round.
    using Quad = std::array<QuadVertex, 4>;

    explicit QuadBatch(QOpenGLFunctions& gl);

    void begin(QSize pixels);
    void add(const std::shared_ptr<QOpenGLTexture>& texture, const Quad& quad) {
        if (texture != texture_ || quads_.size() == maxQuads) {
            flush();
            texture_ = texture;
        }
        quads_.push_back(quad);
    }
    /// Draws what has been gathered, as before a change of OpenGL's state.
    void flush();
    void end();

    /// Since begin().
    int calls() const { return calls_; }

private:
    // More in one call gain no speed, and the driver keeps several copies of them.
    static constexpr std::size_t maxQuads = 4096;

    QOpenGLFunctions& gl_;
    QOpenGLShaderProgram program_;
    QOpenGLVertexArrayObject arrays_;
    QOpenGLBuffer vertices_;
    QOpenGLBuffer indices_{QOpenGLBuffer::IndexBuffer};
    std::vector<Quad> quads_;
    std::shared_ptr<QOpenGLTexture> texture_;
    int calls_ = 0;
};

}  // namespace loopgraph
