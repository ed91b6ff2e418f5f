#pragma once

#include <stdexcept>

#include <QProcess>

#include "core/model/text.hpp"
#include "tests/support/games.hpp"

// For the benchmarks that run the scene in swarm/ in other programs.

namespace loopgraph::bench {

inline QString swarmPath(std::string_view relative) {
    return QString::fromStdString(test::sourcePath(concat("tests/bench/swarm/", relative)));
}

inline QByteArray outputOf(QProcess& process) {
    if (!process.waitForFinished() || process.exitCode() != 0) {
        throw std::runtime_error(concat(process.program().toStdString(),
                                        " has failed: ", process.readAllStandardError().toStdString()));
    }
    return process.readAllStandardOutput().trimmed();
}

}  // namespace loopgraph::bench
