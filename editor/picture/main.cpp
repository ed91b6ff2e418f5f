// What `loopgraph export` hands a picture to: export-picture GAME FILE SCALE light|dark legend|plain
// [INCLUDE...]. It is a program of its own so that no other command has to load Qt, which takes 11 ms and 50
// libraries.

#include <QGuiApplication>

#include "core/console/console.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "editor/picture/design_document.hpp"
#include "editor/tools/exchange/diagram_file.hpp"

namespace loopgraph {
namespace {

void doWithoutDisplay() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme or input method would look for its display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qunsetenv("QT_IM_MODULE");
    QGuiApplication::setDesktopSettingsAware(false);
    // Qt's remarks on the locale and the session mean nothing to who asked for a file.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type == QtFatalMsg) cli::printMessage(message.toStdString());
    });
}

}  // namespace
}  // namespace loopgraph

int main(int argc, char** argv) {
    using namespace loopgraph;
    return cli::runProgram("loopgraph", [&] {
        if (argc < 6) throw FileError("This is a part of `loopgraph export`: call that.");
        const Game game = loadGame(argv[1]);
        const GameFolder folder(findGameFile(argv[1]));
        doWithoutDisplay();
        int noArguments = 1;
        const QGuiApplication application(noArguments, argv);
        const PictureOptions look{.dark = argv[4] == std::string_view("dark"),
                                  .withLegend = argv[5] == std::string_view("legend"),
                                  .scale = QByteArray(argv[3]).toDouble(),
                                  .files = &folder};
        if (formatOf(argv[2]) != DiagramFormat::Html) {
            exportPicture(game, argv[2], look);
            return cli::Status::Ok;
        }
        const pack::PackOptions options{.game = findGameFile(argv[1]),
                                        .output = argv[2],
                                        .isForWeb = true,
                                        .include = {argv + 6, argv + argc}};
        for (const std::string& line : exportDesignDocument(game, options, look)) cli::printMessage(line);
        return cli::Status::Ok;
    });
}
