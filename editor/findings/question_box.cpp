#include "editor/findings/question_box.hpp"

#include <QKeyEvent>
#include <QMenu>

#include "core/model/problems.hpp"
#include "editor/findings/live_check.hpp"
#include "editor/findings/route.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/shell/text_entry.hpp"
#include "editor/tools/edit/game_rules.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {

QuestionBox::QuestionBox(Document& document, const LiveCheck& check, Route& route)
    : document_(document), route_(route) {
    const auto write = [this](const std::string& text, const QString& /*series*/) {
        question_ = text;
        ask();
        return std::optional<QString>();
    };
    FormRow& asking = line();
    asking.add(new FormLabel(tr("Can the player get to"), Tone::Normal)).keepWidth();
    asking.add(new TextField({"question", [this] { return question_; }, write},
                             {tr("at(boss) and not sword"), queryAssist(document), TextMode::Name}));
    const auto askNow = [this] {
        commit();
        ask();
    };
    asking.add(new FlatButton(tr("Ask"), Glyph::None, askNow, tr("Ask"))).setAutoRaise(false);
    addAnswerRow();
    connect(&check, &LiveCheck::outdated, this, [this] {
        // Rules change nothing in how a game plays.
        Game now = document_.game();
        now.rules = askedOf_.rules;
        now.version = askedOf_.version;
        if (!remark_.isEmpty() && !playAlike(now, askedOf_))
            forgetAnswer(tr("The game has changed. Ask again."));
    });
    connect(&document, &Document::wasReset, this, [this] {
        question_.clear();
        forgetAnswer({});
    });
}

void QuestionBox::addAnswerRow() {
    FormRow& answer = line([this] { return !remark_.isEmpty(); });
    FormLabel& words = answer.add(new FormLabel([this] { return remark_; }, Tone::Normal, true));
    words.setObjectName("answer");
    words.setContentsMargins(0, 3, 0, 3);
    answer.add(new FlatButton(
                   tr("Show the Route"), Glyph::None, [this] { showRoute(); }, tr("Show")),
               [this] { return answer_ && !answer_->path.empty(); });
    answer.add(new FlatButton(
                   tr("Play the Route"), Glyph::Play,
                   [this] { emit playRequested(toQt(answer_->play.value_or(""))); }, tr("Play")),
               [this] { return answer_ && answer_->play; });
    answer.add(
        new FlatButton(
            tr("Ask for Longer"), Glyph::None, [this] { ask(longerThan(seconds_)); }, tr("Search Longer")),
        [this] { return answer_ && !answer_->isReachable; });
    auto* kinds = new QMenu(this);
    kinds->addAction(tr("This Must &Never Happen"), this, [this] { keepAsRule(RuleKind::Never); });
    kinds->addAction(tr("This Must Be &Possible"), this, [this] { keepAsRule(RuleKind::Possible); });
    kinds->addAction(tr("This Must &Stay Possible"), this, [this] { keepAsRule(RuleKind::StaysPossible); });
    const auto offerKinds = [this, kinds] {
        const QWidget* button = findChild<QWidget*>(tr("Keep as a Rule"));
        kinds->popup(button->mapToGlobal(button->rect().bottomLeft()));
    };
    answer.add(new FlatButton(tr("Keep as a Rule"), Glyph::Plus, offerKinds, tr("Keep as a Rule")),
               [this] { return answer_.has_value(); });
}

void QuestionBox::ask(double seconds) {
    if (trimmed(question_).empty() || queryAssist(document_).check(question_)) return forgetAnswer({});
    forgetAnswer(tr("Searching…"));
    askedOf_ = document_.game();
    seconds_ = seconds;
    search_.start([this, seconds, game = askedOf_, question = question_,
                   files = document_.files()](const BackgroundWorker::Job& job) mutable {
        game.rules.clear();
        if (anyError(findProblems(game, *files)))
            return job.report([this] { forgetAnswer(tr("The errors under Problems come first.")); });
        job.report([this, answer = reach(game, question, {.seconds = seconds, .stop = job.stop})] {
            showAnswer(answer);
        });
    });
}

void QuestionBox::showAnswer(Reachability answer) {
    const QString question = toQt(cited(trimmed(question_)));
    if (!answer.isReachable) {
        remark_ = tr("No play to %1 was found in %2 s, but there may be one.")
                      .arg(question, QString::number(seconds_));
    } else if (!*answer.isReachable) {
        remark_ = tr("No. No play gets to %1.").arg(question);
    } else if (answer.path.empty() && answer.play) {
        remark_ = tr("Yes, before any transition has fired.");
    } else {
        remark_ = answer.path.empty()
                      ? tr("Yes.")
                      : tr("Yes, by a route of %1.").arg(toQt(counted(answer.path.size(), "transition")));
    }
    answer_ = std::move(answer);
    showRoute();
    refresh();
}

void QuestionBox::showRoute() {
    if (answer_ && !answer_->path.empty()) route_.show(askedOf_, answer_->path, {}, answer_->path.back());
}

void QuestionBox::forgetAnswer(const QString& remark) {
    search_.cancel();
    if (answer_) route_.clear();
    answer_.reset();
    remark_ = remark;
    refresh();
}

void QuestionBox::keepAsRule(RuleKind kind) {
    document_.edit(tr("Add Rule"), [&](Game& game) { addRule(game, kind, question_); });
}

// The field passes Enter on, also when its text is as it was.
void QuestionBox::keyPressEvent(QKeyEvent* event) {
    isEnter(event->key()) ? ask() : Form::keyPressEvent(event);
}

}  // namespace loopgraph
