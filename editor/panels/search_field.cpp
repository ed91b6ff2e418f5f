#include "editor/panels/search_field.hpp"

#include <algorithm>

#include <QKeyEvent>
#include <QPainter>

#include "editor/panels/entry_list.hpp"
#include "editor/shell/typing.hpp"

namespace loopgraph {
namespace {

class SearchField final : public QLineEdit {
public:
    explicit SearchField(EntryList& list) : list_(list) {
        setFrame(false);
        setTextMargins(4, 0, 0, 0);
        setFixedHeight(controlHeight(*this) + 2);
        QPalette clear;
        clear.setColor(QPalette::Base, Qt::transparent);
        setPalette(clear);
    }

private:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        drawRounded(painter, rect(), parentWidget()->palette().base().color(),
                    colourOf(hasFocus() ? Tone::Accent : Tone::Line, palette()));
        painter.end();
        QLineEdit::paintEvent(event);
    }

    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride ||
            static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
            return QLineEdit::event(event);
        event->accept();
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        const int row = list_.currentRow();
        if (key == Qt::Key_Down || key == Qt::Key_Up)
            return list_.setCurrentRow(std::max(0, row + (key == Qt::Key_Down ? 1 : -1)));
        if (key == Qt::Key_Escape && isClearButtonEnabled() && !text().isEmpty()) return clear();
        if (!isEnter(key)) return QLineEdit::keyPressEvent(event);
        if (list_.count() > 0) list_.onOpen(std::max(0, row));
    }

    EntryList& list_;
};

}  // namespace

QLineEdit* makeSearchField(const QString& placeholder, EntryList& list) {
    auto* field = new SearchField(list);
    setName(*field, "search");
    field->setPlaceholderText(placeholder);
    return field;
}

}  // namespace loopgraph
