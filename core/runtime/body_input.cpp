// The input that a body gets and asks for: keys, typed text, and its loop's menu.

#include <algorithm>
#include <stdexcept>

#include "core/model/text.hpp"
#include "core/runtime/loop_instance.hpp"
#include "core/runtime/loop_on_top.hpp"

namespace loopgraph {
namespace {

std::string_view firstCodePoints(std::string_view text, std::size_t count) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool continues = (static_cast<std::uint8_t>(text[at]) & 0xC0U) == 0x80U;
        if (!continues && count-- == 0) return text.substr(0, at);
    }
    return text;
}

}  // namespace

void Run::LoopInstance::handle(const Input& input) {
    using Type = InputEvent::Type;
    if (waitsForInput(run_->program_->loops[loop()].mode)) resources->timers.expectJump();
    resources->keys.note(input, run_->input_.held());
    InputEvent event{.mouse = mouse()};
    if (input.kind == InputKind::Mouse) {
        event.type = Type::Mouse;
    } else if (input.kind == InputKind::Wheel) {
        event.type = Type::Wheel;
        event.notches = input.x;
    } else if (input.kind == InputKind::Command) {
        event.type = Type::Command;
        event.text = input.text;
    } else if (input.kind == InputKind::Text) {
        BodyRequests& requests = resources->requests;
        if (!requests.takesText)
            return run_->warnOnce(concat("loop ", id(), ": It gets text, but its body has asked for none."));
        event.type = Type::Text;
        event.text = firstCodePoints(input.text, requests.line.maxLength);
        requests.line.text = event.text;
    } else {
        event.type = input.kind == InputKind::Press ? Type::Press : Type::Release;
        event.key = nameOf(input.key);
    }
    body->event(*this, event);
}

KeySet Run::LoopInstance::keysOf(std::string_view name) const {
    KeySet keys;
    if (const Action* action = findAction(run_->program_->game, name)) {
        for (const std::string& key : action->keys) keys.set(static_cast<std::size_t>(keyNamed(key).value()));
    } else if (const auto key = keyNamed(name)) {
        keys.set(static_cast<std::size_t>(*key));
    } else {
        throw std::invalid_argument(concat(cited(name), " is neither an action nor a key."));
    }
    resources->requests.askedKeys |= keys;
    return keys;
}

bool Run::LoopInstance::held(std::string_view name) const {
    return (run_->input_.held() & keysOf(name)).any();
}

bool Run::LoopInstance::pressed(std::string_view name) const {
    return resources->keys.pressed(keysOf(name));
}

bool Run::LoopInstance::released(std::string_view name) const {
    return resources->keys.released(keysOf(name));
}

double Run::LoopInstance::heldFor(std::string_view name) const {
    const KeySet keys = keysOf(name);
    double longest = 0;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        if (keys[key] && (run_->input_.held()[key] || resources->keys.wasReleased(key)))
            longest = std::max(longest, run_->input_.secondsHeld(key));
    }
    return longest;
}

void Run::LoopInstance::startText(const TextRequest& request) {
    if (request.maxLength < 1 || request.maxLength > TextRequest::longest)
        throw std::invalid_argument(
            concat("The length of typed text must be from 1 to ", TextRequest::longest, "."));
    if (firstInvalidByte(request.text)) throw std::invalid_argument("The text to start with is not UTF-8.");
    resources->requests.takesText = true;
    resources->requests.line = {std::string(firstCodePoints(request.text, request.maxLength)),
                                request.maxLength, request.at};
}

void Run::LoopInstance::choose(std::string_view choice) {
    const Event event = run_->eventFor(EventKind::Choice, choice);
    if (!run_->topListensFor(event))
        throw std::invalid_argument(concat("The loop has no choice ", cited(choice), "."));
    run_->signals_.push_back(event);
    if (run_->options_.reportsEffects) run_->reportEffect(concat("choose ", jsonString(choice)));
}

const BodyRequests& Run::requests(std::size_t level) const {
    static const BodyRequests defaults;
    const LoopResources* own = resources(level);
    return own ? own->requests : defaults;
}

std::vector<MenuChoice> Run::offers(std::size_t level, TriggerKind kind) const {
    const LoopOnTop loop(*program_, state_, level);
    std::vector<MenuChoice> entries;
    TextIndex listed;
    loop.forEachChoiceAndSignal([&](TransitionId rule, const Trigger& trigger) {
        if (trigger.kind != kind) return;
        const std::size_t index = listed.add(trigger.text);
        if (index == entries.size()) {
            const bool isChoice = kind == TriggerKind::Choice;
            entries.push_back({trigger.text,
                               isChoice ? variables_.shownChoice(trigger.text, level + 1) : trigger.text,
                               false});
        }
        entries[index].isEnabled = entries[index].isEnabled || loop.holds(rule);
    });
    return entries;
}

}  // namespace loopgraph
