#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "loopgraph/body.hpp"

namespace loopgraph {

class Assets;

/// The player's, from 0 to 1.
struct Volumes {
    double music = 1;
    double sound = 1;
    bool operator==(const Volumes&) const = default;
};

/// What the game file says about the music of a loop.
struct LoopMusic {
    enum class Origin : std::uint8_t { Game, Group, Loop };

    std::string_view path;  ///< Empty for silence.
    Origin origin = Origin::Game;
    bool isOverlay = false;
};

/// All that a run wants heard: the music of its stack, the sounds of its transitions, and what its bodies
/// play. The core plays nothing: a host reads the list after its steps. docs/drawing.md has the rules. The
/// paths that it is given must outlive it.
class VoiceList {
public:
    /// Also of the voices that no loop owns.
    static constexpr std::size_t maxPerLoop = 32;
    static constexpr double crossFadeSeconds = 0.75;
    static constexpr double volumeUnderOverlay = 0.4;

    /// Oldest first.
    std::vector<Voice> list(const Assets& assets) const;
    void setVolumes(Volumes volumes);

    /// An effect that is played from here on is heard to its end if its loop is left before the next call.
    void beginStep() { lastIdBeforeStep_ = lastId_; }
    void playEffect(std::string_view path);
    /// These follow the stack.
    void push(const LoopMusic& music);
    void pop();
    /// Decides what is heard. Only now, so that music which a step leaves and comes back to plays on.
    void endStep();
    void clear() { entries_.clear(); }

private:
    friend class LoopSounds;
    enum class Role : std::uint8_t { Effect, BodyMusic, StackMusic };
    static constexpr std::size_t noLoop = ~std::size_t{0};

    struct Entry {
        std::uint64_t id = 0;  // For a host.
        Sounds::Id handle{};   // For a body.
        Role role = Role::Effect;
        std::size_t owner = noLoop;  // A level of the stack.
        Sound sound{};               // Of a body.
        std::string_view path{};     // Of the game file.
        SoundStyle style{};
        double lastFade = 0;  // Of the last change.
        bool isQuieter = false;
        bool isPaused = false;
        bool isEnding = false;
        bool isDisplaced = false;  // Not heard any more, but a body must not be able to tell.
    };

    /// The stack's music while the loop at some level is on top.
    struct Level {
        std::string_view path;
        bool isNamed = false;     // By a loop or a group, and not by the game.
        std::size_t namedAt = 0;  // The lowest level from which that has been the music without a break.
        bool isQuieter = false;

        std::optional<std::string_view> namedPath() const {
            return isNamed ? std::optional(path) : std::nullopt;
        }
    };

    void add(const Entry& entry);
    void trim(std::size_t owner);
    Entry* find(Sounds::Id id);
    Entry* bodyMusic(std::size_t owner);
    void releaseNewEffects();
    void displace(Entry& music);
    bool chooseLastingMusic(bool mayPlay);
    void chooseStackMusic(bool mayPlay);
    static void end(Entry& entry, double fade);
    static void setPaused(Entry& entry, bool isPaused, double fade);

    std::vector<Entry> entries_;
    std::vector<Level> levels_;
    std::optional<std::string_view> replacedMusic_;  // The stack's, in whose place a lasting music plays.
    std::size_t lastingLevel_ = 0;  // The lowest level that has been on top since that started.
    std::optional<Volumes> volumes_;
    std::uint64_t lastId_ = 0;
    std::uint64_t lastIdBeforeStep_ = 0;
    std::uint64_t lastHandle_ = 0;  // A script sees these, so the game file's voices must not use any up.
    bool isMusicHeard_ = false;
};

/// What the body of the loop at one level of the stack can do with the list.
class LoopSounds final : public Sounds {
public:
    LoopSounds(VoiceList& voices, std::size_t level) : voices_(voices), level_(level) {}

    using Sounds::playMusic;
    Id play(Sound sound, const SoundStyle& style = {}) override;
    Id playMusic(Sound sound, const SoundStyle& style) override;
    Id music() const override;
    void stop(Id id, double fade = 0) override;
    void setVolume(Id id, double volume, double fade = 0) override;

private:
    Id start(VoiceList::Role role, Sound sound, const SoundStyle& style);

    VoiceList& voices_;
    std::size_t level_;
};

}  // namespace loopgraph
