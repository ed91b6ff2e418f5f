#pragma once

#include "core/ui/card.hpp"
#include "loopgraph/frame.hpp"

namespace loopgraph {

/// One loop of the stack, as it is seen.
struct SceneLayer {
    Card card;
    DrawList drawing;          ///< Its body's, which lies beneath its menu.
    std::size_t selected = 0;  ///< For Card::buttonAt(), so past the end if nothing is selected.
    bool operator==(const SceneLayer&) const = default;
};

enum class TranscriptKind : std::uint8_t { Heading, Narration, Command };

/// A paragraph of the transcript that all `command` loops of a run share.
struct TranscriptEntry {
    TranscriptKind kind;
    std::string text;
    bool operator==(const TranscriptEntry&) const = default;
};

/// What is on the screen, before it is laid out.
struct Scene {
    std::string title;               ///< The game's.
    std::vector<SceneLayer> layers;  ///< From the bottom up. None until a loop has had an update.
    std::vector<TranscriptEntry> transcript;
    std::vector<std::string> captions;
    std::optional<double> timer;  ///< See timerProgress().
    double fadeOpacity = 0;       ///< How much of the picture before the last fade still shows.
    std::int64_t fadeCount = 0;   ///< How many fades have begun.
    /// Those on the screen and those that may come next, nearest first.
    std::vector<std::string> nearImages{};
    bool showsHints = false;               ///< See withoutHints().
    std::optional<TextInput> typedLine{};  ///< The one that the top loop's body is taking, and draws itself.
    bool showsCursor = true;
    bool operator==(const Scene&) const = default;
};

}  // namespace loopgraph
