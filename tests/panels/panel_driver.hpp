#pragma once

#include <algorithm>

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QTest>
#include <QTextEdit>
#include <QUndoStack>

#include "editor/document/document.hpp"
#include "tests/support/games.hpp"

// Drives panels as a user does: by what is shown, with the mouse and the keys.

namespace loopgraph::test {

inline Game twoStages() {
    return gameOf(R"(
        "start": "title", "actions": {"pause": ["Escape", "P"]}, "variables": [{"name": "coins", "initial": 0}],
        "groups": [{"id": "stages", "transitions": [
            {"on": {"action": "pause"}, "do": "push", "to": "paused"},
            {"on": {"signal": "died"}, "if": "lives > 1", "set": ["lives -= 1"], "do": "restart"},
            {"on": {"resume": "leave"}, "do": "exit"}]}],
        "loops": [
            {"id": "title", "kind": "title", "position": [0, 0], "variables": [{"name": "lives", "initial": 3}],
             "transitions": [{"on": {"key": "Enter"}, "do": "push", "to": "meadow"}]},
            {"id": "meadow", "group": "stages", "position": [200, 0], "text": "Lives: {lives}", "transitions": [
                {"on": {"signal": "flag"}, "do": "replace", "to": "castle"},
                {"on": {"signal": "died"}, "do": "quit"},
                {"on": {"after": 9}, "do": "restart"}]},
            {"id": "castle", "group": "stages", "position": [400, 0], "label": "<b>x</b> & \"y\"", "colour": "red"},
            {"id": "paused", "kind": "menu", "position": [0, 200],
             "transitions": [{"on": {"choice": "Resume"}, "do": "exit"}]}],
        "notes": [{"text": "Hard", "position": [400, 200]}])");
}

const Place title = Place::loop(0);
const Place meadow = Place::loop(1);
const Place castle = Place::loop(2);
const Place paused = Place::loop(3);
const Place stages = Place::group(0);

/// The widgets of that name that are shown, from top to bottom.
template <class Widget = QWidget>
QList<Widget*> allShown(const QWidget& root, const QString& name) {
    QCoreApplication::processEvents();
    QList<Widget*> found = root.findChildren<Widget*>(name);
    found.removeIf([](const Widget* widget) { return !widget->isVisible(); });
    std::ranges::stable_sort(found, {},
                             [](const Widget* widget) { return widget->mapToGlobal(QPoint()).y(); });
    return found;
}

template <class Widget = QWidget>
Widget* shown(const QWidget& root, const QString& name, int which = 0) {
    Widget* widget = allShown<Widget>(root, name).value(which);
    if (!widget) qFatal("No \"%s\" is shown.", qPrintable(name));
    return widget;
}

inline void activate(QWidget& window) {
    window.show();
    window.activateWindow();
    // A dialog counts as active as soon as its parent is, so that is not enough to wait for.
    const auto hasKeyboard = [&] { return QApplication::activeWindow() == &window; };
    if (!QTest::qWaitForWindowExposed(&window, 60'000) || !QTest::qWaitFor(hasKeyboard, 60'000))
        qFatal("The window did not get the keyboard.");
}

/// An open list of completions gets the keys first, and hands them on.
inline QWidget* keyReceiver() {
    return QApplication::activePopupWidget() &&
                   qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget())
               ? QApplication::activePopupWidget()
               : QApplication::focusWidget();
}

inline void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(keyReceiver(), key, modifiers);
}

inline void type(const QString& text) {
    for (const QChar letter : text) QTest::keyClick(keyReceiver(), letter.toLatin1());
}

inline void click(const QWidget& root, const QString& name, int which = 0) {
    QTest::mouseClick(shown(root, name, which), Qt::LeftButton);
}

/// Replaces the field's text, and leaves the cursor in it.
inline void fill(const QWidget& root, const QString& name, const QString& text) {
    QTest::mouseClick(shown<QTextEdit>(root, name)->viewport(), Qt::LeftButton);
    press(Qt::Key_A, Qt::ControlModifier);
    text.isEmpty() ? press(Qt::Key_Backspace) : type(text);
}

inline QString textIn(const QWidget& root, const QString& name) {
    return shown<QTextEdit>(root, name)->toPlainText();
}

inline void choose(const QWidget& root, const QString& name, const QString& option) {
    auto* box = shown<QComboBox>(root, name);
    const int row = box->findText(option, Qt::MatchStartsWith);
    if (row < 0) qFatal("\"%s\" is not offered.", qPrintable(option));
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(row, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

inline QString reasonsIn(const QWidget& root) {
    QStringList reasons;
    for (const QLabel* label : allShown<QLabel>(root, "reason")) reasons << label->text();
    return reasons.join('\n');
}

/// The list of that name, or for "completions" the one that has popped up.
inline QAbstractItemView* listIn(const QWidget& root, const QString& name) {
    auto* popup = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
    return name == "completions" && popup ? popup : shown<QAbstractItemView>(root, name);
}

inline QStringList rowsOf(const QWidget& root, const QString& name, int role = Qt::DisplayRole) {
    const QAbstractItemModel& model = *listIn(root, name)->model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) rows << model.index(row, 0).data(role).toString();
    return rows;
}

inline QPoint middleOf(const QAbstractItemView& list, int row) {
    return list.visualRect(list.model()->index(row, 0)).center();
}

inline void clickRow(const QWidget& root, const QString& name, int row,
                     Qt::KeyboardModifiers modifiers = {}) {
    const auto* list = listIn(root, name);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, modifiers, middleOf(*list, row));
}

/// A panel in a window of its own, on the game above.
template <class Panel>
struct PanelFixture {
    explicit PanelFixture(const Selection& selection = {}) {
        document.reset(twoStages(), {});
        document.select(selection);
        panel.resize(290, 1200);
        activate(panel);
    }

    const Game& game() const { return document.game(); }
    const Loop& loop(const Place& place) const { return game().loops[place.index]; }
    const Transition& transition(const Place& owner, std::size_t i) const {
        return ownerAt(game(), owner).transitions.at(i);
    }
    int steps() const { return document.history().index(); }
    void undo() const { document.history().undo(); }

    Document document;
    Panel panel{document};
};

}  // namespace loopgraph::test
