#pragma once

#include <functional>

#include <QTimer>

#include "core/ui/card.hpp"
#include "player/keyboard.hpp"
#include "player/prompt.hpp"

namespace loopgraph {

/// Turns a window's keys and clicks into a run's input, or into typing where the top loop has a prompt.
class GameInput {
public:
    /// `queue` gets each event for the run.
    GameInput(const Run& run, std::function<void(Input)> queue);

    /// Whether the game should get that key even if it is a shortcut of the window's. The window keeps the
    /// function keys, and those with Ctrl, Alt or Meta that do not edit the prompt.
    bool claims(const QKeyEvent& event);
    /// F11 and Alt+Enter, where the game names neither F11 nor Alt.
    bool asksForFullScreen(const QKeyEvent& event) const;

    void press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    /// A move, press or release, at that point of the game's screen.
    void point(const QMouseEvent& event, QPointF point);
    void releaseAll();

    bool hasPrompt() const { return run_.isRunning() && topCard(run_).hasPrompt; }
    Prompt& prompt() { return prompt_; }

private:
    bool continuesRelease(const QKeyEvent& press);
    void finishRelease();
    bool type(const QKeyEvent& event);
    void send(const std::optional<Input>& input) const;

    const Run& run_;
    std::function<void(Input)> queue_;
    HeldKeys held_;
    // X repeats a key as a release and a press with one timestamp. On a busy machine Qt fails to pair them,
    // so a release waits a moment to see whether its press follows.
    HeldKeys::Place released_ = 0;
    quint64 releasedAt_ = 0;
    QTimer releasing_;
    Prompt prompt_;
    std::optional<Input> lastMove_;
};

}  // namespace loopgraph
