#pragma once

#include <QKeyEvent>
#include <QLineEdit>
#include <QTest>
#include <QVBoxLayout>

#include "core/model/text.hpp"
#include "core/play/recorder.hpp"
#include "core/ui/scene.hpp"
#include "player/game_view.hpp"
#include "player/viewport.hpp"
#include "tests/support/games.hpp"
#include "tests/support/texts.hpp"

namespace loopgraph::test {

class Trace final : public RunObserver {
public:
    void happened(const TraceEvent& traceEvent) override {
        if (const auto line = traceLine(traceEvent)) lines << QString::fromStdString(*line);
    }
    qsizetype count(const QString& words) const { return lines.filter(words).size(); }

    QStringList lines;
};

/// Runs right while Right is held, on a blue ground, and logs its keys.
class Hero final : public Body {
public:
    void event(Services& loop, const InputEvent& input) override {
        if (input.type == InputEvent::Type::Press) loop.log(concat("press ", input.key));
        if (input.type == InputEvent::Type::Release) loop.log(concat("release ", input.key));
    }
    void update(Services& loop, double /*dt*/) override {
        before_ = x_;
        if (loop.held("Right")) x_ += 8;
    }
    void draw(const Services& /*loop*/, DrawList& screen, double alpha) const override {
        screen.rect({0, 0, 640, 360}, {0, 0, 200});
        screen.rect({before_ + (x_ - before_) * alpha, 10, 20, 20}, {255, 255, 0});
        screen.text("Héro", 10, 40);
    }

private:
    double before_ = 0;
    double x_ = 0;
};

/// A game in a real window, beside a field that can take the focus from it.
class Window {
public:
    explicit Window(const Game& game) : program(programOf(game)) {
        auto* layout = new QVBoxLayout(&frame);
        layout->addWidget(&view);
        layout->addWidget(&field);
        view.setFixedSize(640, 360);
        frame.show();
        frame.activateWindow();
        view.setFocus();
        if (!QTest::qWaitForWindowActive(&frame, 30'000)) qFatal("The window did not get the keyboard.");
        view.play(std::make_shared<Session>(LoadedGame{program}, options({&trace, &recorder})));
    }
    explicit Window(std::string_view fields) : Window(gameOf(fields)) {}

    static SessionOptions options(std::vector<RunObserver*> observers) {
        return {.bodies = {{"Hero", [] { return std::make_unique<Hero>(); }}},
                .observers = std::move(observers)};
    }

    /// The label of the top card on the screen.
    std::string shown() const {
        return view.scene().layers.empty() ? "" : view.scene().layers.back().card.label;
    }
    std::string stack() const { return join(view.run()->stackIds(), " "); }
    double heroX() const {
        const std::vector<DrawList::Item>& items = view.scene().layers.at(0).drawing.items();
        return items.at(items.size() - 2).x;
    }

    void tap(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { QTest::keyClick(&view, key, modifiers); }

    void send(QEvent::Type type, int key, bool repeats = false, quint32 code = 0) {
        QKeyEvent event(type, key, {}, code, 0, 0, {}, repeats);
        QCoreApplication::sendEvent(&view, &event);
    }

    /// As X11 does while a key is held.
    void repeat(Qt::Key key) {
        send(QEvent::KeyRelease, key, true);
        send(QEvent::KeyPress, key, true);
    }

    /// Nothing if the button is out of sight.
    std::optional<QPoint> find(std::string_view label) const {
        const auto button = std::ranges::find(view.frame().hitBoxes, label, &HitBox::label);
        if (button == view.frame().hitBoxes.end()) return std::nullopt;
        return view.viewport().toWidget(button->box).center().toPoint();
    }
    QPoint centreOf(const Input& button) const { return find(button.text).value(); }

    /// Waits until a loop that steps by itself has taken all input, and that many steps more.
    [[nodiscard]] bool settle(int steps = 2) const {
        const Run& run = *view.run();
        if (!QTest::qWaitFor([&] { return !run.wantsStep(); }, 30'000)) return false;
        const std::int64_t last = run.stepNumber() + steps;
        return QTest::qWaitFor([&] { return run.stepNumber() >= last; }, 30'000);
    }

    std::shared_ptr<const Program> program;
    Trace trace;
    Recorder recorder;
    QWidget frame;
    GameView view;
    QLineEdit field;
};

/// A title, a stage with a body, and a pause menu over it.
constexpr std::string_view platformer = R"("start": "title", "timing": {"rate": 50}, "loops": [
    {"id": "title", "kind": "title", "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "stage"}]},
    {"id": "stage", "body": "Hero", "transitions": [
      {"on": [{"key": "Escape"}, {"key": "Enter"}], "do": "push", "to": "pause"}]},
    {"id": "pause", "kind": "menu", "overlay": true, "transitions": [
      {"on": [{"choice": "Resume"}, {"key": "Escape"}], "do": "exit"},
      {"on": {"choice": "Give up"}, "do": "unwind", "to": "title"},
      {"on": {"choice": "Quit"}, "do": "quit"}]}])";

}  // namespace loopgraph::test
