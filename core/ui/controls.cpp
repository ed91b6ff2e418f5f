#include "core/ui/controls.hpp"

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

bool isNumbered(const Button& button, std::string_view number) {
    return button.number != 0 && concat(button.number) == number;
}

std::size_t indexOf(const std::vector<Button>& menu, std::string_view entry) {
    return std::ranges::find(menu, entry, [](const Button& button) { return button.input.text; }) -
           menu.begin();
}

}  // namespace

Input interpretLine(const Run& run, const Input& line) {
    const std::string folded = foldCommand(line.text);
    if (run.program().commandFor(run.state().stack.back().loop, line.text)) return line;
    Card card = topCard(run);
    std::vector<Button>& all = card.menu;
    all.insert(all.end(), card.buttons.begin(), card.buttons.end());
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (concat(i + 1) == folded) return all[i].input;
    }
    for (const auto fold : {foldCommand, foldCommandLoosely}) {
        for (const Button& button : all) {
            if (fold(button.input.text) == fold(line.text)) return button.input;
        }
    }
    return line;
}

std::optional<Input> Controls::translate(const Run& run, const Input& input) {
    switch (input.kind) {
        case InputKind::Press: return press(run, input);
        case InputKind::Command: return interpretLine(run, input);
        case InputKind::Release: consumed_.reset(static_cast<std::size_t>(input.key)); break;
        case InputKind::Mouse: point(run, input); break;
        default: break;
    }
    return input;
}

std::optional<Input> Controls::press(const Run& run, const Input& input) {
    const auto key = static_cast<std::size_t>(input.key);
    if (run.input().held()[key]) return std::nullopt;
    const bool repeats = consumed_[key];
    const std::string_view name = nameOf(input.key);
    const Card card = topCard(run);
    const std::size_t level = run.topLevel();

    std::optional<Input> picked;
    if (isMenuKey(input.key) && !card.menu.empty() && !card.isCommand) {
        const std::size_t now = selected(level, card);
        const std::size_t count = card.menu.size();
        if (name != "Enter") {
            select(level, card, (now + (name == "Up" ? count - 1 : 1)) % count);
            consumed_.set(key);
            return std::nullopt;
        }
        picked = card.menu[now].input;
    } else if (name == "MouseLeft" && picker_) {
        picked = picker_(card, pointer_);
    } else if (!card.isCommand) {
        for (const Button& button : card.buttons) {
            if (isNumbered(button, name)) picked = button.input;
        }
    }
    if (repeats) return std::nullopt;
    consumed_[key] = picked.has_value();
    return picked.value_or(input);
}

void Controls::point(const Run& run, const Input& input) {
    pointer_ = {input.x, input.y};
    if (!picker_) return;
    const Card card = topCard(run);
    if (card.menu.empty()) return;
    if (const auto picked = picker_(card, pointer_); picked && picked->kind == InputKind::Choice)
        select(run.topLevel(), card, indexOf(card.menu, picked->text));
}

std::size_t Controls::selected(std::size_t level, const Card& card) const {
    if (level >= selections_.size() || card.menu.empty()) return 0;
    const std::size_t index = indexOf(card.menu, selections_[level].entry);
    return index < card.menu.size() ? index : std::min(selections_[level].index, card.menu.size() - 1);
}

void Controls::select(std::size_t level, const Card& card, std::size_t index) {
    selections_.resize(level + 1);
    selections_[level] = {card.menu.at(index).input.text, index};
}

void Controls::forget(std::size_t level) {
    selections_.resize(std::min(level, selections_.size()));
}

}  // namespace loopgraph
