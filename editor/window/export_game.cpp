
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QProgressBar>
#include <QPushButton>

#include "core/assets/game_assets.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/document/background_worker.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/text_entry.hpp"
#include "editor/window/export_file_list.hpp"
#include "editor/window/file_menu.hpp"
#include "editor/window/menu_commands.hpp"

namespace loopgraph {
namespace {

constexpr auto exportGameTopic = "export-game";
constexpr int progressSteps = 100;

/// Checks the game and lists its files, then exports the ticked ones. It stays open on failure.
class ExportDialog final : public QDialog {
public:
    ExportDialog(QWidget& window, Document& document, FileMenu& files, Banner& banner)
        : QDialog(&window), document_(document), files_(files), banner_(banner) {
        setWindowTitle(tr("Export Game"));
        form_->addRow(
            new QLabel(tr("Makes a folder that plays the game on Linux, with nothing to install.")));
        addPaths();
        messages_->setObjectName("messages");
        messages_->setReadOnly(true);
        messages_->setMaximumHeight(5 * fontMetrics().lineSpacing());
        bar_->setRange(0, progressSteps);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        next_ = buttons->button(QDialogButtonBox::Ok);
        inputs_ << list_;
        for (QWidget* row : std::initializer_list<QWidget*>{list_, messages_, stage_, bar_, buttons})
            form_->addRow(row);
        next_->setDefault(true);
        resize(700, 520);
        connect(buttons, &QDialogButtonBox::accepted, this,
                [this] { isPlanned_ ? startExport() : startPlan(); });
        connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
        connect(folder_, &QLineEdit::textChanged, this, &ExportDialog::refresh);
        document.isModified() ? showMessages({"The game must be saved before its files can be listed."})
                              : startPlan();
    }

private:
    void addPaths() {
        const QFileInfo game(document_.path());
        // Beside the game's folder: inside it, the copies of its scripts would pass for its own.
        const QFileInfo parent(QFileInfo(game.absolutePath()).absolutePath());
        const QDir place(parent.isWritable() ? parent.filePath() : QDir::homePath());
        const QString name = toQt(gameNameOf(document_.path().toStdString())) + "-linux";
        folder_ = addPath(tr("&Folder:"), "folder", [this, name] {
            const QString chosen =
                QFileDialog::getExistingDirectory(this, tr("Export Into"), folder() + "/..");
            return chosen.isEmpty() || pack::isPack(chosen.toStdString()) ? chosen
                                                                          : QDir(chosen).filePath(name);
        });
        folder_->setText(place.filePath(name));
        if (!hasCppBodies(document_.game())) return;
        program_ = addPath(tr("&Program:"), "program", [this, game] {
            return QFileDialog::getOpenFileName(this, tr("The Game's Program"), game.absolutePath());
        });
        program_->setPlaceholderText(tr("The one that you built, with the game's C++ bodies"));
        connect(program_, &QLineEdit::textChanged, this, [this] {
            isPlanned_ = false;
            refresh();
        });
    }

    QLineEdit* addPath(const QString& label, const char* name, const std::function<QString()>& choose) {
        auto* path = new QLineEdit;
        path->setObjectName(name);
        auto* browse = new QPushButton(tr("Choose…"));
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [path, choose] {
            if (const QString chosen = choose(); !chosen.isEmpty()) path->setText(chosen);
        });
        auto* row = new QHBoxLayout;
        row->addWidget(path);
        row->addWidget(browse);
        auto* caption = new QLabel(label);
        caption->setBuddy(path);
        form_->addRow(caption, row);
        inputs_ << path << browse;
        return path;
    }

    /// A relative path starts at the game's folder.
    QString resolved(const QString& path) const {
        if (path.startsWith("~/")) return QDir::homePath() + path.mid(1);
        return path.isEmpty() ? path : QFileInfo(document_.path()).dir().absoluteFilePath(path);
    }
    QString folder() const { return resolved(folder_->text()); }

    /// The button says all that it will do.
    void refresh() {
        replaces_ = pack::isPack(folder().toStdString());
        next_->setText(isPlanned_               ? (replaces_ ? tr("Replace") : tr("Export"))
                       : document_.isModified() ? tr("Save and Check")
                                                : tr("Check"));
        next_->setEnabled(!isWorking_ && !folder_->text().isEmpty());
        for (QWidget* input : inputs_) input->setEnabled(!isWorking_);
        messages_->setVisible(!messages_->document()->isEmpty());
        stage_->setVisible(isWorking_);
        bar_->setVisible(isWorking_);
    }

    void showMessages(const std::vector<std::string>& lines) {
        // The folder is the same in every line, and often longer than the rest.
        messages_->setPlainText(toQt(join(lines, "\n")).remove(QFileInfo(document_.path()).path() + '/'));
        isWorking_ = false;
        refresh();
        folder_->setFocus();
    }

    /// `work` runs in the background, and gives what is then to be done on this thread.
    void startWork(const std::function<std::function<void()>(const pack::PackOptions&)>& work) {
        pack::PackOptions options{document_.path().toStdString(), folder().toStdString(),
                                  program_ ? resolved(program_->text()).toStdString() : "", replaces_};
        isWorking_ = true;
        refresh();
        worker_.start([this, work, options](const BackgroundWorker::Job& job) mutable {
            options.progress = [&, shown = -1](std::string_view stage, double share) mutable {
                const int step = static_cast<int>(share * progressSteps);
                if (std::exchange(shown, step) != step) {
                    job.report([this, step, text = toQt(stage) + "…"] {
                        stage_->setText(text);
                        bar_->setValue(step);
                    });
                }
                return !job.stop.stop_requested();
            };
            try {
                job.report(work(options));
            } catch (const std::exception& error) {
                job.report([this, cause = std::string(error.what())] { showMessages({cause}); });
            }
        });
    }

    void startPlan() {
        if (document_.isModified() && !files_.save()) return reject();
        startWork([this](const pack::PackOptions& options) {
            return [this, plan = pack::planPack(options)] {
                isPlanned_ = plan.errors.empty();
                list_->showPlan(plan);
                showMessages(isPlanned_ ? plan.warnings : plan.errors);
            };
        });
    }

    void startExport() {
        list_->rememberTicks();
        startWork([this, plan = list_->tickedPlan()](const pack::PackOptions& options) {
            return [this, result = pack::writePack(plan, options)] { finishExport(result); };
        });
    }

    void finishExport(const pack::PackResult& result) {
        const QString made = folder();
        QStringList lines{tr("The game is in %1.").arg(made), toQt(result.summary)};
        constexpr qsizetype mostLines = 8;
        for (const std::string& warning : result.warnings) lines << toQt(warning);
        banner_.post(
            exportGameTopic, lines.mid(0, mostLines).join('\n'),
            {{tr("Play It"), [made] { QProcess::startDetached(made + "/play", {}); }},
             {tr("Show the Folder"), [made] { QDesktopServices::openUrl(QUrl::fromLocalFile(made)); }},
             {tr("Close")}});
        accept();
    }

    Document& document_;
    FileMenu& files_;
    Banner& banner_;
    QFormLayout* form_ = new QFormLayout(this);
    ExportFileList* list_ = new ExportFileList(document_.path());
    QPlainTextEdit* messages_ = new QPlainTextEdit;
    QLabel* stage_ = new QLabel;
    QProgressBar* bar_ = new QProgressBar;
    QLineEdit* folder_ = nullptr;
    QLineEdit* program_ = nullptr;
    QPushButton* next_ = nullptr;
    QList<QWidget*> inputs_;
    bool replaces_ = false;
    bool isPlanned_ = false;
    bool isWorking_ = false;
    BackgroundWorker worker_;
};

}  // namespace

void addExportGame(QWidget& window, Commands& commands, QMenu* menu, Document& document, FileMenu& files,
                   Banner& banner) {
    const auto exportGame = [&] {
        finishTyping();
        if (document.path().isEmpty() && !files.saveAs()) return;
        banner.withdraw(exportGameTopic);
        ExportDialog(window, document, files, banner).exec();
    };
    commands.add(menu, {"export-game", QObject::tr("Export &Game…"), {}, exportGame});
}

}  // namespace loopgraph
