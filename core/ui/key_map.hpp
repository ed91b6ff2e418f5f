#pragma once

#include <map>
#include <optional>

#include "core/ui/card.hpp"
#include "core/ui/key_bindings.hpp"

namespace loopgraph {

/// What each key means to the top loop, whose card this is: after rebinding, and with the pad standing in for
/// the keyboard. `hasSelection` says that Enter would pick something on the card.
KeyTable keyTableFor(const Run& run, const Card& card, bool hasSelection, const KeyBindings& bindings);

/// Names the keys that the player has to press: those of the pad or of the keyboard, if there are any.
void showPressedKeys(std::vector<Hint>& hints, const KeyTable& table, bool prefersPad);

/// As players read it: `Space`, `Pad A`.
std::string keyLabel(Key key);

/// Remembers what each key meant when it went down, so that its release means the same.
class PressedKeys {
public:
    Key press(Key key, Key meaning) { return meanings_.try_emplace(key, meaning).first->second; }
    /// Nothing while another key with that meaning is down.
    std::optional<Key> release(Key key);

private:
    std::map<Key, Key> meanings_;
};

}  // namespace loopgraph
