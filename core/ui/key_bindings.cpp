#include "core/ui/key_bindings.hpp"

#include <algorithm>
#include <utility>

#include "core/ui/key_names.hpp"

namespace loopgraph {

KeyTable::KeyTable() {
    for (std::size_t key = 0; key < keys_.size(); ++key) keys_[key] = static_cast<Key>(key);
}

std::vector<Key> KeyTable::keysFor(Key given) const {
    std::vector<Key> found;
    for (std::size_t key = 0; key < keyNames().size(); ++key) {
        if (keys_[key] == given) found.push_back(static_cast<Key>(key));
    }
    return found;
}

KeyBindings::KeyBindings(const Program& program) {
    for (const Listener& listener : program.listeners) {
        if (listener.trigger.kind == EventKind::Key && listener.trigger.symbol != Event::any)
            named_.set(listener.trigger.symbol);
    }
    for (const Action& action : program.game.actions) {
        for (const std::string& name : action.keys) named_.set(bitOf(knownKey(name)));
    }
    for (std::size_t key = 0; key < keyNames().size(); ++key)
        namesPadKey_ |= named_[key] && isPadKey(static_cast<Key>(key));

    constexpr auto usual =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"PadUp", "Up"},
                                                                      {"PadDown", "Down"},
                                                                      {"PadLeft", "Left"},
                                                                      {"PadRight", "Right"},
                                                                      {"PadA", "Space"},
                                                                      {"PadStart", "Enter"},
                                                                      {"PadB", "Escape"},
                                                                      {"PadBack", "Escape"}});
    for (const auto& [button, key] : usual) standIns_[knownKey(button)] = knownKey(key);
    for (const Action& action : program.game.actions) addActionKeys(action);
}

void KeyBindings::addActionKeys(const Action& action) {
    std::vector<Key> keys;
    keys.reserve(action.keys.size());
    for (const std::string& name : action.keys) keys.push_back(knownKey(name));
    if (!namesPadKey_ && !keys.empty()) {
        for (const Key key : std::vector(keys)) {
            const std::vector<Key> buttons = standIns_.keysFor(key);
            if (buttons.size() > 1) keys.push_back(buttons[1]);
        }
        // An action that the pad cannot reach yet gets the next free button.
        for (const std::string_view name : sparePadKeys) {
            const Key spare = knownKey(name);
            if (isPadKey(keys.back()) || standIns_[spare] != spare) continue;
            standIns_[spare] = keys.front();
            keys.push_back(spare);
        }
    }
    for (const Key key : keys) actionKeys_.push_back({action.name, key});
}

void KeyBindings::swap(Key key, Key pressed) {
    if (isPadKey(key) == isPadKey(pressed) && std::ranges::count(actionKeys_, key, &ActionKey::key) > 0)
        std::swap(swaps_[pressedFor(key)], swaps_[pressed]);
}

void KeyBindings::bind(Key key, Key pressed) {
    swap(key, pressed);
    // Keys that earlier bindings had displaced go back to their places.
    setChanges(changes());
}

std::map<Key, Key> KeyBindings::changes() const {
    std::map<Key, Key> changed;
    for (const ActionKey& each : actionKeys_) {
        if (const Key pressed = pressedFor(each.key); pressed != each.key) changed[each.key] = pressed;
    }
    return changed;
}

void KeyBindings::setChanges(const std::map<Key, Key>& changes) {
    swaps_ = {};
    for (const auto& [key, pressed] : changes) swap(key, pressed);
}

}  // namespace loopgraph
