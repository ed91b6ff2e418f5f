#include "player/web/host/page_game.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/format/json_writer.hpp"
#include "core/model/text.hpp"
#include "player/web/host/page.hpp"
#include "player/web/host/page_platform.hpp"

namespace loopgraph::page {
namespace {

// In milliseconds.
constexpr double padRepeatDelay = 400;
constexpr double padRepeatInterval = 100;
constexpr double longestWorkInAFrame = 8;

Microseconds fromMilliseconds(double time) {
    return Microseconds(std::llround(time * 1000));
}

double toMilliseconds(Microseconds time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

template <class Items, class Describe>
std::string jsonListOf(const Items& items, const Describe& describeItem) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const auto& item : items) texts.push_back(describeItem(item));
    return jsonList(texts);
}

std::string voiceJson(const Voice& voice) {
    return JsonObject()
        .addText("id", concat(voice.id))
        .addText("path", plainPath(voice.path))
        .add("volume", numberText(voice.style.volume))
        .add("pitch", numberText(voice.style.pitch))
        .add("pan", numberText(voice.style.pan))
        .add("fade", numberText(voice.style.fade))
        .add("repeats", jsonBool(voice.style.repeats))
        .add("isPaused", jsonBool(voice.isPaused))
        .add("isEnding", jsonBool(voice.isEnding))
        .onOneLine();
}

std::string touchKeyJson(const TouchKey& key) {
    return JsonObject()
        .add("key", jsonString(nameOf(key.key)))
        .add("label", jsonString(key.label))
        .add("isDirection", jsonBool(key.isDirection))
        .onOneLine();
}

std::string promptJson(const TextInput& prompt) {
    return JsonObject()
        .add("selection", jsonString(prompt.selection()))
        .add("x", numberText(prompt.cursorBox.x))
        .add("y", numberText(prompt.cursorBox.y))
        .onOneLine();
}

}  // namespace

PageGame::PageGame(LoadedGame game, SessionOptions options)
    : session_(std::move(game), std::move(options)),
      ui_(session_.run(), session_.sceneBuilder().scene(), session_.controls(), measurer_,
          [this](Input input) { session_.queue(std::move(input)); }) {
    // A browser does not say how often it shows a frame, and one that saves power shows this many.
    session_.setRefreshRate(30);
    if (session_.isPlayingBack()) playToTheEnd();
}

void PageGame::playToTheEnd() {
    while (session_.isRunning()) session_.fastForward(std::numeric_limits<std::int64_t>::max());
    if (const auto failure = session_.playbackFailure()) log(*failure, true);
    session_.stopPlayback();
    for (std::size_t key = 0; key < keyNames().size(); ++key) {
        if (session_.run().input().held()[key]) session_.queue(Input::release(static_cast<Key>(key)));
    }
}

std::optional<double> PageGame::advance(double time) {
    const double deadline = now() + longestWorkInAFrame;
    const auto isIn = [&](TimingMode mode) {
        return session_.isRunning() && session_.run().top().mode == mode;
    };
    time_ = std::max(time_, fromMilliseconds(time));
    Pace pace = session_.advance(time_);
    // What is due at once, such as the first update of a new loop, does not wait for the next frame.
    while (pace.wakeAt && *pace.wakeAt <= time_ && !isIn(TimingMode::Variable) && now() < deadline) {
        if (!isIn(TimingMode::Free)) session_.compose(pace.alpha, time_);
        time_ = std::max(time_, fromMilliseconds(now()));
        pace = session_.advance(time_);
    }
    session_.compose(pace.alpha, time_);
    hasChanged_ |= ui_.update();

    std::optional<double> next;
    const auto wakeAt = [&](double at) { next = std::min(at, next.value_or(at)); };
    if (pace.wakeAt) wakeAt(toMilliseconds(*pace.wakeAt));
    const Run& run = session_.run();
    if (run.isRunning() && pace.interpolates && run.hasBody(run.topLevel())) wakeAt(time);
    if (ui_.frame().fadeOpacity > 0) wakeAt(time);
    if (const auto change = session_.sceneBuilder().nextChange()) wakeAt(toMilliseconds(*change));
    if (const auto task = runTasks()) wakeAt(*task * 1000);
    return next;
}

std::string PageGame::status() {
    const Frame& frame = ui_.frame();
    const Run& run = session_.run();
    const auto imageJson = [&](std::uint16_t id) {
        const std::optional<Color> transparent = run.assets().transparentColor(id);
        return JsonObject()
            .add("id", concat(id))
            .add("path", jsonString(plainPath(run.assets().path(id))))
            .add("transparent", jsonString(transparent ? colorText(*transparent) : ""))
            .onOneLine();
    };
    const std::string_view cursor = !run.isRunning()     ? "default"
                                    : !frame.showsCursor ? "none"
                                    : ui_.isOverButton() ? "pointer"
                                                         : "default";
    return JsonObject()
        .add("stack", jsonListOf(run.stackIds(), jsonString))
        .add("isRunning", jsonBool(run.isRunning()))
        .add("hasBody", jsonBool(run.isRunning() && run.hasBody(run.topLevel())))
        .add("halt", jsonString(run.halt() ? run.halt()->message : ""))
        .add("fadeOpacity", numberText(frame.fadeOpacity))
        .add("images", jsonListOf(frame.images, imageJson))
        .add("nearImages", jsonListOf(frame.nearImages, imageJson))
        .add("voices", jsonListOf(frame.voices, voiceJson))
        .add("touchKeys", jsonListOf(touchKeys_.of(run, session_.controls()), touchKeyJson))
        .add("prompt", frame.prompt ? promptJson(*frame.prompt) : "null")
        .add("cursor", jsonString(cursor))
        .add("fullScreen", jsonBool(session_.preferences().fullScreen))
        .onOneLine();
}

void PageGame::setPadAxes(const AxisValues& axes) {
    gamepad_.setAxes(axes);
    if (now() < padRepeatsAt_) return;
    gamepad_.repeatDirections();
    padRepeatsAt_ = now() + padRepeatInterval;
}

void PageGame::takePadInput(const Input& input) {
    if (input.kind == InputKind::Press) padRepeatsAt_ = now() + padRepeatDelay;
    ui_.deliver(input);
}

}  // namespace loopgraph::page
