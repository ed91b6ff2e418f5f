#pragma once

#include <string>
#include <string_view>

#include <QDir>
#include <QTemporaryDir>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"

namespace loopgraph::test {

/// A temporary folder, whose name is as awkward as a user's may be.
class ScratchFolder {
public:
    std::string path(std::string_view relative = "") const {
        return concat(folder_.path().toStdString(), "/", relative);
    }

    /// Makes the folders on the way too, and gives the file's path.
    std::string write(std::string_view relative, std::string_view bytes) const {
        std::string file = path(relative);
        QDir().mkpath(QFileInfo(QString::fromStdString(file)).path());
        writeAtomically(file, bytes);
        return file;
    }

    /// The names at its top, hidden ones too, with spaces between them.
    std::string listing() const {
        const auto all = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
        return QDir(folder_.path()).entryList(all, QDir::Name).join(' ').toStdString();
    }

private:
    QTemporaryDir folder_{QDir::tempPath() + "/Мои игры café XXXXXX"};
};

}  // namespace loopgraph::test
