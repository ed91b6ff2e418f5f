#include <cstdio>

#include <QApplication>
#include <QCommandLineParser>

#include "core/model/version.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/window/file_menu.hpp"
#include "editor/window/main_window.hpp"
#include "player/open_gl.hpp"

namespace {

constexpr const char* program = "loopgraph-editor";
constexpr int wrongCall = 2;
constexpr const char* usage = R"(Usage: loopgraph-editor [GAME] [--trace]

Draws a game's loops, checks them and play-tests them.

  GAME       a .loops.json file, or a folder that holds one; or a diagram to import
  --trace    print each play-test's trace
  --help     print this, and exit
  --version  print the version, and exit)";

int print(std::FILE* stream, const QString& line, int status = 0) {
    std::fprintf(stream, "%s\n", qUtf8Printable(line));
    std::fflush(stream);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace loopgraph;

    // Read before there is an application, as --help must not need a display.
    QCommandLineParser options;
    options.addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version"),
                        QCommandLineOption("trace")});
    const bool parsed = options.parse(QStringList(argv, argv + argc));
    const QStringList games = options.positionalArguments();
    if (!parsed || games.size() > 1) {
        const QString cause = parsed ? "It opens one game at a time." : options.errorText();
        return print(stderr, QString("%1: %2 See --help.").arg(program, cause), wrongCall);
    }
    if (options.isSet("help")) return print(stdout, usage);
    if (options.isSet("version")) return print(stdout, QString("%1 %2").arg(program, toQt(version())));

    const auto application = makeApplication(program);
    QApplication::setOrganizationName("loopgraph");
    MainWindow window;
    if (options.isSet("trace"))
        QObject::connect(&window, &MainWindow::traced, [](const QString& line) { print(stdout, line); });
    QObject::connect(&window.files(), &FileMenu::failed,
                     [](const QString& reason) { print(stderr, reason); });
    if (!games.isEmpty()) window.files().open(games.front());
    window.show();
    window.files().offerRecovery();
    return QApplication::exec();
}
