#pragma once

#include <QPointer>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace loopgraph {

class ScriptEditor;

/// Finds a text in a script as it is typed. Enter goes on, Shift+Enter back, and Esc closes it.
class FindBar final : public QWidget {
public:
    FindBar();

    /// Starts from what is selected there.
    void openFor(ScriptEditor& editor);
    void dismiss();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Direction : std::uint8_t { Here, Next, Previous };
    void seek(Direction direction);

    QPointer<ScriptEditor> editor_;
    QLineEdit* field_;
    QLabel* matchCount_;
};

}  // namespace loopgraph
