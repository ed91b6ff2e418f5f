#pragma once

#include <QObject>

#include "editor/tools/edit/mentions.hpp"

class QTimer;

namespace loopgraph {

class Banner;
class Document;
class ScriptPane;

/// Shows where scripts and play files still use a renamed or deleted name, and offers to rewrite them.
class RenameNotice final : public QObject {
    Q_OBJECT

public:
    RenameNotice(Document& document, Banner& banner, ScriptPane& pane);

private:
    struct FileMentions {
        Rename rename;
        QString path;
        std::vector<Mention> mentions;
    };

    /// What Rename There Too has done to one file, so that it can be undone and redone with the rename.
    struct FileRewrite {
        Rename rename;
        QString path;
        std::string before;
        std::string after;
    };

    std::vector<FileMentions> search(const std::vector<PendingRename>& renames) const;
    void refresh();
    void showNext();
    void rewrite();
    void followUndo();
    void dismiss();

    Document& document_;
    Banner& banner_;
    ScriptPane& pane_;
    RenameLog log_;
    std::vector<FileRewrite> rewrites_;
    QTimer* delay_;
    std::size_t shown_ = 0;
    bool isPosted_ = false;
};

}  // namespace loopgraph
