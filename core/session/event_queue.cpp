#include "core/session/event_queue.hpp"

#include <algorithm>

namespace loopgraph {
namespace {

/// For a host that never polls.
constexpr std::size_t mostWaitingEvents = 65'536;

}  // namespace

std::optional<GameEvent> EventQueue::poll() {
    if (events_.empty()) return std::nullopt;
    std::optional<GameEvent> next = std::move(events_.front());
    events_.pop_front();
    return next;
}

void EventQueue::warn(std::string_view message) {
    append(GameEvent::Kind::Warning).text = message;
}

void EventQueue::happened(const TraceEvent& event) {
    using Kind = GameEvent::Kind;
    switch (event.kind) {
        case TraceKind::Fire: fired_ = event.rule; break;
        case TraceKind::Init:
            instances_.resize(height_++);
            instances_.push_back(++lastInstance_);
            return add(Kind::Start, event);
        case TraceKind::End:
            add(Kind::End, event);
            --height_;
            break;
        case TraceKind::Pause: return add(Kind::Pause, event);
        case TraceKind::Resume: return add(Kind::Resume, event);
        case TraceKind::Say: return add(Kind::Say, event);
        case TraceKind::Log: return add(Kind::Log, event);
        case TraceKind::Over: return add(Kind::Over, event);
        case TraceKind::Error: return add(Kind::Halt, event);
        default: break;
    }
}

GameEvent& EventQueue::append(GameEvent::Kind kind) {
    if (events_.size() == mostWaitingEvents) events_.pop_front();
    GameEvent& added = events_.emplace_back();
    added.kind = kind;
    return added;
}

void EventQueue::add(GameEvent::Kind kind, const TraceEvent& event) {
    using Kind = GameEvent::Kind;
    if (!keepsEvents_) return;
    GameEvent& added = append(kind);
    if (event.loop != none) {
        const Loop& loop = program_->game.loops[event.loop];
        added.loop = loop.id;
        added.instance = instances_[std::max<std::size_t>(height_, 1) - 1];
        added.params = loop.params.empty() ? "{}" : std::string_view(loop.params);
    }
    if (kind == Kind::Resume) {
        added.result = event.text;
    } else if (!event.text.empty()) {
        added.text = event.text;
    }
    if (fired_ == none || kind == Kind::Log || kind == Kind::Halt) return;
    const Transition& transition = program_->transition(fired_);
    added.fade = transition.fade;
    if (kind == Kind::End && takesResult(transition.verb)) added.result = transition.result;
}

}  // namespace loopgraph
