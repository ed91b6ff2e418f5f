#pragma once

#include <QWidget>

#include "loopgraph/engine.hpp"

namespace loopgraph {

/// Plays a game inside a Qt program, as `loopgraph-player` does in its window: through a QOpenGLWidget, with
/// keyboard, mouse and sound.
class GameWidget : public QWidget {
    Q_OBJECT

public:
    explicit GameWidget(QWidget* parent = nullptr);
    /// Stops the game, and emits nothing.
    ~GameWidget() override;

    /// Starts a game in the place of the one before. It throws as Engine's constructor does, and where there
    /// is no OpenGL; the game before then goes on.
    void play(const std::string& game, Options options = {});
    /// As closing the player's window does. The picture stays, and ended() is not emitted.
    void stop();

    // These are as in Engine, and do no harm before the first game.

    void signal(std::string_view name);
    bool isRunning() const;
    std::optional<std::string> error() const;
    std::vector<std::string> stack() const;
    std::optional<Value> get(std::string_view name) const;

Q_SIGNALS:
    // They come between steps, so a slot may stop the game or play another.

    void stackChanged();
    /// The game is over or has halted.
    void ended();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace loopgraph
