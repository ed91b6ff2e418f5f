#include "editor/panels/transition_list.hpp"

#include <utility>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/entry_list.hpp"
#include "editor/tools/edit/bulk.hpp"
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/edit/suggestions.hpp"

namespace loopgraph {
namespace {

enum class ListedTransitions : std::uint8_t { Own, Inherited, Incoming };

class TransitionList final : public Form {
public:
    TransitionList(Document& document, std::function<Place()> owner, ListedTransitions listed,
                   const QString& name, const QString& caption = {})
        : document_(document), owner_(std::move(owner)), listed_(listed) {
        add(new FormLabel(caption), [=, this] { return !caption.isEmpty() && !places_.empty(); });
        list_ = &add(new EntryList(
                         name, [this](int row) { return entryAt(row); }, 2),
                     [this] { return !places_.empty(); });
        list_->fitRows(listed == ListedTransitions::Own ? 8 : 4);
        list_->onOpen = [this](int row) { document_.goTo(Place(places_[row])); };
        if (listed == ListedTransitions::Own) addCommands();
    }

    void refresh() override {
        const bool isSameOwner = std::exchange(shownOwner_, owner_()) == owner_();
        // A move changes no row, and finding those that lead here takes long in a large game.
        if (playAlike(std::exchange(game_, document_.game()), document_.game()) && isSameOwner) return;
        if (listed_ == ListedTransitions::Incoming) {
            places_ = transitionsInto(game_, shownOwner_);
        } else {
            places_ = transitionsAt(game_, GroupTree(game_), shownOwner_);
            std::erase_if(places_, [&](const Place& place) {
                return (place.owner() == shownOwner_) != (listed_ == ListedTransitions::Own);
            });
            hidden_ = places_.empty() ? Selection{} : hiddenByPriority(game_, shownOwner_);
        }
        list_->setCount(places_.size());
        if (!isSameOwner) list_->setCurrentRow(-1);
        Form::refresh();
    }

private:
    ListEntry entryAt(int row) const {
        const Place& place = places_[row];
        const Transition& transition = transitionAt(game_, place);
        const QString owner = toQt(ownerAt(game_, place).shownName());
        const QString rule = toQt(describeRule(transition));
        if (listed_ == ListedTransitions::Incoming) {
            return {.title = owner,
                    .note = toQt(wordFor(transition.verb)),
                    .detail = rule,
                    .icon = swatchOf(game_, place),
                    .tip = owner + '\n' + rule};
        }
        ListEntry entry{.title = rule,
                        .detail = toQt(describeEffect(game_, transition)),
                        .struck = hidden_.contains(place)};
        entry.note = entry.struck ? "hidden" : listed_ == ListedTransitions::Inherited ? owner : "";
        entry.tip = entry.struck ? "It never fires here, as an earlier transition comes first."
                                 : rule + '\n' + entry.detail;
        return entry;
    }

    void addCommands() {
        list_->onDrag = [this](int from, int to) { moveRow(from, to); };
        list_->addCommand("Move Up", Qt::ALT | Qt::Key_Up, [this](int row) { moveRow(row, row - 1); });
        list_->addCommand("Move Down", Qt::ALT | Qt::Key_Down, [this](int row) { moveRow(row, row + 1); });
        list_->addCommand("Duplicate", Qt::CTRL | Qt::Key_D, [this](int row) {
            document_.edit("Duplicate transition",
                           [&](Game& game) { duplicateTransition(game, places_[row]); });
            list_->setCurrentRow(row + 1);
        });
        list_->addCommand("Remove", Qt::Key_Delete, [this](int row) {
            document_.edit("Remove transition", [&](Game& game) { erase(game, {places_[row]}); });
            list_->setCurrentRow(row);
        });
    }

    void moveRow(int from, int to) {
        if (to < 0) return;
        document_.edit("Reorder transitions",
                       [&](Game& game) { reorderTransition(game, places_[from], to); });
        list_->setCurrentRow(to);
    }

    Document& document_;
    std::function<Place()> owner_;
    ListedTransitions listed_;
    EntryList* list_;
    Game game_;  ///< The version that the rows were made from.
    Place shownOwner_;
    std::vector<Place> places_;
    Selection hidden_;
};

/// Makes an edit that returns a place, and selects that.
void editAndSelect(Document& document, const QString& what, const std::function<Place(Game&)>& change) {
    document.edit(what, [&](Game& game, Selection& selection) { selection = {change(game)}; });
}

}  // namespace

void addTransitionLists(Form& form, Document& document, const std::function<Place()>& owner,
                        const Condition& shownIf) {
    const auto count = [&document, owner] { return ownerAt(document.game(), owner()).transitions.size(); };
    FormSection& section = form.section(
        "Transitions", [count] { return QString::number(count()); }, true, shownIf);
    section.head().add(new FlatButton("Add a transition", Glyph::Plus, [&document, owner] {
        editAndSelect(document, "Add transition", [&](Game& game) {
            return addTransition(game, owner(), suggestTransition(game, owner(), Verb::Replace));
        });
    }));
    Form& body = section.body();
    body.hint([count] {
        return count() == 0 ? "None of its own. Press +, or drag from its edge on the canvas." : "";
    });
    body.add(new TransitionList(document, owner, ListedTransitions::Own, "transitions"),
             [count] { return count() > 0; });
    body.add(new TransitionList(document, owner, ListedTransitions::Inherited, "inherited transitions",
                                "Inherited from its groups"),
             [&document, owner] { return !ownerAt(document.game(), owner()).group.empty(); });
    body.add(new TransitionList(document, owner, ListedTransitions::Incoming, "incoming transitions",
                                "Leading here"),
             [owner] { return owner().isLoop(); });
}

void addTransitionTitle(Form& form, Document& document, const std::vector<Place>& places) {
    const auto isOne = [&places] { return places.size() == 1; };
    const auto position = [&places] { return *places.front().transition; };
    const auto siblings = [&] { return ownerAt(document.game(), places.front()).transitions.size(); };
    FormRow& row = form.line();
    row.add(
        new FlatButton("Back to its owner", Glyph::Left, [&] { document.select({places.front().owner()}); }),
        isOne);
    row.addHeading([=, &document, &places] {
        if (!isOne()) return toQt(counted(places.size(), "transition"));
        return toQt(concat(ownerAt(document.game(), places.front()).shownName(), " · ", position() + 1,
                           " of ", siblings()));
    });
    const auto addMove = [&](const QString& name, Glyph glyph, int by) {
        row.add(new FlatButton(name, glyph,
                               [=, &document, &places] {
                                   if (by < 0 && position() == 0) return;
                                   editAndSelect(document, "Reorder transitions", [&](Game& game) {
                                       return reorderTransition(game, places.front(), position() + by);
                                   });
                               }),
                [=] { return isOne() && siblings() > 1; });
    };
    addMove("Raise its priority", Glyph::Up, -1);
    addMove("Lower its priority", Glyph::Down, 1);
    row.add(new FlatButton("Duplicate the transition", Glyph::Copy,
                           [&] {
                               editAndSelect(document, "Duplicate transition", [&](Game& game) {
                                   return duplicateTransition(game, places.front());
                               });
                           }),
            isOne);
    row.add(new FlatButton("Remove the transition", Glyph::Cross, [&] {
        editAndSelect(document, "Remove transition", [&](Game& game) {
            erase(game, {places.begin(), places.end()});
            return places.front().owner();
        });
    }));
    form.hint([=, &document, &places] {
        const bool isHidden =
            isOne() && hiddenByPriority(document.game(), places.front().owner()).contains(places.front());
        return isHidden ? "It never fires, as an earlier transition comes first." : "";
    });
}

}  // namespace loopgraph
