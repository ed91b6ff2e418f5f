#pragma once

#include <QApplication>
#include <QPointer>
#include <QWidget>

namespace loopgraph {

inline bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

/// Names are taken when their field loses the keyboard. Before saving or playing, this makes that happen.
inline void finishTyping() {
    const QPointer<QWidget> focused = QApplication::focusWidget();
    if (!focused || !focused->testAttribute(Qt::WA_InputMethodEnabled)) return;
    focused->clearFocus();
    if (focused && focused->isVisible()) {
        focused->setFocus();
    } else if (QWidget* window = QApplication::activeWindow(); window && !QApplication::focusWidget()) {
        window->setFocus();
    }
}

}  // namespace loopgraph
