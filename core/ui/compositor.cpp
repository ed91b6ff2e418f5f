#include "core/ui/compositor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/ui/dialogue_box.hpp"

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

Compositor::Compositor(const Scene& scene, const Screen& screen, TextMeasurer& measurer, LookAssets assets)
    : scene_(scene),
      measurer_(measurer),
      assets_(std::move(assets)),
      screen_{static_cast<double>(screen.width), static_cast<double>(screen.height)},
      isPixelArt_(screen.pixelArt) {}

void Compositor::resize(Point screen) {
    if (std::exchange(screen_, screen) == screen) return;
    cards_.clear();
    lastPage_ = {Card(), 0};
    captionMargin_ = 0;
}

bool Compositor::update(const TextInput& line, bool hasFocus, std::vector<Voice> voices) {
    cards_.resize(scene_.layers.size());
    for (std::size_t level = 0; level < cards_.size(); ++level) place(level);
    makeRoomForCaptions();

    next_.drawing.clear();
    for (std::size_t level = 0; level < cards_.size(); ++level) {
        const PlacedCard& card = cards_[level];
        next_.drawing.append(card.layout.backdrop);
        next_.drawing.append(scene_.layers[level].drawing);
        draw(card.layout, card.content.value().theme,
             level + 1 == cards_.size() ? highlighted(card) : card.selected);
    }
    drawControls(line, hasFocus);
    draw(captionLayout_, captionTheme_, {});

    // A fade that cuts another short starts from the picture that shows most.
    const bool startsFade = std::exchange(fadeCount_, scene_.fadeCount) != scene_.fadeCount;
    next_.fadeOpacity = scene_.fadeOpacity;
    next_.fadingOut.clear();
    if (next_.fadeOpacity > 0)
        next_.fadingOut = startsFade && frame_.fadeOpacity < 0.5 ? frame_.drawing : frame_.fadingOut;
    listImages();
    listNearImages();
    next_.voices = std::move(voices);
    std::swap(frame_, next_);
    return frame_ != next_;
}

std::optional<Input> Compositor::hovered(const PlacedCard& card) const {
    const std::optional<Pick> pick = pointer_ ? card.layout.pickAt(*pointer_) : std::nullopt;
    return pick ? std::optional(pick->input) : std::nullopt;
}

/// In a menu, the pointer moves the selection itself. A signal's button lights up without being selected.
std::optional<Input> Compositor::highlighted(const PlacedCard& card) const {
    const std::optional<Input> under = hovered(card);
    const std::vector<Button>& buttons = card.content.value().card.buttons;
    const auto isButton = [&](const Input& input) {
        return std::ranges::find(buttons, input, &Button::input) != buttons.end();
    };
    return under && (!card.selected || (isButton(*under) && !isButton(*card.selected))) ? under
                                                                                        : card.selected;
}

CardContent Compositor::contentOf(const Card& card) {
    return {.card = scene_.showsHints ? card : withoutHints(card),
            .theme = GameTheme(card.theme, assets_.font(card.theme.font.value_or(""))),
            .backdrop = assets_.image(card.image),
            .portrait = assets_.image(card.line ? card.line->image : ""),
            .title = scene_.title,
            .transcript = card.isCommand ? scene_.transcript : std::vector<TranscriptEntry>(),
            .isPixelArt = isPixelArt_};
}

void Compositor::place(std::size_t level) {
    const SceneLayer& layer = scene_.layers[level];
    const Card& card = layer.card;
    PlacedCard& placed = cards_[level];
    const bool isSameLoop = placed.content && placed.content->card.label == card.label;
    CardContent content = contentOf(card);
    content.isLowest = level == 0;
    content.isCovered = level + 1 < cards_.size();
    if (content.isCovered && !scene_.layers.back().card.status.empty()) content.card.status.clear();
    content.hasDrawing = !layer.drawing.items().empty();
    content.captionRoom = isSameLoop ? placed.captionRoom : 0;
    if (content != placed.content) {
        CardLayout layout = layOutCard(measurer_, content, screen_);
        // A long text or list keeps its place when only a variable has changed.
        const std::size_t kept =
            isSameLoop && !card.isCommand ? std::min(layout.areas.size(), placed.layout.areas.size()) : 0;
        for (std::size_t i = 0; i < kept; ++i) layout.areas[i].scrollTo(placed.layout.areas[i].scroll());
        placed.captionRoom = content.captionRoom;
        placed.content = std::move(content);
        placed.layout = std::move(layout);
        placed.selected.reset();
    }
    const Button* button = card.isCommand ? nullptr : card.buttonAt(layer.selected);
    const auto selected = button ? std::optional(button->input) : std::nullopt;
    if (std::exchange(placed.selected, selected) == selected || !selected) return;
    // An entry that the pointer has selected must not move from under it.
    if (hovered(placed) == selected) return;
    for (ScrollArea& area : placed.layout.areas) area.reveal(*selected);
}

/// The room stays reserved until the loop ends, so that a menu does not jump while in use.
void Compositor::makeRoomForCaptions() {
    const GameTheme theme = cards_.empty() ? GameTheme() : cards_.back().content.value().theme;
    const auto arrange = [&](double margin) {
        if (std::exchange(captionMargin_, margin) != margin || captions_ != scene_.captions ||
            captionTheme_ != theme)
            captionLayout_ = layOutCaptions({measurer_, captionTheme_ = theme}, captions_ = scene_.captions,
                                            screen_, margin);
        return captionLayout_.toScreen(captionLayout_.areas[0].box);
    };
    if (!cards_.empty() && cards_.back().layout.captionTop) {
        // A scene keeps still. Its captions go to the top if there is anything at the foot.
        const CardLayout& layout = cards_.back().layout;
        const bool isFootTaken = hidesAnything({0, screen_.y * 0.75, screen_.x, screen_.y}, layout);
        arrange(isFootTaken ? -*layout.captionTop : captionMarginBeneathCard);
        return;
    }
    const bool hasRoom = !cards_.empty() && cards_.back().captionRoom > 0;
    const Box cover = arrange(hasRoom ? captionMarginBeneathCard : captionMarginOverCard);
    if (captions_.empty() || cards_.empty() || !(hasRoom || hidesAnything(cover, cards_.back().layout)))
        return;
    const double needed = screen_.y - arrange(captionMarginBeneathCard).y;
    if (needed <= cards_.back().captionRoom) return;
    cards_.back().captionRoom = needed;
    place(cards_.size() - 1);
}

void Compositor::draw(const CardLayout& layout, const GameTheme& theme,
                      const std::optional<Input>& highlight) {
    DrawList list = layout.background;
    for (const ScrollArea& area : layout.areas) area.draw(list, highlight, theme);
    for (const UiElement& hotspot : layout.hotspots) {
        if (scene_.showsHints) list.rect(hotspot.box, withAlpha(theme.accent, 50));
        if (hotspot.input == highlight) list.append(hotspot.highlighted);
    }
    next_.drawing.append(list, {}, layout.scale);
}

/// The top layer's hit boxes, prompt and timer.
void Compositor::drawControls(const TextInput& line, bool hasFocus) {
    next_.hitBoxes.clear();
    next_.prompt = scene_.typedLine;
    next_.showsCursor = scene_.showsCursor;
    if (cards_.empty()) return;
    const CardLayout& layout = cards_.back().layout;
    const GameTheme& theme = cards_.back().content.value().theme;
    const auto addHitBox = [&](const UiElement& element, const Box& box) {
        if (element.input) next_.hitBoxes.push_back({layout.toScreen(box), element.label});
    };
    for (const ScrollArea& area : layout.areas) area.forEachVisible(addHitBox);
    for (const UiElement& hotspot : layout.hotspots) addHitBox(hotspot, hotspot.box);
    DrawList list;
    if (layout.prompt) {
        next_.prompt = line;
        next_.prompt->cursorBox =
            layout.toScreen(Widgets{measurer_, theme}.drawPrompt(list, *layout.prompt, line, hasFocus));
    }
    if (!layout.prompt && next_.prompt && !line.preedit.empty()) {
        // A body draws only what is settled.
        const UiElement composing =
            Widgets{measurer_, theme}.caption(line.preedit, screen_.x / layout.scale / 2);
        const Point at{next_.prompt->cursorBox.x / layout.scale, next_.prompt->cursorBox.y / layout.scale};
        list.append(composing.drawing, at);
        next_.prompt->preedit = line.preedit;
        next_.prompt->cursorBox = layout.toScreen(composing.box.movedBy(at));
    }
    if (scene_.timer) {
        const Color accent = theme.accent;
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

void Compositor::listNearImages() {
    constexpr std::size_t maxPixels = std::size_t{24} << 20U;
    next_.nearImages.clear();
    std::size_t pixels = 0;
    const auto add = [&](const Image& image) {
        if (!image || std::ranges::find(next_.nearImages, image.id) != next_.nearImages.end()) return;
        next_.nearImages.push_back(image.id);
        pixels += std::size_t{image.width} * image.height;
    };
    for (const PlacedCard& card : cards_) {
        add(card.content.value().backdrop);
        add(card.content.value().portrait);
    }
    for (const std::string& path : scene_.nearImages) {
        if (pixels < maxPixels) add(assets_.image(path));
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

std::optional<Pick> Compositor::pickAt(const Card& card, Point point) {
    if (card.menu.empty() && card.buttons.empty()) return std::nullopt;
    const CardContent content = contentOf(card);
    if (!cards_.empty() && cards_.back().content->card == content.card)
        return cards_.back().layout.pickAt(point);
    return layOutCard(measurer_, content, screen_).pickAt(point);
}

std::size_t Compositor::pageLength(const Card& card) {
    const Card page{.theme = card.theme, .line = card.line};
    if (page == lastPage_.first) return lastPage_.second;
    const CardContent content = contentOf(page);
    const Widgets widgets{measurer_, content.theme};
    const double scale = layoutScale(screen_);
    const DialogueBox box(widgets, content, {0, 0, screen_.x / scale, screen_.y / scale}, scale);
    lastPage_ = {page, box.pageLength()};
    return lastPage_.second;
}

}  // namespace loopgraph
