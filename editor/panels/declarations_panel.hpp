#pragma once

#include <QScrollArea>

namespace loopgraph {

class Document;

/// The game's actions and variables, and where each is used.
class DeclarationsPanel final : public QScrollArea {
    Q_OBJECT

public:
    explicit DeclarationsPanel(Document& document);

    QSize sizeHint() const override { return {290, 500}; }
};

}  // namespace loopgraph
