#pragma once

#include <memory>
#include <string>

#include "core/disk/save.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

namespace loopgraph::test {

/// The folder of one game's save, with a name that would mean something in a URI.
struct SaveFolder {
    std::unique_ptr<Save> open() {
        return std::make_unique<Save>(SaveLocation{path},
                                      [this](const std::string& warning) { warnings += warning + "\n"; });
    }

    /// Commits one step. Says whether it reached the disk.
    bool write(const SavedValues& variables, const StoredValues& values = {}) {
        const auto save = open();
        for (const auto& [key, value] : values) save->put(key, value);
        save->commit(variables);
        return save->flush();
    }

    std::string file() const { return path + "/save.sqlite"; }
    std::string listing() const {
        return QDir(QString::fromStdString(path))
            .entryList(QDir::Files | QDir::Hidden)
            .join(' ')
            .toStdString();
    }

    ScratchFolder scratch;
    std::string path = scratch.path("100% ?#");
    std::string warnings;
};

}  // namespace loopgraph::test
