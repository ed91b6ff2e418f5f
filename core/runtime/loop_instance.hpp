#pragma once

#include "core/model/text.hpp"
#include "core/runtime/body_monitor.hpp"
#include "core/runtime/loop_resources.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {

/// Carries a hook's exception out through the machine, which leaves the stack as it stands.
struct Run::BodyFailure {
    LoopId loop;
    std::string message;
    ScriptLine where;
};

/// The clock, body and services of a loop on the stack.
class Run::LoopInstance final : public Services {
public:
    LoopInstance(Run& run, std::size_t level);

    LoopClock time;
    std::unique_ptr<LoopResources> resources;  ///< Only with a body.
    std::unique_ptr<Body> body;
    ScriptBody* script = nullptr;  ///< The body, if it is one.
    bool everUpdated = false;
    KeySet keysSeenDown;  ///< Kept without a body too, as its stand-in must get the same events.

    /// These need a body.
    void update(double dt);
    void draw(DrawList& screen, double alpha) const;
    void handle(const Input& input);

    struct LeaveBody {
        void operator()(BodyMonitor* monitor) const { monitor->leave(); }
    };
    /// Tells the run's monitor that C++ of the game's author runs, for as long as the result lives.
    std::unique_ptr<BodyMonitor, LeaveBody> monitorCall() const {
        if (monitor_) monitor_->enter(run_->stepNumber_, id(), run_->hookName());
        return std::unique_ptr<BodyMonitor, LeaveBody>(monitor_);
    }

    /// Runs code of the game's author.
    template <class Work>
    void callBodyCode(Work&& work) const {
        const auto call = monitorCall();
        try {
            work();
        } catch (const ScriptError& error) {
            throw BodyFailure{loop(), error.what(), error.where};
        } catch (const std::exception& error) {
            throw BodyFailure{loop(), error.what()};
        } catch (...) {
            throw BodyFailure{loop(), "Its body has thrown something that is no std::exception."};
        }
    }

    void signal(std::string_view name) override;
    Value get(std::string_view name) const override;
    void set(std::string_view name, const Value& value) override;
    std::string_view id() const override { return run_->program_->idOf(loop()); }
    std::string_view params() const override;
    void log(std::string_view text) override;
    void say(std::string_view text) override;
    bool held(std::string_view name) const override;
    bool pressed(std::string_view name) const override;
    bool released(std::string_view name) const override;
    double heldFor(std::string_view name) const override;
    Point mouse() const override { return {run_->input_.mouseX(), run_->input_.mouseY()}; }
    double wheel() const override { return resources->keys.wheel(); }
    double axis(PadAxis which) const override {
        return run_->input_.axes().at(static_cast<std::size_t>(which));
    }
    void showCursor(bool isShown) override { resources->requests.showsCursor = isShown; }
    void startText(const TextRequest& request) override;
    void stopText() override { resources->requests.takesText = false; }
    std::string_view typedText() const override { return resources->requests.line.text; }
    void showMenu(bool isShown) override { resources->requests.showsMenu = isShown; }
    std::vector<MenuChoice> menu() const override { return run_->menu(level_); }
    void choose(std::string_view choice) override;
    double clock() const override;
    double random() override;
    World& world() override { return resources->world; }
    const World& world() const override { return resources->world; }
    Timers& timers() override { return resources->timers; }
    Sounds& sounds() override { return resources->sounds; }
    Image image(std::string_view path) const override { return run_->assets_.image(path); }
    Sound sound(std::string_view path) const override { return run_->assets_.sound(path); }
    const Font* font(std::string_view path) const override { return run_->assets_.font(path); }
    std::string read(std::string_view path, std::size_t mostBytes) const override;
    std::string pathOf(Image image) const override { return std::string(run_->assets_.path(image.id)); }
    Data readJson(std::string_view path) const override;
    TiledMap loadMap(std::string_view path, std::optional<int> firstLayer) override;
    void keep(std::string_view name, std::any value) override;
    std::any* kept(std::string_view name) const override;
    void store(std::string_view key, std::optional<std::string_view> value) override;
    std::optional<std::string> stored(std::string_view key) const override;

private:
    LoopId loop() const { return run_->state_.stack[level_].loop; }
    KeySet keysOf(std::string_view name) const;

    Run* run_;
    std::size_t level_;
    BodyMonitor* monitor_ = nullptr;  // Only for a C++ body.
};

template <class Work>
void Run::haltOnBodyFailure(Work&& work) {
    try {
        work();
    } catch (const BodyFailure& failure) {
        if (hook_ != BodyHook::None) reportEffect(concat("throw ", jsonString(failure.message)));
        hook_ = BodyHook::None;
        haltWith("script-error", Place::loop(failure.loop), failure.message, none, failure.where);
    }
}

}  // namespace loopgraph
