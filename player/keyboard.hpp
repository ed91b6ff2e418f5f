#pragma once

#include <map>
#include <optional>
#include <vector>

#include <QtGlobal>

#include "core/runtime/input.hpp"

class QKeyEvent;
class QMouseEvent;

namespace loopgraph {

/// The game's name for a key or a button, if it has one. A key is named after what it types with no modifier
/// held. It goes by its place on a US keyboard if that has no name, if the layout is not Latin, and in the
/// row of digits.
std::optional<Key> keyOf(const QKeyEvent& event);
std::optional<Key> keyOf(const QMouseEvent& event);

/// The keys that the game has been told are down. They are known by their code, so that a release matches its
/// press even if the layout has changed in between.
class HeldKeys {
public:
    using KeyCode = qint64;
    static KeyCode codeOf(const QKeyEvent& event);

    std::optional<Key> keyAt(KeyCode code) const;

    /// Nothing while another key of that name is down, such as the other Shift.
    std::optional<Input> press(KeyCode code, Key key);
    std::optional<Input> release(KeyCode code);
    std::vector<Input> releaseAll();

private:
    bool holds(Key key) const;

    std::map<KeyCode, Key> down_;
};

}  // namespace loopgraph
