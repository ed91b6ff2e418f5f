#include "editor/panels/entry_list.hpp"

#include <algorithm>
#include <utility>

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

#include "editor/document/qt_text.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {
namespace {

constexpr int padding = 6;
constexpr int levelWidth = 14;
constexpr int iconSide = 16;
constexpr int frameMargin = 2;
constexpr int wrappingFlags = int{Qt::AlignVCenter} | Qt::TextWordWrap;

int iconLeft(const ListEntry& entry) {
    return padding + entry.indent * levelWidth;
}

int titleLeft(const ListEntry& entry) {
    return iconLeft(entry) + (entry.icon.isNull() ? 0 : iconSide + 5);
}

bool lookAlike(const ListEntry& a, const ListEntry& b) {
    return a.title == b.title && a.note == b.note && a.detail == b.detail &&
           a.icon.cacheKey() == b.icon.cacheKey() && a.indent == b.indent && a.fold == b.fold &&
           a.struck == b.struck;
}

}  // namespace

class EntryList::EntryModel final : public QAbstractListModel {
public:
    explicit EntryModel(EntryList& list) : QAbstractListModel(&list), list_(list) {}

    void setCount(int count) {
        readable_ = count;
        if (count > count_) {
            beginInsertRows({}, count_, count - 1);
            count_ = count;
            endInsertRows();
        } else if (count < count_) {
            beginRemoveRows({}, count, count_ - 1);
            count_ = count;
            endRemoveRows();
        }
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractListModel::flags(index).setFlag(Qt::ItemIsEditable, list_.onRename != nullptr);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid() || index.row() >= readable_) return {};
        if (role == Qt::DisplayRole || role == Qt::EditRole) return list_.entryAt_(index.row()).title;
        if (role == Qt::ToolTipRole) return plainToolTip(list_.entryAt_(index.row()).tip);
        if (role != Qt::AccessibleDescriptionRole) return {};
        const ListEntry entry = list_.entryAt_(index.row());
        return (entry.detail + ' ' + entry.note).trimmed();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        list_.onRename(index.row(), value.toString());
        return true;
    }

private:
    EntryList& list_;
    int count_ = 0;
    int readable_ = 0;  ///< Rows that are being removed have no entries any more.
};

class EntryList::EntryDelegate final : public QStyledItemDelegate {
public:
    explicit EntryDelegate(EntryList& list) : QStyledItemDelegate(&list), list_(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const ListEntry& entry = list_.painted_[index.row()] = list_.entryAt_(index.row());
        const QColor quiet = colourOf(Tone::Quiet, list_.palette());
        painter->save();
        drawBackground(*painter, option);
        QRect line = option.rect.adjusted(titleLeft(entry), 3, -padding, -3);
        if (!entry.detail.isEmpty()) {
            line.setHeight(line.height() / 2);
            drawElidedText(*painter, line.translated(0, line.height()), entry.detail, quiet);
        }
        const int middle = line.top() + line.height() / 2;
        if (entry.fold != Glyph::None)
            iconOf(entry.fold)
                .paint(painter, iconLeft(entry) - levelWidth - 1, middle - levelWidth / 2, levelWidth,
                       levelWidth);
        entry.icon.paint(painter, iconLeft(entry), middle - iconSide / 2, iconSide, iconSide);
        if (list_.wrapsTitles_ && list_.rowHeight(index.row()) > controlHeight(list_)) {
            painter->setPen(colourOf(Tone::Normal, list_.palette()));
            painter->drawText(line, wrappingFlags, entry.title.simplified());
            return painter->restore();
        }
        // The title comes first, but in a wide row it leaves the note a third.
        const int titleWidth = std::min(option.fontMetrics.horizontalAdvance(entry.title) + padding,
                                        list_.wrapsTitles_ ? line.width() : line.width() * 2 / 3);
        const int noteWidth =
            drawElidedText(*painter, line.adjusted(titleWidth, 0, 0, 0), entry.note, quiet, Qt::AlignRight);
        QFont font = option.font;
        font.setStrikeOut(entry.struck);
        painter->setFont(font);
        drawElidedText(*painter, line.adjusted(0, 0, entry.note.isEmpty() ? 0 : -noteWidth - padding + 2, 0),
                       entry.title, entry.struck ? quiet : colourOf(Tone::Normal, list_.palette()));
        painter->restore();
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override {
        editor->setGeometry(option.rect.adjusted(titleLeft(list_.entryAt_(index.row())) - 3, 0, 0, 0));
    }

private:
    void drawBackground(QPainter& painter, const QStyleOptionViewItem& option) const {
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const bool isCurrent = option.state.testFlag(QStyle::State_HasFocus);
        if (!isSelected && !isCurrent && !option.state.testFlag(QStyle::State_MouseOver)) return;
        drawRounded(painter, option.rect, colourOf(isSelected ? Tone::Chosen : Tone::Hover, list_.palette()),
                    isCurrent ? colourOf(Tone::Accent, list_.palette()) : Qt::transparent);
    }

    EntryList& list_;
};

EntryList::EntryList(const QString& name, std::function<ListEntry(int)> entryAt, int lines)
    : entryAt_(std::move(entryAt)), model_(new EntryModel(*this)) {
    setName(*this, name);
    setModel(model_);
    setItemDelegate(new EntryDelegate(*this));
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(controlHeight(*this) + (lines - 1) * fontMetrics().height());
    setShowGrid(false);
    setFrameShape(NoFrame);
    setSelectionMode(SingleSelection);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        addCommand({}, key, [this](int row) {
            if (onOpen) onOpen(row);
        });
    }
}

void EntryList::setCount(std::size_t count) {
    model_->setCount(static_cast<int>(count));
    if (mostRows_ > 0) {
        setFixedHeight(std::min(this->count(), mostRows_) * verticalHeader()->defaultSectionSize() +
                       2 * frameMargin);
    }
    std::erase_if(painted_, [this](const auto& painted) {
        if (painted.first >= this->count()) return true;
        const QRect row = visualRect(model_->index(painted.first));
        if (!row.intersects(viewport()->rect())) return true;
        if (!lookAlike(painted.second, entryAt_(painted.first))) viewport()->update(row);
        return false;
    });
}

int EntryList::count() const {
    return model_->rowCount({});
}

void EntryList::fitRows(int most) {
    mostRows_ = most;
    setFrameStyle(Box);
    setLineWidth(frameMargin);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void EntryList::setCurrentRow(int row) {
    if (row < 0) return selectionModel()->clear();
    setCurrentIndex(model_->index(std::min(row, count() - 1)));
}

QLineEdit* EntryList::makeSearchField(const QString& placeholder) {
    search_ = new QLineEdit;
    setName(*search_, "search");
    search_->setPlaceholderText(placeholder);
    search_->installEventFilter(this);
    return search_;
}

bool EntryList::eventFilter(QObject* watched, QEvent* event) {
    if (watched != search_ || event->type() != QEvent::KeyPress)
        return QTableView::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Down || key == Qt::Key_Up) {
        setCurrentRow(std::max(0, currentRow() + (key == Qt::Key_Down ? 1 : -1)));
    } else if (key == Qt::Key_Escape && search_->isClearButtonEnabled() && !search_->text().isEmpty()) {
        search_->clear();
    } else if (isEnter(key) && count() > 0) {
        onOpen(std::max(0, currentRow()));
    } else {
        return false;
    }
    return true;
}

void EntryList::addCommand(const QString& text, const QKeySequence& key, RowHandler handler) {
    commands_.push_back({text, key, std::move(handler)});
}

const EntryList::RowCommand* EntryList::commandFor(const QKeyEvent& event) const {
    if (state() == EditingState) return nullptr;
    const QKeySequence pressed(
        QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, Qt::Key(event.key())));
    const auto found = std::ranges::find(commands_, pressed, &RowCommand::key);
    return found == commands_.end() ? nullptr : &*found;
}

bool EntryList::event(QEvent* event) {
    // Delete, say, means the current row here, whatever it means in the rest of the window.
    if (event->type() == QEvent::ShortcutOverride && commandFor(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Paint && mostRows_ > 0) {
        QPainter painter(this);
        drawFieldFrame(painter, *this, Tone::Line);
        return true;
    }
    return QTableView::event(event);
}

void EntryList::keyPressEvent(QKeyEvent* event) {
    const RowCommand* command = commandFor(*event);
    if (!command) return QTableView::keyPressEvent(event);
    // A key that the open name editor has ignored is not meant for the list.
    if (currentRow() >= 0 && state() != EditingState) command->handler(currentRow());
}

void EntryList::contextMenuEvent(QContextMenuEvent* event) {
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    if (currentRow() < 0 || (byMouse && !indexAt(event->pos()).isValid())) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const RowCommand& command : commands_) {
        if (command.text.isEmpty()) continue;
        menu->addAction(command.text + '\t' + command.key.toString(QKeySequence::NativeText), this,
                        [this, handler = command.handler] {
                            if (currentRow() >= 0) handler(currentRow());
                        });
    }
    if (menu->isEmpty()) return menu->deleteLater();
    menu->popup(byMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(currentIndex()).center()));
}

void EntryList::initViewItemOption(QStyleOptionViewItem* option) const {
    QTableView::initViewItemOption(option);
    // Otherwise the style would fill a selected row before it is painted.
    option->palette.setColor(QPalette::Highlight, Qt::transparent);
}

bool EntryList::foldAt(const QPoint& point) {
    const int row = rowAt(point.y());
    if (row < 0 || !onFold) return false;
    const ListEntry entry = entryAt_(row);
    if (entry.fold == Glyph::None || point.x() >= iconLeft(entry)) return false;
    onFold(row);
    return true;
}

void EntryList::mousePressEvent(QMouseEvent* event) {
    pressedAt_.reset();
    if (event->button() == Qt::LeftButton) {
        if (foldAt(event->pos())) return;
        if (indexAt(event->pos()).isValid()) pressedAt_ = event->pos();
    }
    QTableView::mousePressEvent(event);
}

void EntryList::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!foldAt(event->pos())) QTableView::mouseDoubleClickEvent(event);
}

void EntryList::mouseMoveEvent(QMouseEvent* event) {
    if (!onDrag || !pressedAt_) return QTableView::mouseMoveEvent(event);
    if (!dropGap_ && (event->pos() - *pressedAt_).manhattanLength() < QApplication::startDragDistance())
        return;
    const int rowHeight = verticalHeader()->defaultSectionSize();
    dropGap_ = std::clamp((event->pos().y() + verticalOffset() + rowHeight / 2) / rowHeight, 0, count());
    if (!viewport()->rect().contains(0, event->pos().y()))
        scrollTo(model_->index(std::min(*dropGap_, count() - 1)));
    viewport()->update();
}

void EntryList::mouseReleaseEvent(QMouseEvent* event) {
    const auto pressedAt = std::exchange(pressedAt_, std::nullopt);
    const auto gap = std::exchange(dropGap_, std::nullopt);
    QTableView::mouseReleaseEvent(event);
    viewport()->update();
    const int row = currentRow();
    if (!pressedAt || row < 0) return;
    if (gap) return onDrag(row, *gap > row ? *gap - 1 : *gap);
    if (onOpen && event->modifiers() == Qt::NoModifier && rowAt(pressedAt->y()) == row) onOpen(row);
}

/// Only the rows that are about to be painted are measured, as there may be 100,000.
void EntryList::fitRowsToTitles(const QRect& area) {
    for (int row = rowAt(area.top()); row >= 0 && row < count() && rowViewportPosition(row) <= area.bottom();
         ++row) {
        const ListEntry entry = entryAt_(row);
        const QRect room(0, 0, viewport()->width() - titleLeft(entry) - padding, 0);
        const int line = fontMetrics().height();
        const int needed = fontMetrics().boundingRect(room, wrappingFlags, entry.title.simplified()).height();
        setRowHeight(row, controlHeight(*this) + std::clamp((needed - line / 2) / line, 0, 2) * line);
    }
}

void EntryList::paintEvent(QPaintEvent* event) {
    if (wrapsTitles_) fitRowsToTitles(event->rect());
    QTableView::paintEvent(event);
    if (!dropGap_) return;
    const int y = *dropGap_ * verticalHeader()->defaultSectionSize() - verticalOffset();
    QPainter(viewport())
        .fillRect(0, std::clamp(y - 1, 0, viewport()->height() - 2), viewport()->width(), 2,
                  colourOf(Tone::Accent, palette()));
}

}  // namespace loopgraph
