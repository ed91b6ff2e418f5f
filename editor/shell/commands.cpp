#include "editor/shell/commands.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QSettings>

#include "editor/shell/appearance.hpp"

namespace loopgraph {
namespace {

/// Overrides Qt's choice between a shortcut and the widget that has the focus.
class ShortcutFilter final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) return false;
        // While a menu is open, a plain letter picks one of its entries, and is no shortcut of the canvas.
        const bool isForMenu = qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr;
        // These are the window's shortcuts, but under X11 Qt's fields take them as editing keys.
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        const bool isForWindow = keys == (Qt::CTRL | Qt::Key_E) || keys == (Qt::CTRL | Qt::Key_K);
        if (!isForMenu && !isForWindow) return false;
        event->setAccepted(isForMenu);
        return true;
    }
};

}  // namespace

Commands::Commands(QWidget& window) : window_(window) {
    qApp->installEventFilter(new ShortcutFilter(&window));
}

QAction* Commands::add(QMenu* menu, Command command, QWidget* scope) {
    auto* action = new QAction(icon(command.name), command.text, &window_);
    action->setObjectName(command.name);
    action->setIconVisibleInMenu(false);
    action->setShortcutVisibleInContextMenu(true);
    if (!command.keys.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(command.keys));
        action->setToolTip(action->iconText() + "  (" +
                           action->shortcut().toString(QKeySequence::NativeText) + ")");
    }
    action->setShortcutContext(scope ? Qt::WidgetShortcut : Qt::WindowShortcut);
    (scope ? scope : &window_)->addAction(action);
    if (menu) menu->addAction(action);
    if (command.run) QObject::connect(action, &QAction::triggered, &window_, std::move(command.run));
    if (command.isEnabled) conditions_.emplace_back(action, std::move(command.isEnabled));
    actions_ << action;
    return action;
}

QAction* Commands::addSwitch(QMenu* menu, Command command, bool byDefault,
                             const std::function<void(bool)>& apply) {
    const QString setting = "switches/" + command.name;
    QAction* action = add(menu, std::move(command));
    action->setCheckable(true);
    action->setChecked(QSettings().value(setting, byDefault).toBool());
    apply(action->isChecked());
    QObject::connect(action, &QAction::toggled, &window_, [=](bool on) {
        QSettings().setValue(setting, on);
        apply(on);
    });
    return action;
}

void Commands::refresh() const {
    for (const auto& [action, isEnabled] : conditions_) action->setEnabled(isEnabled());
}

void Commands::offer(QWidget& widget, const QStringList& names) const {
    for (const QString& name : names) {
        if (name.isEmpty()) {
            auto* separator = new QAction(&widget);
            separator->setSeparator(true);
            widget.addAction(separator);
        } else if (const auto action = std::ranges::find(actions_, name, &QAction::objectName);
                   action != actions_.end()) {
            widget.addAction(*action);
        } else {
            qFatal("There is no command %s.", qPrintable(name));
        }
    }
}

}  // namespace loopgraph
