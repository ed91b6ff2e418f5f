#include "editor/shell/standard_widgets.hpp"

#include <QFileDialog>
#include <QLabel>

namespace loopgraph {

QLabel* plainLabel(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QMessageBox::StandardButton ask(QWidget& window, const QString& text, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::Warning, "loopgraph", text, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(usual);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

QString askWhereToSave(QFileDialog& dialog, const std::function<QString(const QString&)>& complete) {
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    while (dialog.exec() == QDialog::Accepted) {
        const QString chosen = dialog.selectedFiles().front();
        QString path = complete(chosen);
        if (path == chosen || !QFileInfo::exists(path)) return path;
        const QString question =
            QFileDialog::tr("%1 is there already. Replace it?").arg(QFileInfo(path).fileName());
        const auto answer =
            ask(*dialog.parentWidget(), question, QMessageBox::Yes | QMessageBox::No, QMessageBox::No);
        if (answer == QMessageBox::Yes) return path;
    }
    return {};
}

}  // namespace loopgraph
