#include "editor/scripts/cpp_source.hpp"

#include <algorithm>

#include <QDir>
#include <QRegularExpression>

namespace loopgraph {
namespace {

struct SourceMatch {
    SourceLine place;
    QString captured;
};

std::optional<SourceMatch> searchFiles(const QDir& folder, const QFileInfoList& files,
                                       const QString& pattern) {
    constexpr qint64 mostBytes = 1 << 22;
    const QRegularExpression wanted(pattern);
    for (const QFileInfo& info : files) {
        QFile file(info.filePath());
        if (!file.open(QIODevice::ReadOnly)) continue;
        const QString text = QString::fromUtf8(file.read(mostBytes));
        const QRegularExpressionMatch match = wanted.match(text);
        if (!match.hasMatch()) continue;
        const int line = static_cast<int>(text.left(match.capturedStart()).count('\n')) + 1;
        return SourceMatch{{folder.relativeFilePath(info.filePath()), line}, match.captured(1)};
    }
    return std::nullopt;
}

}  // namespace

bool isCppFile(const QString& path) {
    static const QStringList suffixes{"cpp", "cc", "cxx", "c", "hpp", "hh", "hxx", "h"};
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

QFileInfoList cppFilesIn(const QString& folder) {
    constexpr qsizetype mostFolders = 500;
    QFileInfoList files;
    QStringList folders{folder};
    for (qsizetype i = 0; i < std::min(folders.size(), mostFolders); ++i) {
        const QDir inside(folders[i]);
        if (i > 0 && inside.exists("CMakeCache.txt")) continue;
        for (const QFileInfo& entry : inside.entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (entry.isDir()) folders << entry.filePath();
            if (entry.isFile() && isCppFile(entry.fileName())) files << entry;
        }
    }
    return files;
}

std::optional<SourceLine> findBodySource(const QString& folder, const QString& body) {
    const QFileInfoList files = cppFilesIn(folder);
    for (const QFileInfo& file : files) {
        if (file.completeBaseName() == body && file.suffix().startsWith('c'))
            return SourceLine{QDir(folder).relativeFilePath(file.filePath())};
    }
    const QString name = QRegularExpression::escape('"' + body + '"');
    const auto maker =
        searchFiles(folder, files, name + R"([^;"]*?(?:makeBody|make_unique)<(?:\w+::)*(\w+))");
    auto found =
        maker ? searchFiles(folder, files,
                            QString(R"(\b%1::\w+\(|\b(?:class|struct)\s+%1\b[^;]*\{)").arg(maker->captured))
              : std::nullopt;
    if (!found) found = maker ? maker : searchFiles(folder, files, name);
    return found ? std::optional(found->place) : std::nullopt;
}

std::optional<SourceLine> sourceLineIn(const QString& message, const QString& folder) {
    // A path may hold spaces, so each start before `:LINE` is tried, the earliest first.
    static const QRegularExpression lineNumber(R"(:(\d+)\b)");
    const QRegularExpressionMatch match = lineNumber.match(message);
    const QDir inside(QDir(folder).canonicalPath());
    for (QString path = message.left(match.hasMatch() ? match.capturedStart() : 0); !path.isEmpty();
         path = path.section(' ', 1)) {
        const QFileInfo file(inside, path);
        const QString relative = inside.relativeFilePath(file.canonicalFilePath());
        if (file.isFile() && !relative.startsWith("../"))
            return SourceLine{relative, match.captured(1).toInt()};
    }
    return std::nullopt;
}

bool hasCppChangedSince(const QString& folder, const QDateTime& time) {
    return std::ranges::any_of(cppFilesIn(folder),
                               [&](const QFileInfo& file) { return file.lastModified() > time; });
}

}  // namespace loopgraph
