#include "editor/panels/bulk_dialogs.hpp"

#include <algorithm>

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

#include "editor/panels/common_fields.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/panels/transition_form.hpp"
#include "editor/tools/edit/bulk.hpp"
#include "editor/tools/edit/suggestions.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

std::vector<Place> selectedLoops(const Document& document) {
    std::vector<Place> loops;
    std::ranges::copy_if(document.selection(), std::back_inserter(loops), &Place::isLoop);
    return loops;
}

/// A dialog around a draft of a transition. The draft lies in a copy of the game, so that it is edited by the
/// inspector's own fields, with their completion and checks.
class DraftDialog : public QDialog {
protected:
    DraftDialog(Document& document, const QString& title, QWidget* parent)
        : QDialog(parent), document_(document) {
        setName(*this, title);
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        confirm_ = buttons->button(QDialogButtonBox::Ok);
        confirm_->setObjectName("confirm");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(16, 14, 16, 14);
        layout->setSpacing(12);
        layout->setSizeConstraint(QLayout::SetFixedSize);
        layout->addStrut(400);
        layout->addWidget(form_);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &DraftDialog::confirm);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(&scratch_, &Document::changed, this, &DraftDialog::refresh);
        // Another game makes the dialog's places invalid.
        connect(&document, &Document::wasReset, this, &QDialog::reject);
    }

    /// Losing the focus as the dialog goes must apply nothing.
    ~DraftDialog() override { form_->unbind(); }

    /// The draft belongs to that loop, or else to a temporary group.
    void startDraft(std::optional<Place> owner, Transition transition) {
        Game game = document_.game();
        if (!owner) game.groups.append({});
        draft_ = {
            addTransition(game, owner.value_or(Place::group(game.groups.size() - 1)), std::move(transition))};
        scratch_.reset(std::move(game), document_.path());
    }

    const Transition& draft() const { return transitionAt(scratch_.game(), draft_.front()); }

    /// For a setting of the dialog itself.
    Binding bindTo(std::string& setting, const QString& name) {
        return {name, [&setting] { return setting; },
                [this, &setting](const std::string& value, const QString&) {
                    setting = value;
                    refresh();
                    return std::optional<QString>();
                }};
    }

    void refresh() {
        form_->refresh();
        const QString text = confirmText();
        confirm_->setEnabled(!text.isEmpty());
        if (!text.isEmpty()) confirm_->setText(text);
    }

    /// Empty while there is nothing to confirm.
    virtual QString confirmText() const = 0;
    virtual void apply(Game& game, Selection& selection) const = 0;

    Document& document_;
    Document scratch_;
    std::vector<Place> draft_;
    Form* form_ = new Form;

private:
    void confirm() {
        // What was refused in a field is not in the draft, so the result would not be what the dialog shows.
        if (const auto problem = form_->problem(); problem && problem->isRefusal) return;
        const std::size_t groups = document_.game().groups.size();
        const auto refusal = document_.edit(confirmText(), [this](Game& game, Selection& selection) {
            game.variables = scratch_.game().variables;  // A field may have created some.
            apply(game, selection);
        });
        if (refusal) return;
        if (document_.game().groups.size() > groups) emit document_.revealRequested(Place::group(groups));
        if (!document_.selection().empty()) emit document_.revealRequested(*document_.selection().begin());
        accept();
    }

    QPushButton* confirm_;
};

class ChainDialog final : public DraftDialog {
public:
    ChainDialog(Document& document, Point near, QWidget* parent)
        : DraftDialog(document, "Add a Chain of Loops", parent), near_(near) {
        if (const std::vector<Place> loops = selectedLoops(document); loops.size() == 1)
            before_ = loops.front().index;
        startDraft(std::nullopt, {.on = {{TriggerKind::Signal, "next"}}});
        const auto check = [](std::string_view pattern) -> std::optional<FieldProblem> {
            try {
                expandPattern(pattern);
                return std::nullopt;
            } catch (const EditError& error) {
                return FieldProblem{error.what()};
            }
        };
        form_->row("Names").add(new TextField(bindTo(pattern_, "pattern"), {"Stage {1..32}", {check}}));
        form_->row("").add(new FormLabel("Ranges and lists combine: {1..8}-{1..4}, {Forest, Cave}"));
        form_->row("Makes")
            .add(new FormLabel([this] { return preview(); }, Tone::Normal))
            .setObjectName("preview");
        form_->row("Group").add(
            new TextField(bindTo(group_, "group"), {"a name, to put them in a new group"}));
        if (before_) {
            const QString name = toQt(document.game().loops[*before_].shownName());
            form_->row("").add(new FlagField(bindTo(continues_, "continue"), "Continue from " + name));
        }
        addTriggers(*form_, scratch_, draft_);
        refresh();
        form_->focusOn("pattern");
    }

private:
    std::vector<std::string> names() const {
        try {
            return expandPattern(pattern_);
        } catch (const EditError&) {
            return {};
        }
    }

    QString preview() const {
        std::vector<std::string> shown = names();
        if (shown.size() > 4) shown = {shown[0], shown[1], "…", shown.back()};
        return toQt(join(shown, " → "));
    }

    QString confirmText() const override {
        const std::size_t count = names().size();
        return count == 0 ? "" : toQt("Add " + counted(count, "loop"));
    }

    void apply(Game& game, Selection& selection) const override {
        const bool continues = !continues_.empty() && before_ && *before_ < game.loops.size();
        selection = addChain(game, {names(), draft(), continues ? before_ : std::nullopt,
                                    std::string(trimmed(group_)), near_});
        if (continues) adaptFirstLink(game, Place::loop(*before_), selection.begin()->index);
        game = layOut(std::move(game), selection);
    }

    /// A title or a menu gets its usual trigger in place of the chain's signal.
    static void adaptFirstLink(Game& game, const Place& before, std::size_t first) {
        const Loop& loop = game.loops[before.index];
        const std::vector<Trigger>& on = loop.transitions.back().on;
        if (loop.kind == LoopKind::Stage || on.size() != 1 || on.front().kind != TriggerKind::Signal) return;
        updateOwner(game, before, [](Owner& owner) { owner.transitions.pop_back(); });
        addTransition(game, before, suggestTransition(game, before, first));
    }

    Point near_;
    std::optional<std::size_t> before_;
    std::string pattern_ = "Stage {1..8}";
    std::string group_;
    std::string continues_ = "true";
};

class SharedTransitionDialog final : public DraftDialog {
public:
    SharedTransitionDialog(Document& document, const std::vector<Place>& loops, QWidget* parent)
        : DraftDialog(document, "Give the Loops a Transition", parent), count_(loops.size()) {
        startDraft(loops.front(), suggestTransition(document.game(), loops.front(), Verb::Replace));
        ChoiceField::Options options{{"copies", "a copy for each loop"}};
        if (shareAGroup(document.game(), document.selection()))
            options.push_back({"group", "one arrow, from a new group round them"});
        form_->addHeading("A transition for " + nameOrCount(document.game(), loops, "loop"));
        form_->row("As").add(new ChoiceField(bindTo(sharing_, "sharing"), [options] { return options; }));
        if (options.size() == 1) form_->hint("They lie in different groups, so they cannot share a new one.");
        FormSection& when = addTriggers(*form_, scratch_, draft_);
        addEffects(*form_, scratch_, draft_);
        refresh();
        focusTrigger(when);
    }

private:
    QString confirmText() const override {
        if (draft_.empty() || (takesTarget(draft().verb) && draft().to.empty())) return "";
        return sharing_ == "group" ? "Add a group and its transition"
                                   : toQt("Add " + counted(count_, "transition"));
    }

    void apply(Game& game, Selection& selection) const override {
        if (sharing_ != "group") return giveEach(game, selection, draft());
        selection = {giveAsGroup(game, selection, draft()).owner()};
    }

    std::size_t count_;
    std::string sharing_ = "copies";
};

}  // namespace

void askForChain(Document& document, Point near, QWidget* parent) {
    (new ChainDialog(document, near, parent))->open();
}

void askForSharedTransition(Document& document, QWidget* parent) {
    const std::vector<Place> loops = selectedLoops(document);
    if (loops.empty()) return emit document.refused("Select the loops that are to get the transition first.");
    (new SharedTransitionDialog(document, loops, parent))->open();
}

}  // namespace loopgraph
