#pragma once

#include <functional>

#include "core/ui/compositor.hpp"
#include "core/ui/controls.hpp"
#include "core/ui/line_editor.hpp"

namespace loopgraph {

/// Whether the game has only cards, so that nothing in it counts on the size of its screen.
bool fitsAnyScreen(const Game& game);

/// What a back end talks to. It makes frames of a run's scene, and sends each input to the prompt, to
/// scrolling, or to the game. Points are in logical pixels.
class UserInterface {
public:
    /// All that it is given must outlive it. `queue` gets the game's input. Without one, input only scrolls.
    UserInterface(Run& run, const Scene& scene, Controls& controls, TextMeasurer& measurer,
                  std::function<void(Input)> queue);
    ~UserInterface();

    /// Call it after the scene has changed, and after input. Returns whether the frame has changed.
    bool update() { return compositor_.update(editor_.line(), hasFocus_, run_.voices()); }
    const Frame& frame() const { return compositor_.frame(); }
    /// For a host whose window has another shape. Only a game that fitsAnyScreen() can follow.
    void resize(Point screen) { compositor_.resize(screen); }
    bool isOverButton() const { return compositor_.isOverButton(); }

    /// Keys and mouse buttons. A second press without a release is auto-repeat.
    void press(Key key);
    void release(Key key);
    /// A press, a release, or the move of an axis, as Gamepad gives them.
    void deliver(const Input& input);
    /// Text that was typed or pasted. It comes after the press of the key that made it.
    void type(std::string_view text);
    void setPreedit(std::string_view text) { editor_.setPreedit(text); }
    /// Nothing when the pointer has left the window.
    void moveMouse(std::optional<Point> point);
    /// Down, in notches of a mouse wheel.
    void scroll(double notches);
    /// Losing the focus releases every key.
    void setFocus(bool hasFocus);

private:
    bool editPrompt(const Card& card, Key key);
    bool suggestNextLine(const Card& card, bool goesBack);

    const Run& run_;
    Controls& controls_;
    std::function<void(Input)> queue_;
    Compositor compositor_;
    LineEditor editor_;
    KeySet down_;
    KeySet sentToGame_;
    std::optional<Key> lastPress_;
    std::optional<Input> lastMove_;
    bool hasFocus_ = true;
};

}  // namespace loopgraph
