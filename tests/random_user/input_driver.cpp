#include "tests/random_user/input_driver.hpp"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QTest>
#include <QThread>
#include <QWindow>

#include "tests/random_user/action_log.hpp"

namespace loopgraph::test {
namespace {

void send(QTest::MouseAction action, const WindowPoint& spot, Qt::MouseButton button,
          Qt::KeyboardModifiers modifiers) {
    // A release must arrive somewhere, or Qt would take the button for held from then on.
    QWidget* window = spot.window ? spot.window->window() : QApplication::activeWindow();
    if (!window || !window->windowHandle()) return;
    // QtTest warns of a point outside the window, and takes (0, 0) for its middle.
    const QSize size = window->windowHandle()->size();
    const QPoint inside(qBound(1, spot.point.x(), std::max(1, size.width() - 1)),
                        qBound(1, spot.point.y(), std::max(1, size.height() - 1)));
    QTest::mouseEvent(action, window->windowHandle(), button, modifiers, inside);
}

void send(QTest::KeyAction action, Qt::Key key, const QString& text, Qt::KeyboardModifiers modifiers) {
    for (const QTest::KeyAction half : {QTest::Press, QTest::Release}) {
        const QWidget* window = QApplication::activeWindow();
        if (!window || (action != QTest::Click && action != half)) continue;
        QTest::simulateEvent(window->windowHandle(), half == QTest::Press, key, modifiers, text, false);
    }
}

}  // namespace

WindowPoint::WindowPoint(const QWidget& widget, QPoint inWidget)
    : window(widget.window()), point(widget.mapTo(widget.window(), inWidget)) {}

void mouseDown(const WindowPoint& spot, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    if (spot.window) activate(*spot.window);
    if (!spot.window) return;
    if (const QWidget* hit = spot.window->childAt(spot.point))
        logDetail(QString("%1 %2").arg(hit->metaObject()->className(), hit->objectName()));
    logDetail(QString("(%1, %2)").arg(spot.point.x()).arg(spot.point.y()));
    send(QTest::MousePress, spot, button, modifiers);
}

void mouseMove(const WindowPoint& spot, Qt::KeyboardModifiers modifiers) {
    send(QTest::MouseMove, spot, Qt::NoButton, modifiers);
}

void mouseUp(const WindowPoint& spot, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    send(QTest::MouseRelease, spot, button, modifiers);
}

void click(const WindowPoint& spot, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    mouseDown(spot, button, modifiers);
    mouseUp(spot, button, modifiers);
}

void doubleClick(const WindowPoint& spot) {
    // QtTest puts half a second after each release, so that two clicks never make a double one.
    const int before = QTest::lastMouseTimestamp;
    click(spot);
    QTest::lastMouseTimestamp = before + 10;
    click(spot);
}

void turnWheel(const WindowPoint& spot, int notches, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(spot.point, spot.window->mapToGlobal(spot.point), {}, {0, 120 * notches}, Qt::NoButton,
                      modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(spot.window->windowHandle(), &event);
}

void activate(QWidget& window) {
    const QPointer<QWidget> wanted =
        QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
    if (QApplication::activePopupWidget() || wanted->windowType() == Qt::ToolTip) return;
    for (const QDeadlineTimer deadline(500);
         wanted && wanted->isVisible() && QApplication::activeWindow() != wanted && !deadline.hasExpired();) {
        wanted->activateWindow();
        wait(1);
    }
}

void press(const QString& chords) {
    for (const QString& chord : chords.split(' ')) press(QKeySequence(chord)[0]);
}

void press(QKeyCombination chord) {
    logDetail(QKeySequence(chord).toString());
    const bool isLetter = chord.key() < 127 && !chord.keyboardModifiers();
    send(QTest::Click, chord.key(), isLetter ? QString(QChar(chord.key())).toLower() : QString(),
         chord.keyboardModifiers());
}

void hold(Qt::Key key, int milliseconds) {
    logDetail(QKeySequence(key).toString());
    send(QTest::Press, key, {}, {});
    wait(milliseconds);
    send(QTest::Release, key, {}, {});
}

void type(const QString& text) {
    logDetail('"' + text + '"');
    for (const char32_t letter : text.toUcs4())
        send(QTest::Click, static_cast<Qt::Key>(QChar::toUpper(letter)), QString::fromUcs4(&letter, 1), {});
}

void wait(int milliseconds) {
    for (const QDeadlineTimer end(milliseconds, Qt::PreciseTimer); !end.hasExpired();) {
        QThread::msleep(1);
        QApplication::processEvents();
    }
}

bool waitUntil(const std::function<bool()>& isTrue, int milliseconds) {
    for (const QDeadlineTimer end(milliseconds); !isTrue() && !end.hasExpired();) wait(10);
    return isTrue();
}

void drop(const QString& file, const WindowPoint& spot) {
    logDetail(file.section('/', -1));
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter(spot.point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(spot.window->windowHandle(), &enter);
    QDropEvent release(spot.point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragLeaveEvent leave;
    QApplication::sendEvent(spot.window->windowHandle(),
                            enter.isAccepted() ? static_cast<QEvent*>(&release) : &leave);
}

}  // namespace loopgraph::test
