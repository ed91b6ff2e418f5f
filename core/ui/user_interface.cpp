#include "core/ui/user_interface.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace loopgraph {
namespace {

std::size_t bitOf(Key key) {
    return static_cast<std::size_t>(key);
}

/// Whether a prompt has no use for the key.
bool passesPrompt(std::string_view name) {
    constexpr auto others =
        std::to_array<std::string_view>({"Escape", "Tab", "PageUp", "PageDown", "Meta", "Menu", "NumLock",
                                         "ScrollLock", "PrintScreen", "Pause"});
    const bool isFunctionKey = name.size() > 1 && name[0] == 'F';
    return isFunctionKey || name.starts_with("Mouse") || std::ranges::find(others, name) != others.end();
}

bool showsKey(const Card& card, std::string_view name) {
    return std::ranges::any_of(card.hints, [&](const Hint& hint) {
        return hint.isEnabled && std::ranges::find(hint.keys, name) != hint.keys.end();
    });
}

}  // namespace

UserInterface::UserInterface(Run& run, const Scene& scene, Controls& controls, TextMeasurer& measurer,
                             std::function<void(Input)> queue)
    : run_(run),
      controls_(controls),
      queue_(std::move(queue)),
      compositor_(scene, run.program().game.screen, measurer,
                  {run.assets(), [&run](const std::string& message) { run.warnOnce(message); }}) {
    controls_.setPicker([this](const Card& card, Point point) { return compositor_.pickAt(card, point); });
    controls_.dialogue().setPager([this](const Card& card) { return compositor_.pageLength(card); });
}

UserInterface::~UserInterface() {
    controls_.setPicker({});
    controls_.dialogue().setPager({});
}

void UserInterface::press(Key key) {
    constexpr double aPageOrMore = 100;
    const std::string_view name = nameOf(key);
    if (name == "PageUp" || name == "PageDown") scroll(name == "PageUp" ? -aPageOrMore : aPageOrMore);
    if (!queue_ || !run_.isRunning()) return;
    const bool repeats = down_[bitOf(key)];
    down_.set(bitOf(key));
    lastPress_ = key;
    const Card card = topCard(run_);
    if (sentToGame_[bitOf(key)]) {
        const bool movesInMenu = (name == "Up" || name == "Down") && card.hasList() && !card.isCommand;
        if (movesInMenu) queue_(Input::press(key));
    } else if (!editPrompt(card, key) && !repeats) {
        sentToGame_.set(bitOf(key));
        queue_(Input::press(key));
    }
}

/// Returns whether the prompt has taken the key.
bool UserInterface::editPrompt(const Card& card, Key key) {
    const std::string_view name = nameOf(key);
    if (!card.hasPrompt || passesPrompt(name) || (editor_.line().text.empty() && showsKey(card, name)))
        return false;
    if (name == "Enter") {
        const std::string line = editor_.submit();
        if (!line.empty()) queue_(Input::command(line));
        return !line.empty();
    }
    const auto isDown = [&](std::string_view modifier) {
        return down_.test(bitOf(keyNamed(modifier).value()));
    };
    editor_.press(name, isDown("Shift"), isDown("Ctrl"));
    return true;
}

void UserInterface::release(Key key) {
    if (sentToGame_[bitOf(key)]) queue_(Input::release(key));
    sentToGame_.reset(bitOf(key));
    down_.reset(bitOf(key));
}

void UserInterface::type(std::string_view text) {
    const bool keyWentToGame = lastPress_ && sentToGame_[bitOf(*lastPress_)];
    if (queue_ && !keyWentToGame && run_.isRunning() && topCard(run_).hasPrompt) editor_.insert(text);
}

void UserInterface::moveMouse(std::optional<Point> point) {
    compositor_.setPointer(point);
    if (!point || !queue_) return;
    // Finer than any screen shows, and short in a recording.
    const Input move = Input::mouse(std::round(point->x * 100) / 100, std::round(point->y * 100) / 100);
    if (std::exchange(lastMove_, move) != move) queue_(move);
}

void UserInterface::setFocus(bool hasFocus) {
    hasFocus_ = hasFocus;
    for (std::size_t bit = 0; !hasFocus && bit < down_.size(); ++bit) release(static_cast<Key>(bit));
}

}  // namespace loopgraph
