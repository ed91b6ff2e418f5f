#include "player/sound/sound_preview.hpp"

#include <filesystem>

#include "core/disk/game_file.hpp"
#include "core/world/assets.hpp"
#include "player/sound/speaker.hpp"

namespace loopgraph {

SoundPreview::SoundPreview() : speaker_(std::make_unique<Speaker>()) {}
SoundPreview::~SoundPreview() = default;

void SoundPreview::play(const std::string& path) {
    stop();
    // A link may lead out of its folder, which a GameFolder refuses.
    const std::filesystem::path file = std::filesystem::weakly_canonical(path);
    const auto folder = std::make_shared<GameFolder>(file.string());
    Assets::checkSound(*folder, file.filename().string());
    speaker_->changeRun(folder);
    speaker_->play({{.id = 1, .path = file.filename().string(), .style = {}}});
}

void SoundPreview::stop() {
    speaker_->stop();
}

bool SoundPreview::isPlaying() const {
    return speaker_->isPlayingEffects();
}

}  // namespace loopgraph
