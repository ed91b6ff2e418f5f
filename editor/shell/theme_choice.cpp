#include "editor/shell/theme_choice.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QSettings>
#include <QWidget>

#include "editor/shell/appearance.hpp"
#include "editor/shell/commands.hpp"

// Qt learnt to tell the system's theme only in 6.5. Before that it shows in Qt's palette on some desktops,
// and others must be asked.

namespace loopgraph {
namespace {

constexpr auto setting = "colorScheme";

}  // namespace

ThemeChoice::ThemeChoice(QWidget& window) {
    connect(&desktop_, &QProcess::finished, this, [this] {
        desktopIsDark_ = desktop_.readAllStandardOutput().contains("dark");
        if (wantsDark() != isDark(QApplication::palette())) applyLook(wantsDark());
    });
    readSystemPalette();
    askDesktop();
    // Otherwise the window would flash in the wrong colours.
    desktop_.waitForFinished(300);
    window.installEventFilter(this);
}

ThemeChoice::~ThemeChoice() {
    desktop_.disconnect();
    desktop_.close();
}

void ThemeChoice::addCommands(Commands& commands, QMenu* menu) {
    auto* schemes = new QActionGroup(this);
    for (const QString& text : {tr("Theme: &System"), tr("Theme: &Light"), tr("Theme: &Dark")}) {
        const auto scheme = static_cast<int>(schemes->actions().size());
        const auto choose = [this, scheme] {
            QSettings().setValue(setting, scheme);
            applyLook(wantsDark());
        };
        QAction* action = commands.add(menu, {"theme-" + QString::number(scheme), text, {}, choose});
        schemes->addAction(action)->setCheckable(true);
        action->setChecked(chosen() == static_cast<ColourScheme>(scheme));
    }
}

bool ThemeChoice::eventFilter(QObject* /*window*/, QEvent* event) {
    if (event->type() == QEvent::ThemeChange) readSystemPalette();
    if (event->type() == QEvent::ThemeChange || event->type() == QEvent::WindowActivate) askDesktop();
    return false;
}

ThemeChoice::ColourScheme ThemeChoice::chosen() {
    return static_cast<ColourScheme>(QSettings().value(setting).toInt());
}

bool ThemeChoice::wantsDark() const {
    return chosen() == ColourScheme::System ? paletteIsDark_ || desktopIsDark_
                                            : chosen() == ColourScheme::Dark;
}

void ThemeChoice::readSystemPalette() {
    // A palette that sets no colour lets the system's show through.
    QApplication::setPalette({});
    paletteIsDark_ = isDark(QApplication::palette()) ||
                     qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive);
    applyLook(wantsDark());
}

void ThemeChoice::askDesktop() {
    if (qEnvironmentVariableIsEmpty("XDG_CURRENT_DESKTOP") || desktop_.state() != QProcess::NotRunning)
        return;
    desktop_.start("gsettings", {"get", "org.gnome.desktop.interface", "color-scheme"});
}

}  // namespace loopgraph
