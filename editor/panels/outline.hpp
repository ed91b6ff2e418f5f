#pragma once

#include <QWidget>

namespace loopgraph {

class Document;

/// The tree of groups and loops, with a search.
class OutlinePanel final : public QWidget {
    Q_OBJECT

public:
    explicit OutlinePanel(Document& document);

    void focusSearch();
    /// For the window to give it the canvas's commands and context menu.
    QWidget& list() const { return *list_; }
    QSize sizeHint() const override { return {190, 500}; }

private:
    QWidget* search_;
    QWidget* list_;
};

}  // namespace loopgraph
