#pragma once

#include "core/ui/controls.hpp"
#include "core/ui/scene.hpp"

namespace loopgraph {

/// How long a slow reader needs for that text.
Microseconds readingTime(std::string_view text);

/// What the scene shows when the game is over.
enum class EndMode : std::uint8_t {
    ShowEndScreen,  ///< A card that says so, for a view that stays open.
    CloseWindow,    ///< The last picture. A final text or an error also names the keys that close the window.
};

/// Observes a run, and keeps a scene of what is on the screen. Like the run, it reads no clock.
class SceneBuilder final : public RunObserver {
public:
    /// The program and the controls must outlive it.
    SceneBuilder(const Program& program, Controls& controls, EndMode endMode);

    /// Brings the scene up to date after a frame's steps. A body that fails to draw halts the run.
    void compose(Run& run, double alpha, Microseconds now);
    /// A loop is normally shown after its first update. A debugger can stop before that, and must still show
    /// its card.
    void setShowsCardsAtOnce(bool showsCardsAtOnce) { showsCardsAtOnce_ = showsCardsAtOnce; }
    void setShowsHints(bool showsHints) { scene_.showsHints = showsHints; }
    const Scene& scene() const { return scene_; }

    /// Cuts a running fade short.
    void endFade() { scene_.fadeOpacity = 0; }

    /// When the scene changes by itself: a caption goes, or a fade moves on.
    std::optional<Microseconds> nextChange() const;

    /// What the game said last, once it is over: a transition's `lines`, or the reply to a command.
    const std::string& finalText() const { return finalText_; }

    void happened(const TraceEvent& traceEvent) override;
    void took(const Input& input) override;
    void speaking(const Run& run, TransitionId rule) override;
    void relaunched(const Run& run) override;

private:
    struct TimedCaption {
        std::string text;
        Microseconds until;
    };

    void showStack(Run& run, double alpha);
    void showEnd(const Run& run);
    void writeHeading(const Run& run, const Card& card);
    void findNearImages(const Run& run);
    void keepAnswersAsText();
    void showPendingLines(bool inTranscript, Microseconds now);
    void write(TranscriptKind kind, std::string text);

    const Program& program_;
    Controls& controls_;
    EndMode endMode_;
    Scene scene_;
    std::vector<SceneLayer> nextLayers_;     // Kept for the memory of their drawings.
    std::vector<std::string> pendingLines_;  // Said, but not shown yet.
    std::vector<TimedCaption> captions_;
    std::string finalText_;
    std::optional<std::size_t> linesBeforeTop_;  // How many of those were said before the top loop came.
    // The count of stack changes, and the selection.
    std::pair<std::int64_t, std::optional<Input>> nearImagesFor_{-1, {}};
    std::size_t height_ = 0;
    bool topIsCommand_ = false;
    bool showsEnd_ = false;
    bool showsCardsAtOnce_ = false;
    double pendingFade_ = 0;
    double fadeSeconds_ = 0;
    Microseconds fadeStart_{};
    Microseconds now_{};
};

}  // namespace loopgraph
