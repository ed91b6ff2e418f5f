#pragma once

#include <memory>
#include <optional>

#include <QImage>
#include <QOpenGLWidget>

#include "loopgraph/frame.hpp"
#include "player/frame_loop.hpp"
#include "player/gamepad_reader.hpp"

namespace loopgraph {

class Renderer;
class Speaker;
class Viewport;
struct ShownGame;

/// Shows a running game, and gives it the keyboard, the mouse and the gamepad. Ask whyNoOpenGl() before
/// showing one.
class GameView : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit GameView(QWidget* parent = nullptr);
    /// Calls no hook and no observer: stop() does that.
    ~GameView() override;

    /// Shows a session, after stopping the one before. The end of its playback emits ended() too.
    void play(std::shared_ptr<Session> session);

    /// Shows a session that a debugger steps. The one before is left as it is, without a `quit`.
    void watch(std::shared_ptr<Session> session, const SessionDriver& driver);
    /// Call it when the debugger has stepped or resumed.
    void wake();

    /// Input from the program, not from the user.
    void queue(Input input);

    /// Ends the game as closing its window does, with a `quit`. The picture stays, and ended() is not
    /// emitted.
    void stop();

    /// A muted view opens no sound device. Its music waits, and goes on from there.
    void setMuted(bool isMuted);
    /// Whether a sound that has an end has not reached it yet.
    bool isPlayingEffects() const;

    /// For this session and all later ones, whatever their options say.
    void setShowsHints(bool showsHints);

    /// Says how the window is, for the switch in the game's settings.
    void setFullScreen(bool isFullScreen);

    /// Asks for one more frame, even if the game waits or has ended.
    void requestFrame();

    /// The last one played, whether or not it still runs; null before the first.
    const Run* run() const;

    // These need a game to have been started.

    const Scene& scene() const;
    const Frame& frame() const;
    /// The game's screen as it stands, in real pixels, without the bars around it.
    QImage picture();
    Viewport viewport() const;

    QSize sizeHint() const override;
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

signals:
    // These are emitted between steps, so a slot may stop the game or play another.

    void stackChanged();
    /// The game is over or has halted.
    void ended();
    /// Once a frame, whether or not its picture differs from the last and so needs painting.
    void frameAdvanced();
    /// Enter, Escape or a pad's button, after the game has ended.
    void dismissed();
    /// F11 or Alt+Enter, where the game has no use for them.
    void fullScreenToggled();
    /// The player has flipped the switch in the game's settings, now or in an earlier play.
    void fullScreenChosen(bool isOn);

protected:
    bool event(QEvent* event) override;
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;

private:
    void begin(std::shared_ptr<Session> session, const SessionDriver& driver);
    void present(double alpha, Microseconds now);
    void updateFrame();
    void playSound();
    void dropRenderer();
    void emitSignals(bool isFrame);
    bool takeInput(QEvent& event);
    void takePad(const PadState& state);
    void listenToPads();
    bool takeWindowKey(QKeyEvent& event);

    std::shared_ptr<ShownGame> shown_;    // A frame holds it too, because a slot may replace it.
    std::unique_ptr<Renderer> renderer_;  // For one session and one context.
    std::unique_ptr<Speaker> speaker_;
    std::optional<bool> showsHints_;
    GamepadReader pads_{[this](const PadState& state) { takePad(state); }};
    bool isFullScreen_ = false;
    bool hasShownPicture_ = false;
    bool hasHadFocus_ = false;
    bool hasKeyboard_ = false;  // Not hasFocus(), which is false where a pane forwards the events.
};

}  // namespace loopgraph
