#include "editor/window/manual_viewer.hpp"

#include <QDialog>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSignalBlocker>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "core/disk/install_prefix.hpp"

namespace loopgraph {
namespace {

constexpr int fileRole = Qt::UserRole;
constexpr int markdownRole = Qt::UserRole + 1;

/// Adds what Qt's Markdown lacks: rules in tables, shaded code, and links to headings.
class ManualPage final : public QTextBrowser {
public:
    ManualPage() {
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
            document()->setDocumentMargin(20);
            styleTables();
            styleBlocks();
            document()->setLayoutEnabled(true);
            goToHeading(url.fragment());
        });
    }

private:
    /// Wide pictures are scaled down to fit the page.
    QVariant loadResource(int type, const QUrl& name) override {
        // Qt would lay a page out again for each table cell that it reads.
        if (type == QTextDocument::MarkdownResource) document()->setLayoutEnabled(false);
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) return resource;
        const QImage image = QImage::fromData(resource.toByteArray()).convertToFormat(QImage::Format_ARGB32);
        return image.width() > 720 ? image.scaledToWidth(720, Qt::SmoothTransformation) : image;
    }

    void styleTables() {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (!table) continue;
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().mid());
            format.setCellPadding(5);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }

    void styleBlocks() {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            if (format.headingLevel() > 1) format.setTopMargin(20);
            if (format.hasProperty(QTextFormat::BlockCodeLanguage)) format.setBackground(palette().window());
            QTextCursor(block).setBlockFormat(format);
        }
    }

    /// Anchors are made from headings as on GitHub. Without a match, the cursor goes to the top.
    void goToHeading(const QString& anchor) {
        static const QRegularExpression punctuation(R"([^\w -])");
        moveCursor(QTextCursor::Start);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() < 2) continue;
            if (block.text().toLower().remove(punctuation).replace(' ', '-') != anchor) continue;
            setTextCursor(QTextCursor(block));
            verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top());
            return;
        }
    }
};

void listPages(QListWidget& contents) {
    const QDir folder(installPrefix() / "share/loopgraph/manual");
    // In reading order, as in the README. A page that is not named here comes last.
    QStringList names{
        "first-game.md", "tutorial.md",     "installing.md",    "editor.md",     "stories.md", "saves.md",
        "input.md",      "debugger.md",     "check.md",         "shipping.md",   "scripts.md", "world.md",
        "drawing.md",    "maps.md",         "cpp-bodies.md",    "embedding.md",  "running.md", "format.md",
        "play-files.md", "command-line.md", "import-export.md", "performance.md"};
    names += folder.entryList({"*.md"});
    names.removeDuplicates();
    for (const QString& name : names) {
        QFile file(folder.filePath(name));
        if (!file.open(QIODevice::ReadOnly)) continue;
        const QString markdown = file.readAll();
        auto* item = new QListWidgetItem(markdown.section('\n', 0, 0).mid(2), &contents);
        item->setData(fileRole, QUrl::fromLocalFile(QFileInfo(file).canonicalFilePath()));
        item->setData(markdownRole, markdown);
    }
}

}  // namespace

void showManual(QWidget& parent) {
    auto* dialog = new QDialog(&parent);
    auto* search = new QLineEdit;
    auto* contents = new QListWidget;
    auto* page = new ManualPage;
    dialog->setObjectName("manualViewer");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("loopgraph Manual"));
    search->setPlaceholderText(QObject::tr("Search; Enter finds the next"));
    contents->setWordWrap(true);
    contents->setSpacing(2);
    contents->setFixedWidth(220);
    page->setOpenExternalLinks(true);
    page->setPlaceholderText(QObject::tr("The manual is not installed."));
    auto* grid = new QGridLayout(dialog);
    grid->addWidget(search, 0, 0);
    grid->addWidget(contents, 1, 0);
    grid->addWidget(page, 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);

    const auto findNext = [=] {
        if (page->find(search->text())) return;
        page->moveCursor(QTextCursor::Start);
        page->find(search->text());
    };
    QObject::connect(search, &QLineEdit::returnPressed, page, findNext);
    QObject::connect(search, &QLineEdit::textChanged, page, [=](const QString& text) {
        for (int row = 0; row < contents->count(); ++row) {
            QListWidgetItem* item = contents->item(row);
            item->setHidden(!item->data(markdownRole).toString().contains(text, Qt::CaseInsensitive));
        }
        for (int row = 0; row < contents->count() && contents->currentItem()->isHidden(); ++row) {
            if (!contents->isRowHidden(row)) contents->setCurrentRow(row);
        }
        page->moveCursor(QTextCursor::Start);
        findNext();
    });
    QObject::connect(contents, &QListWidget::currentItemChanged, page, [=](const QListWidgetItem* item) {
        if (item) page->setSource(item->data(fileRole).toUrl());
    });
    QObject::connect(page, &QTextBrowser::sourceChanged, contents, [=](const QUrl& source) {
        const QSignalBlocker blocker(contents);  // Or the page would load again, without its anchor.
        for (int row = 0; row < contents->count(); ++row) {
            if (contents->item(row)->data(fileRole).toUrl().fileName() == source.fileName())
                contents->setCurrentRow(row);
        }
    });
    listPages(*contents);
    contents->setCurrentRow(0);
    dialog->resize(1160, 760);
    dialog->show();
}

}  // namespace loopgraph
