#include "core/ui/card_layout.hpp"

#include <algorithm>

#include "core/model/text.hpp"
#include "core/ui/dialogue_box.hpp"
#include "core/ui/unicode.hpp"

namespace loopgraph {
namespace {

constexpr double screenMargin = 24;

void moveDown(std::span<ScrollArea> areas, double distance) {
    for (ScrollArea& area : areas) area.box.y += distance;
}

class CardLayoutBuilder {
public:
    CardLayoutBuilder(const Widgets& widgets, const CardContent& content, Point screen, double zoom)
        : widgets_(widgets),
          theme_(widgets.theme),
          content_(content),
          card_(content.card),
          zoom_(zoom),
          layout_{layoutScale(screen) * zoom},
          screen_{0, 0, screen.x / layout_.scale, screen.y / layout_.scale},
          height_(screen_.h - content.captionRoom / layout_.scale) {}

    CardLayout build() && {
        addBackdrop();
        addStatus();
        const bool isPlain = !card_.isScene && !card_.isOverlay && position() == TextPosition::Center;
        if (card_.isCommand) {
            transcript();
        } else if (isPlain && !card_.hasBody) {
            fullCard();
        } else if (!(card_.isScene && content_.isCovered)) {
            scene();
        }
        if (!content_.isCovered) addHotspots();
        return std::move(layout_);
    }

private:
    TextPosition position() const {
        const bool leavesPictureFree = card_.hasBody || (card_.isScene && (isPlace() || card_.hasAreas()));
        return card_.theme.position.value_or(leavesPictureFree ? TextPosition::Bottom : TextPosition::Center);
    }

    bool isPlace() const { return card_.kind == LoopKind::Stage || card_.line; }

    void addBackdrop() {
        const Box whole = layout_.toScreen(screen_);
        const bool isCard = card_.isCommand ? !content_.hasDrawing : !card_.hasBody;
        if (isCard && content_.isLowest && !content_.backdrop)
            layout_.backdrop.gradient(whole, withAlpha(theme_.panel, 255), theme_.background);
        // A conversation takes place in the scene beneath, and must not dim it.
        if (card_.isOverlay && isCard && !card_.isCommand && !card_.line)
            layout_.backdrop.rect(whole, GameTheme::shade);
        const Image& image = content_.backdrop;
        if (!image) return;
        const double zoom = std::max(whole.w / image.width, whole.h / image.height);
        const Point size{image.width * zoom, image.height * zoom};
        drawPicture(layout_.backdrop, {image},
                    {(whole.w - size.x) / 2, (whole.h - size.y) / 2, size.x, size.y}, content_);
    }

    /// It keeps its size when the rest shrinks.
    void addStatus() {
        if (card_.status.empty()) return;
        const UiElement status = widgets_.status(card_.status, screen_.w * zoom_ - 32);
        layout_.background.append(status.drawing, {16 / zoom_, 14 / zoom_}, 1 / zoom_);
        statusBox_ = {0, 0, (status.box.w + 16) / zoom_, (status.box.h + 14) / zoom_};
        top_ = statusBox_.h;
    }

    void addHotspots() {
        for (const Button& entry : card_.menu) {
            for (const Box& area : entry.areas) {
                const double scale = layout_.scale;
                const Box box{area.x / scale, area.y / scale, area.w / scale, area.h / scale};
                layout_.hotspots.push_back(widgets_.area(entry, box, screen_));
            }
        }
        std::ranges::stable_sort(layout_.hotspots, {},
                                 [](const UiElement& hotspot) { return -hotspot.box.w * hotspot.box.h; });
    }

    /// Variables at the top, hints at the foot, and all else between them.
    void fullCard() {
        const Box room = column(1120, 28);
        layout_.areas = {variables(room.w), heading(room.w, GameTheme::titleSize, GameTheme::textSize, true),
                         buttons(room.w), hints(room.w)};
        const double spare = stackAreas(layout_.areas, room, 34);
        // What lies a little above the middle looks centred.
        moveDown(std::span(layout_.areas).subspan(1, 2), spare * 0.44);
        ScrollArea& foot = layout_.areas.back();
        foot.box.y = room.bottom() - foot.box.h;
    }

    /// Dialogue, text and menu, on panels over a picture.
    void scene() {
        const bool hasCorner = card_.isScene && isPlace();
        if (hasCorner) addCorner();
        const double top = top_ > 0 ? top_ + 12 : screenMargin;
        Box room{screenMargin, top, screen_.w - 2 * screenMargin, height_ - top - screenMargin};
        if (card_.isScene && position() != TextPosition::Top) layout_.captionTop = top * zoom_;
        if (!card_.line) return panel(room, position(), !hasCorner);
        room = DialogueBox(widgets_, content_, screen_, layout_.scale).addTo(layout_, room);
        const bool isBeneath = position() == TextPosition::Top || position() == TextPosition::Center;
        if (!card_.text.empty())
            return panel(room, isBeneath ? TextPosition::Top : TextPosition::Bottom, false);
        const std::span menu(&layout_.areas.emplace_back(buttons(room.w - 40)), 1);
        const double spare = stackAreas(menu, {room.x + 20, room.y, room.w - 40, room.h}, 0);
        // Next to the dialogue, as the middle of a picture is where its faces are.
        if (!isBeneath) moveDown(menu, spare);
    }

    /// Hints and variables, where they hide least of the picture.
    void addCorner() {
        const bool isBesideStatus = statusBox_.w < screen_.w / 2;
        const double width = screen_.w - (isBesideStatus ? statusBox_.w : 0) - 80;
        const Box room{0, (isBesideStatus ? 0 : top_) + 20, width, screen_.h * 0.25};
        std::vector<ScrollArea> areas{hints(width), variables(width)};
        const double height = room.h - stackAreas(areas, room, 8);
        if (height == 0) return;
        const double used = std::max(areas[0].contentWidth(), areas[1].contentWidth());
        const Box box{screen_.w - 30 - used, room.y, used, height};
        addPanel(box, {14, 6}, theme_.corners);
        for (ScrollArea& area : areas) {
            area.box.x = box.center().x - width / 2;
            layout_.areas.push_back(std::move(area));
        }
        top_ = std::max(top_, box.bottom() + 6);
    }

    double panelWidth(TextPosition place) const {
        const bool hasWords = !card_.hasBody && (card_.hasHeading || !card_.text.empty());
        const double menu = std::clamp(widgets_.menuWidth(card_), 420.0, 720 / zoom_);
        if (!hasWords && card_.buttons.empty()) return menu;
        if (place == TextPosition::Left || place == TextPosition::Right)
            return std::max(screen_.w * 0.34, 420.0);
        if (place != TextPosition::Center) return 1090 / zoom_;
        return (card_.text.size() > 240 || card_.buttons.size() > 6 ? 940 : 620) / zoom_;
    }

    void panel(const Box& whole, TextPosition place, bool hasHints) {
        using enum TextPosition;
        const bool isStrip = place == Top || place == Bottom;
        const Point padding = card_.hasBody ? Point{24, 22} : isStrip ? Point{32, 22} : Point{40, 36};
        const double width = std::min(panelWidth(place), whole.w - 2 * padding.x);
        const double height = std::min(whole.h - 2 * padding.y, isStrip && card_.isScene ? screen_.h * 0.46
                                                                : isStrip                ? screen_.h * 0.54
                                                                                         : screen_.h);
        Box room{whole.center().x - width / 2, whole.y + padding.y, width, height};
        if (place == Left) room.x = whole.x + padding.x;
        if (place == Right) room.x = whole.right() - padding.x - width;

        // In a strip, the menu stands beside the text, so that more of the picture shows.
        const bool isSplit = isStrip && card_.hasList() && !card_.text.empty() && width > 900;
        const double menuWidth = isSplit ? std::clamp(widgets_.menuWidth(card_), 320.0, width / 2) : width;
        const double textWidth = isSplit ? width - menuWidth - 44 : width;
        const double titleSize = isStrip                         ? GameTheme::headingSize
                                 : card_.kind == LoopKind::Title ? 64
                                                                 : GameTheme::overlayTitleSize;
        const bool isCentered = !isSplit && card_.text.size() < 160;
        std::vector<ScrollArea> areas{heading(textWidth, titleSize, GameTheme::menuSize, isCentered),
                                      buttons(menuWidth)};
        if (hasHints) areas.insert(areas.end(), {hints(menuWidth), variables(menuWidth)});
        double spare =
            stackAreas(std::span(areas).first(isSplit ? 1 : areas.size()), room, isStrip ? 16 : 24);
        if (isSplit)
            spare = std::min(
                spare, stackAreas(std::span(areas).subspan(1), room.movedBy({width - menuWidth, 0}), 16));
        room.h -= spare;
        if (room.h <= 0) return;

        const double drop = (whole.h - 2 * padding.y - room.h) * (place == Top      ? 0
                                                                  : place == Bottom ? 1
                                                                                    : 0.5);
        moveDown(areas, drop);
        double used = isSplit || !isCentered || !isStrip ? width : 0;
        for (const ScrollArea& area : areas) used = std::max(used, area.contentWidth());
        addPanel({room.center().x - used / 2, room.y + drop, used, room.h}, padding, theme_.corners * 1.6);
        layout_.areas.insert(layout_.areas.end(), areas.begin(), areas.end());
    }

    /// The transcript and the prompt, beside the variables and the hints.
    void transcript() {
        const bool hasSide = !card_.variables.empty() || !card_.hints.empty();
        Box whole = column(hasSide ? 1140 : 900, 44);
        if (content_.hasDrawing || content_.backdrop) {
            const double height = std::min(whole.h, screen_.h * 0.42);
            whole = {whole.x, whole.bottom() - height, whole.w, height};
        }
        addPanel(whole, {}, theme_.corners * 1.6);
        const double split = hasSide ? whole.w * 0.72 : whole.w;
        const Box room{whole.x + 36, whole.y + 26, split - 72, whole.h - (card_.hasPrompt ? 120 : 52)};
        if (card_.hasPrompt) layout_.prompt = Box{whole.x + 20, whole.bottom() - 76, split - 40, 56};
        const Box side{whole.x + split + 24, room.y, whole.w - split - 52, whole.h - 52};
        layout_.areas = {transcriptText(room.w), buttons(room.w), variables(side.w), hints(side.w)};
        const std::span areas(layout_.areas);
        stackAreas(areas.first(2), room, 18);
        stackAreas(areas.last(2), side, 26);
        areas[0].scrollTo(areas[0].contentHeight());
        areas[1].box.y = room.bottom() - areas[1].box.h;
        if (hasSide)
            layout_.background.rect({whole.x + split, whole.y, 1, whole.h}, withAlpha(theme_.text, 24));
    }

    /// A centred column, with that margin above it and above the captions or the bottom edge.
    Box column(double maxWidth, double margin) const {
        const double width = std::min(maxWidth / zoom_, screen_.w - 120);
        const double foot = content_.captionRoom > 0 ? std::max(margin - 16, 18.0) : margin;
        const double top = std::max(margin, top_ + 12);
        return {(screen_.w - width) / 2, top, width, height_ - top - foot};
    }

    void addPanel(const Box& box, Point padding, double radius) {
        // The text of a plain card beneath would show through.
        const bool isSolid = card_.isOverlay && !card_.isScene;
        widgets_.drawPanel(
            layout_.background,
            {box.x - padding.x, box.y - padding.y, box.w + 2 * padding.x, box.h + 2 * padding.y}, radius,
            isSolid ? withAlpha(theme_.panel, 255) : theme_.panel);
    }

    /// A title card's heading is the game's title, any other's its label. The other name goes above.
    void addHeading(ScrollArea& area, TextStyle style) const {
        const bool isTitle = card_.kind == LoopKind::Title;
        std::string above = card_.isOverlay || (card_.isScene && !isTitle) ? "" : content_.title;
        std::string title = card_.label;
        if (isTitle && !above.empty()) above.swap(title);
        // A loop called "Title" is named for its author, not for the player.
        if (!above.empty() && above != title && !equalIgnoringAsciiCase(above, "title") && !card_.isScene)
            area.add(widgets_.label(truncated(above, 100), {21, theme_.mutedText, style.align, style.width}),
                     0);
        if (characterCount(title) > 22) style.size = std::max(style.size * 2 / 3, GameTheme::headingSize);
        area.add(widgets_.label(title, style), 8);
    }

    ScrollArea heading(double width, double titleSize, double textSize, bool isCentered) const {
        const auto align = isCentered ? TextStyle::Align::Center : TextStyle::Align::Left;
        ScrollArea area(width, isCentered);
        if (card_.hasBody) return area;
        if (card_.hasHeading) addHeading(area, {titleSize, theme_.accent, align, width, true, 1.15});
        if (card_.text.empty()) return area;
        const bool isFullCard = titleSize == GameTheme::titleSize;
        if (isFullCard) {
            UiElement rule{{0, 0, 56, 3}};
            rule.drawing.roundedRect(rule.box, 1.5, withAlpha(theme_.accent, 150));
            area.add(std::move(rule), 14);
        }
        const TextStyle prose{textSize, theme_.text,
                              align,    isFullCard ? width * 0.8 : width,
                              false,    GameTheme::proseLineHeight};
        area.add(isCentered ? widgets_.label(card_.text, prose) : widgets_.paragraph(card_.text, prose),
                 isFullCard ? 22 : 12);
        return area;
    }

    ScrollArea buttons(double width) const {
        ScrollArea area(width, !card_.isCommand);
        const double entryWidth =
            card_.isCommand ? width : std::min(std::max(widgets_.menuWidth(card_), 420.0), width);
        auto dimmed = card_.dimmed.begin();
        for (std::size_t i = 0; i <= card_.menu.size(); ++i) {
            for (; dimmed != card_.dimmed.end() && dimmed->position <= i; ++dimmed)
                area.add(
                    widgets_.menuEntry({.input = {}, .label = dimmed->label, .isEnabled = false}, entryWidth),
                    8);
            if (i < card_.menu.size() && card_.menu[i].areas.empty())
                area.add(widgets_.menuEntry(card_.menu[i], entryWidth), 8);
        }
        std::vector<UiElement> elements;
        for (const Button& button : card_.buttons) elements.push_back(widgets_.signalButton(button, width));
        area.addRows(std::move(elements), 22, {12, 12});
        return area;
    }

    ScrollArea hints(double width) const {
        ScrollArea area(width, !card_.isCommand);
        std::vector<UiElement> elements;
        for (const Hint& hint : card_.hints) elements.push_back(widgets_.hint(hint, width, card_.isCommand));
        area.addRows(std::move(elements), 0, card_.isCommand ? Point{width, 12} : Point{40, 8});
        return area;
    }

    ScrollArea variables(double width) const {
        ScrollArea area(width, !card_.isCommand);
        std::vector<UiElement> elements;
        for (const ShownVariable& variable : card_.variables) {
            // A message box would show its line twice.
            if (card_.text.empty() || variable.value != Value(card_.text))
                elements.push_back(widgets_.variable(variable, width));
        }
        area.addRows(std::move(elements), 0, {8, 8});
        return area;
    }

    ScrollArea transcriptText(double width) const {
        constexpr auto left = TextStyle::Align::Left;
        const TextStyle prose{GameTheme::transcriptSize, theme_.text, left, width, false,
                              GameTheme::proseLineHeight};
        const TextStyle typed{GameTheme::transcriptSize - 1, theme_.mutedText, left, width};
        const TextStyle title{GameTheme::headingSize, theme_.accent, left, width, true};
        ScrollArea area(width, false);
        for (const auto& [kind, text] : content_.transcript) {
            switch (kind) {
                case TranscriptKind::Heading: area.add(widgets_.paragraph(text, title), 16); break;
                case TranscriptKind::Narration: area.add(widgets_.paragraph(text, prose), 6); break;
                case TranscriptKind::Command: area.add(widgets_.paragraph("› " + text, typed), 20); break;
            }
        }
        return area;
    }

    const Widgets& widgets_;
    const GameTheme& theme_;
    const CardContent& content_;
    const Card& card_;
    double zoom_;
    CardLayout layout_;
    Box screen_;
    double height_;  // Above the captions.
    Box statusBox_;
    double top_ = 0;  // Beneath the status line.
};

}  // namespace

std::optional<Pick> CardLayout::pickAt(Point point) const {
    std::optional<Pick> found;
    for (const UiElement& hotspot : hotspots) {
        if (toScreen(hotspot.box).contains(point)) found = {hotspot.input.value()};
    }
    for (const ScrollArea& area : areas) {
        area.forEachVisible([&](const UiElement& element, const Box& place) {
            if (!element.input || !toScreen(place).contains(point)) return;
            found = {*element.input};
            if (!element.track) return;
            const double along = point.x / scale - place.x - element.track->x;
            if (along > -20) found->level = std::clamp(along / element.track->w, 0.0, 1.0);
        });
    }
    return found;
}

CardLayout layOutCard(TextMeasurer& measurer, const CardContent& content, Point screen) {
    const Widgets widgets{measurer, content.theme};
    for (const double zoom : {1.0, 0.9, 0.8}) {
        CardLayout layout = CardLayoutBuilder(widgets, content, screen, zoom).build();
        // Shrinking would move the page breaks.
        if (content.card.line) return layout;
        if (content.card.isCommand || std::ranges::none_of(layout.areas, &ScrollArea::overflows))
            return layout;
        // Long texts are slow to measure, and no small step would make this one fit.
        const auto isFarTooLong = [](const ScrollArea& area) {
            return area.contentHeight() > 3 * area.box.h;
        };
        if (std::ranges::any_of(layout.areas, isFarTooLong)) break;
    }
    return CardLayoutBuilder(widgets, content, screen, 0.7).build();
}

CardLayout layOutCaptions(const Widgets& widgets, const std::vector<std::string>& captions, Point screen,
                          double margin) {
    CardLayout layout;
    for (const double zoom : {1.0, 0.85, 0.7}) {
        layout = {layoutScale(screen) * zoom};
        const Point size{screen.x / layout.scale, screen.y / layout.scale};
        const double width = std::min(960 / zoom, size.x - 120);
        ScrollArea& area = layout.areas.emplace_back(width, true);
        for (const std::string& caption : captions) area.add(widgets.caption(caption, width), 6);
        const Box room{(size.x - width) / 2, (margin < 0 ? 0 : size.y * 0.64) - margin / zoom, width,
                       size.y * 0.36};
        const double spare = stackAreas(layout.areas, room, 0);
        if (margin >= 0) moveDown(layout.areas, spare);
        if (!area.overflows()) break;
    }
    return layout;
}

}  // namespace loopgraph
