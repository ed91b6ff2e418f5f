#pragma once

#include <memory>
#include <optional>

#include <QObject>
#include <QThreadPool>

#include "core/model/game.hpp"
#include "editor/document/folder_watch.hpp"

class QLockFile;
class QTimer;

namespace loopgraph {

class Document;

/// Keeps a copy of a document's unsaved work, which outlives the editor only if that dies.
class Recovery final : public QObject {
    Q_OBJECT

public:
    /// The work of an editor that died. While this lives, no other editor offers it.
    struct Orphan {
        Game game;
        FileTexts scripts;
        QString path;  ///< Of the game's file; empty if it had none.
        QString stem;
        std::shared_ptr<QLockFile> lock;
    };

    explicit Recovery(Document& document);
    /// Removes the copy.
    ~Recovery() override;

    /// The one for that file if there is one, else the newest.
    static std::optional<Orphan> findOrphan(const QString& preferredPath);
    /// Removes the orphan, but only if the document's own copy is safe.
    void dismiss(const Orphan& orphan);

signals:
    void failed(const QString& reason);

private:
    void refresh();

    Document& document_;
    QString stem_;
    std::unique_ptr<QLockFile> lock_;
    QTimer* delay_;
    bool isSafe_ = true;  // The writer's, while it works.
    QThreadPool writer_;  // One thread, so that writes and removals keep their order.
};

}  // namespace loopgraph
