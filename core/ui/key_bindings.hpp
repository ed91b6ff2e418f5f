#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "core/machine/program.hpp"
#include "core/runtime/input_queue.hpp"

namespace loopgraph {

/// For each key that can be pressed, the one that the game gets.
class KeyTable {
public:
    /// Each key as itself.
    KeyTable();

    Key& operator[](Key pressed) { return keys_[static_cast<std::size_t>(pressed)]; }
    Key operator[](Key pressed) const { return keys_[static_cast<std::size_t>(pressed)]; }
    /// Those that give that key.
    std::vector<Key> keysFor(Key given) const;

private:
    std::array<Key, keyCapacity> keys_{};
};

/// A key of an action, which the player may move to another key.
struct ActionKey {
    std::string action;
    Key key;
};

/// The keys of a game's actions, where the player has put them. Rebinding swaps two keys of one device, so
/// that each key which the game listens for is always on exactly one key.
class KeyBindings {
public:
    explicit KeyBindings(const Program& program);

    /// By action. In a game that names no pad key, they include the buttons that stand in.
    const std::vector<ActionKey>& actionKeys() const { return actionKeys_; }
    /// Whether a trigger or an action of the game names it.
    bool isNamed(Key key) const { return named_[static_cast<std::size_t>(key)]; }
    bool namesPadKey() const { return namesPadKey_; }
    /// The keyboard's key that each pad key stands in for, where the game has no use for the pad key.
    const KeyTable& standIns() const { return standIns_; }

    const KeyTable& swaps() const { return swaps_; }
    Key pressedFor(Key key) const { return swaps_.keysFor(key).front(); }
    /// Does nothing unless `key` is an action's, and `pressed` is of the same device.
    void bind(Key key, Key pressed);

    /// As Preferences::keys.
    std::map<Key, Key> changes() const;
    void setChanges(const std::map<Key, Key>& changes);

private:
    void addActionKeys(const Action& action);
    void swap(Key key, Key pressed);

    KeySet named_;
    bool namesPadKey_ = false;
    KeyTable standIns_;
    std::vector<ActionKey> actionKeys_;
    KeyTable swaps_;
};

/// The buttons that stand in for none of the arrows, Enter, Space and Escape.
constexpr auto sparePadKeys =
    std::to_array<std::string_view>({"PadX", "PadY", "PadL1", "PadR1", "PadL2", "PadR2"});

}  // namespace loopgraph
