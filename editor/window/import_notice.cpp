#include "editor/window/import_notice.hpp"

#include <QPlainTextEdit>

#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"

namespace loopgraph {

void showImportNotice(Banner& banner, const QString& name, const std::vector<ImportRemark>& remarks) {
    constexpr qsizetype mostLines = 4;
    constexpr qsizetype longestLine = 240;
    QStringList lines;
    for (const ImportRemark& remark : remarks)
        lines << Banner::tr("Line %1: %2").arg(remark.line).arg(toQt(remark.text));
    QStringList shown = lines.mid(0, mostLines);
    for (QString& line : shown) line = line.size() > longestLine ? line.left(longestLine) + u'…' : line;
    const auto showAll = [&banner, name, lines] {
        auto* list = new QPlainTextEdit(lines.join('\n'), &banner);
        list->setWindowFlag(Qt::Dialog);
        list->setAttribute(Qt::WA_DeleteOnClose);
        list->setWindowTitle(Banner::tr("Import of %1").arg(name));
        list->setReadOnly(true);
        list->setObjectName("remarks");
        list->resize(720, 400);
        list->show();
    };
    std::vector<Banner::NoticeButton> answers{{Banner::tr("Close")}};
    if (shown != lines)
        answers.insert(answers.begin(), {Banner::tr("Show All %1").arg(lines.size()), showAll});
    shown.prepend(Banner::tr("This is a new game, made from %1. F5 plays it.").arg(name));
    banner.post(importTopic, shown.join('\n'), std::move(answers));
}

}  // namespace loopgraph
