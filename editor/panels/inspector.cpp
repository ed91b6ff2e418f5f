#include "editor/panels/inspector.hpp"

#include <QApplication>
#include <QBoxLayout>

#include "core/model/names.hpp"
#include "editor/panels/asset_drops.hpp"
#include "editor/panels/common_fields.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/look_form.hpp"
#include "editor/panels/loop_and_group_forms.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/panels/transition_form.hpp"
#include "editor/panels/transition_list.hpp"

namespace loopgraph {
namespace {

template <class T>
Binding bindCount(const EditTargets<T>& subject, const QString& name, int T::*member, int highest) {
    return subject.bind(
        name, [member](const T& item) { return std::to_string(item.*member); },
        [=](T& item, const std::string& text) {
            item.*member = static_cast<int>(wholeNumberFrom(text, 1, highest));
        });
}

void addGameFields(Form& form, Document& document) {
    const EditTargets<Game> game = wholeGame(document);
    form.addHeading("Game");
    form.row("Title").add(new TextField(game.bind("title", &Game::title), {"the file’s name"}));
    form.row("Start").add(new TextField(byLoopName(document, game.bind("start", &Game::start)),
                                        {"the first loop", loopAssist(document)}));
    addUnknownFields(form, game.part(&Game::unknown));
    static const std::vector<Place> theGame{Place{}};
    addLookSection(form, document, theGame, true);

    Form& screen = form.section("Screen", "", true).body();
    FormRow& size = screen.row("Size");
    size.add(new TextField(bindCount(game.part(&Game::screen), "width", &Screen::width, limits::screenSide)));
    size.add(new FormLabel("×")).keepWidth();
    size.add(
        new TextField(bindCount(game.part(&Game::screen), "height", &Screen::height, limits::screenSide)));
    screen.row("").add(new FlagField(game.part(&Game::screen).bind("pixel art", &Screen::pixelArt),
                                     "Pixel art",
                                     "Scales the picture by whole numbers only, without smoothing"));
    addUnknownFields(screen, game.part(&Game::screen).part(&Screen::unknown), "screen.");

    addTiming(
        form.section(
                "Timing", [game] { return summaryOf(game.first().timing); }, true)
            .body(),
        game.part(&Game::timing), [] { return Timing{}; }, true);

    Form& more = form.section("Advanced", "", true).body();
    const Binding id = game.bind(
        "id", [](const Game& g) { return g.id; },
        [](Game& g, const std::string& text) {
            g.id = trimmed(text);
            if (const auto reason = whyNotAnId(g.id); reason && !g.id.empty()) throw EditError(*reason);
        });
    more.row("Id")
        .add(new TextField(id, {"from the file’s name", {}, TextMode::Name}))
        .setToolTip("Names the folder of the player’s saves");
    FormRow& depth = more.row("Max depth");
    depth.add(new TextField(bindCount(game, "max depth", &Game::maxDepth, limits::stackDepth)));
    depth.add(new FormLabel("stacked loops"));
}

void addNoteFields(Form& form, Document& document, const std::vector<Place>& places) {
    const EditTargets<Note> notes = itemsAt(document, &Game::notes, places);
    form.addHeading([notes] { return notes.isOne() ? "Note" : toQt(counted(notes.count(), "note")); });
    form.row("Text").add(new TextField(notes.bind("text", &Note::text), {.mode = TextMode::Lines}));
    addPosition(form, notes.part(&Note::position));
    addUnknownFields(form, notes.part(&Note::unknown));
}

}  // namespace

/// A page for each kind of thing. Where several kinds are selected, their pages follow each other.
class Inspector::InspectorPages final : public Form {
public:
    explicit InspectorPages(Document& document) : document_(document) {
        addGameFields(add(new Form, [this] { return selection_.empty(); }), document);
        addLoopFields(pageFor(loops_), document, loops_);
        addGroupFields(pageFor(groups_), document, groups_);
        Form& transition = pageFor(transitions_);
        addTransitionTitle(transition, document, transitions_);
        when_ = &addTriggers(transition, document, transitions_);
        addEffects(transition, document, transitions_, true);
        addNoteFields(pageFor(notes_), document, notes_);
        box_->setSpacing(16);
    }

    void showSelection() {
        const QWidget* focused = QApplication::focusWidget();
        const bool hadKeyboard = isAncestorOf(focused);
        const bool selectsOthers = selection_ != document_.selection();
        if (selectsOthers) {
            // A name that is still being typed belongs to the old places, which are valid until the game
            // changes.
            if (game_ == document_.game()) commit();
            adoptSelection();
        }
        game_ = document_.game();
        refresh();
        if (!selectsOthers || !hadKeyboard || focused->isVisible()) return;
        if (!editTrigger() && !focusOn("transitions")) focusOn("Add a transition");
    }

    bool editTrigger() {
        if (!transitions_.empty()) focusTrigger(*when_);
        return !transitions_.empty();
    }

    /// A dropped file goes to its field of what is selected, even while that field's section is closed.
    std::vector<Place> placesTaking(MediaKind kind) const {
        if (selection_.empty()) return {Place{}};
        std::vector<Place> places = loops_;
        places.insert(places.end(), groups_.begin(), groups_.end());
        return places.empty() && kind == MediaKind::Sound ? transitions_ : places;
    }

private:
    Form& pageFor(const std::vector<Place>& places) {
        return add(new Form, [&places] { return !places.empty(); });
    }

    void adoptSelection() {
        unbind();
        selection_ = document_.selection();
        loops_ = groups_ = transitions_ = notes_ = {};
        for (const Place& place : selection_) {
            (place.transition  ? transitions_
             : place.isLoop()  ? loops_
             : place.isGroup() ? groups_
                               : notes_)
                .push_back(place);
        }
    }

    Document& document_;
    Game game_;
    Selection selection_;
    std::vector<Place> loops_;
    std::vector<Place> groups_;
    std::vector<Place> transitions_;
    std::vector<Place> notes_;
    FormSection* when_;
};

Inspector::Inspector(Document& document) : pages_(new InspectorPages(document)) {
    setName(*this, "inspector");
    scrollIn(*this, pages_);
    connect(&document, &Document::changed, pages_, &InspectorPages::showSelection);
    connect(&document, &Document::selectionChanged, pages_, &InspectorPages::showSelection);
    connect(&document, &Document::filesChanged, pages_, &InspectorPages::refresh);
    pages_->showSelection();
    acceptAssetDrops(*this, document, [this](QPointF, MediaKind kind) {
        const QStringList names = kind == MediaKind::Image  ? QStringList{"image"}
                                  : kind == MediaKind::Font ? QStringList{"font"}
                                                            : QStringList{"music", "sound"};
        DropTarget target{pages_->placesTaking(kind), rect()};
        for (const QWidget* field : findChildren<QAbstractButton*>()) {
            if (names.contains(field->objectName()) && !field->visibleRegion().isEmpty())
                target.bounds = QRect(field->mapTo(this, QPoint()), field->size());
        }
        return target;
    });
}

void Inspector::editTrigger() {
    if (!pages_->editTrigger() && !pages_->focusOn("label")) pages_->focusOn("text");
}

}  // namespace loopgraph
