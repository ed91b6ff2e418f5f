#pragma once

#include <memory>
#include <optional>

#include <QObject>
#include <QThreadPool>

#include "core/model/game.hpp"
#include "editor/document/folder_watch.hpp"

class QFile;
class QTimer;

namespace loopgraph {

class Document;
class DocumentFile;

/// Tells versions of a file apart.
std::string fingerprintOf(const std::optional<std::string>& bytes);

/// Keeps a copy of a document's unsaved work, which outlives the editor only if that dies.
class Recovery final : public QObject {
    Q_OBJECT

public:
    /// The work of an editor that died. While this lives, no other editor offers it.
    struct LostWork {
        Game game;
        FileTexts scripts;
        FileTexts bases;  ///< The fingerprints of the files that the work began from; the game's has no name.
        QString path;     ///< Of the game's file; empty if it had none.
        QString stem;
        std::shared_ptr<QFile> lock;
    };

    Recovery(Document& document, const DocumentFile& file);
    /// Removes the copy.
    ~Recovery() override;

    /// The one for that file if there is one, else the newest.
    static std::optional<LostWork> findLostWork(const QString& preferredPath);
    /// The one that had that name().
    static std::optional<LostWork> lostWorkNamed(const QString& name);
    const QString& name() const { return stem_; }
    /// Brings the copy up to date at once. False if it cannot be written.
    bool flush();
    /// Removes the dead editor's copy, but only if the document's own copy is safe.
    void remove(const LostWork& work);

signals:
    void failed(const QString& reason);

private:
    void refresh();

    Document& document_;
    const DocumentFile& file_;
    QString stem_;
    std::shared_ptr<QFile> lock_;
    QTimer* delay_;
    bool isSafe_ = true;  // Whether the last copy was written. Only the writer uses it while it works.
    QThreadPool writer_;  // One thread, so that writes and removals keep their order.
};

}  // namespace loopgraph
