#pragma once

#include <QScrollArea>

#include "core/check/check.hpp"
#include "editor/panels/form.hpp"

namespace loopgraph {

class Document;
class LiveCheck;
class Route;

/// The box for questions, and the game's rules, each with a tick or with the play that breaks it.
class RulesPanel final : public QScrollArea {
    Q_OBJECT

public:
    RulesPanel(Document& document, const LiveCheck& check, Route& route);

    void focusQuestion();
    /// Scrolls to the rule, and gives its condition the keyboard.
    void focusRule(std::size_t index);
    QSize sizeHint() const override { return {600, 90}; }

signals:
    void playRequested(const QString& play);

private:
    void fillRule(Form& item, std::size_t index);
    void addNewRuleRow();
    void addOutcomeRow(Form& item, std::size_t index);
    /// The rule's position in the last result, if that checked it as it is now.
    std::optional<std::size_t> checkedIndexOf(std::size_t index) const;
    const CheckFinding* findingOf(std::size_t index) const;
    QString iconNameOf(std::size_t index) const;
    void refresh();
    void showEvent(QShowEvent* event) override;

    Document& document_;
    const LiveCheck& check_;
    Route& route_;
    Form* form_;
    std::vector<Form*> ruleForms_;
    RuleKind newKind_ = RuleKind::Never;
};

}  // namespace loopgraph
