#include <cstdio>

#include <QApplication>

#include "core/arguments/argument_parser.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/window/cpp_menu.hpp"
#include "editor/window/file_menu.hpp"
#include "editor/window/main_window.hpp"
#include "loopgraph/editor.hpp"
#include "player/open_gl.hpp"

namespace loopgraph {
namespace {

constexpr const char* program = "loopgraph-editor";

/// Unlike cli::print(), it never throws, so Qt's event loop may call it.
void printLine(std::FILE* stream, const QString& line) {
    std::fprintf(stream, "%s\n", qUtf8Printable(line));
    std::fflush(stream);
}

cli::Status showEditor(int argc, char** argv, const Bodies& bodies, const std::string& ownGame) {
    std::string game = ownGame;
    std::string watched;
    std::string handover;
    bool traces = false;
    cli::ArgumentParser parser(program, "Draws a game's loops, checks them and play-tests them.", argc, argv);
    parser.addText("GAME", game, "A .loops.json file, a folder with one, or a diagram to import");
    parser.addFlag("--trace", traces, "Print each play-test's trace");
    parser.addText("--watch FILE", watched, "Follow the running game that records to this play file");
    parser.addText("--resume FOLDER", handover, "Take the place of the editor that has left this folder");
    if (const auto status = parser.parse()) return *status;

    const auto application = makeApplication(program);
    QApplication::setOrganizationName("loopgraph");
    MainWindow window;
    if (traces)
        QObject::connect(&window.playTest(), &PlayTest::traced,
                         [](const QString& line) { printLine(stdout, line); });
    QObject::connect(&window.files(), &FileMenu::failed,
                     [](const QString& reason) { printLine(stderr, reason); });
    QObject::connect(&window.cpp(), &CppMenu::cameBack,
                     [](const QString& message) { printLine(stderr, message); });
    window.cpp().link({bodies, toQt(ownGame), traces ? QStringList{"--trace"} : QStringList()});
    const bool hasTakenOver = window.cpp().takeOver(toQt(handover));
    if (!hasTakenOver && !game.empty()) window.files().open(toQt(game));
    window.show();
    if (!watched.empty()) window.watch(toQt(watched));
    if (!hasTakenOver) window.files().offerRecovery();
    QApplication::exec();
    return cli::Status::Ok;
}

}  // namespace

int runEditor(int argc, char** argv, const Bodies& bodies, const std::string& game) try {
    return static_cast<int>(showEditor(argc, argv, bodies, game));
} catch (const FileError& error) {
    printLine(stderr, error.what());
    return static_cast<int>(cli::Status::Refused);
}

}  // namespace loopgraph
