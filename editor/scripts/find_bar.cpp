#include "editor/scripts/find_bar.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include "editor/panels/panel_style.hpp"
#include "editor/scripts/script_editor.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {

FindBar::FindBar() : field_(new QLineEdit), matchCount_(new QLabel) {
    field_->setObjectName("scriptFind");
    field_->setPlaceholderText(tr("Find in this script"));
    matchCount_->setForegroundRole(QPalette::PlaceholderText);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 6, 4);
    row->setSpacing(4);
    row->addWidget(field_, 1);
    row->addWidget(matchCount_);
    row->addWidget(new FlatButton(tr("Previous match"), Glyph::Up, [this] { seek(Direction::Previous); }));
    row->addWidget(new FlatButton(tr("Next match"), Glyph::Down, [this] { seek(Direction::Next); }));
    row->addWidget(new FlatButton(tr("Stop finding"), Glyph::Cross, [this] { dismiss(); }));
    connect(field_, &QLineEdit::textEdited, this, [this] { seek(Direction::Here); });
    hide();
}

void FindBar::openFor(ScriptEditor& editor) {
    editor_ = &editor;
    const QString selected = editor.textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) field_->setText(selected);
    editor.markMatches(field_->text());
    matchCount_->clear();
    show();
    field_->selectAll();
    field_->setFocus();
}

void FindBar::dismiss() {
    if (editor_) editor_->markMatches({});
    if (editor_ && isAncestorOf(window()->focusWidget())) editor_->setFocus();
    hide();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) return dismiss();
    if (!isEnter(event->key())) return event->ignore();
    seek(event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Previous : Direction::Next);
}

void FindBar::seek(Direction direction) {
    if (!editor_) return;
    const QTextDocument& text = *editor_->document();
    const QString sought = field_->text();
    const QTextCursor cursor = editor_->textCursor();
    const bool goesBack = direction == Direction::Previous;
    const auto flags = goesBack ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    QTextCursor match = direction == Direction::Here ? text.find(sought, cursor.selectionStart())
                                                     : text.find(sought, cursor, flags);
    if (match.isNull()) match = text.find(sought, goesBack ? text.characterCount() - 1 : 0, flags);
    if (!match.isNull()) editor_->setTextCursor(match);
    editor_->markMatches(sought);
    matchCount_->setText(sought.isEmpty()
                             ? QString()
                             : tr("%L1 found").arg(text.toRawText().count(sought, Qt::CaseInsensitive)));
}

}  // namespace loopgraph
