#pragma once

#include <memory>

#include <QOpenGLWidget>
#include <QTimer>

#include "core/runtime/pacer.hpp"
#include "core/screen/controls.hpp"

namespace loopgraph {

/// Shows a running game, and gives it the keyboard and the mouse. Ask whyNoOpenGl() before showing one.
class GameView : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit GameView(QWidget* parent = nullptr);
    /// Calls no hook and no observer: stop() does that.
    ~GameView() override;

    /// Starts a game, after stopping the one before. The options' `translate` is the view's own.
    void play(std::shared_ptr<const Program> program, RunOptions options = {});

    /// Ends the game as closing its window does, with a `quit`. It does not emit ended().
    void stop();

    /// The last one played, whether or not it still runs; null before the first.
    const Run* run() const;

signals:
    // These are emitted between steps, so a slot may stop the game or play another.

    void stackChanged();
    /// The game is over or has halted.
    void ended();

protected:
    void paintGL() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void tick();

    std::unique_ptr<Run> run_;
    Controls controls_;
    Pacer pacer_;
    QTimer timer_;
};

}  // namespace loopgraph
