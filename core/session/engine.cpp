#include "loopgraph/engine.hpp"

#include <cmath>
#include <filesystem>
#include <stdexcept>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "core/runtime/loop_resources.hpp"
#include "core/session/event_queue.hpp"
#include "core/session/session.hpp"
#include "core/ui/gamepad.hpp"
#include "core/ui/user_interface.hpp"

namespace loopgraph {
namespace {

std::string labelWithValue(const Button& entry) {
    if (entry.level) return concat(entry.label, ": ", std::lround(*entry.level * 100), " %");
    if (entry.isOn) return concat(entry.label, *entry.isOn ? ": on" : ": off");
    return entry.value.empty() ? entry.label : concat(entry.label, ": ", entry.value);
}

Engine::Layer publicLayer(const SceneLayer& layer, const std::string& gamePath) {
    const auto pathOf = [&](const std::string& file) {
        return file.empty() ? file : std::filesystem::path(gamePath).replace_filename(file).string();
    };
    const Card& card = layer.card;
    const SpokenLine line = card.line.value_or(SpokenLine());
    Engine::Layer shown{.drawing = card.hasBody ? &layer.drawing : nullptr,
                        .label = card.label,
                        .text = card.text,
                        .selected = layer.selected < card.menu.size() ? layer.selected : 0,
                        .takesCommands = card.hasPrompt,
                        .image = pathOf(card.image),
                        .status = card.status,
                        .speaker = line.who,
                        .line = line.text,
                        .portrait = pathOf(line.image),
                        .hasMoreLines = card.hasMore};
    for (const Button& entry : card.menu) {
        shown.menu.push_back(entry.input.text);
        shown.menuLabels.push_back(labelWithValue(entry));
    }
    for (const Button& button : card.buttons) shown.ways.push_back(describe(button, button.number));
    for (const Hint& hint : card.hints) {
        if (hint.isEnabled) shown.ways.push_back(describe(hint));
    }
    return shown;
}

}  // namespace

struct Engine::Parts {
    Parts(const std::string& game, Options options)
        : events(options.keepsEvents), session(start(game, std::move(options))) {}

    Session start(const std::string& game, Options options) {
        if (options.keepsEvents && !options.onWarning)
            options.onWarning = [this](std::string_view message) { events.warn(message); };
        auto [loaded, sessionOptions] = loadSession(game, std::move(options));
        events.setProgram(*loaded.program);
        sessionOptions.observers.push_back(&events);
        return Session(std::move(loaded), std::move(sessionOptions));
    }

    std::vector<MenuChoice> offers(TriggerKind kind) const {
        return run.isRunning() ? run.offers(run.topLevel(), kind) : std::vector<MenuChoice>();
    }

    void compose(double alpha) {
        session.compose(alpha, now);
        const Scene& scene = session.sceneBuilder().scene();
        picture = {.captions = scene.captions};
        for (const SceneLayer& layer : scene.layers)
            picture->layers.push_back(publicLayer(layer, session.game().path));
        for (const TranscriptEntry& entry : scene.transcript)
            picture->transcript.push_back((entry.kind == TranscriptKind::Command ? "> " : "") + entry.text);
    }

    bool queueKey(bool isDown, std::string_view name) {
        const std::optional<Key> key = keyNamed(name);
        if (!key) return false;
        isPadKey(*key) ? gamepad.setButton(*key, isDown)
                       : deliver(isDown ? Input::press(*key) : Input::release(*key));
        return true;
    }

    void deliver(const Input& input) { ui ? ui->deliver(input) : session.queue(input); }

    std::string pathOf(std::uint16_t asset) const {
        return std::filesystem::path(session.game().path).replace_filename(run.assets().path(asset));
    }

    EventQueue events;
    Session session;
    const Run& run = session.run();
    std::optional<UserInterface> ui;  // From the first frame() on.
    Gamepad gamepad{[this](const Input& input) { deliver(input); }};
    Frame frame;
    Time now{};
    std::optional<Picture> picture;  // Made on demand after step(), as tests seldom look.
};

Engine::Engine(const std::string& game, Options options)
    : parts_(std::make_unique<Parts>(game, std::move(options))) {}

Engine::~Engine() {
    quit();
}

bool Engine::press(std::string_view key) {
    return parts_->queueKey(true, key);
}

bool Engine::release(std::string_view key) {
    return parts_->queueKey(false, key);
}

void Engine::moveMouse(Point to) {
    parts_->ui ? parts_->ui->moveMouse(to) : parts_->session.queue(Input::mouse(to.x, to.y));
}

void Engine::moveAxis(PadAxis axis, double value) {
    AxisValues axes = parts_->gamepad.rawAxes();
    axes.at(static_cast<std::size_t>(axis)) = value;
    parts_->gamepad.setAxes(axes);
}

void Engine::type(std::string_view text) {
    parts_->ui ? parts_->ui->type(text) : parts_->session.queue(Input::typed(std::string(text)));
}

void Engine::scroll(double notches) {
    if (notches == 0 || !(std::abs(notches) < limits::coordinate)) return;
    parts_->ui ? parts_->ui->scroll(notches) : parts_->session.queue(Input::wheel(notches));
}

void Engine::command(std::string_view line) {
    parts_->session.queue(Input::command(line));
}

void Engine::choose(std::string_view entry) {
    parts_->session.queue(Input::choice(std::string(entry)));
}

void Engine::signal(std::string_view name) {
    parts_->session.queue(Input::signal(std::string(name)));
}

void Engine::raise(std::uint32_t instance, std::string_view name) {
    // An identifier, as nearly all are, is quickly known to fit.
    if (!isIdentifier(name) && (!fitsALine(name) || trimmed(name) != name))
        throw std::invalid_argument(concat(cited(name), " cannot be the name of a signal."));
    if (!isRunning() || parts_->session.isPlayingBack() ||
        parts_->events.instanceAt(parts_->run.topLevel()) != instance)
        return;
    parts_->session.run().raise(name);
}

void Engine::set(std::string_view name, const Value& value) {
    if (!isRunning())
        throw std::invalid_argument("The game is over or has halted, so no variable can be set.");
    if (const auto* text = std::get_if<std::string>(&value); text && firstInvalidByte(*text))
        throw std::invalid_argument(concat("The text for ", cited(name), " is not UTF-8."));
    if (parts_->session.isPlayingBack()) return;
    parts_->session.run().put(name, value);
}

std::optional<GameEvent> Engine::poll() {
    return parts_->events.poll();
}

std::string Engine::save() const {
    return parts_->session.save();
}

void Engine::restore(std::string_view bytes) {
    parts_->session.restore(bytes);
    parts_->picture.reset();
}

void Engine::advanceBy(Time elapsed) {
    if (elapsed < Time(0) || elapsed > std::chrono::hours(1))
        throw std::invalid_argument("The time that passes at once must be from 0 to an hour.");
    parts_->now += elapsed;
    parts_->session.pass(elapsed);
    parts_->picture.reset();
}

std::optional<Engine::Time> Engine::advance(Time now) {
    const Pace pace = parts_->session.advance(now);
    parts_->now = now;
    parts_->compose(pace.alpha);
    const std::optional<Time> change = parts_->session.sceneBuilder().nextChange();
    if (!isRunning()) return change;
    return change ? std::min(*change, pace.wakeAt.value_or(Time::max())) : pace.wakeAt;
}

void Engine::step() {
    if (!isRunning()) return;
    parts_->now += periodOf(parts_->run.top().rate);
    parts_->session.step();
    parts_->picture.reset();
}

void Engine::quit() {
    parts_->session.quit();
    parts_->picture.reset();
}

void Engine::setRefreshRate(double framesPerSecond) {
    if (framesPerSecond >= 1) parts_->session.setRefreshRate(framesPerSecond);
}

bool Engine::isRunning() const {
    return parts_->session.isRunning();
}

std::optional<std::string> Engine::error() const {
    return parts_->session.error();
}

std::vector<std::string> Engine::stack() const {
    return parts_->session.stack();
}

std::vector<StackedLoop> Engine::loops() const {
    const Run& run = parts_->run;
    std::vector<StackedLoop> all;
    for (const StackFrame& stacked : run.state().stack) {
        const Loop& loop = run.program().game.loops[stacked.loop];
        all.push_back({loop.id, parts_->events.instanceAt(all.size()),
                       loop.params.empty() ? "{}" : std::string_view(loop.params), loop.shownName(),
                       run.variables().fillIn(loop.text, all.size() + 1), loop.overlay});
    }
    return all;
}

std::vector<MenuChoice> Engine::choices() const {
    return parts_->offers(TriggerKind::Choice);
}

std::vector<MenuChoice> Engine::namedSignals() const {
    return parts_->offers(TriggerKind::Signal);
}

std::optional<Value> Engine::get(std::string_view name) const {
    return parts_->run.variables().get(name);
}

bool Engine::isFullScreen() const {
    return parts_->session.preferences().fullScreen;
}

void Engine::setFullScreen(bool isOn) {
    parts_->session.setFullScreen(isOn);
    parts_->picture.reset();
}

std::string Engine::title() const {
    return titleOf(parts_->run.program().game, parts_->session.game().path);
}

Point Engine::screenSize() const {
    const Screen& screen = parts_->run.program().game.screen;
    return {static_cast<double>(screen.width), static_cast<double>(screen.height)};
}

const Frame& Engine::frame(TextMeasurer& measurer) {
    Session& session = parts_->session;
    if (!parts_->ui) {
        parts_->ui.emplace(session.run(), session.sceneBuilder().scene(), session.controls(), measurer,
                           [&session](Input input) { session.queue(std::move(input)); });
        // Dialogue is divided into pages from now on.
        if (session.run().isRunning() && !session.run().hasBody(session.run().topLevel()))
            parts_->picture.reset();
    }
    if (!parts_->picture) parts_->compose(1);
    parts_->ui->update();
    parts_->frame = parts_->ui->frame();
    parts_->frame.voices = voices();
    return parts_->frame;
}

Bitmap Engine::bitmap(std::uint16_t image) const {
    return parts_->run.assets().bitmap(image);
}

const Engine::Picture& Engine::picture() {
    if (!parts_->picture) parts_->compose(1);
    return *parts_->picture;
}

std::string Engine::imagePath(const DrawList::Item& item) const {
    const bool isImage = item.kind == DrawList::Item::Kind::Image;
    return isImage ? parts_->pathOf(static_cast<std::uint16_t>(item.index)) : "";
}

std::vector<Engine::Voice> Engine::voices() const {
    std::vector<Voice> voices = parts_->run.voices();
    for (Voice& voice : voices)
        voice.path = std::filesystem::path(parts_->session.game().path).replace_filename(voice.path);
    return voices;
}

}  // namespace loopgraph
