
#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QTreeWidget>

#include "core/model/version.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/commands.hpp"
#include "editor/window/manual_viewer.hpp"
#include "editor/window/menu_commands.hpp"

namespace loopgraph {
namespace {

void showKeys(const Commands& commands, QWidget& window) {
    auto* sheet = new QTreeWidget;
    sheet->setHeaderLabels({QObject::tr("To"), QObject::tr("Do")});
    sheet->setRootIsDecorated(false);
    sheet->setAlternatingRowColors(true);
    sheet->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    const auto add = [&](const QString& aim, const QString& means) {
        new QTreeWidgetItem(sheet, {aim, means});
    };
    add(QObject::tr("Add a loop"), QObject::tr("Double-click empty canvas"));
    add(QObject::tr("Draw an arrow"),
        QObject::tr("Drag from the rim of a loop or frame; with Shift for a push"));
    add(QObject::tr("Slide a label along its arrow"), QObject::tr("Drag it"));
    add(QObject::tr("Retarget or bend an arrow"), QObject::tr("Drag its head, or its middle"));
    add(QObject::tr("Move into or out of a group"),
        QObject::tr("Drag well clear of the frame; with Shift the frame grows instead"));
    add(QObject::tr("Zoom"), QObject::tr("The wheel, or a pinch"));
    add(QObject::tr("Pan"),
        QObject::tr("Drag with Space or the middle button; arrow keys with nothing selected"));
    add(QObject::tr("Nudge"), QObject::tr("Arrow keys; with Shift five times as far"));
    add(QObject::tr("Select a neighbour"), QObject::tr("Ctrl+arrow keys; with Shift to add it"));
    add(QObject::tr("Use an image, a sound or a font"),
        QObject::tr("Drop its file on a loop, a frame, an arrow or empty canvas"));
    add(QObject::tr("Draw a clickable area"),
        QObject::tr("Drag on the preview; with Shift inside another area"));
    for (const QAction* action : commands.all()) {
        if (!action->shortcut().isEmpty())
            add(action->iconText(), action->shortcut().toString(QKeySequence::NativeText));
    }

    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keys and Gestures"));
    (new QVBoxLayout(dialog))->addWidget(sheet);
    dialog->resize(720, 600);
    dialog->show();
}

}  // namespace

void addHelpCommands(Commands& commands, QMenu* menu, QWidget& window) {
    const auto about = [&window] {
        QMessageBox::about(&window, "loopgraph",
                           QObject::tr("loopgraph %1\n\nDraw a game's loops, and the drawing is the program.")
                               .arg(toQt(version())));
    };
    commands.add(menu, {"manual", QObject::tr("&Manual"), "Shift+F1", [&window] { showManual(window); }});
    commands.add(menu,
                 {"keys", QObject::tr("&Keys and Gestures"), "F1", [&] { showKeys(commands, window); }});
    commands.add(menu, {"about", QObject::tr("&About loopgraph"), {}, about});
}

}  // namespace loopgraph
