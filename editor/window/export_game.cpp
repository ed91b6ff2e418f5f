#include "editor/window/export_game.hpp"

#include <atomic>
#include <memory>

#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QProgressBar>
#include <QPushButton>
#include <QThread>

#include "core/disk/game_file.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/typing.hpp"
#include "editor/tools/pack/game_files.hpp"
#include "editor/tools/pack/pack.hpp"
#include "editor/window/file_menu.hpp"

namespace loopgraph {
namespace {

constexpr auto exportGameTopic = "export-game";
constexpr int progressSteps = 100;

QString linesOf(const std::vector<std::string>& lines) {
    constexpr std::size_t mostShown = 6;
    QStringList shown;
    for (std::size_t i = 0; i < std::min(lines.size(), mostShown); ++i) shown << toQt(lines[i]);
    if (lines.size() > mostShown) shown << QObject::tr("And %1 more.").arg(lines.size() - mostShown);
    return shown.join('\n');
}

/// Asks where the game goes, and stays until it is there: what goes wrong can be tried again.
class ExportDialog final : public QDialog {
public:
    ExportDialog(QWidget& window, Document& document, FileMenu& files, Banner& banner)
        : QDialog(&window), document_(document), files_(files), banner_(banner) {
        setWindowTitle(tr("Export Game"));
        form_->addRow(
            new QLabel(tr("Makes a folder that plays the game on Linux, with nothing to install.")));
        const QFileInfo game(document.path());
        // Beside the game's folder: inside it, the copies of its scripts would pass for its own.
        const QFileInfo around(QFileInfo(game.absolutePath()).absolutePath());
        const QDir place(around.isWritable() ? around.filePath() : QDir::homePath());
        const QString name = toQt(gameNameOf(document.path().toStdString())) + "-linux";
        folder_ = addPath(tr("&Folder:"), "folder", [this, name] {
            const QString chosen =
                QFileDialog::getExistingDirectory(this, tr("Export Into"), folder() + "/..");
            return chosen.isEmpty() || pack::isPack(chosen.toStdString()) ? chosen
                                                                          : QDir(chosen).filePath(name);
        });
        folder_->setText(place.filePath(name));
        if (pack::hasBodies(document.game())) {
            program_ = addPath(tr("&Program:"), "program", [this, game] {
                return QFileDialog::getOpenFileName(this, tr("The Game's Program"), game.absolutePath());
            });
            program_->setPlaceholderText(tr("The one that you built, with the game's C++ bodies"));
        }

        status_->setObjectName("status");
        status_->setTextFormat(Qt::PlainText);
        status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        status_->setWordWrap(true);
        bar_->setRange(0, progressSteps);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        start_ = buttons->button(QDialogButtonBox::Ok);
        for (QWidget* row : std::initializer_list<QWidget*>{status_, bar_, buttons}) form_->addRow(row);
        start_->setDefault(true);
        form_->setSizeConstraint(QLayout::SetFixedSize);
        connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::start);
        connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
        connect(folder_, &QLineEdit::textChanged, this, [this] { offer(""); });
        offer("");
    }

    ~ExportDialog() override {
        isCancelled_ = true;
        if (worker_) worker_->wait();
    }

    void reject() override {
        isCancelled_ = true;
        if (!worker_) QDialog::reject();
    }

private:
    QLineEdit* addPath(const QString& label, const char* name, const std::function<QString()>& choose) {
        auto* path = new QLineEdit;
        path->setObjectName(name);
        path->setMinimumWidth(420);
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

    /// What is typed counts from the game's folder.
    QString resolved(const QString& path) const {
        if (path.startsWith("~/")) return QDir::homePath() + path.mid(1);
        return path.isEmpty() ? path : QFileInfo(document_.path()).dir().absoluteFilePath(path);
    }
    QString folder() const { return resolved(folder_->text()); }

    /// Waits for the user, with a button that says all that it will do.
    void offer(const QString& news) {
        replaces_ = pack::isPack(folder().toStdString());
        const QString deed = replaces_ ? tr("Replace") : tr("Export");
        start_->setText(document_.isModified() ? tr("Save and %1").arg(deed) : deed);
        status_->setText(news.isEmpty() && replaces_ ? tr("An earlier export is in that folder.") : news);
        setWorking(false);
        folder_->setFocus();
    }

    void setWorking(bool isWorking) {
        for (QWidget* input : inputs_) input->setEnabled(!isWorking);
        start_->setEnabled(!isWorking && !folder_->text().isEmpty());
        status_->setVisible(isWorking || !status_->text().isEmpty());
        bar_->setVisible(isWorking);
    }

    void start() {
        if (document_.isModified() && !files_.save()) return reject();
        pack::Order order{document_.path().toStdString(), folder().toStdString(),
                          program_ ? resolved(program_->text()).toStdString() : "", replaces_};
        order.progress = [this, shown = -1](std::string_view stage, double share) mutable {
            const int step = static_cast<int>(share * progressSteps);
            if (std::exchange(shown, step) != step) {
                QMetaObject::invokeMethod(this, [this, step, text = toQt(stage) + "…"] {
                    status_->setText(text);
                    bar_->setValue(step);
                });
            }
            return !isCancelled_;
        };
        worker_.reset(QThread::create([this, order] {
            try {
                report_ = pack::packGame(order);
            } catch (const std::exception& error) {
                report_ = {.errors = {error.what()}};
            }
        }));
        connect(worker_.get(), &QThread::finished, this, &ExportDialog::finish);
        setWorking(true);
        worker_->start();
    }

    void finish() {
        worker_->wait();
        worker_.reset();
        if (!report_.errors.empty())
            return isCancelled_ ? reject()
                                : offer(tr("The game was not exported.\n") + linesOf(report_.errors));

        QStringList lines{tr("The game is in %1.").arg(folder()), linesOf(report_.summary)};
        if (!report_.warnings.empty()) lines << linesOf(report_.warnings);
        const QString made = folder();
        banner_.post(
            exportGameTopic, lines.join('\n'),
            {{tr("Play It"), [made] { QProcess::startDetached(made + "/play", {}); }},
             {tr("Show the Folder"), [made] { QDesktopServices::openUrl(QUrl::fromLocalFile(made)); }},
             {tr("Close")}});
        accept();
    }

    Document& document_;
    FileMenu& files_;
    Banner& banner_;
    QFormLayout* form_ = new QFormLayout(this);
    QLabel* status_ = new QLabel;
    QProgressBar* bar_ = new QProgressBar;
    QLineEdit* folder_ = nullptr;
    QLineEdit* program_ = nullptr;
    QPushButton* start_ = nullptr;
    QList<QWidget*> inputs_;
    bool replaces_ = false;
    std::atomic<bool> isCancelled_ = false;
    pack::Report report_;  // The worker's while it runs.
    std::unique_ptr<QThread> worker_;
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
