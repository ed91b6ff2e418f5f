#pragma once

#include <QWidget>

namespace loopgraph {

class Document;

/// The tree of groups and loops, with a search.
class Outline final : public QWidget {
    Q_OBJECT

public:
    explicit Outline(Document& document, QWidget* parent = nullptr);

    void focusSearch();
    QSize sizeHint() const override { return {190, 500}; }

private:
    QWidget* search_;
};

}  // namespace loopgraph
