#pragma once

#include <deque>

#include "core/runtime/trace_event.hpp"
#include "loopgraph/engine.hpp"

namespace loopgraph {

/// Observes a run, numbers its loops as they start, and keeps what happens until the host polls it.
class EventQueue final : public RunObserver {
public:
    explicit EventQueue(bool keepsEvents) : keepsEvents_(keepsEvents) {}

    /// Before the run starts. It must outlive the events.
    void setProgram(const Program& program) { program_ = &program; }

    /// Of the loop at that level of the stack.
    std::uint32_t instanceAt(std::size_t level) const { return instances_[level]; }
    std::optional<GameEvent> poll();
    void warn(std::string_view message);

    void happened(const TraceEvent& event) override;
    void stepped(std::optional<Microseconds> /*dt*/) override { fired_ = none; }

private:
    GameEvent& append(GameEvent::Kind kind);
    void add(GameEvent::Kind kind, const TraceEvent& event);

    bool keepsEvents_;
    const Program* program_ = nullptr;
    // One stays after its end, as a `finish` that fails leaves the loop there.
    std::vector<std::uint32_t> instances_;
    std::size_t height_ = 0;
    std::uint32_t lastInstance_ = 0;
    TransitionId fired_ = none;  // The last of this step.
    std::deque<GameEvent> events_;
};

}  // namespace loopgraph
