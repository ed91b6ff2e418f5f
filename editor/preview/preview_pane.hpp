#pragma once

#include <optional>

#include <QWidget>

#include "core/model/place.hpp"

namespace loopgraph {

class AreaEditor;
class Document;
class Form;

/// Shows the selected loop as the player will see it, a line of dialogue at a time.
class PreviewPane final : public QWidget {
public:
    explicit PreviewPane(Document& document);

    AreaEditor& picture() const { return *picture_; }
    /// Turns to the loop's own picture, and adds an area in the middle.
    void addArea();
    QSize sizeHint() const override { return {440, 280}; }

private:
    std::optional<std::size_t> loopToShow() const;
    std::size_t linesOfLoop() const;
    std::size_t lastLine() const;
    /// The loop has a page for each of its lines, and one without any, as they may hide what is to be
    /// clicked. The selected transition's follow.
    std::size_t pagesOfLoop() const;
    std::size_t pages() const;
    QString pageName() const;
    void followDocument();
    void followLine(const Place& owner, std::size_t line);
    void turnTo(std::size_t page);
    void turnBy(int offset);
    void addBar();

    void keyPressEvent(QKeyEvent* event) override;

    Document& document_;
    AreaEditor* picture_;
    Form* bar_;
    std::optional<std::size_t> loop_;
    std::optional<Place> transition_;
    std::size_t page_ = 0;
};

}  // namespace loopgraph
