#pragma once

#include <string>
#include <vector>

#include <QProcess>

#include "tests/support/games.hpp"

namespace loopgraph::test {

/// One call of the real `loopgraph` program.
class Call {
public:
    /// `shell` is a line of sh in which `"$@"` is the call, for pipes and redirections.
    explicit Call(const std::vector<std::string>& arguments, const char* shell = R"(exec "$@")") {
        QStringList all{"-c", shell, "sh", QString::fromStdString(programPath("loopgraph"))};
        for (const std::string& argument : arguments) all << QString::fromStdString(argument);
        process_.start("sh", all);
    }

    /// Leaves the input open until that has been printed. False if it never is.
    bool waitFor(std::string_view text) {
        while (out.find(text) == std::string::npos) {
            if (!process_.waitForReadyRead(patience)) return false;
            out += process_.readAllStandardOutput().toStdString();
        }
        return true;
    }

    /// Ends the input with that text. Gives the exit status, or -1 for a crash or a hang.
    int finish(const std::string& input = "") {
        process_.write(QByteArray::fromStdString(input));
        process_.closeWriteChannel();
        process_.waitForFinished(patience);
        out += process_.readAllStandardOutput().toStdString();
        err += process_.readAllStandardError().toStdString();
        const bool exited =
            process_.state() == QProcess::NotRunning && process_.exitStatus() == QProcess::NormalExit;
        return exited ? process_.exitCode() : -1;
    }

    std::string out;
    std::string err;

private:
    static constexpr int patience = 60'000;

    QProcess process_;
};

}  // namespace loopgraph::test
