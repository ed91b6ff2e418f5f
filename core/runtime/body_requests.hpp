#pragma once

#include "loopgraph/body.hpp"

namespace loopgraph {

/// What a body has asked of the user interface.
struct BodyRequests {
    bool showsMenu = true;
    bool showsCursor = true;
    bool takesText = false;
    TextRequest line;  ///< Its text follows what is typed.
};

}  // namespace loopgraph
