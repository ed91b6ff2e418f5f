#pragma once

#include <optional>

#include "core/ui/card.hpp"
#include "core/ui/key_bindings.hpp"

namespace loopgraph {

/// The page on which the player rebinds the game's actions, one device at a time.
class ControlsPage {
public:
    /// The bindings must outlive it.
    ControlsPage(KeyBindings& bindings, bool showsPad) : bindings_(bindings), showsPad_(showsPad) {}

    /// In the look of the loop's own card.
    Card card(const Card& loop) const;
    /// For one of its rows, as in SettingsMenu. Returns whether the page stays open.
    bool choose(const Input& row);
    void adjust(const Input& row);

    /// Whether it is waiting for a key, which must then be given to bindTo() as it was pressed.
    bool awaitsKey() const { return awaited_.has_value(); }
    void bindTo(Key pressed);

private:
    KeyBindings& bindings_;
    bool showsPad_;
    std::optional<std::size_t> awaited_;  // An index into KeyBindings::actionKeys().
    std::string message_;
};

}  // namespace loopgraph
