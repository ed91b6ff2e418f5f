#include "core/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/unicode.hpp"

namespace loopgraph {
namespace {

/// Laying out more would stall the game.
constexpr std::size_t maxParagraphLength = 20'000;
constexpr std::size_t maxHintLength = 60;
constexpr double buttonPadding = 11;
constexpr double menuMargins = 110;
constexpr double sliderWidth = 240;

/// Drawn, because not every font has one.
UiElement chevron(double size, Color color) {
    UiElement element{{0, 0, size * 0.6, size}};
    element.drawing.line({size * 0.1, size * 0.1}, {size * 0.55, size * 0.55}, color, size / 7);
    element.drawing.line({size * 0.1, size * 0.9}, {size * 0.55, size * 0.45}, color, size / 7);
    return element;
}

void drawOutline(DrawList& list, const Box& box, double thickness, Color color) {
    const double inner = box.h - 2 * thickness;
    list.rect({box.x, box.y, box.w, thickness}, color);
    list.rect({box.x, box.bottom() - thickness, box.w, thickness}, color);
    list.rect({box.x, box.y + thickness, thickness, inner}, color);
    list.rect({box.right() - thickness, box.y + thickness, thickness, inner}, color);
}

/// The last offset in the text that follows one of those marks, or 0.
std::size_t lastBreak(std::string_view text, std::initializer_list<std::string_view> marks) {
    std::size_t last = 0;
    for (const std::string_view mark : marks) {
        if (const std::size_t at = text.rfind(mark); at != text.npos) last = std::max(last, at + mark.size());
    }
    return last;
}

}  // namespace

/// A draw list wraps text in a font file itself, so the host's measure does not count for that.
Point Widgets::measure(std::string_view text, const TextStyle& style) const {
    return style.font ? measureText(text, style) : measurer.measure(text, style);
}

TextStyle Widgets::themed(TextStyle style) const {
    style.font = theme.font;
    // A font file has one weight, and thickening it looks poor.
    if (theme.font) style.bold = false;
    return style;
}

UiElement Widgets::oneLine(std::string_view text, TextStyle style) const {
    constexpr std::size_t maxLength = 300;
    std::string line = truncated(text, maxLength);
    std::ranges::replace(line, '\n', ' ');
    const double width = std::exchange(style.width, 0);
    UiElement element = label(line, style);
    for (std::size_t length = characterCount(line); element.box.w > width && length > 0;) {
        length = static_cast<std::size_t>(static_cast<double>(length - 1) * width / element.box.w);
        element = label(truncated(line, length), style);
    }
    return element;
}

std::size_t Widgets::pageLength(std::string_view text, const TextStyle& style, double height) const {
    constexpr std::size_t maxPageLength = 1500;
    const std::string start = truncated(text, maxPageLength, "");
    const auto fits = [&](std::size_t size) {
        return measure(std::string_view(start).substr(0, size), themed(style)).y <= height + 0.5;
    };
    if (start.size() == text.size() && (text.empty() || fits(text.size()))) return text.size();
    const std::vector<std::size_t> stops = cursorStops(start);
    const std::size_t most =
        *(std::partition_point(stops.begin() + std::min<std::ptrdiff_t>(2, std::ssize(stops)), stops.end(),
                               fits) -
          1);
    const std::string_view page = text.substr(0, most);
    const std::size_t sentence = lastBreak(page, {"\n", ". ", "! ", "? ", "… ", ".” ", "。", "！", "？"});
    if (sentence > most / 2) return sentence;
    const std::size_t word = lastBreak(page, {" "});
    return word > most / 2 ? word : most;
}

UiElement Widgets::wrap(std::string_view text, TextStyle style, bool isTight) const {
    using enum TextStyle::Align;
    if (text.empty()) return {};
    style = themed(style);
    const std::string shown = truncated(text, maxParagraphLength);
    if (style.align == Left && style.width > 0 && isRightToLeft(shown)) style.align = Right;
    const Point size = measure(shown, style);
    UiElement element{{0, 0, isTight ? size.x : style.width, size.y}};
    // It is drawn with the width that it was measured with, so that its lines break in the same places.
    const double indent = (style.width - element.box.w) * (style.align == Left     ? 0
                                                           : style.align == Center ? 0.5
                                                                                   : 1);
    element.drawing.text(shown, -indent, 0, style);
    return element;
}

void Widgets::drawPanel(DrawList& list, const Box& box, double radius, Color fill,
                        std::optional<Color> edge) const {
    constexpr double border = 1.5;
    // The edge is a larger panel beneath, which would show through.
    if (fill.alpha < 255) return list.roundedRect(box, radius, fill);
    list.roundedRect(box, radius, edge.value_or(mixColors(fill, theme.text, 0.13)));
    list.roundedRect({box.x + border, box.y + border, box.w - 2 * border, box.h - 2 * border},
                     radius - border, fill);
}

UiElement Widgets::keyCap(std::string_view name, bool isEnabled) const {
    const UiElement text =
        label(name, {.size = GameTheme::hintSize - 1, .color = theme.background, .bold = true});
    UiElement cap{{0, 0, std::max(32.0, text.box.w + 20), 32}};
    cap.drawing.roundedRect(cap.box, theme.corners * 0.6,
                            mixColors(theme.background, theme.text, isEnabled ? 0.88 : 0.35));
    cap.add(text, {(cap.box.w - text.box.w) / 2, (cap.box.h - text.box.h) / 2});
    return cap;
}

UiElement Widgets::outcome(std::string_view text, double width, bool isEnabled) const {
    if (text.empty()) return {};
    const TextStyle style{
        .size = GameTheme::hintSize, .color = enabled(theme.mutedText, isEnabled), .width = width - 20};
    return inRow({chevron(style.size * 0.6, style.color), label(truncated(text, maxHintLength), style)}, 7);
}

UiElement Widgets::caption(std::string_view text, double width) const {
    const UiElement words =
        label(text, {GameTheme::menuSize - 1, theme.text, TextStyle::Align::Center, width - 48});
    UiElement element{{0, 0, words.box.w + 48, words.box.h + 24}};
    drawPanel(element.drawing, element.box, theme.corners, theme.background,
              mixColors(theme.background, theme.text, 0.25));
    element.add(words, {24, 12});
    return element;
}

UiElement Widgets::status(std::string_view text, double width) const {
    const UiElement words =
        oneLine(text, {.size = GameTheme::hintSize + 3, .color = theme.text, .width = width - 36});
    UiElement element{{0, 0, words.box.w + 36, words.box.h + 16}};
    drawPanel(element.drawing, element.box, theme.corners, theme.button);
    element.add(words, {18, 8});
    return element;
}

UiElement Widgets::namePlate(std::string_view name, double width) const {
    const UiElement words = oneLine(
        name, {.size = GameTheme::menuSize - 2, .color = theme.onAccent, .width = width - 36, .bold = true});
    UiElement element{{0, 0, words.box.w + 36, words.box.h + 10}};
    element.drawing.roundedRect(element.box, theme.corners * 0.8, theme.accent);
    element.add(words, {18, 5});
    return element;
}

UiElement Widgets::moreArrow() const {
    UiElement element{{0, 0, 20, 12}};
    element.drawing.line({1, 1}, {11, 11}, theme.accent, 3);
    element.drawing.line({19, 1}, {9, 11}, theme.accent, 3);
    return element;
}

UiElement Widgets::area(const Button& button, const Box& box, const Box& screen) const {
    UiElement element{.box = box, .input = button.input, .label = button.label};
    // A dark line beside the bright one shows on any picture.
    drawOutline(element.highlighted, {box.x - 2, box.y - 2, box.w + 4, box.h + 4}, 2, {0, 0, 0, 140});
    element.highlighted.rect(box, {255, 255, 255, 30});
    drawOutline(element.highlighted, box, 3, theme.accent);
    const UiElement name = namePlate(button.label, screen.w - 16);
    const double above = box.y - name.box.h - 8;
    element.highlighted.append(
        name.drawing, {std::max(std::min(box.center().x - name.box.w / 2, screen.w - name.box.w - 8), 8.0),
                       above >= 8 ? above : std::min(box.bottom() + 8, screen.h - name.box.h - 8)});
    return element;
}

UiElement Widgets::variable(const ShownVariable& shown, double width) const {
    width = std::min(width, 760.0) - 40;
    const std::string text = toText(shown.value);
    const bool isSet = shown.value != Value(false) && !text.empty();
    const UiElement name =
        label(truncated(shown.name, maxHintLength),
              {.size = GameTheme::hintSize - 1, .color = theme.mutedText, .width = width * 0.6});
    const UiElement value = label(text.empty() ? "“”" : truncated(text, maxHintLength),
                                  {GameTheme::hintSize - 1, isSet ? theme.text : theme.mutedText,
                                   TextStyle::Align::Left, width - name.box.w, isSet});
    const UiElement both = inRow({name, value}, 9);
    UiElement chip{{0, 0, both.box.w + 30, both.box.h + 12}};
    chip.drawing.roundedRect(chip.box, theme.corners * 1.4, withAlpha(theme.text, 22));
    chip.add(both, {15, 6});
    return chip;
}

UiElement Widgets::hint(const Hint& hint, double width, bool isStacked) const {
    ScrollArea triggers(isStacked ? width : width * 0.65, false);
    std::vector<UiElement> parts;
    for (const std::string& key : hint.keys) parts.push_back(keyCap(key, hint.isEnabled));
    if (!hint.words.empty()) {
        parts.push_back(label(hint.words, {.size = GameTheme::hintSize,
                                           .color = enabled(theme.text, hint.isEnabled),
                                           .width = triggers.box.w}));
    }
    triggers.addRows(std::move(parts), 0, {7, 5});
    if (!isStacked)
        return inRow({triggers.merged(), outcome(hint.outcome, width * 0.33, hint.isEnabled)}, 11);
    if (!hint.outcome.empty()) triggers.add(outcome(hint.outcome, width, hint.isEnabled), 2);
    return triggers.merged();
}

double Widgets::menuWidth(const Card& card) const {
    double width = 0;
    const auto widen = [&](std::string_view text, double extra) {
        width = std::max(width, label(truncated(text, 200), {.size = GameTheme::menuSize}).box.w + 1 + extra);
    };
    for (const Button& entry : card.menu) {
        if (entry.areas.empty()) widen(entry.label, entry.isRow() ? sliderWidth : 0);
    }
    for (const DimmedEntry& entry : card.dimmed) widen(entry.label, 0);
    return width + menuMargins;
}

UiElement Widgets::menuEntry(const Button& entry, double width) const {
    if (entry.isRow()) return settingsRow(entry, width);
    const bool isNumbered = entry.number != 0;
    const auto align = isNumbered ? TextStyle::Align::Left : TextStyle::Align::Center;
    UiElement button{.box = {},
                     .input = entry.isEnabled ? std::optional(entry.input) : std::nullopt,
                     .label = entry.label};
    const auto draw = [&](DrawList& look, Color fill, Color ink) {
        UiElement text = label(entry.label.empty() ? " " : entry.label,
                               {GameTheme::menuSize, ink, align, width - menuMargins});
        if (isNumbered) text = inRow({keyCap(concat(entry.number)), text}, 14);
        button.box = {0, 0, width, text.box.h + 2 * buttonPadding};
        drawPanel(look, button.box, theme.corners, fill);
        look.append(text.drawing, {isNumbered ? 12 : (width - text.box.w) / 2, buttonPadding});
    };
    draw(button.drawing, theme.button, enabled(theme.text, entry.isEnabled));
    draw(button.highlighted, theme.accent, theme.onAccent);
    if (!isNumbered)
        button.highlighted.append(chevron(18, theme.onAccent).drawing, {22, button.box.h / 2 - 9});
    return button;
}

UiElement Widgets::settingsRow(const Button& entry, double width) const {
    constexpr double margin = 24;
    UiElement row{.box = {}, .input = entry.input, .label = entry.label};
    const double right = width - margin;
    const double room = std::min(sliderWidth, width * 0.42);
    const auto draw = [&](DrawList& look, Color fill, Color ink, Color mark) {
        const UiElement name = oneLine(
            entry.label, {.size = GameTheme::menuSize, .color = ink, .width = right - room - margin - 12});
        row.box = {0, 0, width, name.box.h + 2 * buttonPadding};
        drawPanel(look, row.box, theme.corners, fill);
        look.append(name.drawing, {margin, buttonPadding});
        const double middle = row.box.h / 2;
        if (entry.level) {
            const Box track{right - room, middle - 3, room - 10, 6};
            row.track = track;
            look.roundedRect(track, theme.corners, withAlpha(ink, 70));
            look.roundedRect({track.x, track.y, track.w * *entry.level, track.h}, theme.corners, mark);
            look.roundedRect({track.x + track.w * *entry.level - 10, middle - 10, 20, 20}, theme.corners,
                             mark);
        } else if (entry.isOn) {
            look.roundedRect({right - 52, middle - 14, 52, 28}, theme.corners * 1.4,
                             *entry.isOn ? mark : withAlpha(ink, 70));
            look.roundedRect({right - (*entry.isOn ? 24 : 48), middle - 10, 20, 20}, theme.corners,
                             *entry.isOn ? withAlpha(fill, 255) : ink);
        } else {
            const UiElement value =
                oneLine(entry.value, {.size = GameTheme::menuSize - 3, .color = mark, .width = room});
            look.append(value.drawing, {right - value.box.w, middle - value.box.h / 2});
        }
    };
    draw(row.drawing, theme.button, theme.text, theme.accent);
    draw(row.highlighted, theme.accent, theme.onAccent, theme.onAccent);
    return row;
}

UiElement Widgets::signalButton(const Button& button, double width) const {
    width = std::min(width, 480.0) - 100;
    const bool isEnabled = button.isEnabled;
    UiElement words =
        label(truncated(button.label, maxHintLength),
              {GameTheme::menuSize - 3, enabled(theme.text, isEnabled), TextStyle::Align::Left, width, true});
    words.add(outcome(button.outcome, width, true), {0, words.box.h});
    const UiElement content =
        inRow({button.number == 0 ? UiElement() : keyCap(concat(button.number), isEnabled), words}, 14);
    UiElement element{.box = {0, 0, std::max(content.box.w + 38, 150.0), content.box.h + 2 * buttonPadding},
                      .input = button.input,
                      .label = button.label};
    drawPanel(element.drawing, element.box, theme.corners, theme.button);
    drawPanel(element.highlighted, element.box, theme.corners,
              withAlpha(mixColors(theme.panel, theme.accent, 0.2), 255), theme.accent);
    for (DrawList* look : {&element.drawing, &element.highlighted})
        look->append(content.drawing, {16, buttonPadding});
    return element;
}

Box Widgets::drawPrompt(DrawList& list, const Box& box, const TextInput& line, bool hasFocus) const {
    const Color accent = theme.accent;
    const TextStyle style = themed({.size = GameTheme::transcriptSize + 1, .color = theme.text});
    const double height = style.size * style.lineHeight;
    const Box field{box.x + 48, box.center().y - height / 2, box.w - 68, height};
    drawPanel(list, box, theme.corners, theme.background,
              mixColors(theme.background, accent, hasFocus ? 0.6 : 0.15));
    list.append(chevron(18, accent).drawing, {box.x + 22, box.center().y - 9});

    // What is being composed is marked like a selection.
    const std::string text = std::string(line.text).insert(line.cursor, line.preedit);
    const double cursor = measurer.cursorX(text, style, line.cursor + line.preedit.size());
    const double anchor = measurer.cursorX(text, style, line.preedit.empty() ? line.anchor : line.cursor);
    DrawList content;
    content.rect({std::min(cursor, anchor), 0, std::abs(cursor - anchor), height}, withAlpha(accent, 80));
    content.text(text, 0, 0, style);
    if (text.empty())
        content.text("Type a command", 6, 0, themed({style.size, withAlpha(theme.mutedText, 130)}));
    if (hasFocus) content.rect({cursor - 1, 0, 2, height}, accent);
    const double left = field.x - std::max(0.0, cursor - field.w);
    list.append(content, {left, field.y}, 1, Box{field.x - 2, box.y, field.w + 4, box.h});
    return {left + cursor - 1, field.y, 2, height};
}

}  // namespace loopgraph
