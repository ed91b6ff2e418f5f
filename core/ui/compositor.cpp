#include "core/ui/compositor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loopgraph {
namespace {

// The bottom margin of captions, in layout units: above a row of hints, or beneath the card.
constexpr double captionMarginOverCard = 78;
constexpr double captionMarginBeneathCard = 20;

bool hidesAnything(const Box& cover, const CardLayout& layout) {
    bool hides = layout.prompt && layout.toScreen(*layout.prompt).overlaps(cover);
    for (const ScrollArea& area : layout.areas)
        hides |= area.box.h > 0 && layout.toScreen(area.box).overlaps(cover);
    return hides;
}

}  // namespace

Compositor::Compositor(const Run& run, const Scene& scene, TextMeasurer& measurer)
    : run_(run),
      scene_(scene),
      widgets_{measurer, theme_},
      screen_{static_cast<double>(run.program().game.screen.width),
              static_cast<double>(run.program().game.screen.height)} {}

bool Compositor::update(const TextInput& line, bool hasFocus) {
    cards_.resize(scene_.layers.size());
    for (std::size_t level = 0; level < cards_.size(); ++level) place(level);
    makeRoomForCaptions();

    next_.drawing.clear();
    const auto hovered = pointer_ && !cards_.empty() ? cards_.back().layout.inputAt(*pointer_) : std::nullopt;
    for (std::size_t level = 0; level < cards_.size(); ++level) {
        const PlacedCard& card = cards_[level];
        // In a menu, the pointer moves the selection itself.
        const bool showsHover =
            level + 1 == cards_.size() && hovered && (!card.selected || hovered->kind != InputKind::Choice);
        next_.drawing.append(scene_.layers[level].drawing);
        draw(card.layout, showsHover ? hovered : card.selected);
    }
    drawControls(line, hasFocus);
    draw(captionLayout_, {});

    // A fade that cuts another short starts from the picture that shows most.
    const bool startsFade = std::exchange(fadeCount_, scene_.fadeCount) != scene_.fadeCount;
    next_.fadeOpacity = scene_.fadeOpacity;
    next_.fadingOut.clear();
    if (next_.fadeOpacity > 0)
        next_.fadingOut = startsFade && frame_.fadeOpacity < 0.5 ? frame_.drawing : frame_.fadingOut;
    listImages();
    next_.voices = run_.voices();
    std::swap(frame_, next_);
    return frame_ != next_;
}

CardContent Compositor::contentOf(const Card& card) const {
    return {card, scene_.title, card.isCommand ? scene_.transcript : std::vector<TranscriptEntry>()};
}

void Compositor::place(std::size_t level) {
    const SceneLayer& layer = scene_.layers[level];
    const Card& card = layer.card;
    PlacedCard& placed = cards_[level];
    const bool isSameLoop = placed.content && placed.content->card.label == card.label;
    CardContent content = contentOf(card);
    content.isLowest = level == 0;
    content.hasDrawing = !layer.drawing.items().empty();
    content.captionRoom = isSameLoop ? placed.captionRoom : 0;
    if (content != placed.content) {
        CardLayout layout = layOutCard(widgets_, content, screen_);
        // A long text or list keeps its place when only a variable has changed.
        const std::size_t kept =
            isSameLoop && !card.isCommand ? std::min(layout.areas.size(), placed.layout.areas.size()) : 0;
        for (std::size_t i = 0; i < kept; ++i) layout.areas[i].scrollTo(placed.layout.areas[i].scroll());
        placed.captionRoom = content.captionRoom;
        placed.content = std::move(content);
        placed.layout = std::move(layout);
        placed.selected.reset();
    }
    const auto selected =
        card.menu.empty() || card.isCommand ? std::nullopt : std::optional(card.menu[layer.selected].input);
    if (std::exchange(placed.selected, selected) == selected || !selected) return;
    // An entry that the pointer has selected must not move from under it.
    if (pointer_ && placed.layout.inputAt(*pointer_) == selected) return;
    for (ScrollArea& area : placed.layout.areas) area.reveal(*selected);
}

/// The room stays reserved until the loop ends, so that a menu does not jump while in use.
void Compositor::makeRoomForCaptions() {
    const auto arrange = [&](double margin) {
        if (std::exchange(captionMargin_, margin) != margin || captions_ != scene_.captions)
            captionLayout_ = layOutCaptions(widgets_, captions_ = scene_.captions, screen_, margin);
        return captionLayout_.toScreen(captionLayout_.areas[0].box);
    };
    const bool hasRoom = !cards_.empty() && cards_.back().captionRoom > 0;
    const Box cover = arrange(hasRoom ? captionMarginBeneathCard : captionMarginOverCard);
    if (captions_.empty() || cards_.empty() || !(hasRoom || hidesAnything(cover, cards_.back().layout)))
        return;
    const double needed = screen_.y - arrange(captionMarginBeneathCard).y;
    if (needed <= cards_.back().captionRoom) return;
    cards_.back().captionRoom = needed;
    place(cards_.size() - 1);
}

void Compositor::draw(const CardLayout& layout, const std::optional<Input>& highlighted) {
    DrawList list = layout.background;
    for (const ScrollArea& area : layout.areas) area.draw(list, highlighted, theme_.text);
    next_.drawing.append(list, {}, layout.scale);
}

/// The top layer's hit boxes, prompt and timer.
void Compositor::drawControls(const TextInput& line, bool hasFocus) {
    next_.hitBoxes.clear();
    next_.prompt.reset();
    if (cards_.empty()) return;
    const CardLayout& layout = cards_.back().layout;
    for (const ScrollArea& area : layout.areas) {
        area.forEachVisible([&](const UiElement& element, const Box& box) {
            if (element.input) next_.hitBoxes.push_back({layout.toScreen(box), element.input->text});
        });
    }
    DrawList list;
    if (layout.prompt) {
        next_.prompt = line;
        next_.prompt->cursorBox = layout.toScreen(widgets_.drawPrompt(list, *layout.prompt, line, hasFocus));
    }
    if (scene_.timer) {
        const Color accent = theme_.accent(scene_.layers.back().card.kind);
        const Box bar{0, screen_.y / layout.scale - 5, screen_.x / layout.scale, 5};
        list.rect(bar, withAlpha(accent, 40));
        list.rect({0, bar.y, bar.w * (1 - *scene_.timer), bar.h}, withAlpha(accent, 210));
    }
    next_.drawing.append(list, {}, layout.scale);
}

void Compositor::listImages() {
    std::vector<bool> isListed;
    next_.images.clear();
    for (const DrawList* list : {&next_.drawing, &next_.fadingOut}) {
        for (const DrawList::Item& item : list->items()) {
            if (item.kind != DrawList::Item::Kind::Image) continue;
            if (isListed.size() <= item.index) isListed.resize(item.index + 1);
            if (!isListed[item.index]) next_.images.push_back(static_cast<std::uint16_t>(item.index));
            isListed[item.index] = true;
        }
    }
}

void Compositor::scroll(double notches) {
    constexpr double notchLength = 70;
    if (cards_.empty()) return;
    ScrollArea* chosen = nullptr;
    for (CardLayout* layout : {&cards_.back().layout, &captionLayout_}) {
        for (ScrollArea& area : layout->areas) {
            if (area.overflows() && (!chosen || (pointer_ && layout->toScreen(area.box).contains(*pointer_))))
                chosen = &area;
        }
    }
    if (!chosen) return;
    const double page = std::abs(chosen->box.h) * 0.9;
    chosen->scrollTo(chosen->scroll() + std::clamp(notches * notchLength, -page, page));
}

std::optional<Input> Compositor::inputAt(const Card& card, Point point) const {
    if (card.menu.empty() && card.buttons.empty()) return std::nullopt;
    if (!cards_.empty() && cards_.back().content->card == card) return cards_.back().layout.inputAt(point);
    return layOutCard(widgets_, contentOf(card), screen_).inputAt(point);
}

}  // namespace loopgraph
