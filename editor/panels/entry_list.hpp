#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include <QTableView>

#include "editor/panels/panel_style.hpp"

class QLineEdit;

namespace loopgraph {

struct ListEntry {
    QString title;
    QString note;    ///< At the right.
    QString detail;  ///< The second line, in a list that has two.
    QIcon icon;
    QString tip;
    int indent = 0;            ///< In levels of a tree.
    Glyph fold = Glyph::None;  ///< Before the icon, in the room of the last level.
    bool struck = false;
};

/// A list that asks only for the rows that it paints. It is a table of one column, as Qt's list and tree lay
/// out every row whenever their number changes.
class EntryList final : public QTableView {
public:
    using RowHandler = std::function<void(int row)>;

    EntryList(const QString& name, std::function<ListEntry(int row)> entryAt, int lines = 1);

    /// Also repaints the rows that have changed.
    void setCount(std::size_t count);
    int count() const;
    /// Gives it a frame, and the height of its rows, up to that many.
    void fitRows(int most);
    /// -1 for none.
    int currentRow() const { return currentIndex().row(); }
    void setCurrentRow(int row);

    /// Wraps long titles, over up to three lines.
    void wrapTitles() { wrapsTitles_ = true; }
    /// A field for filtering the list, which hands it Up, Down and Enter.
    QLineEdit* makeSearchField(const QString& placeholder);

    /// A command for the current row, run by a key or, if it has a text, from the context menu.
    void addCommand(const QString& text, const QKeySequence& key, RowHandler handler);

    RowHandler onOpen;  ///< A click, or Enter.
    RowHandler onFold;
    std::function<void(int row, const QString& title)> onRename;
    std::function<void(int from, int to)> onDrag;

private:
    class EntryModel;
    class EntryDelegate;
    struct RowCommand {
        QString text;
        QKeySequence key;
        RowHandler handler;
    };

    const RowCommand* commandFor(const QKeyEvent& event) const;
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void initViewItemOption(QStyleOptionViewItem* option) const override;
    void fitRowsToTitles(const QRect& area);
    bool foldAt(const QPoint& point);

    std::function<ListEntry(int)> entryAt_;
    std::map<int, ListEntry> painted_;  ///< What the rows showed when they were last painted.
    EntryModel* model_;
    std::vector<RowCommand> commands_;
    QLineEdit* search_ = nullptr;
    int mostRows_ = 0;
    bool wrapsTitles_ = false;
    std::optional<QPoint> pressedAt_;
    std::optional<int> dropGap_;
};

}  // namespace loopgraph
