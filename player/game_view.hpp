#pragma once

#include <memory>

#include <QImage>
#include <QOpenGLWidget>

#include "core/runtime/run.hpp"
#include "loopgraph/frame.hpp"

namespace loopgraph {

class Renderer;
class Viewport;
struct Host;
struct Play;
struct Production;
struct Scene;
struct Session;

/// Shows a running game, and gives it the keyboard and the mouse. Ask whyNoOpenGl() before showing one.
class GameView : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit GameView(QWidget* parent = nullptr);
    /// Calls no hook and no observer: stop() does that.
    ~GameView() override;

    /// Starts a game, after stopping the one before. The options' `translate` is the view's own.
    void play(std::shared_ptr<const Program> program, RunOptions options = {});
    /// Likewise, with a play file for its input, at the game's own speed. Its end emits ended().
    void replay(std::shared_ptr<const Program> program, RunOptions options, const Play& lines);

    /// Shows a run that a host steps. The game before is left as it is, without a `quit`.
    void watch(std::shared_ptr<Production> production, Host host);
    /// The host has something new: it has stepped, or wants to go on.
    void wake();

    /// Input that is not the window's.
    void queue(Input input);

    /// Ends the game as closing its window does, with a `quit`. The picture stays, and ended() is not
    /// emitted.
    void stop();

    /// For a view that is all of its window: games started from now on get no closing screen, and their last
    /// words and halts wait for dismissed().
    void setStandsAlone(bool standsAlone) { standsAlone_ = standsAlone; }

    /// A muted view opens no sound device. Music starts again when it is no longer muted.
    void setMuted(bool isMuted);

    /// Asks for one more frame, even if the game waits or has ended.
    void requestFrame();

    /// The last one played, whether or not it still runs; null before the first.
    const Run* run() const;

    // These need a game to have been started.

    const Scene& scene() const;
    const Frame& frame() const;
    /// What a `command` game said after its last command, once it is over.
    const std::string& lastWords() const;
    /// Why the play file failed, if it did.
    std::optional<std::string> replayFailure() const;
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
    void framed();
    /// Enter or Escape, after the game has ended.
    void dismissed();
    /// F11 or Alt+Enter, where the game has no use for them.
    void fullScreenToggled();

protected:
    bool event(QEvent* event) override;
    void initializeGL() override;
    void paintGL() override;

private:
    void start(std::shared_ptr<const Program> program, RunOptions options, const Play* lines);
    void begin(std::shared_ptr<Production> production, const Play* lines, Host host);
    void present(double alpha, Microseconds now);
    void updateFrame();
    void dropRenderer();
    void announce(bool isFrame);
    bool takeInput(QEvent& event);
    bool takeWindowKey(QKeyEvent& event);

    std::shared_ptr<Session> session_;    // A frame holds it too, because a slot may replace it.
    std::unique_ptr<Renderer> renderer_;  // For one session and one context.
    bool isMuted_ = false;
    bool standsAlone_ = false;
    bool hasKeyboard_ = false;  // Not hasFocus(), which is false where a host hands the events on.
};

}  // namespace loopgraph
