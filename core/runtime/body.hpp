#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/model/value.hpp"
#include "core/runtime/draw_list.hpp"
#include "core/runtime/input.hpp"

namespace loopgraph {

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

    /// Seconds on the loop's own clock, which stands still while the loop is paused.
    virtual double clock() const = 0;

    /// From 0 up to but not including 1, and the same in every run with the same seed.
    virtual double random() = 0;

protected:
    ~Services() = default;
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
    /// Called at the frame rate, and so it must change nothing. `alpha` is how far the picture lies
    /// between the last two steps: 1 is the last.
    virtual void draw(const Services& /*loop*/, DrawList& /*screen*/, double /*alpha*/) const {}
};

/// Makes bodies, by the names that loops give in `body`.
using BodyRegistry = std::map<std::string, std::function<std::unique_ptr<Body>()>, std::less<>>;

}  // namespace loopgraph
