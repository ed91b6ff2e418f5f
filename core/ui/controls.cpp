#include "core/ui/controls.hpp"

#include <algorithm>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/key_names.hpp"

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
    if (input.kind == InputKind::Press) {
        usesPad_ = isPadKey(input.key);
        if (settings_.captureKey(run, input.key)) return std::nullopt;
    }
    if (auto typed = textEntry_.translate(run, input); !typed || typed->kind == InputKind::Text) return typed;
    switch (input.kind) {
        case InputKind::Press: {
            const Card card = cardAt(run, run.topLevel());
            return press(run, card,
                         Input::press(pressedKeys_.press(input.key, keyTable(run, card)[input.key])));
        }
        case InputKind::Release: return release(input.key);
        case InputKind::Command: return interpretLine(run, input);
        case InputKind::Mouse: point(run, input); break;
        default: break;
    }
    return input;
}

bool Controls::takesRepeats(const Run& run, Key pressed) const {
    const std::string_view name = nameOf(pressed).substr(isPadKey(pressed) ? 3 : 0);
    if (name == "Backspace") return run.requests(run.topLevel()).takesText;
    const Card card = cardAt(run, run.topLevel());
    if (card.isCommand || !card.hasList()) return false;
    const Button* selection = card.buttonAt(selected(run.topLevel(), card));
    return name == "Up" || name == "Down" || ((name == "Left" || name == "Right") && selection->level);
}

Card Controls::cardAt(const Run& run, std::size_t level) const {
    Card card = loopgraph::cardAt(run, level);
    const bool isTop = level == run.topLevel();
    if (const ControlsPage* page = isTop ? settings_.page(run) : nullptr) return page->card(card);
    settings_.addRows(run.program().game.loops[run.state().stack[level].loop], card);
    if (!run.requests(level).showsMenu) {
        std::erase_if(card.menu, [](const Button& entry) { return entry.areas.empty(); });
        card.dimmed.clear();
    }
    if (!isTop) return card;
    dialogue_.show(run, card);
    if (!card.hints.empty()) showPressedKeys(card.hints, keyTable(run, card), usesPad_);
    return card;
}

KeyTable Controls::keyTable(const Run& run, const Card& card) const {
    if (settings_.page(run)) {
        KeyTable table = settings_.bindings().standIns();
        table[knownKey("PadA")] = knownKey("Enter");
        return table;
    }
    const bool hasSelection = card.buttonAt(selected(run.topLevel(), card)) != nullptr;
    return keyTableFor(run, card, hasSelection, settings_.bindings());
}

std::optional<Input> Controls::release(Key pressed) {
    const std::optional<Key> key = pressedKeys_.release(pressed);
    if (!key) return std::nullopt;
    consumed_.reset(bitOf(*key));
    if (nameOf(*key) != "MouseLeft") return Input::release(*key);
    drag_.reset();
    return Input::release(std::exchange(clickIsEnter_, false) ? knownKey("Enter") : *key);
}

/// Returns whether a row of the settings, or the controls page, has taken the key.
bool Controls::handleSettingsKey(const Run& run, const Card& card, Key key, bool repeats) {
    const std::string_view name = nameOf(key);
    const std::size_t level = run.topLevel();
    const bool wasOpen = settings_.page(run) != nullptr;
    const Button* selection = card.isCommand ? nullptr : card.buttonAt(selected(level, card));
    const std::optional<Pick> pick = name == "MouseLeft" && picker_ ? picker_(card, pointer_) : std::nullopt;
    const bool isOnRow = selection && selection->input.kind == InputKind::Setting;
    const bool isFree = wasOpen || !topNamesKey(run, key);
    if (pick && pick->input.kind == InputKind::Setting) {
        select(level, card, indexOf(card, pick->input));
        settings_.choose(run, pick->input, usesPad_);
        if (pick->level) drag(card, drag_.emplace(SliderDrag{pick->input, pointer_}));
    } else if (isOnRow && name == "Right" && selection->input == settingRow(Setting::Controls)) {
        settings_.choose(run, selection->input, usesPad_);
    } else if (isOnRow && (name == "Left" || name == "Right")) {
        settings_.adjust(run, selection->input, name == "Left" ? -1 : 1);
    } else if (isOnRow && (name == "Enter" || (name == "Space" && isFree))) {
        if (!repeats) settings_.choose(run, selection->input, usesPad_);
    } else if (!wasOpen) {
        return false;
    } else if (name == "Escape") {
        settings_.closePage();
    } else {
        moveSelection(run, card, key);
    }
    if (wasOpen != (settings_.page(run) != nullptr)) {
        selections_.resize(level + 1);
        selections_[level] = {wasOpen ? std::optional(settingRow(Setting::Controls)) : std::nullopt};
    }
    return true;
}

/// The pointer may stray above or below the slider, and past its ends.
void Controls::drag(const Card& card, const SliderDrag& slider) {
    const std::optional<Pick> pick = picker_(card, {pointer_.x, slider.start.y});
    const double pastTheEnd = pointer_.x > slider.start.x ? 1 : 0;
    settings_.slide(slider.row,
                    pick && pick->input == slider.row ? pick->level.value_or(pastTheEnd) : pastTheEnd);
}

std::optional<Input> Controls::press(const Run& run, const Card& card, const Input& input) {
    const auto key = bitOf(input.key);
    if (run.input().held()[key]) return std::nullopt;
    const bool repeats = consumed_[key];
    // Settings alone must not take a key from the loop, as it may be the only way out.
    const auto isChoice = [](const Button& entry) {
        return entry.input.kind != InputKind::Setting && entry.areas.empty();
    };
    const bool hasOnlySettings =
        card.hasList() && std::ranges::none_of(card.menu, isChoice) && !settings_.page(run);
    if (hasOnlySettings && !repeats && topNamesKey(run, input.key)) return input;
    consumed_.set(key);
    if (handleSettingsKey(run, card, input.key, repeats)) return std::nullopt;
    if (moveSelection(run, card, input.key) || repeats) return std::nullopt;
    if (auto picked = pickedBy(run, card, input.key)) return picked;
    if (turnsPage(run, card, input.key)) {
        dialogue_.advance(run, card);
        return std::nullopt;
    }
    // A transition's lines are read to their end before a key may fire another.
    if (dialogue_.isAnswering() && !card.isCommand && run.listensFor(input)) return std::nullopt;

    // A story that is read by clicking goes on by clicking.
    const Input enter = Input::press(knownKey("Enter"));
    if (nameOf(input.key) == "MouseLeft" && card.isScene && !card.hasBody && buttonCount(card) == 0 &&
        !run.listensFor(input) && run.listensFor(enter)) {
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

/// Up and Down always move through a list. Areas and buttons get only the keys that the loop has no use for.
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
    if (drag_ && indexOf(card, drag_->row) < card.menu.size()) return drag(card, *drag_);
    if (const ControlsPage* page = settings_.page(run); page && page->awaitsKey()) return;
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
