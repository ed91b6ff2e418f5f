#include "editor/window/main_window.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QGridLayout>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QUndoStack>

#include "editor/canvas/canvas.hpp"
#include "editor/canvas/canvas_editor.hpp"
#include "editor/canvas/canvas_input.hpp"
#include "editor/dialogue/dialogue_pane.hpp"
#include "editor/document/document.hpp"
#include "editor/lab/timing_lab.hpp"
#include "editor/panels/asset_import.hpp"
#include "editor/panels/command_palette.hpp"
#include "editor/panels/declarations_panel.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/panels/outline.hpp"
#include "editor/playtest/play_test.hpp"
#include "editor/preview/area_editor.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/docks.hpp"
#include "editor/shell/theme_choice.hpp"
#include "editor/window/canvas_menus.hpp"
#include "editor/window/check_docks.hpp"
#include "editor/window/cpp_menu.hpp"
#include "editor/window/file_menu.hpp"
#include "editor/window/menu_commands.hpp"
#include "editor/window/play_docks.hpp"
#include "editor/window/play_menu.hpp"
#include "editor/window/preview_dock.hpp"
#include "editor/window/rename_notice.hpp"
#include "editor/window/script_menu.hpp"
#include "editor/window/welcome.hpp"

namespace loopgraph {
namespace {

constexpr int statusMilliseconds = 6000;

QString droppedFile(const QDropEvent& event) {
    // An image, a sound or a font is no game: it is for the canvas, the preview or the inspector.
    if (!droppedAssets(*event.mimeData()).empty()) return {};
    return event.mimeData()->urls().value(0).toLocalFile();
}

}  // namespace

/// Members, not children, so that each is destroyed before those that it uses.
struct MainWindow::WindowParts {
    explicit WindowParts(MainWindow& window)
        : theme(window),
          commands(window),
          files(window, document, banner),
          playDocks(window, canvas),
          scripts(window, document, files, banner),
          cpp(window, playDocks.test(), files, banner, scripts.pane()) {}

    ThemeChoice theme;
    Document document;
    Commands commands;
    Banner banner;
    Canvas canvas{document};
    Banner dragNotice;  ///< Lies over the canvas, so that the picture does not move under the pointer.
    CanvasEditor editor{canvas};
    CanvasInput input{editor};
    CanvasMenus menus{editor, commands};
    FileMenu files;
    Welcome welcome{canvas, files};
    OutlinePanel outline{document};
    Inspector inspector{document};
    DeclarationsPanel declarations{document};
    PreviewDock preview{document};
    CheckDocks checkDocks{canvas};
    DialoguePane dialogue{document};
    PlayDocks playDocks;
    PlayMenu play{playDocks, banner, files};
    ScriptMenu scripts;
    CppMenu cpp;
    RenameNotice renames{document, banner, scripts.pane()};
    QDockWidget* outlineDock = nullptr;
    QDockWidget* inspectorDock = nullptr;
    QDockWidget* findingsDock = nullptr;
    QDockWidget* previewDock = nullptr;
    QByteArray usualLayout;
};

MainWindow::MainWindow() {
    parts_ = std::make_unique<WindowParts>(*this);
    setWindowIcon(icon("loopgraph"));
    setAcceptDrops(true);
    setCentralWidget(new QWidget);
    auto* column = new QGridLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(&parts_->banner, 0, 0);
    column->addWidget(&canvas(), 1, 0);
    column->addWidget(&parts_->dragNotice, 1, 0, Qt::AlignTop);
    column->addWidget(&parts_->playDocks.timeline(), 2, 0);
    column->setRowStretch(1, 1);
    addDocks();
    addMenus();
    addBars();
    restoreLayout();

    const auto refresh = [this] { parts_->commands.refresh(); };
    connect(&document().history(), &QUndoStack::indexChanged, this, refresh);
    connect(&document(), &Document::selectionChanged, this, refresh);
    connect(&document(), &Document::wasReset, this, refresh);
    connect(&document(), &Document::wasReset, &canvas(), qOverload<>(&Canvas::setFocus));
    connect(&document(), &Document::pathChanged, this, &MainWindow::showTitle);
    connect(&document(), &Document::modifiedChanged, this, &MainWindow::showTitle);
    connect(&playTest(), &PlayTest::changed, this, refresh);
    connect(&document(), &Document::changed, this, [this] { parts_->dragNotice.withdraw("left-group"); });
    connect(&parts_->editor, &CanvasEditor::leftGroup, this, &MainWindow::offerToRejoin);
    announceUpgrades(document(), parts_->banner);
    suggestStubsAfterLayout(canvas(), parts_->banner);
    acceptAssets(canvas(), files());
    parts_->scripts.follow(playTest());
    refresh();
    showTitle();
    setFocusProxy(&canvas());
    canvas().setFocus();
}

MainWindow::~MainWindow() {
    // The history emits signals as it is destroyed, by which time most of the parts are gone.
    document().history().blockSignals(true);
    playTest().stop();
    hide();
}

Document& MainWindow::document() const {
    return parts_->document;
}

Canvas& MainWindow::canvas() const {
    return parts_->canvas;
}

FileMenu& MainWindow::files() const {
    return parts_->files;
}

CppMenu& MainWindow::cpp() const {
    return parts_->cpp;
}

void MainWindow::watch(const QString& recording) {
    parts_->play.watch(recording);
}

PlayTest& MainWindow::playTest() const {
    return parts_->playDocks.test();
}

void MainWindow::addDocks() {
    WindowParts& parts = *parts_;
    setDockOptions(AllowTabbedDocks | AllowNestedDocks | GroupedDragging);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
    setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    parts.outlineDock = addDock(*this, Qt::LeftDockWidgetArea, "outline", tr("Outline"), &parts.outline);
    parts.inspectorDock =
        addDock(*this, Qt::RightDockWidgetArea, "inspector", tr("Inspector"), &parts.inspector);
    parts.previewDock = parts.preview.addTo(*this, playTest());
    parts.findingsDock = parts.checkDocks.addTo(*this, parts.play, parts.scripts.pane());
    parts.playDocks.addGameDock(parts.inspectorDock);
    addDock(*this, Qt::RightDockWidgetArea, "declarations", tr("Actions and Variables"), &parts.declarations,
            parts.inspectorDock);
    QDockWidget* dialogue = addDock(*this, Qt::BottomDockWidgetArea, "dialogue", tr("Dialogue"),
                                    &parts.dialogue, parts.findingsDock);
    connect(&document(), &Document::dialogueRequested, this, [&parts, dialogue] {
        showDock(dialogue);
        parts.dialogue.activateWindow();
        parts.dialogue.setFocus();
    });
    parts.playDocks.addPanelDocks(parts.findingsDock);
    parts.cpp.addDock(parts.findingsDock);
    parts.scripts.addDock(parts.inspectorDock);
}

void MainWindow::addMenus() {
    WindowParts& parts = *parts_;
    Commands& commands = parts.commands;
    QMenu* file = menuBar()->addMenu(tr("&File"));
    parts.files.addCommands(commands, file);
    file->addSeparator();
    addExportDiagram(*this, commands, file, parts.document, parts.files, parts.banner);
    addExportGame(*this, commands, file, parts.document, parts.files, parts.banner);
    file->addSeparator();
    commands.add(file, {"quit", tr("&Quit"), "Ctrl+Q", [this] { close(); }});

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    parts.menus.fillEdit(edit);
    const auto inspect = [&parts] {
        showDock(parts.inspectorDock);
        parts.inspector.editTrigger();
    };
    connect(&parts.preview.pane().picture(), &AreaEditor::inspectRequested, this, inspect);
    commands.add(edit, {"inspect", tr("Edit in the &Inspector"), "Return; Enter", inspect}, &canvas());
    commands.add(edit, {"settings", tr("&Game Settings"), "Ctrl+,", [=, this] {
                            document().select({});
                            inspect();
                        }});

    QMenu* select = menuBar()->addMenu(tr("&Select"));
    parts.menus.fillSelect(select);
    select->addSeparator();
    commands.add(select, {"find", tr("&Find…"), "Ctrl+F", [&parts] {
                              showDock(parts.outlineDock);
                              parts.outline.focusSearch();
                          }});
    commands.add(select, {"focus-canvas", tr("Give the &Canvas the Keyboard"), "Ctrl+E",
                          [this] { canvas().setFocus(); }});

    QMenu* insert = menuBar()->addMenu(tr("&Insert"));
    parts.menus.fillInsert(insert);
    parts.scripts.addCommands(commands, insert);
    parts.checkDocks.addCommands(commands, select, insert);
    QMenu* arrange = menuBar()->addMenu(tr("&Arrange"));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    parts.menus.fillArrange(arrange);
    parts.menus.fillView(view);
    addStoryCommands(canvas(), commands, insert, view);
    parts.preview.addCommands(commands, insert, view, canvas());
    addViewMenu(view);
    QMenu* play = menuBar()->addMenu(tr("&Play"));
    parts.play.addCommands(commands, play);
    play->addSeparator();
    parts.cpp.addCommands(commands, play);
    commands.add(play, {"timing-lab", tr("Ti&ming Lab…"), {}, [this] {
                            showTimingLab(document(), playTest().bodies(), *this);
                        }});

    QMenu* help = menuBar()->addMenu(tr("&Help"));
    commands.add(help, {"search", tr("&Command Palette…"), "Ctrl+K; Ctrl+Shift+P",
                        [this] { showCommandPalette(document(), parts_->commands.all(), this); }});
    addHelpCommands(commands, help, *this);
    parts.menus.shareWith(parts.outline.list());
}

void MainWindow::addViewMenu(QMenu* menu) {
    Commands& commands = parts_->commands;
    menu->addSeparator();
    parts_->theme.addCommands(commands, menu->addMenu(tr("&Theme")));
    QMenu* panels = menu->addMenu(tr("&Panels"));
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        panels->addAction(dock->toggleViewAction());
        commands.add(nullptr, {"show-" + dock->objectName(),
                               tr("Show the %1 Panel").arg(dock->windowTitle()),
                               {},
                               [dock] { showDock(dock); }});
    }
    const auto reset = [this] {
        playTest().stop();
        restoreState(parts_->usualLayout);
    };
    commands.add(menu, {"reset-layout", tr("&Reset the Window's Layout"), {}, reset});
}

void MainWindow::addBars() {
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    parts_->commands.offer(*bar, {"new", "open", "save", "", "undo", "redo", "", "loop", "arrow", "group",
                                  "note", "dialogue", "", "storyboard", "layout", "fit", "search", ""});
    parts_->play.addButtons(parts_->commands, *bar);

    auto* hint = new QLabel;
    auto* zoom = new QLabel;
    hint->setForegroundRole(QPalette::PlaceholderText);
    hint->setMinimumWidth(1);
    hint->setIndent(6);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(zoom);
    const auto report = [this](const QString& status) {
        statusBar()->showMessage(status, statusMilliseconds);
    };
    connect(&parts_->input, &CanvasInput::hintChanged, hint, &QLabel::setText);
    connect(&canvas(), &Canvas::viewChanged, zoom,
            [this, zoom] { zoom->setText(tr("%1%  ").arg(std::lround(canvas().camera().zoom * 100))); });
    connect(&document(), &Document::refused, this, report);
    connect(&parts_->editor, &CanvasEditor::reported, this, report);
    connect(&files(), &FileMenu::reported, this, report);
    connect(&parts_->play, &PlayMenu::reported, this, report);
    connect(&cpp(), &CppMenu::cameBack, this, report);
}

void MainWindow::offerToRejoin(const QString& message, std::size_t group) {
    const auto rejoin = [this, group, moved = document().selection()] {
        document().edit(tr("Move into Group"), [&](Game& game) { moveIntoGroup(game, moved, group); });
    };
    parts_->dragNotice.post("left-group", message, {{tr("Keep It in the Group"), rejoin}, {tr("Close")}});
}

void MainWindow::showTitle() {
    // Qt would take a `[*]` in the name for the place of its own mark.
    setWindowTitle(shownNameOf(document()).replace("[*]", "[*][*]") + "[*] - loopgraph");
    setWindowModified(document().isModified());
}

void MainWindow::restoreLayout() {
    constexpr QSize usual(1500, 940);
    resize(usual.boundedTo(screen()->availableSize()));
    // Only the window manager knows how much room its frame takes.
    if (size() != usual) setWindowState(Qt::WindowMaximized);
    resizeDocks({parts_->outlineDock, parts_->inspectorDock}, {190, 300}, Qt::Horizontal);
    // The preview is as wide as a 16:9 picture of that height.
    const int bottom = height() * 7 / 20;
    const int preview = (bottom - 50) * 16 / 9;
    resizeDocks({parts_->findingsDock}, {bottom}, Qt::Vertical);
    resizeDocks({parts_->previewDock, parts_->findingsDock}, {preview, width() - 300 - preview},
                Qt::Horizontal);
    parts_->usualLayout = saveState();
    recallLayout(*this);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // It gets here only if the panel that has the focus has no use for it.
    if (event->key() == Qt::Key_Escape) return canvas().setFocus();
    QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!files().mayDiscard()) return event->ignore();
    playTest().stop();
    rememberLayout(*this);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, as a question asked now would hold up the program that the file is dragged from.
    QMetaObject::invokeMethod(
        this,
        [this, path = droppedFile(*event)] {
            path.endsWith(".play") ? parts_->play.openPlayFile(path) : void(files().open(path));
        },
        Qt::QueuedConnection);
    event->acceptProposedAction();
}

}  // namespace loopgraph
