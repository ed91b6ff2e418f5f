#include <exception>

#include <QAction>
#include <QDesktopServices>
#include <QFileDialog>
#include <QProgressDialog>

#include "core/disk/game_file.hpp"
#include "core/model/names.hpp"
#include "editor/document/background_worker.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/picture/design_document.hpp"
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
    const QStringList filters{
        FileMenu::tr("SVG picture (*.svg)"),  FileMenu::tr("PNG picture (*.png)"),
        FileMenu::tr("PDF document (*.pdf)"), FileMenu::tr("Playable design document (*.html)"),
        FileMenu::tr("Graphviz (*.dot)"),     FileMenu::tr("Mermaid (*.mmd)")};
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

/// In the background, as the check may take its seconds. Throws FileError.
void exportDocumentWithProgress(QWidget& window, const Document& document, const QString& path,
                                const PictureOptions& look, Banner& banner) {
    QProgressDialog dialog(FileMenu::tr("Writing the design document…"), FileMenu::tr("Cancel"), 0, 0,
                           &window);
    pack::PackOptions options{
        .game = document.path().toStdString(), .output = path.toStdString(), .isForWeb = true};
    std::vector<std::string> warnings;
    std::exception_ptr failure;
    BackgroundWorker worker;
    worker.start([&, game = document.game()](const BackgroundWorker::Job& job) {
        options.progress = [&](std::string_view, double) { return !job.stop.stop_requested(); };
        try {
            warnings = exportDesignDocument(game, options, look);
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        job.report([&] { dialog.accept(); });
    });
    if (dialog.exec() != QDialog::Accepted) return;
    if (failure) std::rethrow_exception(failure);
    constexpr qsizetype mostLines = 8;
    QStringList lines{FileMenu::tr("The design document is in %1.").arg(path)};
    for (const std::string& warning : warnings) lines << toQt(warning);
    banner.post(exportDiagramTopic, lines.mid(0, mostLines).join('\n'),
                {{FileMenu::tr("Open It"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }},
                 {FileMenu::tr("Close")}});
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
            if (formatOf(file) == DiagramFormat::Html) {
                // Its files, and its name, come from where it is saved.
                if (!document.path().isEmpty() || files.saveAs())
                    exportDocumentWithProgress(window, document, path, options, banner);
                return;
            }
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
