
#include <QComboBox>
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
        addFormats();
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
        connect(output_, &QLineEdit::textChanged, this, &ExportDialog::refresh);
        document.isModified() ? showMessages({"The game must be saved before its files can be listed."})
                              : startPlan();
    }

private:
    /// The output's name decides, so the list only shows and changes its end.
    void addFormats() {
        formats_->setObjectName("format");
        formats_->addItems({tr("A web page: one file that plays in a browser, also on a phone"),
                            tr("A zip of that page, for itch.io"),
                            tr("A folder that plays on Linux, with nothing to install")});
        form_->addRow(tr("&Make:"), formats_);
        inputs_ << formats_;
        connect(formats_, &QComboBox::activated, this, [this](int index) {
            if (index == static_cast<int>(format())) return;
            output_->setText(
                QFileInfo(output()).dir().filePath(outputName(static_cast<pack::PackFormat>(index))));
        });
    }

    pack::PackFormat format() const { return pack::formatOf(output().toStdString()); }
    bool isForWeb() const { return format() != pack::PackFormat::Folder; }

    QString outputName(pack::PackFormat kind) const {
        const char* end = kind == pack::PackFormat::Page  ? ".html"
                          : kind == pack::PackFormat::Zip ? ".zip"
                                                          : "-linux";
        return toQt(gameNameOf(document_.path().toStdString())) + end;
    }

    QString chooseOutput() {
        if (isForWeb()) {
            return QFileDialog::getSaveFileName(this, tr("Export To"), output(),
                                                tr("For the web (*.html *.zip)"), nullptr,
                                                QFileDialog::DontConfirmOverwrite);
        }
        const QString chosen = QFileDialog::getExistingDirectory(this, tr("Export Into"), output() + "/..");
        return chosen.isEmpty() || pack::isPack(chosen.toStdString())
                   ? chosen
                   : QDir(chosen).filePath(outputName(format()));
    }

    void addPaths() {
        const QFileInfo game(document_.path());
        // Beside the game's folder: inside it, the copies of its scripts would pass for its own.
        const QFileInfo parent(QFileInfo(game.absolutePath()).absolutePath());
        const QDir place(parent.isWritable() ? parent.filePath() : QDir::homePath());
        output_ = addPath(tr("&To:"), "output", [this] { return chooseOutput(); });
        const bool suitsTheWeb = pack::hasWebRuntime() && !hasCppBodies(document_.game());
        output_->setText(
            place.filePath(outputName(suitsTheWeb ? pack::PackFormat::Page : pack::PackFormat::Folder)));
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
    QString output() const { return resolved(output_->text()); }

    /// The button says all that it will do.
    void refresh() {
        // Only a game with C++ is checked differently for the web.
        if (program_ && isForWeb() != isPlannedForWeb_) isPlanned_ = false;
        formats_->setCurrentIndex(static_cast<int>(format()));
        replaces_ = pack::isPack(output().toStdString());
        next_->setText(isPlanned_               ? (replaces_ ? tr("Replace") : tr("Export"))
                       : document_.isModified() ? tr("Save and Check")
                                                : tr("Check"));
        next_->setEnabled(!isWorking_ && !output_->text().isEmpty());
        for (QWidget* input : inputs_) input->setEnabled(!isWorking_);
        if (program_ && isForWeb()) program_->setEnabled(false);
        messages_->setVisible(!messages_->document()->isEmpty());
        stage_->setVisible(isWorking_);
        bar_->setVisible(isWorking_);
    }

    void showMessages(const std::vector<std::string>& lines) {
        // The folder is the same in every line, and often longer than the rest.
        messages_->setPlainText(toQt(join(lines, "\n")).remove(QFileInfo(document_.path()).path() + '/'));
        isWorking_ = false;
        refresh();
        output_->setFocus();
    }

    /// `work` runs in the background, and gives what is then to be done on this thread.
    void startWork(const std::function<std::function<void()>(const pack::PackOptions&)>& work) {
        pack::PackOptions options{document_.path().toStdString(), output().toStdString(),
                                  program_ && !isForWeb() ? resolved(program_->text()).toStdString() : "",
                                  replaces_, isForWeb()};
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
        isPlannedForWeb_ = isForWeb();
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
        const QString made = output();
        QStringList lines{tr("The game is in %1.").arg(made), toQt(result.summary)};
        constexpr qsizetype mostLines = 8;
        for (const std::string& warning : result.warnings) lines << toQt(warning);
        const auto open = [](const QString& path) { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); };
        const QString folder = isForWeb() ? QFileInfo(made).path() : made;
        std::vector<Banner::NoticeButton> actions{{tr("Show the Folder"), [=] { open(folder); }},
                                                  {tr("Close")}};
        if (format() == pack::PackFormat::Page)
            actions.insert(actions.begin(), {tr("Play It"), [=] { open(made); }});
        if (!isForWeb())
            actions.insert(actions.begin(),
                           {tr("Play It"), [made] { QProcess::startDetached(made + "/play", {}); }});
        banner_.post(exportGameTopic, lines.mid(0, mostLines).join('\n'), actions);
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
    QComboBox* formats_ = new QComboBox;
    QLineEdit* output_ = nullptr;
    QLineEdit* program_ = nullptr;
    QPushButton* next_ = nullptr;
    QList<QWidget*> inputs_;
    bool replaces_ = false;
    bool isPlanned_ = false;
    bool isPlannedForWeb_ = false;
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
