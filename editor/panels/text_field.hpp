#pragma once

#include <QTextEdit>

#include "editor/panels/binding.hpp"
#include "editor/panels/word_offer.hpp"

namespace loopgraph {

enum class Typing : std::uint8_t {
    Line,   ///< Applied letter by letter.
    Lines,  ///< Likewise, and Enter starts a new line.
    Name,   ///< Applied by Enter or on leaving, as other parts of the game follow it.
};

struct TextOptions {
    Words placeholder;
    Assist assist;
    Typing typing = Typing::Line;
};

/// A field for any text or number. It wraps and grows, completes words, and underlines mistakes. A text that
/// is refused stays in the field, with the reason, while the game keeps the value from before the typing.
class TextField final : public QTextEdit, public Live {
public:
    explicit TextField(Binding binding, TextOptions options = {});

    void refresh() override;
    void commit() override;
    void forget() override;
    std::optional<Mistake> mistake() const override { return mistake_; }

private:
    std::string text() const;
    void showKnown();
    void noticeTyping();
    void apply(const QString& series);
    void revert();
    void mark();
    void offerWords(bool all);

    bool event(QEvent* event) override;
    bool overrideShortcut(QKeyEvent& event);
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void insertFromMimeData(const QMimeData* source) override;

    Binding binding_;
    TextOptions options_;
    std::optional<std::string> known_;   ///< The game's value; none if it is mixed.
    std::optional<std::string> before_;  ///< Its value when this series of keystrokes began.
    QString series_;
    std::optional<QString> refusal_;
    std::optional<Mistake> mistake_;
    bool isCurrent_ = false;  ///< It has been refreshed since it last forgot.
    bool isUnapplied_ = false;
    bool isWriting_ = false;
    bool isShowing_ = false;
    WordOffer offer_{*this, options_.assist};
};

}  // namespace loopgraph
