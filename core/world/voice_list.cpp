#include "core/world/voice_list.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "core/world/assets.hpp"

namespace loopgraph {
namespace {

/// Unlike std::clamp, it lets no NaN through.
double clampNumber(double value, double lowest, double highest) {
    return value > lowest ? std::min(value, highest) : lowest;
}

double clampFade(double seconds) {
    return clampNumber(seconds, 0, 3600);
}

}  // namespace

std::vector<Voice> VoiceList::list(const Assets& assets) const {
    const Volumes volumes = volumes_.value_or(Volumes());
    std::vector<Voice> voices;
    for (const Entry& entry : entries_) {
        if (entry.isDisplaced) continue;
        SoundStyle style = entry.style;
        style.volume *= entry.role == Role::Effect ? volumes.sound : volumes.music;
        if (entry.isQuieter) style.volume *= volumeUnderOverlay;
        style.fade = entry.lastFade;
        voices.push_back({entry.id,
                          std::string(entry.path.empty() ? assets.path(entry.sound.id) : entry.path), style,
                          entry.isPaused, entry.isEnding});
    }
    return voices;
}

void VoiceList::setVolumes(Volumes volumes) {
    volumes = {clampNumber(volumes.music, 0, 1), clampNumber(volumes.sound, 0, 1)};
    // A slider must be heard at once, however slow a voice's last change was.
    if (volumes_ && volumes_ != volumes) {
        for (Entry& entry : entries_) entry.lastFade = entry.isPaused ? entry.lastFade : 0;
    }
    volumes_ = volumes;
}

void VoiceList::playEffect(std::string_view path) {
    if (!path.empty()) add({.id = ++lastId_, .path = path});
}

void VoiceList::push(const LoopMusic& music) {
    const std::size_t height = levels_.size();
    Level& level = levels_.emplace_back();
    level.path = music.path;
    level.isNamed = music.origin != LoopMusic::Origin::Game;
    level.namedAt = height;
    if (height == 0) return;
    releaseNewEffects();
    for (Entry& entry : entries_) {
        if (entry.owner == height - 1) setPaused(entry, true, entry.style.fade);
    }
    const Level& beneath = levels_[height - 1];
    if (!level.isNamed || level.namedPath() == beneath.namedPath()) {
        level = beneath;
        level.isQuieter = music.isOverlay && music.origin != LoopMusic::Origin::Loop;
    }
}

void VoiceList::pop() {
    releaseNewEffects();
    levels_.pop_back();
    for (Entry& entry : entries_) {
        if (entry.owner == levels_.size()) end(entry, entry.isPaused ? 0 : entry.style.fade);
    }
    trim(noLoop);
}

void VoiceList::releaseNewEffects() {
    for (Entry& entry : entries_) {
        if (entry.id > lastIdBeforeStep_ && !entry.style.repeats) entry.owner = noLoop;
    }
    trim(noLoop);
}

/// One music is heard at a time: that of the top loop's body, else the lasting one, else the stack's.
void VoiceList::endStep() {
    for (Entry& entry : entries_) {
        if (levels_.empty()) {
            if (entry.style.repeats && !entry.isEnding) end(entry, crossFadeSeconds);
        } else if (entry.owner == levels_.size() - 1) {
            setPaused(entry, false, entry.style.fade);
        }
    }
    if (levels_.empty()) {
        isMusicHeard_ = false;
    } else {
        const bool bodyPlays = bodyMusic(levels_.size() - 1) != nullptr;
        const bool lastingPlays = chooseLastingMusic(!bodyPlays);
        chooseStackMusic(!bodyPlays && !lastingPlays);
        isMusicHeard_ = bodyPlays || lastingPlays || !levels_.back().path.empty();
    }
    trim(noLoop);
}

/// It fades out, and starts from the beginning if a body asks for it again.
void VoiceList::displace(Entry& music) {
    Entry fading = music;
    fading.handle = Sounds::Id::None;
    end(fading, crossFadeSeconds);
    music.id = ++lastId_;
    music.isDisplaced = true;
    add(fading);
}

/// Says whether it plays.
bool VoiceList::chooseLastingMusic(bool mayPlay) {
    Entry* music = bodyMusic(noLoop);
    if (!music || music->isDisplaced) return false;
    const Level& top = levels_.back();
    lastingLevel_ = std::min(lastingLevel_, levels_.size() - 1);
    const bool isCovered = top.namedAt > lastingLevel_;
    const bool isQuieter = top.isQuieter && lastingLevel_ + 1 < levels_.size();
    const std::optional<std::string_view> named = levels_[lastingLevel_].namedPath();
    if (std::exchange(replacedMusic_, named) != named && named) {
        displace(*music);
        return false;
    }
    if (music->isQuieter != isQuieter) music->lastFade = crossFadeSeconds;
    music->isQuieter = isQuieter;
    setPaused(*music, isCovered || !mayPlay, crossFadeSeconds);
    return !music->isPaused;
}

void VoiceList::chooseStackMusic(bool mayPlay) {
    const Level& top = levels_.back();
    bool needsVoice = mayPlay && !top.path.empty();
    for (Entry& entry : entries_) {
        if (entry.role != Role::StackMusic || entry.isEnding) continue;
        const bool isTops = entry.path == top.path;
        needsVoice &= !isTops;
        setPaused(entry, !mayPlay || !isTops, crossFadeSeconds);
        if (!entry.isPaused && entry.isQuieter != top.isQuieter) {
            entry.isQuieter = top.isQuieter;
            entry.lastFade = crossFadeSeconds;
        }
        if (std::ranges::find(levels_, entry.path, &Level::path) == levels_.end())
            end(entry, crossFadeSeconds);
    }
    if (!needsVoice) return;
    // Out of silence, the first note is heard as it was written.
    add({.id = ++lastId_,
         .role = Role::StackMusic,
         .path = top.path,
         .style = {.repeats = true},
         .lastFade = isMusicHeard_ ? crossFadeSeconds : 0,
         .isQuieter = top.isQuieter});
}

void VoiceList::end(Entry& entry, double fade) {
    entry.owner = noLoop;
    entry.lastFade = fade;
    entry.isPaused = entry.isEnding = true;
}

void VoiceList::setPaused(Entry& entry, bool isPaused, double fade) {
    if (entry.isPaused != isPaused) entry.lastFade = fade;
    entry.isPaused = isPaused;
}

void VoiceList::add(const Entry& entry) {
    entries_.push_back(entry);
    trim(entry.owner);
}

/// Drops the voices that have ended without a fade, and the oldest of an owner that has too many.
void VoiceList::trim(std::size_t owner) {
    if (entries_.empty()) return;
    std::erase_if(entries_, [](const Entry& entry) { return entry.isEnding && entry.lastFade == 0; });
    const auto counts = [&](const Entry& entry) {
        return entry.owner == owner && (entry.role != Role::StackMusic || entry.isEnding);
    };
    for (auto count = static_cast<std::size_t>(std::ranges::count_if(entries_, counts)); count > maxPerLoop;
         --count) {
        entries_.erase(
            std::ranges::min_element(entries_.begin(), entries_.end() - 1, {}, [&](const Entry& entry) {
                return std::tuple(!counts(entry), entry.style.repeats && !entry.isEnding,
                                  entry.role != Role::Effect && !entry.isEnding);
            }));
    }
}

VoiceList::Entry* VoiceList::find(Sounds::Id id) {
    const auto found = std::ranges::find(entries_, id, &Entry::handle);
    return found == entries_.end() || found->isEnding || id == Sounds::Id::None ? nullptr : &*found;
}

VoiceList::Entry* VoiceList::bodyMusic(std::size_t owner) {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.role == Role::BodyMusic && entry.owner == owner && !entry.isEnding;
    });
    return found == entries_.end() ? nullptr : &*found;
}

Sounds::Id LoopSounds::start(VoiceList::Role role, Sound sound, const SoundStyle& style) {
    const double fade = clampFade(style.fade);
    voices_.add({.id = ++voices_.lastId_,
                 .handle = Id{++voices_.lastHandle_},
                 .role = role,
                 .owner = style.lasting ? VoiceList::noLoop : level_,
                 .sound = sound,
                 .style = {clampNumber(style.volume, 0, 1), clampNumber(style.pitch, 0.125, 8),
                           clampNumber(style.pan, -1, 1), style.repeats || role != VoiceList::Role::Effect,
                           fade, style.lasting},
                 .lastFade = fade});
    return Id{voices_.lastHandle_};
}

Sounds::Id LoopSounds::play(Sound sound, const SoundStyle& style) {
    return start(VoiceList::Role::Effect, sound, style);
}

Sounds::Id LoopSounds::playMusic(Sound sound, const SoundStyle& style) {
    Id id = Id::None;
    for (const std::size_t owner : {VoiceList::noLoop, level_}) {
        VoiceList::Entry* playing = voices_.bodyMusic(owner);
        if (playing && playing->sound == sound && id == Id::None) {
            id = playing->handle;
            if (std::exchange(playing->isDisplaced, false)) playing->lastFade = clampFade(style.fade);
            if (style.lasting) playing->owner = VoiceList::noLoop;
        } else if (playing && (owner == level_ || style.lasting)) {
            VoiceList::end(*playing, clampFade(style.fade));
        }
    }
    if (id == Id::None) id = start(VoiceList::Role::BodyMusic, sound, style);
    setVolume(id, style.volume, style.fade);
    if (voices_.find(id)->owner == VoiceList::noLoop) {
        voices_.lastingLevel_ = level_;
        voices_.replacedMusic_ = voices_.levels_[level_].namedPath();
    }
    return id;
}

Sounds::Id LoopSounds::music() const {
    for (const std::size_t owner : {level_, VoiceList::noLoop}) {
        if (const VoiceList::Entry* playing = voices_.bodyMusic(owner)) return playing->handle;
    }
    return Id::None;
}

void LoopSounds::stop(Id id, double fade) {
    VoiceList::Entry* entry = voices_.find(id);
    if (!entry) return;
    VoiceList::end(*entry, clampFade(fade));
    voices_.trim(VoiceList::noLoop);
}

void LoopSounds::setVolume(Id id, double volume, double fade) {
    VoiceList::Entry* entry = voices_.find(id);
    // A script may ask for the same in each step, which must not cut a fade short.
    if (!entry || entry->style.volume == clampNumber(volume, 0, 1)) return;
    entry->style.volume = clampNumber(volume, 0, 1);
    entry->lastFade = clampFade(fade);
}

}  // namespace loopgraph
