#pragma once

#include <QTextEdit>

#include "editor/panels/binding.hpp"
#include "editor/panels/text_assist.hpp"

class QCompleter;

namespace loopgraph {

enum class TextMode : std::uint8_t {
    Line,   ///< Applied letter by letter.
    Lines,  ///< Likewise, and Enter starts a new line.
    Name,   ///< Applied by Enter or on leaving, as other parts of the game follow it.
};

struct TextOptions {
    DynamicText placeholder;
    TextAssist assist;
    TextMode mode = TextMode::Line;
};

/// A field for any text or number. It wraps and grows, completes words, and underlines problems. A text that
/// is refused stays in the field, with the reason, while the game keeps the value from before the typing.
class TextField final : public QTextEdit, public BoundWidget {
public:
    explicit TextField(Binding binding, TextOptions options = {});

    void refresh() override;
    void commit() override;
    void unbind() override;
    std::optional<FieldProblem> problem() const override { return problem_; }

private:
    std::string text() const;
    void showValue();
    void onTextChanged();
    void apply(const QString& series);
    void revert();
    void validate();
    QTextCursor wordAtCursor() const;
    void showCompletions(bool all);
    void insertCompletion(const QString& word);
    bool handleCompletionKey(int key);
    void hideCompletions();
    bool showsCompletions() const;

    bool event(QEvent* event) override;
    bool overrideShortcut(QKeyEvent& event);
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

    Binding binding_;
    TextOptions options_;
    std::optional<std::string> value_;              ///< The game's value; none if it is mixed.
    std::optional<std::string> valueBeforeTyping_;  ///< Its value when this series of keystrokes began.
    QString series_;
    std::optional<QString> refusal_;
    std::optional<FieldProblem> problem_;
    bool isBound_ = false;  ///< It has been refreshed since unbind().
    bool isPending_ = false;
    bool isWriting_ = false;
    bool isSettingText_ = false;
    QCompleter* completer_ = nullptr;  ///< Made when first needed.
};

}  // namespace loopgraph
