#include "editor/panels/declarations_panel.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "editor/panels/common_fields.hpp"
#include "editor/panels/entry_list.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/variable_texts.hpp"

namespace loopgraph {
namespace {

constexpr int mostRows = 7;

/// The texts there that hold the name, or else what the transition does.
std::string excerptOf(const Game& game, const Place& place, std::string_view name) {
    std::vector<std::string> parts;
    forEachVariableTextAt(game, place, [&](const std::string& text, TextSyntax) {
        if (text.find(name) != std::string::npos) parts.push_back(text);
    });
    return parts.empty() && place.transition ? describeEffect(game, transitionAt(game, place))
                                             : join(parts, "; ");
}

/// Where a name is used. Each row leads there.
class UsageList final : public Form {
public:
    using FindUses = std::vector<Place> (*)(const Game&, std::string_view);

    UsageList(Document& document, const QString& title, FindUses findUses, std::function<std::string()> name)
        : document_(document), find_(findUses), name_(std::move(name)) {
        add(new FormLabel([this] {
            return places_.empty() ? "The graph does not use it"
                                   : toQt("Used in " + counted(places_.size(), "place"));
        }));
        list_ = &add(new EntryList(title, [this](int row) { return entryAt(row); }),
                     [this] { return !places_.empty(); });
        list_->fitRows(mostRows);
        list_->onOpen = [this](int row) { document_.goTo(Place(places_[row])); };
    }

    void refresh() override {
        game_ = document_.game();
        shownName_ = name_();
        places_ = find_(game_, shownName_);
        list_->setCount(places_.size());
        Form::refresh();
    }

private:
    ListEntry entryAt(int row) const {
        const Place& place = places_[row];
        const QString use = toQt(excerptOf(game_, place, shownName_));
        if (!place.hasOwner()) return {.title = toQt(describe(game_, place)), .note = use, .tip = use};
        return {.title = toQt(ownerAt(game_, place).shownName()),
                .note = use,
                .icon = swatchOf(game_, place),
                .tip = use};
    }

    Document& document_;
    FindUses find_;
    std::function<std::string()> name_;
    std::string shownName_;
    Game game_;
    std::vector<Place> places_;
    EntryList* list_;
};

/// A list, above the fields of the row that is chosen in it.
class ListAndDetails : public Form {
public:
    void refresh() override {
        game_ = document_.game();
        isRefreshing_ = true;
        list_->setCount(listRows());
        const int row = findChosen();
        if (row != list_->currentRow()) list_->setCurrentRow(row);
        isRefreshing_ = false;
        Form::refresh();
    }

protected:
    ListAndDetails(Document& document, const QString& title, const QString& noun, const QString& whenEmpty)
        : document_(document) {
        FormSection& section = this->section(title, "", true);
        section.head().add(new FlatButton("Remove the " + noun, Glyph::Minus, [this] { removeChosen(); }),
                           [this] { return hasChosen(); });
        section.head().add(new FlatButton("Add " + noun, Glyph::Plus, [this, &section] {
            details_->unbind();
            addAndChoose();
            section.setOpen(true);
            refresh();
            focusOn("name");
        }));
        Form& body = section.body();
        body.hint([this, whenEmpty] { return list_->count() == 0 ? whenEmpty : ""; });
        list_ = &body.add(new EntryList(title.toLower(), [this](int row) { return entryAt(row); }),
                          [this] { return list_->count() > 0; });
        list_->fitRows(mostRows);
        list_->addCommand("Rename", Qt::Key_F2, [this](int) { focusOn("name"); });
        list_->addCommand("Remove", Qt::Key_Delete, [this](int) {
            if (hasChosen()) removeChosen();
        });
        details_ = &body.add(new Form, [this] { return hasChosen(); });
        connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
            if (isRefreshing_ || !hasChosen()) return;
            details_->unbind();
            choose(list_->currentRow());
            refresh();
        });
    }

    bool hasChosen() const { return list_->currentRow() >= 0 && list_->selectionModel()->hasSelection(); }

    /// Lists the rows of `game_`, and counts them.
    virtual std::size_t listRows() = 0;
    /// The row of the chosen one; -1 if it is gone.
    virtual int findChosen() = 0;
    virtual ListEntry entryAt(int row) const = 0;
    virtual void choose(int row) = 0;
    virtual void addAndChoose() = 0;
    virtual void removeChosen() = 0;

    Document& document_;
    Game game_;  ///< The version that the rows were made from.
    Form* details_;

private:
    EntryList* list_;
    bool isRefreshing_ = false;
};

class ActionList final : public ListAndDetails {
public:
    explicit ActionList(Document& document)
        : ListAndDetails(document, "Actions", "action",
                         "An action is one name for several keys, such as pause for Escape and P.") {
        const auto action = wholeGame(document).part([this](auto& game) -> auto& {
            return *std::ranges::find(game.actions, *chosen_, &Action::name);
        });
        const Binding name = bindEdit(
            document, "name", [this] { return *chosen_; },
            [this](Game& game, const std::string& text) {
                renameAction(game, *chosen_, std::string(trimmed(text)));
            });
        details_->row("Name").add(new TextField(name, {.mode = TextMode::Name}));
        addKeys(action.part(&Action::keys));
        details_->add(
            new UsageList(document, "uses of the action", usesOfAction, [this] { return *chosen_; }));
    }

private:
    using Keys = std::vector<std::string>;

    /// One row for each key, and an empty one that adds another.
    void addKeys(const EditTargets<Keys>& keys) {
        details_->repeat(
            [keys] { return keys.first().size() + 1; },
            [keys](Form& item, std::size_t i) {
                FormRow& row = item.row(i == 0 ? "Keys" : "");
                const Binding key = keys.bind(
                    "key", [i](const Keys& list) { return i < list.size() ? list[i] : ""; },
                    [i](Keys& list, const std::string& pressed) {
                        if (std::ranges::count(list, pressed) == 0)
                            (i < list.size() ? list[i] : list.emplace_back()) = pressed;
                    });
                row.add(new KeyField(key, false));
                row.add(
                    new FlatButton("Remove the key", Glyph::Cross,
                                   [=] { keys.edit("Remove key", [i](Keys& list) { removeAt(list, i); }); }),
                    [=] { return i < keys.first().size(); });
            });
    }

    std::size_t listRows() override {
        std::vector<std::string> names;
        for (const Action& action : game_.actions) names.push_back(action.name);
        // If exactly one name has been replaced by another, it was renamed.
        if (chosen_ && !findAction(game_, *chosen_)) {
            std::vector<std::string> added;
            std::ranges::set_difference(names, names_, std::back_inserter(added));
            chosen_ = added.size() == 1 && names.size() == names_.size() ? std::optional(added.front())
                                                                         : std::nullopt;
        }
        names_ = std::move(names);
        return names_.size();
    }

    int findChosen() override {
        return chosen_ ? static_cast<int>(std::ranges::find(names_, *chosen_) - names_.begin()) : -1;
    }

    ListEntry entryAt(int row) const override {
        return {.title = toQt(names_[row]), .note = toQt(join(game_.actions[row].keys, ", "))};
    }

    void choose(int row) override { chosen_ = names_[row]; }

    void addAndChoose() override {
        document_.edit("Add action", [this](Game& game) { chosen_ = loopgraph::addAction(game); });
    }

    void removeChosen() override {
        document_.edit("Remove action", [this](Game& game) {
            std::erase_if(game.actions, [this](const Action& action) { return action.name == chosen_; });
        });
    }

    std::vector<std::string> names_;
    std::optional<std::string> chosen_;
};

class VariableList final : public ListAndDetails {
public:
    explicit VariableList(Document& document)
        : ListAndDetails(
              document, "Variables", "variable",
              "The game’s variables last as long as it runs. A loop’s are added in the inspector.") {
        addVariableFields(*details_, document, [this] { return *chosen_; });
        details_->add(new UsageList(document, "uses of the variable", usesOfVariable,
                                    [this] { return variableAt(*chosen_).name; }));
    }

private:
    const Variable& variableAt(const VariablePlace& place) const {
        return variablesOf(game_, place.scope)[place.position];
    }

    std::size_t listRows() override {
        places_.clear();
        const auto list = [&](const Place& scope) {
            for (std::size_t i = 0; i < variablesOf(game_, scope).size(); ++i) places_.push_back({scope, i});
        };
        list({});
        for (std::size_t loop = 0; loop < game_.loops.size(); ++loop) list(Place::loop(loop));
        return places_.size();
    }

    int findChosen() override {
        const auto found = std::ranges::find(places_, chosen_);
        return found == places_.end() ? -1 : static_cast<int>(found - places_.begin());
    }

    ListEntry entryAt(int row) const override {
        const VariablePlace& place = places_[row];
        const Variable& variable = variableAt(place);
        QStringList notes;
        if (variable.scripted) notes << "scripted";
        if (variable.saved) notes << "saved";
        if (place.scope.isLoop()) notes << toQt("in " + ownerAt(game_, place.scope).shownName());
        return {.title = toQt(concat(variable.name, " = ", toJson(variable.initial))),
                .note = notes.join(", ")};
    }

    void choose(int row) override {
        chosen_ = places_[row];
        emit document_.variablePicked(variableAt(*chosen_).name);
    }

    void addAndChoose() override {
        chosen_ = {{}, document_.game().variables.size()};
        document_.edit("Add variable", [](Game& game) { addVariable(game, {}); });
    }

    void removeChosen() override { removeVariable(document_, VariablePlace(*chosen_)); }

    std::vector<VariablePlace> places_;
    std::optional<VariablePlace> chosen_;
};

}  // namespace

DeclarationsPanel::DeclarationsPanel(Document& document) {
    setName(*this, "declarations");
    auto* form = new Form;
    form->add(new VariableList(document));
    form->addSeparator();
    form->add(new ActionList(document));
    scrollIn(*this, form);
    connect(&document, &Document::changed, form, &Form::refresh);
    form->refresh();
}

}  // namespace loopgraph
