#pragma once

#include <QWidget>

#include "editor/document/background_worker.hpp"
#include "editor/tools/fixes/fixes.hpp"

class QBoxLayout;
class QLabel;
class QPushButton;

namespace loopgraph {

class Canvas;
class Document;
class FindingsList;
class LiveCheck;
class Route;

/// Lists what the check has found, or what it has proved, marks the findings on the canvas, and offers fixes.
class FindingsPanel final : public QWidget {
    Q_OBJECT

public:
    FindingsPanel(Canvas& canvas, LiveCheck& check, Route& route);

    /// Goes to the finding after the chosen one.
    void chooseNext();
    QSize sizeHint() const override { return {600, 90}; }

signals:
    void countChanged(int count);
    void playRequested(const QString& witness);
    /// The line is 0 for none.
    void scriptRequested(const QString& path, int line);
    /// A fix has changed the script that was last requested, whose own history can undo that.
    void scriptFixed();
    void ruleRequested(std::size_t index);

private:
    void layOut();
    void showResult();
    void showStatus(const QString& iconName, const QString& text);
    void markCanvas();
    void showChosen();
    void offerFixes(const std::vector<Fix>& fixes);
    void apply(const Fix& fix);
    void allowChosen();
    void playChosen();
    /// The first finding of the chosen row, if there is one.
    const CheckFinding* chosen() const;

    Canvas& canvas_;
    Document& document_;
    LiveCheck& check_;
    Route& route_;
    QWidget* statusBox_;
    QLabel* statusIcon_;
    QLabel* status_;
    QPushButton* longer_;
    FindingsList* list_;
    QBoxLayout* fixes_;
    QPushButton* play_;
    QPushButton* allow_;
    QPushButton* create_;
    QPushButton* editRule_;
    BackgroundWorker fixSearch_;
};

}  // namespace loopgraph
