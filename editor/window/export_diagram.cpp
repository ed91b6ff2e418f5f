
#include <QAction>
#include <QFileDialog>

#include "core/disk/game_file.hpp"
#include "core/model/names.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/picture/picture.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/shell/text_entry.hpp"
#include "editor/tools/exchange/diagram_file.hpp"
#include "editor/window/file_menu.hpp"
#include "editor/window/menu_commands.hpp"

namespace loopgraph {
namespace {

constexpr auto exportDiagramTopic = "export diagram";

/// `svg`, for "SVG picture (*.svg)".
QString suffixIn(const QString& filter) {
    return filter.section("*.", 1).section(')', 0, 0);
}

QString askForPath(QWidget& window, const Document& document) {
    const QStringList filters{FileMenu::tr("SVG picture (*.svg)"), FileMenu::tr("PNG picture (*.png)"),
                              FileMenu::tr("PDF document (*.pdf)"), FileMenu::tr("Graphviz (*.dot)"),
                              FileMenu::tr("Mermaid (*.mmd)")};
    QFileDialog dialog(&window, FileMenu::tr("Export the Diagram"), usualFolderOf(document));
    dialog.setNameFilters(filters);
    const std::string name = document.path().isEmpty() ? idFrom(document.game().title, "game")
                                                       : gameNameOf(document.path().toStdString());
    dialog.selectFile(toQt(name) + '.' + suffixIn(filters.front()));
    return askWhereToSave(dialog, [&](const QString& chosen) {
        return QFileInfo(chosen).suffix().isEmpty() ? chosen + '.' + suffixIn(dialog.selectedNameFilter())
                                                    : chosen;
    });
}

}  // namespace

void addExportDiagram(QWidget& window, Commands& commands, QMenu* menu, Document& document, FileMenu& files,
                      Banner& banner) {
    QAction* legend = commands.addSwitch(
        menu, {"export-legend", FileMenu::tr("Add a &Legend to Exported Pictures")}, false, [](bool) {});
    const auto run = [&, legend] {
        finishTyping();
        const QString path = askForPath(window, document);
        if (path.isEmpty()) return;
        try {
            const std::shared_ptr<const Files> folder = document.files();
            const PictureOptions options{.dark = isDark(window.palette()),
                                         .withLegend = legend->isChecked(),
                                         .scale = 2,
                                         .shrinks = true,
                                         .files = folder.get()};
            const std::string file = path.toStdString();
            isPictureName(file) ? exportPicture(document.game(), file, options)
                                : exportDiagram(document.game(), file);
            banner.withdraw(exportDiagramTopic);
            emit files.reported(FileMenu::tr("Exported %1").arg(path));
        } catch (const FileError& error) {
            banner.post(exportDiagramTopic,
                        FileMenu::tr("The diagram was not exported.") + '\n' + toQt(error.what()));
        }
    };
    commands.add(menu, {"export-diagram", FileMenu::tr("Export &Diagram…"), "", run,
                        [&document] { return !document.game().loops.empty(); }});
}

}  // namespace loopgraph
