#pragma once

#include <QWidget>

#include "editor/findings/live_check.hpp"

class QLabel;
class QListWidget;
class QPushButton;

namespace loopgraph {

class Canvas;

/// Lists what the check has found, or what it has proved, and marks the findings on the canvas.
class FindingsPanel final : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Canvas& canvas);

    /// Goes to the finding after the chosen one.
    void chooseNext();
    QSize sizeHint() const override { return {600, 90}; }

signals:
    void countChanged(int count);
    void playRequested(const QString& witness);

private:
    void showResult();
    void showStatus(const QString& iconName, const QString& text);
    void markCanvas();
    void showChosen();
    void allowChosen();
    void playChosen();
    const CheckFinding* chosen() const;
    /// The chosen finding and the others of the same problem.
    std::vector<const CheckFinding*> chosenProblem() const;
    std::optional<Place> placeNow(const Place& checked) const;

    Canvas& canvas_;
    Document& document_;
    LiveCheck check_;
    QWidget* statusBox_;
    QLabel* statusIcon_;
    QLabel* status_;
    QListWidget* list_;
    QPushButton* play_;
    QPushButton* allow_;
    QPushButton* create_;
};

}  // namespace loopgraph
