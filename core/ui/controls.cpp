#include "core/ui/controls.hpp"

#include <algorithm>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

bool isNumbered(const Button& button, std::string_view number) {
    return button.number != 0 && concat(button.number) == number;
}

std::size_t buttonCount(const Card& card) {
    return card.menu.size() + card.buttons.size();
}

std::size_t indexOf(const Card& card, const Input& input) {
    std::size_t index = 0;
    while (index < buttonCount(card) && card.buttonAt(index)->input != input) ++index;
    return index;
}

Key enterKey() {
    return keyNamed("Enter").value();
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
            if (fold(button.label) == fold(line.text)) return button.input;
        }
    }
    return line;
}

std::optional<Input> Controls::translate(const Run& run, const Input& input) {
    switch (input.kind) {
        case InputKind::Press: return press(run, input);
        case InputKind::Command: return interpretLine(run, input);
        case InputKind::Release:
            consumed_.reset(static_cast<std::size_t>(input.key));
            if (nameOf(input.key) == "MouseLeft" && std::exchange(clickIsEnter_, false))
                return Input::release(enterKey());
            break;
        case InputKind::Mouse: point(run, input); break;
        default: break;
    }
    return input;
}

Card Controls::cardAt(const Run& run, std::size_t level) const {
    Card card = loopgraph::cardAt(run, level);
    if (level == run.topLevel()) dialogue_.show(run, card);
    return card;
}

std::optional<Input> Controls::press(const Run& run, const Input& input) {
    const auto key = static_cast<std::size_t>(input.key);
    if (run.input().held()[key]) return std::nullopt;
    const bool repeats = consumed_[key];
    const Card card = cardAt(run, run.topLevel());
    consumed_.set(key);
    if (moveSelection(run, card, input.key) || repeats) return std::nullopt;
    if (auto picked = pickedBy(run, card, input.key)) return picked;
    if (turnsPage(run, card, input.key)) {
        dialogue_.advance(run, card);
        return std::nullopt;
    }
    // Nothing of a loop comes before an answer, so the loop must not be left either.
    if (dialogue_.isAnswering() && !card.isCommand && run.listensFor(input)) return std::nullopt;

    // A story that is read by clicking goes on by clicking.
    const Input enter = Input::press(enterKey());
    if (nameOf(input.key) == "MouseLeft" && card.line && buttonCount(card) == 0 && !run.listensFor(input) &&
        run.listensFor(enter)) {
        clickIsEnter_ = true;
        return enter;
    }
    consumed_.reset(key);
    return input;
}

/// A key that the loop names, such as Escape for a pause, stays the loop's. `"*"` waits for the last line.
bool Controls::turnsPage(const Run& run, const Card& card, Key key) const {
    if (!card.hasMore) return false;
    const std::string_view name = nameOf(key);
    if (name == "Enter" || name == "MouseLeft") return true;
    const bool meansNext = (name == "Space" && !card.hasBody) || run.listensFor(Input::press(key));
    return meansNext && !topNamesKey(run, key);
}

/// Up and Down always work a list. Areas and buttons get only the keys that the loop has no use for.
bool Controls::moveSelection(const Run& run, const Card& card, Key key) {
    const std::string_view name = nameOf(key);
    const bool isVertical = name == "Up" || name == "Down";
    if (card.isCommand || !(isVertical || name == "Left" || name == "Right" || name == "Tab")) return false;
    const bool isInList = isVertical && card.hasList();
    if (!isInList) {
        const bool isTaken = card.hasAreas() ? topNamesKey(run, key) : run.listensFor(Input::press(key));
        if (isTaken || (card.hasBody && name != "Tab") || (!card.hasAreas() && card.buttons.empty()))
            return false;
    }
    const std::size_t count = isInList ? card.menu.size() : buttonCount(card);
    const bool goesBack = name == "Up" || name == "Left";
    std::size_t index = selected(run.topLevel(), card);
    if (index >= count) index = goesBack ? 0 : count - 1;
    for (std::size_t tries = 0; tries < count; ++tries) {
        index = (index + (goesBack ? count - 1 : 1)) % count;
        if (!card.buttonAt(index)->isEnabled) continue;
        select(run.topLevel(), card, index);
        break;
    }
    return true;
}

std::optional<Input> Controls::pickedBy(const Run& run, const Card& card, Key key) const {
    const std::string_view name = nameOf(key);
    if (name == "MouseLeft") {
        const std::optional<Pick> pick = picker_ ? picker_(card, pointer_) : std::nullopt;
        return pick ? std::optional(pick->input) : std::nullopt;
    }
    if (card.isCommand) return std::nullopt;
    const Button* selection = card.buttonAt(selected(run.topLevel(), card));
    if (name == "Enter" && selection) return selection->input;
    for (const Button& button : card.buttons) {
        if (isNumbered(button, name)) return button.input;
    }
    return std::nullopt;
}

void Controls::point(const Run& run, const Input& input) {
    pointer_ = {input.x, input.y};
    if (!picker_) return;
    const std::size_t level = run.topLevel();
    if (level < selections_.size() && selections_[level].lastsWhileHovered) selections_[level] = {};
    const Card card = cardAt(run, level);
    const std::optional<Pick> pick = card.menu.empty() ? std::nullopt : picker_(card, pointer_);
    const std::size_t index = pick ? indexOf(card, pick->input) : card.menu.size();
    if (index >= card.menu.size()) return;
    select(level, card, index);
    selections_[level].lastsWhileHovered = !card.menu[index].areas.empty();
}

std::size_t Controls::selected(std::size_t level, const Card& card) const {
    const MenuSelection selection = level < selections_.size() ? selections_[level] : MenuSelection();
    const std::size_t index = selection.entry ? indexOf(card, *selection.entry) : buttonCount(card);
    if (index < buttonCount(card) && card.buttonAt(index)->isEnabled) return index;
    return card.hasList() ? std::min(selection.index, card.menu.size() - 1) : buttonCount(card);
}

void Controls::select(std::size_t level, const Card& card, std::size_t index) {
    selections_.resize(level + 1);
    selections_[level] = {card.buttonAt(index)->input, index};
}

void Controls::forget(std::size_t level) {
    selections_.resize(std::min(level, selections_.size()));
    dialogue_.forget(level);
}

}  // namespace loopgraph
