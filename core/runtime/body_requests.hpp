#pragma once

#include "core/runtime/input_queue.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph {

/// What a body has asked of the user interface.
struct BodyRequests {
    bool showsMenu = true;
    bool showsCursor = true;
    bool takesText = false;
    TextRequest line;  ///< Its text follows what is typed.
    KeySet askedKeys;  ///< Those that it has asked about, by their names or an action's.
};

}  // namespace loopgraph
