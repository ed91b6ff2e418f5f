#pragma once

#include <memory>

#include <QWidget>

#include "core/runtime/happening.hpp"

class QTimer;

namespace loopgraph {

class Canvas;
class Document;
class GameView;

/// Plays the document as it stands in the player's own widget, and lights the canvas along the way.
class PlayTest final : public QWidget, private RunObserver {
    Q_OBJECT

public:
    explicit PlayTest(Canvas& canvas, QWidget* parent = nullptr);
    ~PlayTest() override;

    /// Gives the reason if the game cannot be played.
    std::optional<QString> start();
    void stop();
    bool isPlaying() const { return program_ != nullptr; }

    QSize sizeHint() const override { return {480, 270}; }

signals:
    void started();
    void stopped();
    void traced(const QString& line);

private:
    void happened(const Happening& happening) override;
    void lightCanvas();

    Canvas& canvas_;
    Document& document_;
    class GamePane* pane_;
    GameView* view_ = nullptr;
    std::shared_ptr<const Program> program_;
    std::optional<RuleId> fired_;
    QTimer* flash_;
};

}  // namespace loopgraph
