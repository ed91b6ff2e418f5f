#pragma once

#include <optional>

#include "core/model/place.hpp"
#include "core/world/assets.hpp"
#include "loopgraph/frame.hpp"

// A loop as the player would first see it, without playing. The game may be a draft, of any size.

namespace loopgraph {

struct PreviewRequest {
    std::size_t loop = 0;
    std::optional<Place> transition{};  ///< Its `lines` are shown in place of the loop's.
    std::size_t line = 0;  ///< An index into those, whatever its `if` says. Past them, none shows.
};

/// Variables have their initial values, and no body runs. An overlay lies over a loop that pushes it.
/// A file that cannot be used is left out.
Frame previewFrame(const Game& game, const PreviewRequest& request, Assets& assets, TextMeasurer& measurer);

}  // namespace loopgraph
