#include "core/c/handle.hpp"

namespace loopgraph::c {
namespace {

lg_Color plainColor(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

lg_Text plainText(const std::string& letters, const std::string& font, const TextStyle& style) {
    return {letters.c_str(),  font.c_str(), style.size,
            style.lineHeight, style.width,  static_cast<lg_Align>(style.align),
            style.bold};
}

std::string fontOf(const TextStyle& style) {
    return std::string(style.font ? style.font->path() : "");
}

static_assert(lg_itemEndClip == static_cast<int>(DrawList::Item::Kind::EndClip));

}  // namespace

Point PlainFrame::measure(std::string_view text, const TextStyle& style) {
    if (!measure_) return measureText(text, style);
    const std::string letters(text);
    const std::string font = fontOf(style);
    const lg_Text plain = plainText(letters, font, style);
    lg_Size size{};
    measure_(&plain, &size, context_);
    return {size.width, size.height};
}

void PlainFrame::convert(const DrawList& list, std::vector<lg_Item>& items) {
    items.clear();
    for (const DrawList::Item& item : list.items()) {
        const bool isImage = item.kind == DrawList::Item::Kind::Image;
        items.push_back({static_cast<lg_ItemKind>(item.kind),
                         item.x,
                         item.y,
                         item.w,
                         item.h,
                         item.angle,
                         item.radius,
                         plainColor(item.color),
                         plainColor(item.bottomColor),
                         static_cast<std::uint16_t>(isImage ? item.index : 0),
                         item.source.x,
                         item.source.y,
                         item.source.w,
                         item.source.h,
                         item.flipDiagonal,
                         item.flipX,
                         item.flipY,
                         item.smooth,
                         item.blend == Blend::Add,
                         {"", "", 0, 0, 0, lg_alignLeft, false}});
        if (item.kind != DrawList::Item::Kind::Text) continue;
        const auto [letters, style] = list.textOf(item);
        const std::string& kept = texts_.emplace_back(letters);
        items.back().text = plainText(kept, texts_.emplace_back(fontOf(style)), style);
        items.back().color = plainColor(style.color);
        items.back().isSmooth = style.smooth;
    }
}

const lg_Frame* PlainFrame::update(Engine& engine, lg_Measure* hostsMeasure, void* context) {
    measure_ = hostsMeasure;
    context_ = context;
    const Frame& frame = engine.frame(*this);
    texts_.clear();
    convert(frame.drawing, items_);
    convert(frame.fadingOut, fadingItems_);
    voices_.clear();
    for (const Voice& voice : frame.voices) {
        const SoundStyle& style = voice.style;
        voices_.push_back({voice.id, texts_.emplace_back(voice.path).c_str(), style.volume, style.pitch,
                           style.pan, style.fade, style.repeats, voice.isPaused});
    }
    const Point screen = engine.screenSize();
    frame_ = {{screen.x, screen.y},     items_.data(),     items_.size(),  fadingItems_.data(),
              fadingItems_.size(),      frame.fadeOpacity, voices_.data(), voices_.size(),
              frame.prompt.has_value(), frame.showsCursor};
    return &frame_;
}

}  // namespace loopgraph::c
