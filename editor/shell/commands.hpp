#pragma once

#include <functional>
#include <vector>

#include <QKeySequence>
#include <QList>

class QAction;
class QMenu;
class QWidget;

namespace loopgraph {

struct Command {
    QString name;  ///< The action's object name, and that of its icon if there is one.
    QString text;
    QString keys;  ///< As in "Ctrl+Shift+Z; Ctrl+Y".
    std::function<void()> run;
    std::function<bool()> isEnabled;  ///< None means always.
};

/// A window's commands. Menus, the tool bar and the command palette show the same actions.
class Commands {
public:
    explicit Commands(QWidget& window);

    /// Its keys work anywhere in the window, or only while `scope` has the focus.
    QAction* add(QMenu* menu, Command command, QWidget* scope = nullptr);
    /// One that is on or off, and is remembered between runs. `apply` is also called at once.
    QAction* addSwitch(QMenu* menu, Command command, bool byDefault, const std::function<void(bool)>& apply);

    /// Asks each command whether it is enabled.
    void refresh() const;

    const QList<QAction*>& all() const { return actions_; }
    /// Adds the named commands to a menu, a tool bar or any widget. An empty name gives a separator.
    void offer(QWidget& widget, const QStringList& names) const;

private:
    QWidget& window_;
    QList<QAction*> actions_;
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
};

}  // namespace loopgraph
