#pragma once

#include <QScrollArea>

namespace loopgraph {

class Document;

/// Edits every field of what is selected, or the game's settings when nothing is.
class Inspector final : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    /// Focuses the selected transition's trigger, or in the label or text of anything else.
    void editTrigger();
    QSize sizeHint() const override { return {290, 500}; }

private:
    class InspectorPages;
    InspectorPages* pages_;
};

}  // namespace loopgraph
