#pragma once

#include <memory>
#include <string>

namespace loopgraph {

class Speaker;

/// Plays one file once, for a user to hear before choosing it.
class SoundPreview {
public:
    SoundPreview();
    ~SoundPreview();

    /// A WAV or Ogg Vorbis file anywhere on the disk, in place of the last one. If a game could not play it,
    /// throws a std::runtime_error with a sentence that names it.
    void play(const std::string& path);
    void stop();
    /// False once it has ended, and where there is no sound device.
    bool isPlaying() const;

private:
    std::unique_ptr<Speaker> speaker_;
};

}  // namespace loopgraph
