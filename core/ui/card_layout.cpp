#include "core/ui/card_layout.hpp"

#include <algorithm>

#include "core/model/text.hpp"
#include "core/ui/unicode.hpp"

namespace loopgraph {
namespace {

constexpr double proseLineHeight = 1.42;

double layoutScale(Point screen) {
    return std::min(screen.x / 880, screen.y / 720);
}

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
          accent_(theme_.accent(card_.kind)),
          zoom_(zoom),
          layout_{layoutScale(screen) * zoom},
          screen_{0, 0, screen.x / layout_.scale, screen.y / layout_.scale},
          height_(screen_.h - content.captionRoom / layout_.scale) {}

    CardLayout build() && {
        const bool coversAll = card_.isCommand ? !content_.hasDrawing : !card_.hasBody;
        if (coversAll && content_.isLowest)
            layout_.background.gradient(screen_, theme_.backdrop(card_.kind), theme_.background);
        if (card_.isCommand) {
            transcript();
        } else if (!card_.hasBody) {
            card_.isOverlay ? overlay() : fullCard();
        } else if (!card_.menu.empty()) {
            menuOverBody();
        }
        return std::move(layout_);
    }

private:
    /// Variables at the top, hints at the foot, and all else between them.
    void fullCard() {
        const Box room = column(1120, 28);
        layout_.areas = {variables(room.w), heading(room.w, theme_.titleSize, theme_.textSize),
                         buttons(room.w), hints(room.w)};
        const double spare = stackAreas(layout_.areas, room, 34);
        // What lies a little above the middle looks centred.
        moveDown(std::span(layout_.areas).subspan(1, 2), spare * 0.44);
        ScrollArea& foot = layout_.areas.back();
        foot.box.y = room.bottom() - foot.box.h;
    }

    void overlay() {
        const Box room = column(card_.text.size() > 240 || card_.buttons.size() > 6 ? 940 : 620, 64);
        layout_.areas = {heading(room.w, theme_.overlayTitleSize, theme_.menuSize), buttons(room.w),
                         hints(room.w), variables(room.w)};
        const double spare = stackAreas(layout_.areas, room, 24);
        moveDown(layout_.areas, spare / 2);
        layout_.background.rect(screen_, theme_.shade);
        addPanel({room.x, room.y + spare / 2, room.w, room.h - spare}, {40, 36});
    }

    /// Low on the screen, to leave the body's picture free.
    void menuOverBody() {
        Box room = column(std::clamp(widgets_.menuWidth(card_.menu), 420.0, 720 / zoom_) * zoom_, 50);
        const double top = std::max(room.y, room.bottom() - screen_.h * 0.54);
        room = {room.x, top, room.w, room.bottom() - top};
        layout_.areas = {buttons(room.w)};
        moveDown(layout_.areas, stackAreas(layout_.areas, room, 0));
        addPanel(layout_.areas[0].box, {24, 22});
    }

    /// The transcript and the prompt, beside the variables and the hints.
    void transcript() {
        const bool hasSide = !card_.variables.empty() || !card_.hints.empty();
        Box whole = column(hasSide ? 1140 : 900, 44);
        if (content_.hasDrawing) {
            const double height = std::min(whole.h, screen_.h * 0.42);
            whole = {whole.x, whole.bottom() - height, whole.w, height};
        }
        addPanel(whole, {});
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
        return {(screen_.w - width) / 2, margin, width, height_ - margin - foot};
    }

    void addPanel(const Box& box, Point padding) {
        widgets_.drawPanel(
            layout_.background,
            {box.x - padding.x, box.y - padding.y, box.w + 2 * padding.x, box.h + 2 * padding.y},
            theme_.corners * 1.6, mixColors(theme_.background, theme_.panel, 0.55));
    }

    /// A title card's heading is the game's title, any other's its label. The other name goes above.
    ScrollArea heading(double width, double titleSize, double textSize) const {
        constexpr auto centered = TextStyle::Align::Center;
        std::string above = card_.isOverlay ? "" : content_.title;
        std::string title = card_.label;
        if (card_.kind == LoopKind::Title && !above.empty()) above.swap(title);
        ScrollArea area(width, true);
        // A loop called "Title" is named for its author, not for the player.
        if (!above.empty() && above != title && !equalIgnoringAsciiCase(above, "title"))
            area.add(widgets_.paragraph(truncated(above, 100), {21, theme_.mutedText, centered, width}), 0);
        if (characterCount(title) > 22) titleSize = titleSize * 2 / 3;
        area.add(widgets_.paragraph(title, {titleSize, accent_, centered, width, true, 1.15}), 8);
        if (card_.text.empty()) return area;
        if (!card_.isOverlay) {
            UiElement rule{{0, 0, 56, 3}};
            rule.drawing.roundedRect(rule.box, 1.5, withAlpha(accent_, 150));
            area.add(std::move(rule), 14);
        }
        const double textWidth = card_.isOverlay ? width : width * 0.8;
        area.add(widgets_.paragraph(card_.text,
                                    {textSize, theme_.text, centered, textWidth, false, proseLineHeight}),
                 card_.isOverlay ? 14 : 22);
        return area;
    }

    ScrollArea buttons(double width) const {
        ScrollArea area(width, !card_.isCommand);
        const double entryWidth =
            card_.isCommand ? width : std::min(std::max(widgets_.menuWidth(card_.menu), 420.0), width);
        for (const Button& entry : card_.menu) area.add(widgets_.menuEntry(entry, accent_, entryWidth), 8);
        std::vector<UiElement> elements;
        for (const Button& button : card_.buttons)
            elements.push_back(widgets_.signalButton(button, accent_, width));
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
        const TextStyle prose{theme_.transcriptSize, theme_.text, left, width, false, proseLineHeight};
        const TextStyle typed{theme_.transcriptSize - 1, theme_.accent(LoopKind::Menu), left, width};
        const TextStyle title{theme_.headingSize, accent_, left, width, true};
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
    Color accent_;
    double zoom_;
    CardLayout layout_;
    Box screen_;
    double height_;  // Above the captions.
};

}  // namespace

std::optional<Input> CardLayout::inputAt(Point point) const {
    std::optional<Input> found;
    for (const ScrollArea& area : areas) {
        area.forEachVisible([&](const UiElement& element, const Box& place) {
            if (toScreen(place).contains(point)) found = element.input;
        });
    }
    return found;
}

CardLayout layOutCard(const Widgets& widgets, const CardContent& content, Point screen) {
    for (const double zoom : {1.0, 0.9, 0.8}) {
        CardLayout layout = CardLayoutBuilder(widgets, content, screen, zoom).build();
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
        const Box room{(size.x - width) / 2, size.y * 0.64 - margin / zoom, width, size.y * 0.36};
        moveDown(layout.areas, stackAreas(layout.areas, room, 0));
        if (!area.overflows()) break;
    }
    return layout;
}

}  // namespace loopgraph
