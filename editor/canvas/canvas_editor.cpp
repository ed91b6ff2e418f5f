#include "editor/canvas/canvas_editor.hpp"

#include <utility>

#include <QClipboard>
#include <QGuiApplication>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/placing.hpp"
#include "editor/canvas/text_prompt.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/tools/edit/clip.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/rule_text.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

/// By its id; or else by its id or label in any letter case.
std::optional<std::size_t> findLoopCalled(const Game& game, std::string_view name) {
    if (const auto exact = LoopIndex(game).find(name)) return exact;
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        const Loop& loop = game.loops[i];
        if (equalIgnoringAsciiCase(loop.id, name) || equalIgnoringAsciiCase(loop.label, name)) return i;
    }
    return std::nullopt;
}

/// The usual names of screens say what a new loop is for.
void guessKind(Loop& loop) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> ids) {
        return std::ranges::any_of(ids,
                                   [&](std::string_view id) { return equalIgnoringAsciiCase(id, loop.id); });
    };
    if (loop.kind != LoopKind::Stage) return;
    loop.overlay = isOneOf({"pause", "paused", "pause_menu"});
    if (loop.overlay || isOneOf({"menu", "main_menu", "options", "settings"})) loop.kind = LoopKind::Menu;
    if (isOneOf({"title", "title_screen"})) loop.kind = LoopKind::Title;
    if (isOneOf({"game_over", "gameover", "you_lose"})) loop.kind = LoopKind::GameOver;
    if (isOneOf({"ending", "the_end", "you_win", "victory"})) loop.kind = LoopKind::Ending;
}

Game clipboardGame() {
    try {
        return readGame(Source("clipboard", QGuiApplication::clipboard()->text().toStdString()));
    } catch (const FileError&) {
        throw EditError("The clipboard holds no loops. Copy some first.");
    }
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
    return roomySpotBeside(canvas_, canvas_.boundsOf(owners));
}

void CanvasEditor::addLoop(QPointF point) {
    const auto add = [&](Game& game, Selection& selection) { selection = {addLoopAt(game, canvas_, point)}; };
    if (!document_.edit(tr("Add Loop"), add, namingSeries(document_.game().loops.size())))
        nameNewLoop(*onlySelected());
}

void CanvasEditor::addNote() {
    const QString series = "write note " + QString::number(document_.game().notes.size());
    const Note note{tr("Note").toStdString(), spotForNew()};
    document_.edit(
        tr("Add Note"),
        [&](Game& game, Selection& selection) { selection = {loopgraph::addNote(game, note)}; }, series);
    askNoteText(*onlySelected(), series);
}

void CanvasEditor::addGroup() {
    const QString series = "name group " + QString::number(document_.game().groups.size());
    const auto add = [](Game& game, Selection& selection) { selection = {makeGroup(game, selection)}; };
    if (!document_.edit(tr("Group"), add, series)) askName(*onlySelected(), series);
}

void CanvasEditor::connectByName(Verb verb) {
    const Place source = onlySelected().value().owner();
    QStringList names;
    for (const Loop& loop : document_.game().loops) names << toQt(loop.shownName());
    const QPointF spot = toQt(spotForNew());
    const auto accept = [=, this](const QString& answer) -> std::optional<QString> {
        const std::string name = answer.trimmed().toStdString();
        if (name.empty()) return std::nullopt;
        const auto refusal = document_.edit(tr("Add Transition"), [&](Game& game, Selection& selection) {
            std::optional<std::size_t> target = findLoopCalled(game, name);
            if (!target) {
                target = addLoopAt(game, canvas_, spot).index;
                nameOwner(game, Place::loop(*target), name);
                game.loops.update(*target, guessKind);
            }
            Transition transition = suggestTransition(game, source, *target);
            if (verb != Verb::Replace) transition.verb = verb;
            selection = {addTransition(game, source, std::move(transition))};
        });
        if (!refusal) canvas_.bringIntoView(*onlySelected());
        return refusal;
    };
    prompt_->ask({source, {}, tr("To which loop? A new name makes a new one."), names, accept});
}

void CanvasEditor::addTag(Verb verb) {
    document_.edit(tr("Add Transition"), [&](Game& game, Selection& selection) {
        const Place owner = selection.begin()->owner();
        selection = {addTransition(game, owner, suggestTransition(game, owner, verb))};
    });
}

void CanvasEditor::editText(const Place& place) {
    document_.select({place});
    if (place.transition) return askRule(place);
    if (place.isNote()) return askNoteText(place, {});
    askName(place, {});
}

void CanvasEditor::nameNewLoop(const Place& loop) {
    askName(loop, namingSeries(loop.index));
}

void CanvasEditor::askName(const Place& owner, const QString& series) {
    const auto accept = [=, this](const QString& name) {
        const auto rename = [&](Game& game) {
            nameOwner(game, owner, name.toStdString());
            const bool isNewLoop = owner.isLoop() && !series.isEmpty();
            if (isNewLoop) game.loops.update(owner.index, guessKind);
        };
        return document_.edit(tr("Rename"), rename, series);
    };
    prompt_->ask(
        {.place = owner, .text = toQt(ownerAt(document_.game(), owner).shownName()), .accept = accept});
}

void CanvasEditor::askRule(const Place& transition) {
    const auto accept = [=, this](const QString& rule) {
        return document_.edit(tr("Edit Rule"),
                              [&](Game& game) { writeRule(game, transition, rule.toStdString()); });
    };
    prompt_->ask(
        {.place = transition,
         .text = toQt(describeRule(transitionAt(document_.game(), transition))),
         .hint = tr("Enter  ·  after 2 s  ·  choice Quit  ·  any key\ndied [lives > 1] / lives -= 1"),
         .accept = accept});
}

void CanvasEditor::askNoteText(const Place& note, const QString& series) {
    const auto accept = [=, this](const QString& text) {
        const auto write = [&](Note& written) { written.text = text.toStdString(); };
        return document_.edit(
            tr("Edit Note"), [&](Game& game) { game.notes.update(note.index, write); }, series);
    };
    prompt_->ask({.place = note, .text = toQt(document_.game().notes[note.index].text), .accept = accept});
}

void CanvasEditor::cut() {
    const std::size_t lost = arrowsInto(document_.game(), document_.selection());
    copy();
    remove();
    if (lost == 0) return;
    emit reported(tr("The cut took %1 that led there, which Paste does not bring back. Undo does.")
                      .arg(toQt(counted(lost, "arrow"))));
}

void CanvasEditor::copy() const {
    QGuiApplication::clipboard()->setText(
        toQt(writeGame(loopgraph::copy(document_.game(), document_.selection()))));
}

void CanvasEditor::paste() {
    const auto add = [&](Game& game, Selection& selection) {
        selection = pasteAt(game, canvas_, clipboardGame(), pointer_);
    };
    if (!document_.edit(tr("Paste"), add) && !document_.selection().empty()) {
        canvas_.bringIntoView(*document_.selection().begin());
    }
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
            game.groups.update(place.index, [](Group& group) { group.collapsed = !group.collapsed; });
            selection.insert(place);
        }
    });
}

void CanvasEditor::nudge(QPoint direction, bool isRepeat) {
    constexpr double panStep = 60;
    if (withContents(document_.game(), document_.selection()).empty()) {
        return canvas_.setCamera(canvas_.camera().panned(-panStep * QPointF(direction)));
    }
    if (!isRepeat) ++nudges_;
    const Point by = toPoint(QPointF(direction) * (canvas_.snapsToGrid() ? gridStep : 1));
    document_.edit(
        tr("Nudge"), [&](Game& game, Selection& selection) { shift(game, selection, by); },
        "nudge " + QString::number(nudges_));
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

void CanvasEditor::selectAround() {
    const std::optional<Place> place = onlySelected();
    if (!place || !place->hasOwner()) return document_.select({});
    if (place->transition) return document_.goTo(place->owner());
    const GroupTree tree(document_.game());
    const auto group =
        place->isGroup() ? tree.parent(place->index) : tree.find(ownerAt(document_.game(), *place).group);
    document_.select(group ? Selection{Place::group(*group)} : Selection{});
}

}  // namespace loopgraph
