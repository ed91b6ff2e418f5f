#pragma once

#include "core/ui/controls.hpp"
#include "core/ui/scene.hpp"

namespace loopgraph {

/// How long a slow reader needs for that text.
Microseconds readingTime(std::string_view text);

/// Watches a run, and says what is on the screen. Like the run it reads no clock, but is told the time.
class FrameBuilder final : public RunObserver {
public:
    /// What becomes of the picture when the game is over.
    enum class Closing : std::uint8_t {
        Screen,  ///< It says so, for a view that stays open.
        Window,  ///< It stays. Last words and a halt's message name the keys that close the window.
    };

    /// The program and the controls must outlive it.
    FrameBuilder(const Program& program, Controls& controls, Closing closing);

    /// Brings the scene up to date after a frame's steps. A body that fails to draw halts the run.
    void compose(Run& run, double alpha, Microseconds now);
    /// A loop is first shown after its first update. An eager director shows a card at once, for a debugger
    /// that rests on the very step in which its loop came on top.
    void setEager(bool isEager) { isEager_ = isEager; }
    const Scene& scene() const { return scene_; }

    /// Cuts a running fade short.
    void endFade() { scene_.fadeOpacity = 0; }

    /// When the scene changes by itself: a caption goes, or a fade moves on.
    std::optional<Microseconds> nextChange() const;

    /// What a `command` game said after its last command, once it is over.
    const std::string& lastWords() const { return lastWords_; }

    void happened(const TraceEvent& traceEvent) override;
    void took(const Input& input) override;

private:
    struct Caption {
        std::string text;
        Microseconds until;
    };

    void showStack(Run& run, double alpha);
    void showEnd(const Run& run);
    void introduce(const Card& card);
    void placeSayings(bool inTranscript, Microseconds now);
    void write(Passage::Kind kind, std::string text);

    const Program& program_;
    Controls& controls_;
    Closing closing_;
    Scene scene_;
    std::vector<std::string> sayings_;  // Those for which no picture has been made yet.
    std::vector<Caption> captions_;
    std::string lastWords_;
    std::optional<std::size_t> arrival_;  // How many of the sayings came before the top loop did.
    std::size_t height_ = 0;
    bool topIsCommand_ = false;
    bool showsEnd_ = false;
    bool isEager_ = false;
    double awaitedFade_ = 0;
    double fadeSeconds_ = 0;
    Microseconds fadeStart_{};
    Microseconds now_{};
};

}  // namespace loopgraph
