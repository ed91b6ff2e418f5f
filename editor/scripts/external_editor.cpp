#include "editor/scripts/external_editor.hpp"

#include <QDesktopServices>
#include <QInputDialog>
#include <QProcess>
#include <QSettings>
#include <QUrl>

#include "editor/scripts/cpp_source.hpp"

namespace loopgraph {
namespace {

constexpr auto setting = "ownEditor";

}  // namespace

std::optional<QString> openInExternalEditor(const QString& file, int line) {
    const QString command = QSettings().value(setting).toString();
    // Split before the file is put in, and run by no shell, so that its name can be anything.
    QStringList words = QProcess::splitCommand(command);
    if (words.isEmpty()) {
        // A game can name any file as its script, and the desktop would run some kinds.
        if ((file.endsWith(".lua") || isCppFile(file)) &&
            QDesktopServices::openUrl(QUrl::fromLocalFile(file)))
            return std::nullopt;
        return QObject::tr("The desktop has no editor for %1.").arg(file);
    }
    const QString program = words.takeFirst();
    if (!command.contains("{file}")) words << "{file}";
    words.replaceInStrings("{line}", QString::number(line)).replaceInStrings("{file}", file);
    if (QProcess::startDetached(program, words)) return std::nullopt;
    return QObject::tr("Your editor, %1, cannot be started.").arg(program);
}

bool chooseExternalEditor(QWidget& window) {
    bool isChosen = false;
    const QString command = QInputDialog::getText(
        &window, QObject::tr("Choose My Editor"),
        QObject::tr("The command that opens a script, such as:  code --goto {file}:{line}\n"
                    "Leave it empty for the desktop's own choice."),
        QLineEdit::Normal, QSettings().value(setting).toString(), &isChosen);
    if (isChosen) QSettings().setValue(setting, command);
    return isChosen;
}

}  // namespace loopgraph
