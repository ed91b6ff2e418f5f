#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/model/value.hpp"
#include "core/runtime/input.hpp"
#include "core/world/draw_list.hpp"

namespace loopgraph {

// In core/world/.
class Digest;
class Sounds;
class Store;
class Timers;
class World;

/// What one life of a loop offers its body. A misuse throws, which halts the game with `script-error`.
class Services {
public:
    /// Offered once the hook has returned. Raised in init() or resume(), it waits for the next step;
    /// raised in pause() or finish(), it is dropped.
    virtual void signal(std::string_view name) = 0;

    /// Variables are looked up from this loop down. Only `scripted` ones can be set; the value is clamped.
    virtual Value get(std::string_view name) const = 0;
    virtual void set(std::string_view name, const Value& value) = 0;

    /// The loop's `params`, as the text of a JSON object.
    virtual std::string_view params() const = 0;

    virtual void log(std::string_view text) = 0;
    virtual void say(std::string_view text) = 0;

    /// For the name of an action or a key. The last two are about the events that the body got in this step.
    virtual bool held(std::string_view name) const = 0;
    virtual bool pressed(std::string_view name) const = 0;
    virtual bool released(std::string_view name) const = 0;
    /// The seconds for which it has been down. In the step of its release, for which it was. Else 0.
    virtual double heldFor(std::string_view name) const = 0;
    /// On the screen, in logical pixels.
    virtual Point mouse() const = 0;

    /// Seconds on the loop's own clock, which stands still while the loop is paused.
    virtual double clock() const = 0;

    /// From 0 up to but not including 1, and the same in every run with the same seed.
    virtual double random() = 0;

    /// These are the life's own. They stand still while it is paused, and are freed when it ends.
    virtual World& world() = 0;
    virtual const World& world() const = 0;
    virtual Timers& timers() = 0;
    virtual Sounds& sounds() = 0;

    /// By a path in the game's folder. A missing, broken or huge file throws, with a message that names it.
    virtual Image image(std::string_view path) const = 0;
    virtual Sound sound(std::string_view path) const = 0;
    /// The path of an image, and the game's other files.
    virtual const Assets& assets() const = 0;

    /// Shares a value with the loops above, for as long as this one lives. An empty one takes it back.
    virtual void keep(std::string_view name, std::any value) = 0;
    /// Looked up from this loop down; null if none keeps it. It may be changed in place, but not in draw().
    virtual std::any* kept(std::string_view name) const = 0;

    /// Kept between runs of the player. draw() may only read it.
    virtual Store& store() const = 0;

protected:
    ~Services() = default;
};

/// A place in a script.
struct ScriptLine {
    std::string file;  ///< A path in the game's folder; empty for no place.
    int line = 0;      ///< From 1; 0 if it is not known.
};

/// A body's failure that has a place, which the run's Halt passes on.
struct ScriptError : std::runtime_error {
    ScriptError(const std::string& message, ScriptLine place)
        : std::runtime_error(message), where(std::move(place)) {}

    ScriptLine where;
};

/// What happens inside a loop. Each life of a loop has its own, which is destroyed after finish().
/// An exception from a hook halts the game with `script-error`.
class Body {
public:
    virtual ~Body() = default;

    virtual void init(Services& /*loop*/) {}
    virtual void finish(Services& /*loop*/) {}
    virtual void pause(Services& /*loop*/) {}
    /// The result is empty if there is none.
    virtual void resume(Services& /*loop*/, std::string_view /*result*/) {}
    /// A press, release, mouse move or command that no transition took.
    virtual void event(Services& /*loop*/, const Input& /*input*/) {}
    /// `dt` is in seconds.
    virtual void update(Services& /*loop*/, double /*dt*/) {}
    virtual void afterPhysics(Services& /*loop*/, double /*dt*/) {}
    /// Draws over the world. Called at the frame rate, and so it must change nothing. `alpha` is how far
    /// the picture lies between the last two steps: 1 is the last.
    virtual void draw(const Services& /*loop*/, DrawList& /*screen*/, double /*alpha*/) const {}

    /// Adds what the body knows, beyond its world and timers, to Run::hash().
    virtual void addTo(Digest& /*digest*/) const {}

    /// Is handed each whole update, timers and objects' hooks included, and must call it once.
    virtual void enclose(const std::function<void()>& update) { update(); }

    // For a debugger. They change nothing, and work after a halt too.

    /// In bytes.
    virtual std::size_t memory() const { return 0; }
    /// Is shown an outline, line by line: what a value holds follows it, one deeper.
    using Inspector = std::function<void(int depth, std::string_view name, std::string_view value)>;
    virtual void inspect(const Inspector& /*show*/) const {}
};

/// Makes bodies, by the names that loops give in `body`.
using BodyRegistry = std::map<std::string, std::function<std::unique_ptr<Body>()>, std::less<>>;

}  // namespace loopgraph
