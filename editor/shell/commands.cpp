#include "editor/shell/commands.hpp"

#include <QApplication>
#include <QEvent>
#include <QMenu>
#include <QSettings>

#include "editor/shell/appearance.hpp"

namespace loopgraph {
namespace {

/// While a menu is open, a plain letter picks one of its entries, and is no shortcut of the canvas.
class MenusFirst final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride ||
            !qobject_cast<QMenu*>(QApplication::activePopupWidget()))
            return false;
        event->accept();
        return true;
    }
};

}  // namespace

Commands::Commands(QWidget& window) : window_(window) {
    qApp->installEventFilter(new MenusFirst(&window));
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
            widget.addAction(QString())->setSeparator(true);
        } else if (const auto action = std::ranges::find(actions_, name, &QAction::objectName);
                   action != actions_.end()) {
            widget.addAction(*action);
        } else {
            qFatal("There is no command %s.", qPrintable(name));
        }
    }
}

}  // namespace loopgraph
