#include "player/game_input.hpp"

#include <chrono>
#include <utility>

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>

namespace loopgraph {
namespace {

constexpr std::chrono::milliseconds padRepeatDelay{400};
constexpr std::chrono::milliseconds padRepeatInterval{100};

bool isFromAKeyboard(const QKeyEvent& event) {
    return event.nativeScanCode() > 1 && event.timestamp() != 0;
}

}  // namespace

GameInput::GameInput(UserInterface& ui) : ui_(ui) {
    releaseDelay_.setInterval(5);
    releaseDelay_.setSingleShot(true);
    releaseDelay_.callOnTimeout([this] { send(held_.release(released_)); });
    padRepeat_.setSingleShot(true);
    padRepeat_.callOnTimeout([this] {
        if (gamepad_.repeatDirections()) padRepeat_.start(padRepeatInterval);
    });
}

KeySet GameInput::deliver(const PadState& state) {
    const KeySet before = std::exchange(padButtons_, state.buttons);
    for (std::size_t key = 0; key < before.size(); ++key) {
        if (before[key] != state.buttons[key]) gamepad_.setButton(static_cast<Key>(key), state.buttons[key]);
    }
    gamepad_.setAxes(state.axes);
    return state.buttons & ~before;
}

bool GameInput::overridesShortcut(const QKeyEvent& event) const {
    if (event.key() >= Qt::Key_F1 && event.key() <= Qt::Key_F35) return false;
    if (event.modifiers() & (Qt::AltModifier | Qt::MetaModifier)) return false;
    if (!event.modifiers().testFlag(Qt::ControlModifier)) return true;
    const std::optional<Key> key = keyOf(event);
    return ui_.frame().prompt && key && LineEditor::isShortcut(nameOf(*key));
}

bool GameInput::deliver(const QEvent& event, const Viewport& viewport) {
    switch (event.type()) {
        case QEvent::KeyPress: press(static_cast<const QKeyEvent&>(event)); break;
        case QEvent::KeyRelease: release(static_cast<const QKeyEvent&>(event)); break;
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick:
        case QEvent::MouseButtonRelease:
        case QEvent::MouseMove: {
            const auto& mouse = static_cast<const QMouseEvent&>(event);
            ui_.moveMouse(viewport.toScreen(mouse.position()));
            if (const std::optional<Key> button = keyOf(mouse))
                event.type() == QEvent::MouseButtonRelease ? ui_.release(*button) : ui_.press(*button);
            break;
        }
        case QEvent::Wheel: {
            const auto& wheel = static_cast<const QWheelEvent&>(event);
            ui_.moveMouse(viewport.toScreen(wheel.position()));
            ui_.scroll(-wheel.angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
            break;
        }
        case QEvent::InputMethod: {
            const auto& method = static_cast<const QInputMethodEvent&>(event);
            ui_.setPreedit("");
            if (!method.commitString().isEmpty()) ui_.type(method.commitString().toStdString());
            ui_.setPreedit(method.preeditString().toStdString());
            break;
        }
        case QEvent::Leave: ui_.moveMouse(std::nullopt); break;
        case QEvent::FocusOut: held_.releaseAll(); [[fallthrough]];
        case QEvent::FocusIn: ui_.setFocus(event.type() == QEvent::FocusIn); break;
        default: return false;
    }
    return true;
}

void GameInput::press(const QKeyEvent& event) {
    const HeldKeys::KeyCode code = HeldKeys::codeOf(event);
    const bool undoesRelease =
        isFromAKeyboard(event) && code == released_ && event.timestamp() == releasedAt_;
    undoesRelease ? releaseDelay_.stop() : finishRelease();
    if (const std::optional<Key> repeated = held_.keyAt(code)) {
        ui_.press(*repeated);
    } else if (const std::optional<Key> key = keyOf(event); key && !undoesRelease && !event.isAutoRepeat()) {
        send(held_.press(code, *key));
    }
    type(event);
}

void GameInput::type(const QKeyEvent& event) {
    const QString text = event.text();
    if (event.matches(QKeySequence::Paste)) {
        if (ui_.frame().prompt) ui_.type(QGuiApplication::clipboard()->text().toStdString());
    } else if (event.matches(QKeySequence::Copy) || event.matches(QKeySequence::Cut)) {
        // The frame is still the one from before this key, so a cut has not emptied its selection.
        const std::string selection = ui_.frame().prompt.value_or(TextInput()).selection();
        if (!selection.empty()) QGuiApplication::clipboard()->setText(QString::fromStdString(selection));
    } else if (!text.isEmpty() && text[0].category() != QChar::Other_Control &&
               !event.modifiers().testFlag(Qt::ControlModifier)) {
        ui_.type(text.toStdString());
    }
}

void GameInput::release(const QKeyEvent& event) {
    if (event.isAutoRepeat()) return;
    finishRelease();
    released_ = HeldKeys::codeOf(event);
    releasedAt_ = event.timestamp();
    releaseDelay_.start();
    if (!isFromAKeyboard(event)) finishRelease();
}

void GameInput::finishRelease() {
    if (!releaseDelay_.isActive()) return;
    releaseDelay_.stop();
    send(held_.release(released_));
}

void GameInput::send(const std::optional<Input>& input) {
    if (!input) return;
    if (input->kind == InputKind::Press && isPadKey(input->key)) padRepeat_.start(padRepeatDelay);
    ui_.deliver(*input);
}

}  // namespace loopgraph
