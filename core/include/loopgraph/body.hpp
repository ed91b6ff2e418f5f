#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loopgraph/data.hpp"
#include "loopgraph/tiled_map.hpp"
#include "loopgraph/world.hpp"

// What a loop's C++ code is, and all that it can call. A game implements Body and Behaviour, and no other
// class of these headers: those may gain functions.

namespace loopgraph {

/// Calls functions when a loop's own clock comes to them.
class Timers {
public:
    enum class Id : std::uint64_t { None };

    /// The seconds must be finite and not negative. A timer that a timer makes waits for the next step.
    virtual Id after(double seconds, std::function<void()> action) = 0;
    /// It keeps its beat without drifting, fires at most once a step, and drops the beats that it misses.
    virtual Id every(double seconds, std::function<void()> action) = 0;
    /// Does no harm to one that has fired or is firing.
    virtual void cancel(Id id) = 0;

protected:
    ~Timers() = default;
};

/// A sound file, numbered as images are.
struct Sound {
    std::uint16_t id = 0;
    bool operator==(const Sound&) const = default;
};

struct SoundStyle {
    double volume = 1;  ///< From 0 to 1.
    double pitch = 1;   ///< 2 is twice as fast, and an octave higher. From 1/8 to 8.
    double pan = 0;     ///< From -1, left, to 1, right.
    bool repeats = false;
    double fade = 0;  ///< The seconds for which it fades in, and out when it pauses or ends with its loop.
    bool lasting = false;  ///< It neither pauses nor ends with its loop.
    bool operator==(const SoundStyle&) const = default;
};

/// A sound that the game wants to hear. A host starts the voices that are new to the list, and stops those
/// that have left it. One that has played to its end is still listed.
struct Voice {
    std::uint64_t id = 0;  ///< No other voice of the run has it.
    std::string path;      ///< Of a WAV or Ogg Vorbis file.
    /// Its volume includes the player's. Its `fade` is how long the last change takes: from silence at the
    /// start, to another volume, or to silence before a pause.
    SoundStyle style;
    bool isPaused = false;
    bool isEnding = false;  ///< It is paused for good, and is listed only for its fade.
    bool operator==(const Voice&) const = default;
};

/// A game cannot learn that a sound has come to its end, as its run would then depend on the sound device.
class Sounds {
public:
    enum class Id : std::uint64_t { None };

    /// Past 32 it takes the place of the oldest: of those that do not repeat, if there are any.
    virtual Id play(Sound sound, const SoundStyle& style = {}) = 0;
    /// Repeats, and takes the place of the last music. If that is the same, it plays on.
    virtual Id playMusic(Sound sound, const SoundStyle& style) = 0;
    Id playMusic(Sound sound, double volume = 1) { return playMusic(sound, SoundStyle{.volume = volume}); }
    /// This loop's, or else the lasting one.
    virtual Id music() const = 0;
    /// These reach every voice, and do no harm to one that has gone. `fade` is in seconds.
    virtual void stop(Id id, double fade = 0) = 0;
    virtual void setVolume(Id id, double volume, double fade = 0) = 0;

protected:
    ~Sounds() = default;
};

/// A stick goes from -1, left or up, to 1. A trigger goes from 0 to 1.
enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

/// A line for the player to type, such as a name.
struct TextRequest {
    static constexpr std::size_t longest = 1000;

    std::string text{};          ///< What it starts with.
    std::size_t maxLength = 32;  ///< In code points.
    Point at{};                  ///< Where on the screen an input method shows what it is composing.
};

/// One of a loop's `choice` triggers.
struct MenuChoice {
    std::string choice;     ///< As written.
    std::string text;       ///< As shown, with each `{name}` filled in.
    bool isEnabled = true;  ///< Whether choosing it now can fire a transition.
    bool operator==(const MenuChoice&) const = default;
};

/// What a running loop offers its body. A misuse throws, which halts the game with `script-error`.
class Services {
public:
    /// Offered once the hook has returned. Raised in init() or resume(), it waits for the next step;
    /// raised in pause() or finish(), it is dropped.
    virtual void signal(std::string_view name) = 0;

    /// Variables are looked up from this loop down. Only `scripted` ones can be set; the value is clamped.
    virtual Value get(std::string_view name) const = 0;
    virtual void set(std::string_view name, const Value& value) = 0;

    /// The loop's id.
    virtual std::string_view id() const = 0;
    /// The loop's `params`, as the text of a JSON object.
    virtual std::string_view params() const = 0;

    /// A line in the trace; a line for the player.
    virtual void log(std::string_view text) = 0;
    virtual void say(std::string_view text) = 0;

    /// For the name of an action or a key. The last two are about the events that the body got in this step.
    /// An action is released with the last of its keys, and a key let go during a pause on resuming.
    virtual bool held(std::string_view name) const = 0;
    virtual bool pressed(std::string_view name) const = 0;
    virtual bool released(std::string_view name) const = 0;
    /// The seconds for which it has been down. In the step of its release, for which it was. Else 0.
    virtual double heldFor(std::string_view name) const = 0;
    /// On the screen, in logical pixels.
    virtual Point mouse() const = 0;
    /// The notches that the mouse wheel has turned in this step. Down is positive.
    virtual double wheel() const = 0;
    /// 0 within the dead zone, and without a gamepad.
    virtual double axis(PadAxis which) const = 0;
    /// Holds while this loop is on top.
    virtual void showCursor(bool isShown) = 0;

    /// Until stopText(), keys that type or erase edit a line, and reach neither transitions nor the body.
    virtual void startText(const TextRequest& request) = 0;
    virtual void stopText() = 0;
    /// The line, also after stopText().
    virtual std::string_view typedText() const = 0;

    /// Without the stock menu, Up, Down and Enter reach the loop.
    virtual void showMenu(bool isShown) = 0;
    virtual std::vector<MenuChoice> menu() const = 0;
    /// By its text as written. It is offered as a signal is.
    virtual void choose(std::string_view choice) = 0;

    /// Seconds on the loop's own clock, which stands still while the loop is paused.
    virtual double clock() const = 0;

    /// From 0 up to but not including 1, and the same in every run with the same seed.
    virtual double random() = 0;

    /// These belong to this loop. They stand still while it is paused, and are freed when it ends.
    virtual World& world() = 0;
    virtual const World& world() const = 0;
    virtual Timers& timers() = 0;
    virtual Sounds& sounds() = 0;

    /// By a path in the game's folder. A missing, broken or huge file throws, with a message that names it.
    virtual Image image(std::string_view path) const = 0;
    virtual Sound sound(std::string_view path) const = 0;
    virtual const Font* font(std::string_view path) const = 0;
    virtual std::string read(std::string_view path, std::size_t mostBytes) const = 0;
    virtual std::string pathOf(Image image) const = 0;
    /// A file that is not valid JSON throws, with the line.
    virtual Data readJson(std::string_view path) const = 0;
    /// Adds a Tiled map to the world, or throws and adds nothing. Its layers are numbered up from
    /// `firstLayer`; by default they lie far below 0, and above those of the maps loaded before.
    virtual TiledMap loadMap(std::string_view path, std::optional<int> firstLayer = {}) = 0;

    /// Shares a value with the loops above, for as long as this one lives. An empty one takes it back.
    /// Scripts can read and write a bool, int, std::int64_t, float, double or std::string, and read a Data.
    virtual void keep(std::string_view name, std::any value) = 0;
    /// Looked up from this loop down; null if none keeps it. It may be changed in place, but not in draw().
    virtual std::any* kept(std::string_view name) const = 0;

    /// Bytes by key, kept between runs of the game. Storing nothing erases the key.
    virtual void store(std::string_view key, std::optional<std::string_view> value) = 0;
    virtual std::optional<std::string> stored(std::string_view key) const = 0;

protected:
    ~Services() = default;
};

/// Input that no transition took. Its texts last as long as the call that it is handed to.
struct InputEvent {
    enum class Type : std::uint8_t { Press, Release, Mouse, Command, Wheel, Text };

    Type type = Type::Press;
    std::string_view key;   ///< Of a press or release: `Space`, `A`, `MouseLeft`.
    Point mouse;            ///< Where the pointer is.
    std::string_view text;  ///< Of a command; or the whole line, after typing has changed it.
    double notches = 0;     ///< Of the wheel.
};

/// What happens inside a loop. Each start of the loop makes a new one, which is destroyed after finish().
/// An exception from a hook halts the game with `script-error`.
class Body {
public:
    virtual ~Body() = default;

    virtual void init(Services& /*loop*/) {}
    virtual void finish(Services& /*loop*/) {}
    virtual void pause(Services& /*loop*/) {}
    /// The result is empty if there is none.
    virtual void resume(Services& /*loop*/, std::string_view /*result*/) {}
    virtual void event(Services& /*loop*/, const InputEvent& /*input*/) {}
    /// `dt` is in seconds.
    virtual void update(Services& /*loop*/, double /*dt*/) {}
    virtual void afterPhysics(Services& /*loop*/, double /*dt*/) {}
    /// Draws over the world. Called at the frame rate, and so it must change nothing. `alpha` is how far
    /// the picture lies between the last two steps: 1 is the last.
    virtual void draw(const Services& /*loop*/, DrawList& /*screen*/, double /*alpha*/) const {}
};

/// Makes bodies, by the names that loops give in `body`.
using Bodies = std::map<std::string, std::function<std::unique_ptr<Body>()>, std::less<>>;

/// For that map: `{"stage", makeBody<Stage>}`.
template <class YourBody>
std::unique_ptr<Body> makeBody() {
    return std::make_unique<YourBody>();
}

}  // namespace loopgraph
