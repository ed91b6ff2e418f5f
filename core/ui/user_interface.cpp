#include "core/ui/user_interface.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/ui/key_names.hpp"

namespace loopgraph {
namespace {

/// Whether a prompt has no use for the key.
bool passesPrompt(std::string_view name) {
    constexpr auto others =
        std::to_array<std::string_view>({"Escape", "Tab", "PageUp", "PageDown", "Meta", "Menu", "NumLock",
                                         "ScrollLock", "PrintScreen", "Pause"});
    const bool isFunctionKey = name.size() > 1 && name[0] == 'F';
    return isFunctionKey || name.starts_with("Mouse") || name.starts_with("Pad") ||
           std::ranges::find(others, name) != others.end();
}

bool showsKey(const Card& card, std::string_view name) {
    return std::ranges::any_of(card.hints, [&](const Hint& hint) {
        return hint.isEnabled && std::ranges::find(hint.keys, name) != hint.keys.end();
    });
}

}  // namespace

bool fitsAnyScreen(const Game& game) {
    const auto isPlain = [](const auto& part) {
        return !part.image && std::ranges::none_of(part.transitions, [](const Transition& each) {
            return each.area.has_value();
        });
    };
    const auto isCard = [&](const Loop& loop) {
        return isPlain(loop) && loop.script.empty() && loop.body.empty();
    };
    return !game.image && std::ranges::all_of(game.groups, isPlain) &&
           std::ranges::all_of(game.loops, isCard);
}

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
    if (name == "PageUp" || name == "PadL2") compositor_.scroll(-aPageOrMore);
    if (name == "PageDown" || name == "PadR2") compositor_.scroll(aPageOrMore);
    if (!queue_ || !run_.isRunning()) return;
    const bool repeats = down_[bitOf(key)];
    down_.set(bitOf(key));
    lastPress_ = key;
    const Card card = controls_.settings().page(run_) ? Card() : topCard(run_);
    if (sentToGame_[bitOf(key)]) {
        if (controls_.takesRepeats(run_, key)) queue_(Input::press(key));
    } else if (!editPrompt(card, key) && !repeats) {
        sentToGame_.set(bitOf(key));
        queue_(Input::press(key));
    }
}

/// Returns whether the prompt has taken the key.
bool UserInterface::editPrompt(const Card& card, Key key) {
    const std::string_view name = nameOf(key) == "PadA" || nameOf(key) == "PadStart" ? "Enter" : nameOf(key);
    if (card.hasPrompt && (name == "PadUp" || name == "PadDown"))
        return !topNamesKey(run_, key) && suggestNextLine(card, name == "PadUp");
    if (!card.hasPrompt || passesPrompt(name) || (editor_.line().text.empty() && showsKey(card, name)))
        return false;
    if (name == "Enter") {
        const std::string line = editor_.submit();
        if (!line.empty()) queue_(Input::command(line));
        return !line.empty();
    }
    const auto isDown = [&](std::string_view modifier) { return down_.test(bitOf(knownKey(modifier))); };
    editor_.press(name, isDown("Shift"), isDown("Ctrl"));
    return true;
}

/// A pad cannot type, so it steps through the lines that the card shows. Returns whether there are any.
bool UserInterface::suggestNextLine(const Card& card, bool goesBack) {
    std::vector<std::string> lines;
    for (std::size_t index = 0; const Button* button = card.buttonAt(index); ++index)
        lines.push_back(button->label);
    if (card.theme.prompts.value_or(true))
        lines.insert(lines.end(), card.commands.begin(), card.commands.end());
    if (lines.empty()) return false;
    if (goesBack) std::ranges::reverse(lines);
    const auto now = std::ranges::find(lines, editor_.line().text);
    editor_.press("A", false, true);
    editor_.insert(lines.end() - now > 1 ? now[1] : lines.front());
    return true;
}

void UserInterface::deliver(const Input& input) {
    if (input.kind == InputKind::Press) return press(input.key);
    if (input.kind == InputKind::Release) return release(input.key);
    if (queue_) queue_(input);
}

void UserInterface::scroll(double notches) {
    compositor_.scroll(notches);
    const double rounded = std::round(notches * 1000) / 1000;
    if (queue_ && rounded != 0 && run_.isRunning() && run_.hasBody(run_.topLevel()) &&
        !controls_.settings().page(run_))
        queue_(Input::wheel(rounded));
}

void UserInterface::release(Key key) {
    if (sentToGame_[bitOf(key)]) queue_(Input::release(key));
    sentToGame_.reset(bitOf(key));
    down_.reset(bitOf(key));
}

void UserInterface::type(std::string_view text) {
    if (!queue_ || !run_.isRunning()) return;
    const bool keyWentToGame = lastPress_ && sentToGame_[bitOf(*lastPress_)];
    if (topCard(run_).hasPrompt) {
        if (!keyWentToGame) editor_.insert(text);
    } else if (run_.requests(run_.topLevel()).takesText) {
        queue_(Input::typed(std::string(text)));
    }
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
