#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loopgraph/basics.hpp"

namespace loopgraph {

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;
    bool operator==(const Color&) const = default;
};

inline constexpr Color white{255, 255, 255};

/// From `#rrggbb` or `#rrggbbaa`, and back.
std::optional<Color> colorFrom(std::string_view text);
std::string colorText(Color color);

/// An image file, by a small number that holds for one run. Drawing can hand numbers out, so they may
/// differ from run to run: show the path instead.
struct Image {
    std::uint16_t id = 0;  ///< 0 is no image.
    std::uint16_t width = 0;
    std::uint16_t height = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Image&) const = default;
};

/// The pixels of an image.
struct Bitmap {
    static constexpr std::size_t maxSide = 8192;
    static constexpr std::size_t maxPixels = std::size_t{4096} * 4096;

    std::size_t width = 0;
    std::size_t height = 0;
    /// Red, green, blue and alpha, row by row from the top. In sRGB, and not premultiplied.
    std::vector<std::uint8_t> rgba;
};

/// An image, or one frame of a sprite sheet.
struct Sprite {
    Image image;
    /// The size of the sheet's frames; 0 is the image's own.
    std::uint16_t frameWidth = 0;
    std::uint16_t frameHeight = 0;
    /// Counted from 0, row by row. Past the last, it starts again.
    std::uint32_t frame = 0;
    bool flipX = false;
    bool flipY = false;
    /// Swaps x and y, before the other two flips. With them it gives the four quarter turns, as in Tiled.
    bool flipDiagonal = false;
    /// Where in the image the first frame starts. Both are ignored unless it fits there.
    std::uint16_t left = 0;
    std::uint16_t top = 0;
    bool smooth = false;  ///< It is scaled smoothly, and not as pixel art.

    int width() const { return frameWidth == 0 ? image.width : std::min(frameWidth, image.width); }
    int height() const { return frameHeight == 0 ? image.height : std::min(frameHeight, image.height); }
    bool operator==(const Sprite&) const = default;
};

/// A TTF or OTF file of the game's. It lives as long as the run.
class Font {
public:
    virtual std::string_view path() const = 0;
    virtual std::string_view bytes() const = 0;
    /// Of the bytes: a key for what a host keeps of the font.
    virtual std::uint64_t hash() const = 0;
    /// Of one line, at a size of 1. The width of a letter that the font lacks is an estimate.
    virtual double widthOf(std::string_view line) const = 0;

protected:
    ~Font() = default;
};

struct TextStyle {
    enum class Align : std::uint8_t { Left, Center, Right };

    double size = 16;  ///< The font's, in logical pixels.
    Color color = white;
    /// Without a width, `x` is where each line starts, has its middle, or ends.
    /// With one, lines wrap, and are aligned between `x` and `x + width`.
    Align align = Align::Left;
    double width = 0;
    bool bold = false;
    double lineHeight = 1.25;    ///< As a multiple of the size.
    const Font* font = nullptr;  ///< Null is the host's own.
    bool smooth = true;          ///< False gives hard edges, for a pixel font.
    bool operator==(const TextStyle&) const = default;
};

/// The width of the longest line and the height of all lines. It asks no host, so it is the same in every
/// run. With a font it is what is drawn; without one, a close estimate.
Point measureText(std::string_view text, const TextStyle& style);

enum class Blend : std::uint8_t {
    Normal,
    Add  ///< Adds its light to what is beneath, as fire does.
};

/// Maps the points of a world to the screen.
struct WorldView {
    Point origin{};  ///< The point at the screen's top left corner.
    double zoom = 1;

    Point toScreen(Point point) const { return {(point.x - origin.x) * zoom, (point.y - origin.y) * zoom}; }
    Box toScreen(const Box& box) const {
        return {(box.x - origin.x) * zoom, (box.y - origin.y) * zoom, box.w * zoom, box.h * zoom};
    }
    Point toWorld(Point pixel) const { return {origin.x + pixel.x / zoom, origin.y + pixel.y / zoom}; }
    bool operator==(const WorldView&) const = default;
};

/// The middle of a box, as a pivot.
inline constexpr Point centerPivot{0.5, 0.5};

/// How a DrawList takes what is added to it.
struct DrawMode {
    double opacity = 1;  ///< From 0 to 1.
    Blend blend = Blend::Normal;
    /// What a shape or an image is turned and mirrored about, in shares of its size from its top left corner.
    Point pivot = centerPivot;
    WorldView view{};  ///< World::view() gives one with which to draw in the world's coordinates.
    bool operator==(const DrawMode&) const = default;
};

/// What is to be drawn, in order, in the screen's logical pixels. Whoever has a window draws it.
/// Cleared and filled again, it allocates nothing.
class DrawList {
public:
    struct Item {
        /// A line is a turned Rect. The items between a Clip and the next EndClip show only inside the Clip's
        /// box.
        enum class Kind : std::uint8_t { Rect, Ellipse, Image, Text, Gradient, Clip, EndClip };
        struct Pixels {
            std::uint16_t x = 0, y = 0, w = 0, h = 0;
            bool operator==(const Pixels&) const = default;
        };

        Kind kind = Kind::Rect;
        bool flipX = false;
        bool flipY = false;
        Color color;  ///< An image is multiplied by it.
        float x = 0, y = 0, w = 0, h = 0;
        float angle = 0;          ///< In radians, clockwise, about the middle.
        std::uint32_t index = 0;  ///< An image's id; or which text().
        Pixels source;            ///< The part of the image.
        float radius = 0;         ///< Of a Rect's corners.
        Color bottomColor{};      ///< A Gradient goes from `color` at its top to this.
        Blend blend = Blend::Normal;
        bool flipDiagonal = false;  ///< Swaps the image's x and y, before the other two flips.
        bool smooth = false;        ///< The image is scaled smoothly.
        bool operator==(const Item&) const = default;
    };

    struct Text {
        std::string_view letters;
        TextStyle style;
    };

    /// It holds for all that is added from now on. A body's draw() starts with the default.
    void setMode(const DrawMode& mode);
    const DrawMode& mode() const { return mode_; }

    /// What is not finite is left out. Past a million items, or bytes of text, these throw.
    void rect(const Box& box, Color color, double angle = 0);
    void roundedRect(const Box& box, double radius, Color color);
    void gradient(const Box& box, Color top, Color bottom);
    void ellipse(const Box& box, Color color, double angle = 0);
    void circle(Point center, double radius, Color color);
    void line(Point from, Point to, Color color, double thickness = 1);
    /// At its own size.
    void image(const Sprite& sprite, double x, double y);
    void image(const Sprite& sprite, const Box& box, Color tint = white, double angle = 0);
    /// `y` is the top of the first line. A text with a font is wrapped here, and reaches the host with no
    /// width.
    void text(std::string_view text, double x, double y, const TextStyle& style = {});
    /// Adds the items of another list, scaled and then moved. `clip` is in this list's pixels. Clips do not
    /// nest.
    void append(const DrawList& other, Point offset = {}, double scale = 1,
                const std::optional<Box>& clip = {});

    // For a host, which draws the list.

    void clear();
    const std::vector<Item>& items() const { return items_; }
    /// Valid until the list changes.
    Text textOf(const Item& item) const;

    bool operator==(const DrawList&) const = default;

private:
    struct StoredText {
        std::size_t begin, size;
        TextStyle style;
        bool operator==(const StoredText&) const = default;
    };

    /// Null if it is left out.
    Item* add(Item::Kind kind, const Box& box, Color color, double angle);
    Item* addInMode(Item::Kind kind, const Box& box, Color color, double angle);
    Item* addPivoted(Item::Kind kind, const Box& box, Color color, double angle,
                     const Sprite* sprite = nullptr);
    void addText(std::string_view text, double x, double y, const TextStyle& style);

    DrawMode mode_;
    bool isModeDefault_ = true;
    std::vector<Item> items_;
    std::vector<StoredText> texts_;
    std::string letters_;
};

}  // namespace loopgraph
