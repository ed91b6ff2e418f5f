#include "editor/panels/word_offer.hpp"

#include <QScreen>
#include <QTextEdit>

#include "core/model/text.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/entry_list.hpp"
#include "editor/shell/typing.hpp"

namespace loopgraph {
namespace {

constexpr int mostWordsOffered = 100;

bool isNameLetter(QChar letter) {
    return isIdentifierPart(letter.toLatin1());
}

/// Those that start with what was typed come first.
QStringList wordsHolding(const QString& typed, const std::vector<std::string>& words) {
    QStringList starting;
    QStringList holding;
    for (const std::string& candidate : words) {
        const QString word = toQt(candidate);
        const qsizetype at = word.indexOf(typed, 0, Qt::CaseInsensitive);
        if (at >= 0 && !word.isEmpty()) (at == 0 ? starting : holding).append(word);
        if (starting.size() == mostWordsOffered) break;
    }
    return (starting + holding).mid(0, mostWordsOffered);
}

}  // namespace

QTextCursor WordOffer::wordAtCursor() const {
    QTextCursor word = field_.textCursor();
    if (assist_.span == Assist::Span::Whole) {
        word.select(QTextCursor::Document);
        return word;
    }
    int begin = word.position();
    int end = begin;
    while (isNameLetter(field_.document()->characterAt(begin - 1))) --begin;
    while (isNameLetter(field_.document()->characterAt(end))) ++end;
    const QChar opener = field_.document()->characterAt(begin - 1);
    if (assist_.span == Assist::Span::Braces ? opener != '{' : opener == '\'' || opener == '"') return {};
    word.setPosition(begin);
    word.setPosition(end, QTextCursor::KeepAnchor);
    return word;
}

void WordOffer::show(bool all, bool isFaulty) {
    if (!assist_.words) return;
    const QTextCursor word = wordAtCursor();
    const QString typed = word.selectedText();
    const Assist::Span span = assist_.span;
    if (word.isNull() || (!all && span == Assist::Span::Name && (typed.isEmpty() || typed[0].isDigit())))
        return hide();
    words_ = wordsHolding(all && span == Assist::Span::Whole ? "" : typed, assist_.words());
    if (words_.isEmpty() || words_ == QStringList{typed}) return hide();
    if (!list_) {
        list_ = new EntryList("completions", [this](int row) { return Entry{words_.value(row)}; });
        // Unlike a popup, such a window leaves the keyboard, and so the shortcuts, with the field.
        list_->setParent(&field_, Qt::ToolTip);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->fitRows(8);
        list_->onOpen = [this](int row) { takeWord(row); };
    }
    list_->setCount(words_.size());
    // A text that will do as it stands is not replaced by a mere Enter or Tab.
    const bool needsAWord = !words_.contains(typed) && (span == Assist::Span::Braces || isFaulty);
    list_->setCurrentRow(needsAWord && !typed.isEmpty() ? 0 : -1);
    const bool fitsBelow = field_.mapToGlobal(QPoint(0, field_.height() + list_->height())).y() <
                           field_.screen()->availableGeometry().bottom();
    list_->setGeometry({field_.mapToGlobal(QPoint(0, fitsBelow ? field_.height() + 1 : -list_->height() - 1)),
                        QSize(field_.width(), list_->height())});
    list_->show();
}

void WordOffer::takeWord(int row) {
    QTextCursor word = wordAtCursor();
    hide();
    if (word.isNull()) return;
    const bool lacksBrace =
        assist_.span == Assist::Span::Braces && field_.document()->characterAt(word.selectionEnd()) != '}';
    word.insertText(words_.value(row) + (lacksBrace ? "}" : ""));
    field_.setTextCursor(word);
}

bool WordOffer::isShown() const {
    return list_ && list_->isVisible();
}

void WordOffer::hide() {
    if (list_) list_->hide();
}

bool WordOffer::steer(int key) {
    if (!isShown()) return false;
    const int row = list_->currentRow();
    if (key == Qt::Key_Down) {
        list_->setCurrentRow((row + 1) % list_->count());
    } else if (key == Qt::Key_Up) {
        list_->setCurrentRow((row > 0 ? row : list_->count()) - 1);
    } else if (key == Qt::Key_Escape) {
        hide();
    } else if ((isEnter(key) || key == Qt::Key_Tab) && row >= 0) {
        takeWord(row);
    } else {
        return false;
    }
    return true;
}

}  // namespace loopgraph
