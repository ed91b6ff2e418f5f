#include "editor/window/preview_dock.hpp"

#include <utility>

#include <QDockWidget>
#include <QMainWindow>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/panels/asset_drops.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {

QDockWidget* PreviewDock::addTo(QMainWindow& window, const PlayTest& test) {
    dock_ = addDock(window, Qt::BottomDockWidgetArea, "preview", QObject::tr("Preview"), &pane_);
    QObject::connect(&test, &PlayTest::started, &pane_, [this] {
        if (dock_->isHidden() || dock_->isFloating()) return;
        hasMadeWay_ = true;
        dock_->hide();
    });
    QObject::connect(&test, &PlayTest::stopped, &pane_, [this] {
        if (std::exchange(hasMadeWay_, false)) dock_->show();
    });
    return dock_;
}

void PreviewDock::addCommands(Commands& commands, QMenu* insert, QMenu* view, Canvas& canvas) {
    const auto focus = [this] {
        showDock(dock_);
        pane_.activateWindow();
        pane_.setFocus();
    };
    const auto addArea = [this, focus] {
        focus();
        pane_.addArea();
    };
    const auto hasLoops = [this] { return !document_.game().loops.empty(); };
    commands.add(insert, {"area", QObject::tr("Add Clickable Area…"), "Shift+A", addArea, hasLoops}, &canvas);
    commands.add(view, {"focus-preview", QObject::tr("Go to the Preview"), "Ctrl+P", focus});
}

void acceptAssets(Canvas& canvas, FileMenu& files) {
    acceptAssetDrops(canvas, canvas.document(), [&canvas](QPointF point, MediaKind kind) -> DropTarget {
        const std::optional<Hit> hit = canvas.hitAt(point);
        if (!hit || !hit->place.hasOwner()) return {{Place{}}, canvas.rect()};
        const Place place = kind == MediaKind::Sound ? hit->place : hit->place.owner();
        return {{place}, canvas.camera().toView(canvas.diagram().rectOf(place)).adjusted(-4, -4, 4, 4)};
    });
    QObject::connect(&canvas.document(), &Document::folderNeeded, &files, [&] {
        const QString question =
            QObject::tr("Images, sounds and fonts are copied to the game’s folder, so save the game first.");
        if (ask(*canvas.window(), question, QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Save) ==
            QMessageBox::Save)
            files.saveAs();
    });
}

}  // namespace loopgraph
