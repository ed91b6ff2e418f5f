#pragma once

#include "core/ui/card.hpp"

namespace loopgraph {

/// One loop of the stack, as it is seen.
struct Layer {
    Card card;
    DrawList drawing;          ///< Its body's, which lies beneath its menu.
    std::size_t selected = 0;  ///< The lit entry of the menu.
    bool operator==(const Layer&) const = default;
};

/// A paragraph of the transcript that all `command` loops of a run share.
struct Passage {
    enum class Kind : std::uint8_t { Heading, Told, Typed };

    Kind kind;
    std::string text;
    bool operator==(const Passage&) const = default;
};

/// All that is on the screen in one frame. Scenes that are equal look the same.
struct Scene {
    std::string title;          ///< The game's.
    std::vector<Layer> layers;  ///< From the bottom up. None until a loop has had an update.
    std::vector<Passage> transcript;
    std::vector<std::string> captions;
    std::optional<double> timer;  ///< See timerProgress().
    double fadeOpacity = 0;       ///< How much of the picture before the last fade still shows.
    std::int64_t fadeCount = 0;   ///< How many fades have begun.
    bool operator==(const Scene&) const = default;
};

}  // namespace loopgraph
