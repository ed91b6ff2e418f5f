#include "editor/scripts/build_panel.hpp"

#include <csignal>

#include <QFontDatabase>
#include <QRegularExpression>

#include <unistd.h>

#include "editor/scripts/cpp_source.hpp"
#include "editor/shell/appearance.hpp"

namespace loopgraph {

BuildPanel::BuildPanel() {
    setObjectName("buildOutput");
    setAccessibleName(tr("Build output"));
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setMinimumHeight(24);
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setPointSizeF(font().pointSizeF());
    setFont(code);

    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setStandardInputFile(QProcess::nullDevice());
    // A group of its own, by which cancel() reaches the compilers.
    process_.setChildProcessModifier([] { ::setpgid(0, 0); });
    connect(&process_, &QProcess::readyRead, this, [this] {
        while (process_.canReadLine()) addLine(QString::fromLocal8Bit(process_.readLine()).chopped(1));
    });
    connect(&process_, &QProcess::finished, this, [this](int exitCode, QProcess::ExitStatus status) {
        if (process_.bytesAvailable() > 0) addLine(QString::fromLocal8Bit(process_.readAll()));
        const bool isOk = exitCode == 0 && status == QProcess::NormalExit;
        isOk && !calls_.isEmpty() ? startNext() : finish(isOk);
    });
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError cause) {
        if (cause != QProcess::FailedToStart) return;
        addLine(tr("error: cmake cannot be started. Install it, and a C++ compiler."));
        finish(false);
    });
    const auto follow = [this](const QListWidgetItem* row) {
        if (const auto place = sourceLineIn(row->text(), folder_)) emit lineClicked(place->path, place->line);
    };
    connect(this, &QListWidget::itemClicked, this, follow);
    connect(this, &QListWidget::itemActivated, this, follow);
}

BuildPanel::~BuildPanel() {
    cancel();
}

void BuildPanel::build(const QString& folder, const QList<QStringList>& calls) {
    cancel();
    clear();
    firstError_ = nullptr;
    folder_ = folder;
    calls_ = calls;
    process_.setWorkingDirectory(folder);
    startNext();
}

void BuildPanel::cancel() {
    if (process_.state() == QProcess::NotRunning) return;
    const QSignalBlocker blocker(process_);
    if (process_.waitForStarted()) ::kill(-static_cast<pid_t>(process_.processId()), SIGTERM);
    process_.waitForFinished(2000);
    process_.close();
}

void BuildPanel::startNext() {
    const QStringList arguments = calls_.takeFirst();
    addLine("cmake " + arguments.join(' '));
    process_.start("cmake", arguments);
}

void BuildPanel::finish(bool isOk) {
    if (isOk) return emit succeeded();
    if (firstError_) {
        setCurrentItem(firstError_);
        scrollToItem(firstError_, PositionAtTop);
    }
    emit failed();
}

void BuildPanel::addLine(const QString& text) {
    constexpr int mostLines = 5000;
    static const QRegularExpression errorMark(R"(\berror:|^CMake Error|undefined reference)");
    if (count() == mostLines) return;
    auto* row = new QListWidgetItem(QString(text).remove(folder_ + '/'), this);
    if (sourceLineIn(row->text(), folder_)) row->setForeground(palette().link());
    if (text.contains(errorMark)) {
        row->setIcon(icon("error"));
        if (!firstError_) firstError_ = row;
    }
    if (!firstError_) scrollToBottom();
}

}  // namespace loopgraph
