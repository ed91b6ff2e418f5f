#include "editor/window/welcome.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>

#include "core/disk/game_file.hpp"
#include "core/disk/install_prefix.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/tools/templates/templates.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {
namespace {

constexpr int rowsInAColumn = 6;

struct WelcomeEntry {
    QString text;
    QString tip;
    std::function<void()> open;
};

QLabel* makeLabel(const QString& text, double scale, QPalette::ColorRole role) {
    auto* label = new QLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(role == QPalette::WindowText ? QFont::DemiBold : QFont::Normal);
    label->setFont(font);
    label->setForegroundRole(role);
    return label;
}

void addColumns(QHBoxLayout& row, const QString& heading, const std::vector<WelcomeEntry>& entries) {
    if (entries.empty()) return;
    auto* grid = new QGridLayout;
    grid->setSpacing(0);
    QLabel* title = makeLabel(heading, 1, QPalette::WindowText);
    title->setContentsMargins(8, 0, 0, 6);
    grid->addWidget(title, 0, 0);
    for (int i = 0; i < std::ssize(entries); ++i) {
        const QString text = title->fontMetrics().elidedText(entries[i].text, Qt::ElideMiddle, 140);
        auto* link = new FlatButton(entries[i].text, Glyph::Right, entries[i].open, withoutMnemonics(text));
        link->setToolTip(plainToolTip(entries[i].tip));
        link->setMinimumWidth(150);
        grid->addWidget(link, 1 + i % rowsInAColumn, i / rowsInAColumn);
    }
    grid->setRowStretch(rowsInAColumn + 1, 1);
    row.addLayout(grid);
}

QStringList exampleFiles() {
    const QDir examples(installPrefix() / "share/loopgraph/examples");
    QStringList files;
    for (const QFileInfo& folder : examples.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QFileInfo& game : QDir(folder.filePath()).entryInfoList({"*.loops.json"}))
            files << game.canonicalFilePath();
    }
    return files;
}

}  // namespace

Welcome::Welcome(Canvas& canvas, FileMenu& files) : QWidget(&canvas), canvas_(canvas), files_(files) {
    setObjectName("welcome");
    auto* logo = new QLabel;
    logo->setPixmap(icon("loopgraph").pixmap(QSize(64, 64), devicePixelRatioF()));
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addStretch(2);
    column->addWidget(logo, 0, Qt::AlignHCenter);
    column->addSpacing(8);
    column->addWidget(
        makeLabel(tr("Double-click anywhere to add your first loop"), 1.6, QPalette::WindowText), 0,
        Qt::AlignHCenter);
    column->addWidget(makeLabel(tr("Then drag from its rim to draw an arrow, and press F5 to play."), 1.1,
                                QPalette::PlaceholderText),
                      0, Qt::AlignHCenter);
    column->addStretch(2);
    column->addStretch(1);
    connect(&canvas, &Canvas::viewChanged, this, &Welcome::refresh);
    connect(&canvas.document(), &Document::wasReset, this, &Welcome::fillLists);
    fillLists();
    refresh();
}

void Welcome::refresh() {
    const Game& game = canvas_.document().game();
    setGeometry(canvas_.rect());
    setVisible(game.loops.empty() && game.groups.empty() && game.notes.empty());
}

void Welcome::fillLists() {
    std::vector<WelcomeEntry> templates;
    for (const GameTemplate& model : gameTemplates()) {
        templates.push_back(
            {toQt(model.title), toQt(model.description), [this, &model] { files_.start(model.makeGame()); }});
    }
    templates.push_back({tr("A diagram…"), tr("Makes a game of a Graphviz or Mermaid file."),
                         [this] { files_.askToImport(); }});
    const auto entriesToOpen = [this](const QStringList& paths) {
        std::vector<WelcomeEntry> entries;
        for (const QString& path : paths) {
            entries.push_back({toQt(gameNameOf(path.toStdString())).replace('_', ' '), path,
                               [this, path] { files_.open(path); }});
        }
        return entries;
    };

    if (lists_) lists_->deleteLater();
    lists_ = new QWidget;
    auto* row = new QHBoxLayout(lists_);
    row->setSpacing(16);
    addColumns(*row, tr("Start from"), templates);
    addColumns(*row, tr("Examples"), entriesToOpen(exampleFiles()));
    addColumns(*row, tr("Recent"), entriesToOpen(FileMenu::recentFiles().mid(0, rowsInAColumn)));
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->insertWidget(column->count() - 1, lists_, 0, Qt::AlignHCenter);
}

}  // namespace loopgraph
