#include "player/render/quad_batch.hpp"

#include <QOpenGLFunctions>

namespace loopgraph {
namespace {

enum Attribute : std::uint8_t { Position, Texel, Tint, AttributeCount };

// These suit OpenGL 2 and OpenGL ES 2 alike.
constexpr const char* vertexShader = R"(
attribute highp vec2 position;
attribute highp vec2 texel;
attribute lowp vec4 tint;
uniform highp vec2 screenSize;
uniform highp vec2 pictureSize;
varying highp vec2 place;
varying lowp vec4 color;
void main() {
    place = texel / pictureSize;
    color = tint;
    gl_Position = vec4(position / screenSize * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
})";

constexpr const char* fragmentShader = R"(
uniform sampler2D picture;
varying highp vec2 place;
varying lowp vec4 color;
void main() {
    gl_FragColor = texture2D(picture, place) * color;
})";

}  // namespace

QuadBatch::QuadBatch(QOpenGLFunctions& gl) : gl_(gl) {
    program_.addCacheableShaderFromSourceCode(QOpenGLShader::Vertex, vertexShader);
    program_.addCacheableShaderFromSourceCode(QOpenGLShader::Fragment, fragmentShader);
    program_.bindAttributeLocation("position", Position);
    program_.bindAttributeLocation("texel", Texel);
    program_.bindAttributeLocation("tint", Tint);
    program_.link();

    std::vector<std::uint16_t> indices;
    indices.reserve(maxQuads * 6);
    for (std::size_t quad = 0; quad < maxQuads; ++quad) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
            indices.push_back(static_cast<std::uint16_t>(quad * 4 + corner));
    }
    arrays_.create();
    const QOpenGLVertexArrayObject::Binder bound(&arrays_);
    vertices_.create();
    vertices_.setUsagePattern(QOpenGLBuffer::StreamDraw);
    indices_.create();
    indices_.bind();
    indices_.allocate(indices.data(), static_cast<int>(indices.size() * sizeof(std::uint16_t)));
}

void QuadBatch::begin(QSize pixels) {
    calls_ = 0;
    gl_.glEnable(GL_BLEND);
    gl_.glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_.glActiveTexture(GL_TEXTURE0);
    program_.bind();
    program_.setUniformValue("screenSize", pixels);
    arrays_.bind();
    vertices_.bind();
    indices_.bind();
    program_.setAttributeBuffer(Position, GL_FLOAT, offsetof(QuadVertex, x), 2, sizeof(QuadVertex));
    program_.setAttributeBuffer(Texel, GL_FLOAT, offsetof(QuadVertex, u), 2, sizeof(QuadVertex));
    program_.setAttributeBuffer(Tint, GL_UNSIGNED_BYTE, offsetof(QuadVertex, color), 4, sizeof(QuadVertex));
    for (int attribute = 0; attribute < AttributeCount; ++attribute) program_.enableAttributeArray(attribute);
}

void QuadBatch::flush() {
    if (quads_.empty()) return;
    texture_->bind();
    program_.setUniformValue("pictureSize", sizeOf(*texture_));
    vertices_.allocate(quads_.data(), static_cast<int>(quads_.size() * sizeof(Quad)));
    gl_.glDrawElements(GL_TRIANGLES, static_cast<int>(quads_.size() * 6), GL_UNSIGNED_SHORT, nullptr);
    quads_.clear();
    ++calls_;
}

void QuadBatch::end() {
    flush();
    texture_.reset();
    for (int attribute = 0; attribute < AttributeCount; ++attribute)
        program_.disableAttributeArray(attribute);
    indices_.release();
    vertices_.release();
    arrays_.release();
    program_.release();
}

}  // namespace loopgraph
