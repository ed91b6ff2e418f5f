#pragma once

#include "core/check/check.hpp"
#include "editor/document/background_worker.hpp"
#include "editor/panels/form.hpp"

namespace loopgraph {

class Document;
class LiveCheck;
class Route;

/// Asks in the background whether some play makes a condition true. An edit of the game drops the answer.
class QuestionBox final : public Form {
    Q_OBJECT

public:
    QuestionBox(Document& document, const LiveCheck& check, Route& route);

    void ask(double seconds = CheckOptions{}.seconds);

signals:
    void playRequested(const QString& play);

private:
    void addAnswerRow();
    void showAnswer(Reachability answer);
    void showRoute();
    void forgetAnswer(const QString& remark);
    void keepAsRule(RuleKind kind);
    void keyPressEvent(QKeyEvent* event) override;

    Document& document_;
    Route& route_;
    std::string question_;
    Game askedOf_;
    double seconds_ = 0;
    std::optional<Reachability> answer_;
    QString remark_;  ///< The answer in words, or why there is none.
    BackgroundWorker search_;
};

}  // namespace loopgraph
