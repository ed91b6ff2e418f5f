#include <charconv>
#include <cmath>
#include <span>
#include <stdexcept>

#include "core/media/text_metrics.hpp"
#include "core/model/text.hpp"
#include "core/world/pivot.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxDrawItems = 1'000'000;
constexpr std::size_t maxTextBytes = 1'000'000;

[[noreturn]] void refuseItem() {
    throw std::length_error(concat("At most ", maxDrawItems, " things can be drawn in a frame."));
}

Color withOpacity(Color color, double opacity) {
    color.alpha =
        static_cast<std::uint8_t>(opacity > 0 ? std::lround(color.alpha * std::min(opacity, 1.0)) : 0);
    return color;
}

}  // namespace

std::optional<Color> colorFrom(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
    if (text.size() == 7) bits = bits << 8U | 0xFFU;
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Color{byte(24), byte(16), byte(8), byte(0)};
}

std::string colorText(Color color) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const unsigned byte : {color.red, color.green, color.blue, color.alpha})
        text += {digits[byte / 16], digits[byte % 16]};
    return color.alpha == 255 ? text.substr(0, 7) : text;
}

void DrawList::setMode(const DrawMode& mode) {
    mode_ = mode;
    isModeDefault_ = mode == DrawMode{};
}

inline DrawList::Item* DrawList::add(Item::Kind kind, const Box& box, Color color, double angle) {
    const double extent =
        std::abs(box.x) + std::abs(box.y) + std::abs(box.w) + std::abs(box.h) + std::abs(angle);
    if (!(extent < 1e30) || color.alpha == 0) return nullptr;
    if (items_.size() >= maxDrawItems) refuseItem();
    Item& item = items_.emplace_back();
    item.kind = kind;
    item.color = color;
    item.x = static_cast<float>(box.x);
    item.y = static_cast<float>(box.y);
    item.w = static_cast<float>(box.w);
    item.h = static_cast<float>(box.h);
    item.angle = static_cast<float>(angle);
    return &item;
}

DrawList::Item* DrawList::addInMode(Item::Kind kind, const Box& box, Color color, double angle) {
    Item* item = add(kind, mode_.view.toScreen(box), withOpacity(color, mode_.opacity), angle);
    if (item) item->blend = mode_.blend;
    return item;
}

DrawList::Item* DrawList::addPivoted(Item::Kind kind, const Box& box, Color color, double angle,
                                     const Sprite* sprite) {
    return addInMode(kind, pivoted(box, mode_.pivot, angle, sprite ? *sprite : Sprite{}), color, angle);
}

void DrawList::rect(const Box& box, Color color, double angle) {
    isModeDefault_ ? add(Item::Kind::Rect, box, color, angle)
                   : addPivoted(Item::Kind::Rect, box, color, angle);
}

void DrawList::roundedRect(const Box& box, double radius, Color color) {
    if (Item* item = addInMode(Item::Kind::Rect, box, color, 0); item && radius > 0)
        item->radius = static_cast<float>(std::min({radius, box.w / 2, box.h / 2}) * mode_.view.zoom);
}

void DrawList::gradient(const Box& box, Color top, Color bottom) {
    if (Item* item = addInMode(Item::Kind::Gradient, box, white, 0)) {
        item->color = withOpacity(top, mode_.opacity);
        item->bottomColor = withOpacity(bottom, mode_.opacity);
    }
}

void DrawList::ellipse(const Box& box, Color color, double angle) {
    isModeDefault_ ? add(Item::Kind::Ellipse, box, color, angle)
                   : addPivoted(Item::Kind::Ellipse, box, color, angle);
}

void DrawList::circle(Point center, double radius, Color color) {
    ellipse({center.x - radius, center.y - radius, 2 * radius, 2 * radius}, color);
}

void DrawList::line(Point from, Point to, Color color, double thickness) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    addInMode(Item::Kind::Rect,
              {(from.x + to.x - length) / 2, (from.y + to.y - thickness) / 2, length, thickness}, color,
              std::atan2(to.y - from.y, to.x - from.x));
}

void DrawList::image(const Sprite& sprite, double x, double y) {
    image(sprite, {x, y, static_cast<double>(sprite.width()), static_cast<double>(sprite.height())});
}

void DrawList::image(const Sprite& sprite, const Box& box, Color tint, double angle) {
    if (!sprite.image) return;
    Item* item = isModeDefault_ ? add(Item::Kind::Image, box, tint, angle)
                                : addPivoted(Item::Kind::Image, box, tint, angle, &sprite);
    if (!item) return;
    const auto narrow = [](std::uint32_t number) { return static_cast<std::uint16_t>(number); };
    item->flipX = sprite.flipX;
    item->flipY = sprite.flipY;
    item->flipDiagonal = sprite.flipDiagonal;
    item->smooth = sprite.smooth;
    item->index = sprite.image.id;
    item->source = {0, 0, narrow(sprite.width()), narrow(sprite.height())};
    Item::Pixels& source = item->source;
    if (sprite.frame == 0 && sprite.left == 0 && sprite.top == 0) return;
    if (sprite.left + source.w <= sprite.image.width && sprite.top + source.h <= sprite.image.height) {
        source.x = sprite.left;
        source.y = sprite.top;
    }
    const std::uint32_t columns = narrow(sprite.image.width - source.x) / source.w;
    const std::uint32_t rows = narrow(sprite.image.height - source.y) / source.h;
    source.x = narrow(source.x + sprite.frame % columns * source.w);
    source.y = narrow(source.y + sprite.frame / columns % rows * source.h);
}

void DrawList::text(std::string_view text, double x, double y, const TextStyle& style) {
    if (letters_.size() + text.size() > maxTextBytes)
        throw std::length_error(concat("At most ", maxTextBytes, " bytes of text can be drawn in a frame."));
    if (text.empty() || style.size <= 0) return;
    if (!style.font) return addText(text, x, y, style);
    // Wrapped here, it has the lines that measureText() counts, whatever the host's rules are.
    TextStyle unwrapped = style;
    unwrapped.width = 0;
    const double indent = std::max(style.width, 0.0) * static_cast<int>(style.align) / 2;
    addText(wrapText(text, style), x + indent, y, unwrapped);
}

void DrawList::addText(std::string_view text, double x, double y, const TextStyle& style) {
    Item* item = addInMode(Item::Kind::Text, {x, y, style.width, style.size}, style.color, 0);
    if (!item) return;
    item->index = static_cast<std::uint32_t>(texts_.size());
    TextStyle& stored = texts_.emplace_back(StoredText{letters_.size(), text.size(), style}).style;
    stored.size *= mode_.view.zoom;
    stored.width *= mode_.view.zoom;
    letters_ += text;
}

void DrawList::append(const DrawList& other, Point offset, double scale, const std::optional<Box>& clip) {
    if (clip) add(Item::Kind::Clip, mode_.view.toScreen(*clip), white, 0);
    offset = mode_.view.toScreen(offset);
    scale *= mode_.view.zoom;
    const std::size_t first = items_.size();
    items_.insert(items_.end(), other.items_.begin(), other.items_.end());
    for (Item& item : std::span(items_).subspan(first)) {
        item.x = static_cast<float>(item.x * scale + offset.x);
        item.y = static_cast<float>(item.y * scale + offset.y);
        for (float* length : {&item.w, &item.h, &item.radius}) *length *= static_cast<float>(scale);
        if (item.kind == Item::Kind::Text) item.index += static_cast<std::uint32_t>(texts_.size());
        if (isModeDefault_) continue;
        for (Color* color : {&item.color, &item.bottomColor}) *color = withOpacity(*color, mode_.opacity);
        if (mode_.blend != Blend::Normal) item.blend = mode_.blend;
    }
    for (StoredText text : other.texts_) {
        text.begin += letters_.size();
        text.style.size *= scale;
        text.style.width *= scale;
        texts_.push_back(text);
    }
    letters_ += other.letters_;
    if (clip) add(Item::Kind::EndClip, {}, white, 0);
}

void DrawList::clear() {
    setMode({});
    items_.clear();
    texts_.clear();
    letters_.clear();
}

DrawList::Text DrawList::textOf(const Item& item) const {
    const StoredText& text = texts_[item.index];
    return {std::string_view(letters_).substr(text.begin, text.size), text.style};
}

}  // namespace loopgraph
