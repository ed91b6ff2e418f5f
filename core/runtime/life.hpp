#pragma once

#include "core/runtime/run.hpp"

namespace loopgraph {

/// Carries a hook's exception out through the machine, which leaves the stack as it stands.
struct Run::BodyFailure {
    LoopId loop;
    std::string message;
};

/// What a loop on the stack has beyond its Frame: its clock, its body, and the services that the body calls.
class Run::Life final : public Services {
public:
    Life(Run& run, std::size_t level);

    LoopClock time;
    std::unique_ptr<Body> body;
    bool everUpdated = false;

    /// Runs code of the game's author.
    template <class Work>
    void guard(Work&& work) const {
        try {
            work();
        } catch (const std::exception& error) {
            throw BodyFailure{loop(), error.what()};
        } catch (...) {
            throw BodyFailure{loop(), "Its body has thrown something that is no std::exception."};
        }
    }

    template <class... Parameters, class... Arguments>
    void call(void (Body::*hook)(Services&, Parameters...), const Arguments&... arguments) {
        if (body) guard([&] { (*body.*hook)(*this, arguments...); });
    }

    void signal(std::string_view name) override;
    Value get(std::string_view name) const override;
    void set(std::string_view name, const Value& value) override;
    std::string_view params() const override;
    void log(std::string_view text) override;
    void say(std::string_view text) override;
    bool held(std::string_view name) const override;
    bool pressed(std::string_view name) const override;
    bool released(std::string_view name) const override;
    double clock() const override;
    double random() override;

private:
    LoopId loop() const { return run_->state_.stack[level_].loop; }
    Slot slotOf(std::string_view name) const;
    KeySet keysOf(std::string_view name) const;

    Run* run_;
    std::size_t level_;
};

}  // namespace loopgraph
