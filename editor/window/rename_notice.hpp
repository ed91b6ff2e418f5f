#pragma once

#include <QObject>

#include "editor/tools/edit/mentions.hpp"

class QTimer;

namespace loopgraph {

class Banner;
class Document;
class ScriptPane;

/// After a rename, tells where the old name still stands in play files and scripts, and offers to change it.
class RenameNotice final : public QObject {
    Q_OBJECT

public:
    RenameNotice(Document& document, Banner& banner, ScriptPane& pane);

private:
    struct File {
        QString path;
        std::string text;
        std::vector<Mention> mentions;
    };

    /// Those that mention an old name.
    std::vector<File> search();
    void tell();
    void showNext();
    void rewrite();
    void forget();

    Document& document_;
    Banner& banner_;
    ScriptPane& pane_;
    RenameLog log_;
    QTimer* pause_;
    std::size_t shown_ = 0;
    bool isTelling_ = false;
};

}  // namespace loopgraph
