#include "player/game_input.hpp"

#include <cmath>

#include <QKeyEvent>

namespace loopgraph {
namespace {

bool isEnter(const QKeyEvent& event) {
    // Programs that type for the user send a line feed.
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter || event.text() == "\n";
}

bool names(const Program& program, std::string_view name) {
    const Key key = keyNamed(name).value();
    const Event press{Event::Kind::Key, static_cast<std::uint32_t>(key)};
    const auto isInAction = [&](const Action& action) {
        return std::ranges::any_of(action.keys,
                                   [&](const std::string& each) { return keyNamed(each) == key; });
    };
    return std::ranges::find(program.listeners, press, &Listener::trigger) != program.listeners.end() ||
           std::ranges::any_of(program.game.actions, isInAction);
}

bool isFromAKeyboard(const QKeyEvent& event) {
    return event.nativeScanCode() > 1 && event.timestamp() != 0;
}

bool showsKey(const Card& card, Key key) {
    return std::ranges::any_of(card.ways, [&](const Way& way) {
        return way.isOpen && std::ranges::find(way.keys, nameOf(key)) != way.keys.end();
    });
}

}  // namespace

GameInput::GameInput(const Run& run, std::function<void(Input)> queue) : run_(run), queue_(std::move(queue)) {
    releasing_.setInterval(5);
    releasing_.setSingleShot(true);
    releasing_.callOnTimeout([this] { send(held_.release(released_)); });
}

bool GameInput::claims(const QKeyEvent& event) {
    if (!run_.isRunning() || (event.key() >= Qt::Key_F1 && event.key() <= Qt::Key_F35)) return false;
    if (!(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))) return true;
    return hasPrompt() && prompt_.claims(event);
}

bool GameInput::asksForFullScreen(const QKeyEvent& event) const {
    if (event.key() == Qt::Key_F11) return !names(run_.program(), "F11");
    return isEnter(event) && event.modifiers().testFlag(Qt::AltModifier) && !names(run_.program(), "Alt");
}

void GameInput::press(const QKeyEvent& event) {
    if (!run_.isRunning()) return;
    const bool repeats = continuesRelease(event) || event.isAutoRepeat();
    const Card card = topCard(run_);
    const std::optional<Key> key = keyOf(event);
    const HeldKeys::Place place = HeldKeys::placeOf(event);
    if (held_.isDown(place)) {
        const bool movesInMenu = event.key() == Qt::Key_Up || event.key() == Qt::Key_Down;
        if (movesInMenu && !card.menu.empty() && !card.isCommand) queue_(Input::press(key.value()));
        return;
    }
    const bool leaves = key && prompt_.isEmpty() && showsKey(card, *key);
    if (card.hasPrompt && !leaves && type(event)) return;
    if (key && !repeats) send(held_.press(place, *key));
}

bool GameInput::type(const QKeyEvent& event) {
    if (!isEnter(event)) return prompt_.edit(event);
    const QString line = prompt_.submit();
    if (!line.isEmpty()) queue_(Input::command(line.toStdString()));
    return !line.isEmpty();
}

void GameInput::release(const QKeyEvent& event) {
    if (event.isAutoRepeat()) return;
    finishRelease();
    released_ = HeldKeys::placeOf(event);
    releasedAt_ = event.timestamp();
    releasing_.start();
    if (!isFromAKeyboard(event)) finishRelease();
}

bool GameInput::continuesRelease(const QKeyEvent& press) {
    const bool continues =
        isFromAKeyboard(press) && HeldKeys::placeOf(press) == released_ && press.timestamp() == releasedAt_;
    continues ? releasing_.stop() : finishRelease();
    return continues;
}

void GameInput::finishRelease() {
    if (!releasing_.isActive()) return;
    releasing_.stop();
    send(held_.release(released_));
}

void GameInput::point(const QMouseEvent& event, QPointF point) {
    // Finer than any screen shows, and short in a recording.
    const auto rounded = [](qreal coordinate) { return std::round(coordinate * 100) / 100; };
    const Input move = Input::mouse(rounded(point.x()), rounded(point.y()));
    if (std::exchange(lastMove_, move) != move) queue_(move);
    const std::optional<Key> button = keyOf(event);
    if (!button) return;
    const HeldKeys::Place place = HeldKeys::placeOf(event);
    send(event.type() == QEvent::MouseButtonRelease ? held_.release(place) : held_.press(place, *button));
}

void GameInput::releaseAll() {
    for (Input& release : held_.releaseAll()) queue_(std::move(release));
}

void GameInput::send(const std::optional<Input>& input) const {
    if (input) queue_(*input);
}

}  // namespace loopgraph
