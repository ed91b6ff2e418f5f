#include "editor/canvas/canvas_editor.hpp"

#include <utility>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/clipboard.hpp"
#include "editor/canvas/placement.hpp"
#include "editor/canvas/text_prompt.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/tools/edit/clip.hpp"
#include "editor/tools/edit/explanations.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/rule_text.hpp"
#include "editor/tools/edit/suggestions.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/tools/templates/new_files.hpp"

namespace loopgraph {
namespace {

Place addArrow(Game& game, const Place& owner, std::size_t target, bool pushes) {
    Transition transition = suggestTransition(game, owner, target);
    if (pushes) transition.verb = Verb::Push;
    return addTransition(game, owner, std::move(transition));
}

/// The arrow was drawn before its target had a name, on which its words and its verb depend.
void suggestAgain(Game& game, const Place& arrow, std::size_t target) {
    const bool pushes = transitionAt(game, arrow).verb == Verb::Push;
    erase(game, {arrow});
    addArrow(game, arrow.owner(), target, pushes);
}

}  // namespace

CanvasEditor::CanvasEditor(Canvas& canvas)
    : QObject(&canvas), canvas_(canvas), document_(canvas.document()), prompt_(new TextPrompt(canvas)) {}

std::optional<Place> CanvasEditor::onlySelected() const {
    const Selection& selection = document_.selection();
    return selection.size() == 1 ? std::optional(*selection.begin()) : std::nullopt;
}

Point CanvasEditor::spotForNew() const {
    if (pointer_) return canvas_.snapped(*pointer_);
    Selection owners;
    for (const Place& place : document_.selection()) owners.insert(place.owner());
    return freeSpotBeside(canvas_, canvas_.boundsOf(owners));
}

void CanvasEditor::addLoop(QPointF point) {
    addAndAsk(tr("Add Loop"), [&](Game& game) { return addLoopAt(game, canvas_, point); });
}

void CanvasEditor::addNote() {
    addAndAsk(tr("Add Note"), [&](Game& game) { return loopgraph::addNote(game, {"Note", spotForNew()}); });
}

void CanvasEditor::addGroup() {
    const Game before = document_.game();
    const Selection members = document_.selection();
    addAndAsk(tr("Group"), [&](Game& game) { return makeGroup(game, members); });
    if (const QString lost = toQt(describeLostTransitions(before, document_.game(), members));
        !lost.isEmpty())
        emit reported(lost);
}

void CanvasEditor::addTag(Verb verb) {
    const Place owner = onlySelected().value().owner();
    addAndAsk(tr("Add Transition"),
              [&](Game& game) { return addTransition(game, owner, suggestTransition(game, owner, verb)); });
}

void CanvasEditor::drawArrow(const Place& from, std::optional<std::size_t> target, QPointF point,
                             bool pushes) {
    const auto draw = [&](Game& game) {
        const std::size_t loop = target ? *target : addLoopAt(game, canvas_, point).index;
        const Place arrow = from.transition ? from : addArrow(game, from, loop, pushes);
        updateTransition(game, arrow, [id = game.loops[loop].id](Transition& transition) {
            if (std::exchange(transition.to, id) != id) transition.bend.reset();
        });
        return target ? arrow : Place::loop(loop);
    };
    if (!from.transition) {
        const Place arrow = from.transitionAt(ownerAt(document_.game(), from).transitions.size());
        addAndAsk(tr("Add Transition"), draw, arrow);
    } else if (target) {
        document_.edit(tr("Retarget Transition"), [&](Game& game) { draw(game); });
    } else {
        addAndAsk(tr("Retarget Transition"), draw);
    }
}

void CanvasEditor::connectByName(bool pushes) {
    const Place source = onlySelected().value().owner();
    QStringList names;
    for (const Loop& loop : document_.game().loops) names << toQt(loop.shownName());
    const auto explain = [this](const QString& answer) {
        if (answer.trimmed().isEmpty()) return tr("To which loop? A new name makes a new one.");
        const bool isKnown = findLoopByName(document_.game(), answer.trimmed().toStdString()).has_value();
        return isKnown ? tr("Leads to that loop") : tr("Makes a new loop");
    };
    const auto accept = [=, this,
                         spot = toQt(spotForNew())](const QString& answer) -> std::optional<QString> {
        const std::string name = answer.trimmed().toStdString();
        if (name.empty()) return std::nullopt;
        std::optional<std::size_t> target = findLoopByName(document_.game(), name);
        const bool isNew = !target;
        auto refusal = addAndAsk(tr("Add Transition"), [&](Game& game) {
            if (isNew) {
                target = addLoopAt(game, canvas_, spot).index;
                nameOwner(game, Place::loop(*target), name);
                applyNewLoopDefaults(game, *target);
            }
            return addArrow(game, source, *target, pushes);
        });
        if (isNew && !refusal) canvas_.bringIntoView(Place::loop(*target));
        return refusal;
    };
    prompt_->ask({source, {}, explain, names, accept});
}

void CanvasEditor::editText(const Place& place) {
    document_.select({place});
    ask(place, {});
}

std::optional<QString> CanvasEditor::addAndAsk(const QString& what, const std::function<Place(Game&)>& add,
                                               std::optional<Place> arrowToIt) {
    const QString series = "add " + QString::number(++seriesCount_);
    auto refusal = document_.edit(
        what, [&](Game& game, Selection& selection) { selection = {add(game)}; }, series);
    if (!refusal) ask(onlySelected().value(), series, arrowToIt);
    return refusal;
}

void CanvasEditor::ask(const Place& place, const QString& series, std::optional<Place> arrowToIt) {
    const Game& shown = document_.game();
    TextPrompt::PromptRequest request{place};
    request.text = toQt(place.transition ? ruleText(shown, place)
                        : place.isNote() ? shown.notes[place.index].text
                                         : ownerAt(shown, place).shownName());
    if (place.transition)
        request.explain = [place, &shown](const QString& text) {
            return toQt(explainRule(shown, parseRule(shown, place, text.toStdString())));
        };
    const auto write = [=](Game& game, const std::string& text) {
        if (place.isNote()) return game.notes.update(place.index, [&](Note& note) { note.text = text; });
        if (place.transition)
            return updateTransition(game, place,
                                    [rule = parseRule(game, place, text)](Transition& old) { old = rule; });
        nameOwner(game, place, text);
        if (!place.isLoop() || series.isEmpty()) return;
        applyNewLoopDefaults(game, place.index);
        if (arrowToIt) suggestAgain(game, *arrowToIt, place.index);
    };
    const QString what = place.transition ? tr("Edit Rule") : place.isNote() ? tr("Edit Note") : tr("Rename");
    request.accept = [=, this, opened = request.text](const QString& text) {
        if (text == opened) return std::optional<QString>();
        return document_.edit(
            what, [&](Game& game) { write(game, text.toStdString()); }, series);
    };
    prompt_->ask(std::move(request));
}

void CanvasEditor::moveSelection(Point by, std::optional<std::size_t> oldGroup,
                                 std::optional<std::size_t> newGroup) {
    const Game before = document_.game();
    const auto refusal = document_.edit(tr("Move"), [&](Game& game, Selection& selection) {
        if (newGroup != oldGroup) moveIntoGroup(game, selection, newGroup);
        shift(game, selection, by);
    });
    if (refusal || newGroup == oldGroup) return;
    const QString lost = toQt(describeLostTransitions(before, document_.game(), document_.selection()));
    if (!lost.isEmpty() && oldGroup) return emit leftGroup(lost, *oldGroup);
    const QString group = toQt(nameInMessage(before.groups[newGroup ? *newGroup : *oldGroup]));
    emit reported((newGroup ? tr("Moved into %1. %2") : tr("Moved out of %1. %2")).arg(group, lost));
}

void CanvasEditor::cut() {
    const std::size_t lost = countArrowsInto(document_.game(), document_.selection());
    copy();
    remove();
    if (lost == 0) return;
    emit reported(tr("Cutting also removed %1 that led there. Undo restores them, but Paste does not.")
                      .arg(toQt(counted(lost, "arrow"))));
}

void CanvasEditor::copy() const {
    copyToClipboard(document_, document_.selection());
}

void CanvasEditor::paste() try {
    NewFiles files;
    const Game clip = clipFromClipboard(document_, canvas_, files);
    const auto add = [&](Game& game, Selection& selection) {
        selection = pasteAt(game, canvas_, clip, pointer_);
        files.keep();
    };
    if (!document_.edit(tr("Paste"), add) && !document_.selection().empty()) {
        canvas_.bringIntoView(*document_.selection().begin());
    }
} catch (const EditError& error) {
    emit document_.refused(toQt(error.what()));
}

void CanvasEditor::duplicate() {
    document_.edit(tr("Duplicate"), [&](Game& game, Selection& selection) {
        Selection copies = pasteAt(game, canvas_, loopgraph::copy(game, selection), std::nullopt);
        selection = std::move(copies);
    });
    if (!document_.selection().empty()) canvas_.bringIntoView(*document_.selection().begin());
}

void CanvasEditor::remove() {
    document_.edit(tr("Delete"),
                   [](Game& game, Selection& selection) { erase(game, std::exchange(selection, {})); });
}

void CanvasEditor::toggleCollapsed(const Selection& groups) {
    document_.edit(tr("Collapse or Expand"), [&](Game& game, Selection& selection) {
        selection.clear();
        for (const Place& place : groups) {
            if (!place.isGroup()) continue;
            if (game.groups[place.index].collapsed) {
                game = withGroupExpanded(std::move(game), place.index);
            } else {
                game.groups.update(place.index, [](Group& group) { group.collapsed = true; });
            }
            selection.insert(place);
        }
    });
}

void CanvasEditor::nudge(QPoint direction, bool isRepeat) {
    constexpr double panStep = 60;
    if (withContents(document_.game(), document_.selection()).empty()) {
        return canvas_.setCamera(canvas_.camera().panned(-panStep * QPointF(direction)));
    }
    if (!isRepeat) ++seriesCount_;
    const Point by = toPoint(QPointF(direction) * (canvas_.snapsToGrid() ? gridStep : 1));
    document_.edit(
        tr("Nudge"), [&](Game& game, Selection& selection) { shift(game, selection, by); },
        "nudge " + QString::number(seriesCount_));
    if (const auto only = onlySelected()) canvas_.bringIntoView(*only);
}

void CanvasEditor::selectAll() {
    Selection all;
    forEachOwner(document_.game(), [&](const Place& place, const Owner&) { all.insert(place); });
    for (std::size_t i = 0; i < document_.game().notes.size(); ++i) all.insert(Place::note(i));
    document_.select(std::move(all));
}

void CanvasEditor::selectNeighbour(QPoint direction, bool extends) {
    Selection selection = document_.selection();
    const auto reach = [&](const Place& place) {
        return QPointF::dotProduct(canvas_.diagram().rectOf(place).center(), direction);
    };
    const auto foremost = std::ranges::max_element(selection, {}, reach);
    const auto next = neighbourOf(canvas_, foremost == selection.end() ? Place{} : *foremost, direction);
    if (!next) return;
    if (!extends) selection.clear();
    selection.insert(*next);
    document_.select(std::move(selection));
    canvas_.bringIntoView(*next);
}

void CanvasEditor::selectTransition(int offset) {
    const Place from = onlySelected().value();
    const std::size_t count = ownerAt(document_.game(), from).transitions.size();
    if (count == 0) return;
    const std::size_t current = from.transition.value_or(offset > 0 ? count - 1 : 0);
    document_.goTo(from.transitionAt((current + count + offset) % count));
}

void CanvasEditor::selectTarget() {
    const Game& game = document_.game();
    const auto target = LoopIndex(game).find(transitionAt(game, onlySelected().value()).to);
    if (target) document_.goTo(Place::loop(*target));
}

void CanvasEditor::selectParent() {
    const std::optional<Place> place = onlySelected();
    if (!place || !place->hasOwner()) return document_.select({});
    if (place->transition) return document_.goTo(place->owner());
    const GroupTree tree(document_.game());
    const auto group =
        place->isGroup() ? tree.parent(place->index) : tree.find(ownerAt(document_.game(), *place).group);
    document_.select(group ? Selection{Place::group(*group)} : Selection{});
}

}  // namespace loopgraph
