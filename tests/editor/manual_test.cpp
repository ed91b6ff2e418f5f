// The pages of docs/, as the editor's Help shows them.

#include <QListWidget>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

#include "editor/window/manual_viewer.hpp"

namespace {

QList<QUrl> linksIn(const QTextDocument& document) {
    QList<QUrl> links;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.isAnchor()) links << QUrl(range.format.anchorHref());
        }
    }
    return links;
}

}  // namespace

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void everyLinkLeadsToItsPageAndHeading() {
        QWidget window;
        loopgraph::showManual(window);
        auto* contents = window.findChild<QListWidget*>();
        auto* page = window.findChild<QTextBrowser*>();
        QSet<QUrl> targets;
        for (int row = 0; row < contents->count(); ++row) {
            contents->setCurrentRow(row);
            // Qt leaves the backslash in a table's `a\|b`.
            QVERIFY2(!page->toPlainText().contains("\\|"), qPrintable(page->source().fileName()));
            for (const QUrl& link : linksIn(*page->document())) {
                if (link.isRelative()) targets << page->source().resolved(link);
            }
        }
        QVERIFY(targets.size() > contents->count());
        for (const QUrl& target : targets) {
            const QByteArray name = target.toEncoded();
            page->setSource(target);
            const QString title = page->document()->begin().text();
            QVERIFY2(title == contents->currentItem()->text(), name);
            const QTextBlock shown = page->textCursor().block();
            QVERIFY2((shown.blockFormat().headingLevel() > 1) == target.hasFragment(), name);
        }
    }
};

QTEST_MAIN(ManualTest)
#include "manual_test.moc"
