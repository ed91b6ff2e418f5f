#include "core/ui/widgets.hpp"

#include <cmath>

#include "core/model/text.hpp"
#include "core/ui/unicode.hpp"

namespace loopgraph {
namespace {

/// Laying out more would stall the game.
constexpr std::size_t maxParagraphLength = 20'000;
constexpr std::size_t maxHintLength = 60;
constexpr double buttonPadding = 11;
constexpr double menuMargins = 110;

/// Drawn, because not every font has one.
UiElement chevron(double size, Color color) {
    UiElement element{{0, 0, size * 0.6, size}};
    element.drawing.line({size * 0.1, size * 0.1}, {size * 0.55, size * 0.55}, color, size / 7);
    element.drawing.line({size * 0.1, size * 0.9}, {size * 0.55, size * 0.45}, color, size / 7);
    return element;
}

}  // namespace

UiElement Widgets::wrap(std::string_view text, TextStyle style, bool isTight) const {
    using enum TextStyle::Align;
    if (text.empty()) return {};
    const std::string shown = truncated(text, maxParagraphLength);
    if (style.align == Left && style.width > 0 && isRightToLeft(shown)) style.align = Right;
    const Point size = measurer.measure(shown, style);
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
    list.roundedRect(box, radius, edge.value_or(mixColors(fill, theme.text, 0.13)));
    list.roundedRect({box.x + border, box.y + border, box.w - 2 * border, box.h - 2 * border},
                     radius - border, fill);
}

UiElement Widgets::keyCap(std::string_view name, bool isEnabled) const {
    const UiElement text = label(
        name,
        {.size = theme.hintSize - 1, .color = isEnabled ? theme.background : theme.panel, .bold = true});
    UiElement cap{{0, 0, std::max(32.0, text.box.w + 20), 32}};
    cap.drawing.roundedRect(cap.box, theme.corners * 0.6,
                            mixColors(theme.panel, theme.text, isEnabled ? 0.88 : 0.35));
    cap.add(text, {(cap.box.w - text.box.w) / 2, (cap.box.h - text.box.h) / 2});
    return cap;
}

UiElement Widgets::outcome(std::string_view text, double width, bool isEnabled) const {
    const TextStyle style{
        .size = theme.hintSize, .color = enabled(theme.mutedText, isEnabled), .width = width - 20};
    return inRow({chevron(style.size * 0.6, style.color), label(truncated(text, maxHintLength), style)}, 7);
}

UiElement Widgets::caption(std::string_view text, double width) const {
    const UiElement words =
        label(text, {theme.menuSize - 1, theme.text, TextStyle::Align::Center, width - 48});
    UiElement element{{0, 0, words.box.w + 48, words.box.h + 24}};
    drawPanel(element.drawing, element.box, theme.corners, theme.background,
              mixColors(theme.panel, theme.text, 0.25));
    element.add(words, {24, 12});
    return element;
}

UiElement Widgets::variable(const ShownVariable& shown, double width) const {
    width = std::min(width, 760.0) - 40;
    const std::string text = toText(shown.value);
    const bool isSet = shown.value != Value(false) && !text.empty();
    const UiElement name =
        label(truncated(shown.name, maxHintLength),
              {.size = theme.hintSize - 1, .color = theme.mutedText, .width = width * 0.6});
    const UiElement value = label(text.empty() ? "“”" : truncated(text, maxHintLength),
                                  {theme.hintSize - 1, isSet ? theme.text : theme.mutedText,
                                   TextStyle::Align::Left, width - name.box.w, isSet});
    const UiElement both = inRow({name, value}, 9);
    UiElement chip{{0, 0, both.box.w + 30, both.box.h + 12}};
    chip.drawing.roundedRect(chip.box, theme.corners * 1.4, withAlpha(theme.text, 16));
    chip.add(both, {15, 6});
    return chip;
}

UiElement Widgets::hint(const Hint& hint, double width, bool isStacked) const {
    ScrollArea triggers(isStacked ? width : width * 0.65, false);
    std::vector<UiElement> parts;
    for (const std::string& key : hint.keys) parts.push_back(keyCap(key, hint.isEnabled));
    if (!hint.words.empty()) {
        parts.push_back(label(
            hint.words,
            {.size = theme.hintSize, .color = enabled(theme.text, hint.isEnabled), .width = triggers.box.w}));
    }
    triggers.addRows(std::move(parts), 0, {7, 5});
    if (!isStacked)
        return inRow({triggers.merged(), outcome(hint.outcome, width * 0.33, hint.isEnabled)}, 11);
    triggers.add(outcome(hint.outcome, width, hint.isEnabled), 2);
    return triggers.merged();
}

double Widgets::menuWidth(const std::vector<Button>& menu) const {
    double width = 0;
    for (const Button& entry : menu)
        width = std::max(width, label(truncated(entry.input.text, 200), {.size = theme.menuSize}).box.w + 1);
    return width + menuMargins;
}

UiElement Widgets::menuEntry(const Button& entry, Color accent, double width) const {
    const bool isNumbered = entry.number != 0;
    const auto align = isNumbered ? TextStyle::Align::Left : TextStyle::Align::Center;
    UiElement button{.box = {}, .input = entry.input};
    const auto draw = [&](DrawList& look, Color fill, Color ink) {
        UiElement text = label(entry.input.text, {theme.menuSize, ink, align, width - menuMargins});
        if (isNumbered) text = inRow({keyCap(concat(entry.number)), text}, 14);
        button.box = {0, 0, width, text.box.h + 2 * buttonPadding};
        drawPanel(look, button.box, theme.corners, fill);
        look.append(text.drawing, {isNumbered ? 12 : (width - text.box.w) / 2, buttonPadding});
    };
    draw(button.drawing, theme.panel, theme.text);
    draw(button.highlighted, accent, theme.background);
    if (!isNumbered)
        button.highlighted.append(chevron(18, theme.background).drawing, {22, button.box.h / 2 - 9});
    return button;
}

UiElement Widgets::signalButton(const Button& button, Color accent, double width) const {
    width = std::min(width, 480.0) - 100;
    const bool isEnabled = !button.outcome.empty();
    UiElement words =
        label(truncated(button.input.text, maxHintLength),
              {theme.menuSize - 3, enabled(theme.text, isEnabled), TextStyle::Align::Left, width, true});
    words.add(isEnabled ? outcome(button.outcome, width, true)
                        : label("not now", {theme.hintSize, enabled(theme.mutedText, false)}),
              {0, words.box.h});
    const UiElement content =
        inRow({button.number == 0 ? UiElement() : keyCap(concat(button.number), isEnabled), words}, 14);
    UiElement element{.box = {0, 0, std::max(content.box.w + 38, 150.0), content.box.h + 2 * buttonPadding},
                      .input = button.input};
    drawPanel(element.drawing, element.box, theme.corners, theme.panel);
    drawPanel(element.highlighted, element.box, theme.corners, mixColors(theme.panel, accent, 0.15), accent);
    for (DrawList* look : {&element.drawing, &element.highlighted})
        look->append(content.drawing, {16, buttonPadding});
    return element;
}

Box Widgets::drawPrompt(DrawList& list, const Box& box, const TextInput& line, bool hasFocus) const {
    const Color accent = theme.accent(LoopKind::Menu);
    const TextStyle style{.size = theme.transcriptSize + 1, .color = theme.text};
    const double height = style.size * style.lineHeight;
    const Box field{box.x + 48, box.center().y - height / 2, box.w - 68, height};
    drawPanel(list, box, theme.corners, theme.background,
              mixColors(theme.panel, accent, hasFocus ? 0.6 : 0.15));
    list.append(chevron(18, accent).drawing, {box.x + 22, box.center().y - 9});

    // What is being composed is marked like a selection.
    const std::string text = std::string(line.text).insert(line.cursor, line.preedit);
    const double cursor = measurer.cursorX(text, style, line.cursor + line.preedit.size());
    const double anchor = measurer.cursorX(text, style, line.preedit.empty() ? line.anchor : line.cursor);
    DrawList content;
    content.rect({std::min(cursor, anchor), 0, std::abs(cursor - anchor), height}, withAlpha(accent, 80));
    content.text(text, 0, 0, style);
    if (text.empty()) content.text("Type a command", 6, 0, {style.size, withAlpha(theme.mutedText, 130)});
    if (hasFocus) content.rect({cursor - 1, 0, 2, height}, accent);
    const double left = field.x - std::max(0.0, cursor - field.w);
    list.append(content, {left, field.y}, 1, Box{field.x - 2, box.y, field.w + 4, box.h});
    return {left + cursor - 1, field.y, 2, height};
}

}  // namespace loopgraph
