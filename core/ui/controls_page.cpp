#include "core/ui/controls_page.hpp"

#include <algorithm>
#include <utility>

#include "core/model/text.hpp"
#include "core/ui/key_map.hpp"

namespace loopgraph {
namespace {

/// `move_left` is shown as `Move left`.
std::string actionLabel(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '_' || c == '-'; }, ' ');
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

}  // namespace

Card ControlsPage::card(const Card& loop) const {
    Card page{.label = "Controls",
              .kind = LoopKind::Menu,
              .isOverlay = true,
              .text = message_.empty() ? "Choose an action to change it." : message_,
              .image = loop.image,
              .status = loop.status,
              .theme = loop.theme,
              .isScene = !loop.image.empty()};
    page.theme.position = TextPosition::Center;
    page.menu.push_back({.input = Input::setting("device"),
                         .label = "Device",
                         .value = showsPad_ ? "‹ Gamepad ›" : "‹ Keyboard ›"});
    const std::vector<ActionKey>& keys = bindings_.actionKeys();
    std::map<std::string_view, int> counts;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto& [action, key] = keys[index];
        if (isPadKey(key) != showsPad_) continue;
        const int count = ++counts[action];
        page.menu.push_back(
            {.input = Input::setting(concat(index)),
             .label = count == 1 ? actionLabel(action) : concat(actionLabel(action), " (", count, ")"),
             .value = awaited_ == index ? "…" : keyLabel(bindings_.pressedFor(key))});
    }
    if (counts.empty()) page.text = "There is nothing to change for this device.";
    page.menu.push_back({.input = Input::setting("reset"), .label = "Reset to defaults"});
    page.menu.push_back({.input = Input::setting("back"), .label = "Back"});
    return page;
}

bool ControlsPage::choose(const Input& row) {
    message_.clear();
    adjust(row);
    if (row.text == "reset") {
        std::map<Key, Key> kept = bindings_.changes();
        std::erase_if(kept, [&](const auto& change) { return isPadKey(change.first) == showsPad_; });
        bindings_.setChanges(kept);
        message_ = showsPad_ ? "The buttons are reset." : "The keys are reset.";
    }
    awaited_ = parseNumber<std::size_t>(row.text);
    if (awaited_)
        message_ = concat("Press a ", showsPad_ ? "button" : "key", " for ",
                          actionLabel(bindings_.actionKeys().at(*awaited_).action),
                          showsPad_ ? "." : ". Escape cancels.");
    return row.text != "back";
}

void ControlsPage::adjust(const Input& row) {
    if (row.text != "device") return;
    showsPad_ = !showsPad_;
    message_.clear();
}

void ControlsPage::bindTo(Key pressed) {
    const Key key = bindings_.actionKeys().at(std::exchange(awaited_, std::nullopt).value()).key;
    const Key before = bindings_.pressedFor(key);
    message_.clear();
    // Escape and a click cancel, unless they are what the action came with.
    const bool cancels = (nameOf(pressed) == "Escape" || nameOf(pressed) == "MouseLeft") && pressed != key;
    if (cancels || isPadKey(pressed) != isPadKey(key) || pressed == before) return;
    const Key displaced = bindings_.swaps()[pressed];
    bindings_.bind(key, pressed);

    const std::vector<ActionKey>& keys = bindings_.actionKeys();
    const auto other = std::ranges::find(keys, displaced, &ActionKey::key);
    const std::string now = keyLabel(bindings_.pressedFor(displaced));
    if (other != keys.end()) {
        message_ = concat(actionLabel(other->action), " has moved to ", now, ".");
    } else if (bindings_.isNamed(displaced) && bindings_.pressedFor(displaced) != displaced) {
        message_ = concat(now, " now does what ", keyLabel(pressed), " did.");
    }
}

}  // namespace loopgraph
