#include "player/open_gl.hpp"

#include <array>
#include <clocale>
#include <cstdio>
#include <cstdlib>

#include <QApplication>
#include <QOpenGLContext>

namespace loopgraph {
namespace {

// Qt keeps these, and its message handlers have no other way to be told anything.
int argumentCount = 1;
std::array<char*, 2> arguments{};

bool isWindowless() {
    const QString platform = QGuiApplication::platformName();
    return platform == "offscreen" || platform == "minimal";
}

QString whyNoDisplay() {
    const QString platform = qEnvironmentVariable("QT_QPA_PLATFORM");
    if (!platform.isEmpty() && !platform.startsWith("xcb") && !platform.startsWith("wayland"))
        return QString("QT_QPA_PLATFORM is `%1`, which shows no windows here").arg(platform);
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY"}) {
        if (const QString name = qEnvironmentVariable(variable); !name.isEmpty())
            return QString("%1 is `%2`, which Qt cannot open").arg(variable, name);
    }
    return "neither DISPLAY nor WAYLAND_DISPLAY is set";
}

[[noreturn]] void exitForLackOfDisplay() {
    std::fprintf(stderr, "%s: There is no display to open a window on: %s.\n", arguments[0],
                 qUtf8Printable(whyNoDisplay()));
    std::_Exit(noWindowStatus);
}

/// Replaces Qt's message handler while it lives, unless the user has asked for Qt's own messages.
class QtMessageFilter {
public:
    explicit QtMessageFilter(QtMessageHandler handler) : before_(qInstallMessageHandler(handler)) {
        if (qEnvironmentVariableIsSet("QT_DEBUG_PLUGINS")) qInstallMessageHandler(before_);
    }
    QtMessageFilter(const QtMessageFilter&) = delete;
    QtMessageFilter& operator=(const QtMessageFilter&) = delete;
    ~QtMessageFilter() { qInstallMessageHandler(before_); }

private:
    QtMessageHandler before_;
};

}  // namespace

std::unique_ptr<QApplication> makeApplication(const char* program) {
    arguments[0] = const_cast<char*>(program);
    const QtMessageFilter filter([](QtMsgType type, const QMessageLogContext&, const QString&) {
        if (type == QtFatalMsg) exitForLackOfDisplay();
    });
    auto application = std::make_unique<QApplication>(argumentCount, arguments.data());
    if (isWindowless()) exitForLackOfDisplay();
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

std::optional<QString> whyNoOpenGl() {
    if (!isWindowless()) {
        const QtMessageFilter filter([](QtMsgType, const QMessageLogContext&, const QString&) {});
        QOpenGLContext context;
        if (context.create() && context.format().majorVersion() >= 2) return std::nullopt;
    }
    return "Games need OpenGL 2, which this display lacks: install a driver, such as Mesa's "
           "(libgl1-mesa-dri).";
}

}  // namespace loopgraph
