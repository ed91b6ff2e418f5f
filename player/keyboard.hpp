#pragma once

#include <map>
#include <optional>
#include <vector>

#include <QtGlobal>

#include "core/runtime/input.hpp"

class QKeyEvent;
class QMouseEvent;

namespace loopgraph {

/// The game's name for a key or a button, if it has one. Where the layout's sign has none, as with Cyrillic
/// letters, the key goes by its place on a US keyboard; the row of digits always does.
std::optional<Key> keyOf(const QKeyEvent& event);
std::optional<Key> keyOf(const QMouseEvent& event);

/// The keys and mouse buttons that the game has been told are down. They are known by their place, so that a
/// release matches its press even if Shift or the layout has changed in between.
class HeldKeys {
public:
    using Place = qint64;
    static Place placeOf(const QKeyEvent& event);
    static Place placeOf(const QMouseEvent& event);

    bool isDown(Place place) const { return down_.contains(place); }

    /// Nothing while another key of that name is down, such as the other Shift.
    std::optional<Input> press(Place place, Key key);
    std::optional<Input> release(Place place);
    std::vector<Input> releaseAll();

private:
    bool holds(Key key) const;

    std::map<Place, Key> down_;
};

}  // namespace loopgraph
