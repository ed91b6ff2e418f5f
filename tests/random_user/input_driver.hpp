#pragma once

#include <functional>

#include <QPointer>
#include <QWidget>

// Input as the window system delivers it, to whichever window it would go to.

namespace loopgraph::test {

/// A point of a window. What lies there may go at any time, and so may the window.
struct WindowPoint {
    WindowPoint(const QWidget& widget, QPoint inWidget);

    QPointer<QWidget> window;
    QPoint point;
};

void mouseDown(const WindowPoint& spot, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {});
void mouseMove(const WindowPoint& spot, Qt::KeyboardModifiers modifiers = {});
void mouseUp(const WindowPoint& spot, Qt::MouseButton button = Qt::LeftButton,
             Qt::KeyboardModifiers modifiers = {});
void click(const WindowPoint& spot, Qt::MouseButton button = Qt::LeftButton,
           Qt::KeyboardModifiers modifiers = {});
void doubleClick(const WindowPoint& spot);
void turnWheel(const WindowPoint& spot, int notches, Qt::KeyboardModifiers modifiers);

/// Does a window manager's part: gives the window the keyboard, unless a dialog holds it.
void activate(QWidget& window);

/// Chords, as in "Ctrl+A Del".
void press(const QString& chords);
void press(QKeyCombination chord);
/// Keeps the key down while that many milliseconds pass.
void hold(Qt::Key key, int milliseconds);
void type(const QString& text);
void wait(int milliseconds);
/// Gives up after that many milliseconds, and says whether it came true.
bool waitUntil(const std::function<bool()>& isTrue, int milliseconds);

/// Drags the file from a file manager to there, and lets go if the editor would take it.
void drop(const QString& file, const WindowPoint& spot);

}  // namespace loopgraph::test
