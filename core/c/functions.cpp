// The functions of loopgraph.h. Each checks its arguments, and calls the Engine.

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/c/handle.hpp"
#include "core/format/json_tree.hpp"
#include "core/model/axes.hpp"
#include "core/model/game.hpp"
#include "core/model/keys.hpp"
#include "core/model/text.hpp"
#include "core/model/version.hpp"

namespace loopgraph::c {
namespace {

thread_local std::string lastFailure;

static_assert(lg_halt == static_cast<int>(GameEvent::Kind::Halt));

/// What `work(lg_Game&)` gives, or true if that is nothing.
template <class Work>
auto with(lg_Game* game, Work&& work) noexcept {
    return guarded([&] {
        if constexpr (std::is_void_v<decltype(work(*game))>) {
            work(*given(game, "game"));
            return true;
        } else {
            return work(*given(game, "game"));
        }
    });
}

lg_Game* openGame(const char* path, const lg_Options* plain, std::optional<std::string> source) {
    const lg_Options wanted = plain ? *plain : lg_Options{};
    return new lg_Game(path, {.seed = wanted.seed,
                              .saveFolder = wanted.saveFolder ? wanted.saveFolder : "",
                              .recordTo = wanted.recordTo ? wanted.recordTo : "",
                              .runBodies = !wanted.noScripts,
                              .source = std::move(source),
                              .keepsEvents = true});
}

std::string_view bytesAt(const void* bytes, std::size_t size) {
    if (size > limits::fileBytes)
        throw std::length_error(
            concat("The bytes are more than the limit of ", limits::fileBytes >> 20U, " MiB."));
    return size == 0 ? "" : std::string_view(static_cast<const char*>(given(bytes, "bytes")), size);
}

double within(double number, double limit, const char* name) {
    if (std::abs(number) <= limit) return number;
    throw std::invalid_argument(concat("The argument `", name, "` must be a number from -", numberText(limit),
                                       " to ", numberText(limit), "."));
}

Engine::Time timeOf(double seconds, const char* name) {
    constexpr double mostSeconds = 1e12;
    return Engine::Time(std::llround(within(seconds, mostSeconds, name) * 1e6));
}

std::string_view textOf(const char* text, const char* name) {
    if (firstInvalidByte(given(text, name)))
        throw std::invalid_argument(concat("The argument `", name, "` is not UTF-8."));
    return text;
}

bool giveKey(lg_Game* game, bool (Engine::*give)(std::string_view), const char* key) {
    return with(game, [&](lg_Game& it) {
        if (!(it.engine.*give)(given(key, "key")))
            throw std::invalid_argument(
                concat(cited(key), " is no key.", didYouMean(nearest(key, keyNames()))));
    });
}

template <class Wanted>
Wanted variableOf(const lg_Game& game, const char* name) {
    const std::optional<Value> value = game.engine.get(given(name, "name"));
    if (!value) throw std::invalid_argument(concat("No variable ", cited(name), " is in reach."));
    if (const Wanted* held = std::get_if<Wanted>(&*value)) return *held;
    throw std::invalid_argument(concat(cited(name), " holds ", describe(typeOf(*value)), ", and not ",
                                       describe(typeOf(Value(Wanted()))), "."));
}

lg_Choice plainChoice(const MenuChoice& choice) {
    return {choice.choice.c_str(), choice.text.c_str(), choice.isEnabled};
}

lg_Loop plainLoop(const StackedLoop& loop) {
    return {loop.id.data(),    loop.params.data(), loop.label.c_str(),
            loop.text.c_str(), loop.instance,      loop.isOverlay};
}

}  // namespace

void noteFailure(const char* cause) noexcept {
    try {
        lastFailure = cause;
    } catch (const std::bad_alloc&) {
        lastFailure = "Out of memory.";  // Short enough to need none.
    }
}

}  // namespace loopgraph::c

using namespace loopgraph;
using namespace loopgraph::c;

const char* lg_version() {
    return version().data();
}

const char* lg_error() {
    return lastFailure.c_str();
}

lg_Game* lg_open(const char* path, const lg_Options* options) {
    return guarded([&] { return openGame(given(path, "path"), options, std::nullopt); });
}

lg_Game* lg_openMemory(const void* bytes, size_t size, const char* path, const lg_Options* options) {
    return guarded([&] {
        return openGame(path ? path : "game.loops.json", options, std::string(bytesAt(bytes, size)));
    });
}

bool lg_quit(lg_Game* game) {
    return with(game, [](lg_Game& it) { it.engine.quit(); });
}

void lg_close(lg_Game* game) {
    if (game) lg_quit(game);
    delete game;
}

bool lg_advanceBy(lg_Game* game, double seconds) {
    return with(game, [&](lg_Game& it) { it.engine.advanceBy(timeOf(seconds, "seconds")); });
}

bool lg_advanceTo(lg_Game* game, double now, double* due) {
    return with(game, [&](lg_Game& it) {
        const std::optional<Engine::Time> next = it.engine.advance(timeOf(now, "now"));
        if (due)
            *due =
                next ? std::chrono::duration<double>(*next).count() : std::numeric_limits<double>::infinity();
    });
}

bool lg_step(lg_Game* game) {
    return with(game, [](lg_Game& it) { it.engine.step(); });
}

bool lg_press(lg_Game* game, const char* key) {
    return giveKey(game, &Engine::press, key);
}

bool lg_release(lg_Game* game, const char* key) {
    return giveKey(game, &Engine::release, key);
}

bool lg_moveMouse(lg_Game* game, double x, double y) {
    return with(game, [&](lg_Game& it) {
        it.engine.moveMouse({within(x, limits::coordinate, "x"), within(y, limits::coordinate, "y")});
    });
}

bool lg_moveAxis(lg_Game* game, const char* axis, double value) {
    return with(game, [&](lg_Game& it) {
        const std::optional<PadAxis> named = axisNamed(given(axis, "axis"));
        if (!named) throw std::invalid_argument(unknownAxisMessage(axis));
        it.engine.moveAxis(*named, std::clamp(within(value, limits::coordinate, "value"), -1.0, 1.0));
    });
}

bool lg_scroll(lg_Game* game, double notches) {
    return with(game, [&](lg_Game& it) { it.engine.scroll(within(notches, limits::coordinate, "notches")); });
}

bool lg_type(lg_Game* game, const char* text) {
    return with(game, [&](lg_Game& it) { it.engine.type(textOf(text, "text")); });
}

bool lg_command(lg_Game* game, const char* line) {
    return with(game, [&](lg_Game& it) { it.engine.command(textOf(line, "line")); });
}

bool lg_choose(lg_Game* game, const char* choice) {
    return with(game, [&](lg_Game& it) { it.engine.choose(textOf(choice, "choice")); });
}

bool lg_signal(lg_Game* game, const char* name) {
    return with(game, [&](lg_Game& it) { it.engine.signal(textOf(name, "name")); });
}

bool lg_raise(lg_Game* game, uint32_t instance, const char* name) {
    return with(game, [&](lg_Game& it) { it.engine.raise(instance, given(name, "name")); });
}

bool lg_getNumber(lg_Game* game, const char* name, int32_t* value) {
    return with(game, [&](lg_Game& it) {
        *given(value, "value") = static_cast<int32_t>(variableOf<std::int64_t>(it, name));
    });
}

bool lg_getBool(lg_Game* game, const char* name, bool* value) {
    return with(game, [&](lg_Game& it) { *given(value, "value") = variableOf<bool>(it, name); });
}

const char* lg_getText(lg_Game* game, const char* name) {
    return with(game, [&](lg_Game& it) { return (it.text = variableOf<std::string>(it, name)).c_str(); });
}

bool lg_setNumber(lg_Game* game, const char* name, int32_t value) {
    return with(game, [&](lg_Game& it) { it.engine.set(given(name, "name"), std::int64_t{value}); });
}

bool lg_setBool(lg_Game* game, const char* name, bool value) {
    return with(game, [&](lg_Game& it) { it.engine.set(given(name, "name"), value); });
}

bool lg_setText(lg_Game* game, const char* name, const char* value) {
    return with(game,
                [&](lg_Game& it) { it.engine.set(given(name, "name"), std::string(given(value, "value"))); });
}

const lg_Event* lg_poll(lg_Game* game) {
    return with(game, [](lg_Game& it) -> const lg_Event* {
        std::optional<GameEvent> next = it.engine.poll();
        if (!next) return nullptr;
        const GameEvent& event = it.event = std::move(*next);
        it.plainEvent = {static_cast<lg_EventKind>(event.kind),
                         event.instance,
                         event.loop.data(),
                         event.params.data(),
                         event.result.c_str(),
                         event.text.c_str(),
                         event.fade};
        return &it.plainEvent;
    });
}

bool lg_isRunning(lg_Game* game) {
    return with(game, [](lg_Game& it) { return it.engine.isRunning(); });
}

const lg_Loop* lg_stack(lg_Game* game, size_t* count) {
    if (count) *count = 0;
    return with(game, [&](lg_Game& it) {
        return it.stack.update(it.engine.loops(), *given(count, "count"), plainLoop);
    });
}

const lg_Choice* lg_choices(lg_Game* game, size_t* count) {
    if (count) *count = 0;
    return with(game, [&](lg_Game& it) {
        return it.choices.update(it.engine.choices(), *given(count, "count"), plainChoice);
    });
}

const lg_Choice* lg_signals(lg_Game* game, size_t* count) {
    if (count) *count = 0;
    return with(game, [&](lg_Game& it) {
        return it.namedSignals.update(it.engine.namedSignals(), *given(count, "count"), plainChoice);
    });
}

const lg_Line* lg_line(lg_Game* game) {
    return with(game, [](lg_Game& it) -> const lg_Line* {
        const std::vector<Engine::Layer>& layers = it.engine.picture().layers;
        if (layers.empty() || (layers.back().line.empty() && !layers.back().hasMoreLines)) return nullptr;
        const Engine::Layer& top = it.lineOwner = layers.back();
        return &(it.line = {top.speaker.c_str(), top.line.c_str(), top.portrait.c_str(), top.hasMoreLines});
    });
}

const char* lg_param(lg_Game* game, const char* params, const char* name) {
    return with(game, [&](lg_Game& it) {
        const Source source("params", given(params, "params"));
        const JsonTree tree(source);
        if (tree.root().type() != JsonType::Object) tree.root().fail("This is no JSON object.");
        const std::optional<JsonValue> value = tree.root().find(given(name, "name"));
        if (!value) throw std::invalid_argument(concat("The params have no field ", cited(name), "."));
        it.param = value->type() == JsonType::Text ? std::string(value->text()) : value->dump();
        return it.param.c_str();
    });
}

const void* lg_save(lg_Game* game, size_t* size) {
    if (size) *size = 0;
    return with(game, [&](lg_Game& it) {
        it.state = it.engine.save();
        *given(size, "size") = it.state.size();
        return it.state.data();
    });
}

bool lg_restore(lg_Game* game, const void* bytes, size_t size) {
    return with(game, [&](lg_Game& it) { it.engine.restore(bytesAt(bytes, size)); });
}

const lg_Frame* lg_frame(lg_Game* game, lg_Measure* measure, void* context) {
    return with(game, [&](lg_Game& it) { return it.frame.update(it.engine, measure, context); });
}

const uint8_t* lg_image(lg_Game* game, uint16_t image, size_t* width, size_t* height) {
    return with(game, [&](lg_Game& it) {
        it.bitmap = it.engine.bitmap(image);
        *given(width, "width") = it.bitmap.width;
        *given(height, "height") = it.bitmap.height;
        return it.bitmap.rgba.data();
    });
}
