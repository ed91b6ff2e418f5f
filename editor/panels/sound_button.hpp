#pragma once

#include <memory>

#include <QTimer>

#include "editor/panels/panel_style.hpp"

namespace loopgraph {

class SoundPreview;

/// Plays a sound file, and stops it again. It also stops when it is hidden.
class SoundButton final : public FlatButton {
public:
    SoundButton();
    ~SoundButton() override;

    /// An absolute path. Another file stops the one that plays.
    void setFile(const QString& file);
    void play();
    void stop();

private:
    void hideEvent(QHideEvent* /*event*/) override { stop(); }

    QString file_;
    std::unique_ptr<SoundPreview> sound_;  ///< Only while it plays.
    QTimer poll_;
};

}  // namespace loopgraph
