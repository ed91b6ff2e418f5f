#include "editor/panels/sound_button.hpp"

#include <stdexcept>

#include <QToolTip>

#include "editor/document/qt_text.hpp"
#include "player/sound/sound_preview.hpp"

namespace loopgraph {

SoundButton::SoundButton() : FlatButton("Listen", Glyph::Play, [this] { sound_ ? stop() : play(); }) {
    setEnabled(false);
    poll_.setInterval(100);
    connect(&poll_, &QTimer::timeout, this, [this] {
        if (!sound_->isPlaying()) stop();
    });
}

SoundButton::~SoundButton() = default;

void SoundButton::setFile(const QString& file) {
    if (file == file_) return;
    stop();
    file_ = file;
    setEnabled(!file.isEmpty());
}

void SoundButton::play() {
    if (file_.isEmpty()) return;
    try {
        sound_ = std::make_unique<SoundPreview>();
        sound_->play(file_.toStdString());
        setIcon(iconOf(Glyph::Stop));
        setAccessibleName("Stop");
        poll_.start();
    } catch (const std::runtime_error& error) {
        stop();
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(toQt(error.what())), this);
    }
}

void SoundButton::stop() {
    poll_.stop();
    sound_.reset();
    setIcon(iconOf(Glyph::Play));
    setAccessibleName("Listen");
}

}  // namespace loopgraph
