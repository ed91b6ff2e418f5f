#pragma once

#include <QApplication>
#include <QPointer>
#include <QWidget>

namespace loopgraph {

inline bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

/// Commits the field that has the focus. Call it before saving or playing, as a name is applied only then.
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
