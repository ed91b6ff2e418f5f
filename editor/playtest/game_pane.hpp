#pragma once

#include <memory>

#include <QWidget>

namespace loopgraph {

class GameView;

/// Holds the player's widget inside the editor, but in a native window of its own. As an ordinary child it
/// would have Qt draw the whole editor through OpenGL from then on, many times slower, even once the game is
/// closed. That window takes no input: the pane does, and forwards it.
class GamePane final : public QWidget {
    Q_OBJECT

public:
    GamePane();
    ~GamePane() override;

    /// Made when it is first asked for. Ask whyNoOpenGl() before.
    GameView& view();

    /// The variables, and where each button and key leads, which players do not see. At first they show.
    void setShowsHints(bool showsHints);

    QSize sizeHint() const override { return {480, 270}; }
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

signals:
    void fullScreenToggled();

protected:
    bool event(QEvent* event) override;

private:
    void mirrorView();

    std::unique_ptr<GameView> view_;
    bool showsHints_ = true;
};

}  // namespace loopgraph
