#pragma once

#include <csignal>

#include <QProcess>
#include <QTest>

#include "tests/support/games.hpp"

namespace loopgraph::test {

constexpr int patience = 60'000;

/// A program with a window, which gets real keys from the X server. It is one of ours, or has a whole path.
class Running {
public:
    explicit Running(const QStringList& arguments, const QStringList& environment = {},
                     std::string_view program = "loopgraph-player") {
        const std::string path = program.starts_with('/') ? std::string(program) : programPath(program);
        process_.start("env", environment + QStringList(QString::fromStdString(path)) + arguments);
    }

    /// -1 for a crash or a hang.
    int status() {
        if (process_.state() != QProcess::NotRunning && !process_.waitForFinished(patience)) return -1;
        return process_.exitStatus() == QProcess::NormalExit ? process_.exitCode() : -1;
    }
    const QString& output() { return output_ += process_.readAllStandardOutput(); }
    const QString& messages() { return messages_ += process_.readAllStandardError(); }
    bool isRunning() { return !process_.waitForFinished(300) && process_.state() == QProcess::Running; }

    [[nodiscard]] bool prints(const QString& words) {
        return QTest::qWaitFor([&] { return output().contains(words); }, patience);
    }

    /// Gives its window the keyboard, and has xdotool do that.
    [[nodiscard]] bool gets(const QString& command) {
        const QString window = QString("search --all --onlyvisible --pid %1 --name . windowfocus --sync ")
                                   .arg(process_.processId());
        // The search fails if one of Qt's short-lived windows goes while it looks.
        const auto focuses = [&] {
            return QProcess::execute("xdotool", window.split(' ', Qt::SkipEmptyParts)) == 0;
        };
        return QTest::qWaitFor(focuses, patience) && QProcess::execute("xdotool", command.split(' ')) == 0;
    }

    void signal(int number) { ::kill(static_cast<pid_t>(process_.processId()), number); }

private:
    QProcess process_;
    QString output_;
    QString messages_;
};

}  // namespace loopgraph::test
