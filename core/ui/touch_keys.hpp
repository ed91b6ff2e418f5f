#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/ui/controls.hpp"

namespace loopgraph {

/// A button on a touch screen.
struct TouchKey {
    Key key;            ///< The one to press, after rebinding.
    std::string label;  ///< The name of an action or a key. For a direction: `Up`, `Down`, `Left` or `Right`.
    bool isDirection = false;
};

/// Finds the keys that a player without a keyboard lacks: one for each transition of the top loop that takes
/// only keys, and for each action and key that its body has asked about or its script names.
class TouchKeys {
public:
    std::vector<TouchKey> of(const Run& run, const Controls& controls);

private:
    KeySet namedByScript(const Run& run, const Loop& loop);

    std::map<std::string, KeySet> namedByScripts_;
};

}  // namespace loopgraph
