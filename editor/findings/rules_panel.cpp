#include "editor/findings/rules_panel.hpp"

#include <algorithm>
#include <utility>

#include <QEvent>

#include "editor/findings/live_check.hpp"
#include "editor/findings/question_box.hpp"
#include "editor/findings/route.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/tools/edit/game_rules.hpp"

namespace loopgraph {
namespace {

constexpr int markWidth = 18;

/// One of the editor's icons, or room for one.
class RuleMark final : public QLabel, public BoundWidget {
public:
    explicit RuleMark(DynamicText iconName) : iconName_(std::move(iconName)) {
        setObjectName("ruleMark");
        setFixedSize(markWidth, controlHeight(*this));
    }

    void refresh() override {
        const QString name = iconName_();
        if (std::exchange(shownName_, name) == name) return;
        setPixmap(name.isEmpty() ? QPixmap()
                                 : icon(name).pixmap(QSize(markWidth, markWidth), devicePixelRatioF()));
        setToolTip(name.isEmpty()      ? ""
                   : name == "proved"  ? tr("It holds")
                   : name == "error"   ? tr("It does not hold")
                   : name == "warning" ? tr("It holds, with a warning")
                                       : tr("Not decided yet"));
        setAccessibleName(toolTip());
    }

private:
    void changeEvent(QEvent* event) override {
        QLabel::changeEvent(event);
        if (event->type() == QEvent::PaletteChange) shownName_.reset();
    }

    DynamicText iconName_;
    std::optional<QString> shownName_;
};

/// The values are the positions in RuleKind.
ChoiceField* makeKindField(const QString& name, const std::function<RuleKind()>& read,
                           const std::function<std::optional<QString>(RuleKind)>& write) {
    const Binding binding{name, [read] { return concat(static_cast<int>(read())); },
                          [write](const std::string& value, const QString&) {
                              return write(static_cast<RuleKind>(std::stoi(value)));
                          }};
    auto* field = new ChoiceField(binding, [] {
        return ChoiceField::Options{{"0", "Never", "no play may get there", {}},
                                    {"1", "Possible", "some play must get there", {}},
                                    {"2", "Stays possible", "no move may lock it out", {}}};
    });
    field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    field->setFixedWidth(field->fontMetrics().horizontalAdvance("Stays possible") + 40);
    return field;
}

/// Without the rule's name, which stands above it.
QString outcomeText(const CheckFinding& finding) {
    constexpr std::string_view lead = " is broken: ";
    const std::size_t start =
        finding.code == Code::BrokenRule ? finding.message.find(lead) : std::string::npos;
    return start == std::string::npos
               ? toQt(finding.message)
               : RulesPanel::tr("Broken: ") + toQt(finding.message.substr(start + lead.size()));
}

}  // namespace

RulesPanel::RulesPanel(Document& document, const LiveCheck& check, Route& route)
    : document_(document), check_(check), route_(route), form_(new Form) {
    setName(*this, "rules");
    connect(&form_->add(new QuestionBox(document, check, route)), &QuestionBox::playRequested, this,
            &RulesPanel::playRequested);
    form_->addSeparator();
    form_->repeat([this] { return document_.game().rules.size(); },
                  [this](Form& item, std::size_t index) { fillRule(item, index); });
    addNewRuleRow();
    form_->hint([this] {
        return document_.game().rules.empty()
                   ? tr("A rule is checked against every play after each edit. Write a condition as in an "
                        "`if`. at(ID) means that the player is in that loop or group.")
                   : QString();
    });
    scrollIn(*this, form_);
    connect(&document, &Document::changed, this, &RulesPanel::refresh);
    connect(&check, &LiveCheck::finished, this, &RulesPanel::refresh);
}

void RulesPanel::fillRule(Form& item, std::size_t index) {
    ruleForms_.push_back(&item);
    const auto rule = wholeGame(document_).part([index](auto& game) -> auto& { return game.rules[index]; });
    FormRow& row = item.line();
    row.add(new RuleMark([=, this] { return iconNameOf(index); }));
    row.add(makeKindField(
        "kind of rule", [rule] { return rule.first().kind(); },
        [=, this](RuleKind kind) {
            return document_.edit(tr("Change Rule"), [&](Game& game) {
                setClaim(game.rules[index], kind, game.rules[index].expression());
            });
        }));
    const Binding condition =
        rule.bind("rule", &GameRule::expression,
                  [](GameRule& edited, const std::string& text) { setClaim(edited, edited.kind(), text); });
    row.add(new TextField(condition, {"", queryAssist(document_), TextMode::Name}));
    const auto unnamed = [rule] { return tr("Name (%1)").arg(toQt(rule.first().id)); };
    row.add(new TextField(rule.bind("name of rule", &GameRule::label), {unnamed, {}, TextMode::Name}))
        .setMaximumWidth(220);
    row.add(new FlatButton(tr("Delete the rule"), Glyph::Cross, [=, this] {
        document_.edit(tr("Delete Rule"), [&](Game& game) { removeAt(game.rules, index); });
    }));
    addOutcomeRow(item, index);
}

void RulesPanel::addOutcomeRow(Form& item, std::size_t index) {
    // The field above tells of a fault in its own text.
    FormRow& row = item.line([=, this, &item] { return findingOf(index) && !item.problem(); });
    row.add(new RuleMark(""));
    FormLabel& words =
        row.add(new FormLabel([=, this] { return outcomeText(*findingOf(index)); }, Tone::Normal, true));
    words.setObjectName("outcome");
    words.setContentsMargins(0, 3, 0, 3);
    const auto showRoute = [=, this] {
        if (const CheckFinding* finding = findingOf(index)) route_.show(check_.result().game, *finding);
    };
    const auto play = [=, this] {
        if (const CheckFinding* finding = findingOf(index)) emit playRequested(toQt(finding->witness));
    };
    row.add(new FlatButton(tr("Show the Play"), Glyph::None, showRoute, tr("Show")),
            [=, this] { return !findingOf(index)->path.empty(); });
    row.add(new FlatButton(tr("Watch the Play"), Glyph::Play, play, tr("Play")),
            [=, this] { return !findingOf(index)->witness.empty(); });
}

void RulesPanel::addNewRuleRow() {
    FormRow& row = form_->line();
    row.add(new RuleMark(""));
    row.add(makeKindField(
        "kind of new rule", [this] { return newKind_; },
        [this](RuleKind kind) {
            newKind_ = kind;
            return std::optional<QString>();
        }));
    // A faulty rule is an error that stops the game, so it is not taken.
    const auto add = [this](Game& game, const std::string& text) {
        if (const auto problem = queryAssist(document_).check(text)) throw EditError(problem->reason);
        if (!trimmed(text).empty()) addRule(game, newKind_, text);
    };
    row.add(new TextField(
        bindEdit(
            document_, "new rule", [] { return ""; }, add),
        {tr("Type a new rule, such as gold < 0, and press Enter"), queryAssist(document_), TextMode::Name}));
}

std::optional<std::size_t> RulesPanel::checkedIndexOf(std::size_t index) const {
    const std::vector<GameRule>& checked = check_.result().game.rules;
    const GameRule& rule = document_.game().rules[index];
    if (index < checked.size() && checked[index] == rule) return index;
    const auto found = std::ranges::find(checked, rule);
    return found == checked.end() ? std::nullopt : std::optional<std::size_t>(found - checked.begin());
}

const CheckFinding* RulesPanel::findingOf(std::size_t index) const {
    const auto checked = checkedIndexOf(index);
    if (!checked) return nullptr;
    const std::vector<CheckFinding>& findings = check_.result().report.findings;
    const auto found = std::ranges::find(findings, Place::rule(*checked), &CheckFinding::place);
    return found == findings.end() ? nullptr : &*found;
}

QString RulesPanel::iconNameOf(std::size_t index) const {
    const auto checked = checkedIndexOf(index);
    if (!checked || check_.isBusy()) return "unsure";
    const RuleStatus status = check_.result().report.rules.at(*checked);
    const CheckFinding* finding = findingOf(index);
    if (status == RuleStatus::Broken || (finding && isError(finding->code))) return "error";
    return status == RuleStatus::Unknown ? "unsure" : finding ? "warning" : "proved";
}

void RulesPanel::focusQuestion() {
    form_->refresh();
    form_->focusOn("question");
}

void RulesPanel::focusRule(std::size_t index) {
    form_->refresh();
    if (index < document_.game().rules.size()) ruleForms_[index]->focusOn("rule");
}

void RulesPanel::refresh() {
    // Checking each rule's text takes time in a large game.
    isVisible() ? form_->refresh() : form_->unbind();
}

void RulesPanel::showEvent(QShowEvent* /*event*/) {
    form_->refresh();
}

}  // namespace loopgraph
