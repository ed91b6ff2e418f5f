#include "editor/window/canvas_menus.hpp"

#include <utility>

#include <QContextMenuEvent>
#include <QMenu>
#include <QUndoStack>

#include "core/model/vocabulary.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/canvas_editor.hpp"
#include "editor/canvas/minimap.hpp"
#include "editor/canvas/placing.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/bulk_dialogs.hpp"
#include "editor/shell/commands.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

using Condition = std::function<bool()>;

bool isBox(const Place& place) {
    return !place.transition;
}
bool isOwner(const Place& place) {
    return place.isLoop() || place.isGroup();
}
bool isTransition(const Place& place) {
    return place.transition.has_value();
}
bool isAnything(const Place& /*place*/) {
    return true;
}

template <class Test>
Condition selects(const Document& document, Test test, std::ptrdiff_t atLeast = 1) {
    return
        [&document, test, atLeast] { return std::ranges::count_if(document.selection(), test) >= atLeast; };
}

template <class Test>
Condition selectsOne(const Document& document, Test test) {
    return [&document, test] {
        return document.selection().size() == 1 && std::invoke(test, *document.selection().begin());
    };
}

/// A command that is one edit, with the selection at hand.
Command editing(Document& document, Command command, const Document::SelectingChange& change) {
    command.run = [&document, what = QString(command.text).remove('&'), change] {
        document.edit(what, change);
    };
    return command;
}

QString capitalized(std::string_view word) {
    const QString text = toQt(word).replace('-', ' ');
    return text.left(1).toUpper() + text.mid(1);
}

}  // namespace

CanvasMenus::CanvasMenus(CanvasEditor& editor, Commands& commands)
    : editor_(editor), canvas_(editor.canvas()), document_(canvas_.document()), commands_(commands) {
    canvas_.installEventFilter(this);
}

void CanvasMenus::fillEdit(QMenu* menu) {
    QUndoStack* history = &document_.history();
    QAction* undo = commands_.add(
        menu, {"undo", tr("&Undo"), "Ctrl+Z", [=] { history->undo(); }, [=] { return history->canUndo(); }});
    QAction* redo = commands_.add(menu, {"redo", tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y",
                                         [=] { history->redo(); }, [=] { return history->canRedo(); }});
    connect(menu, &QMenu::aboutToShow, this, [=] {
        undo->setText(tr("&Undo %1").arg(withoutMnemonics(history->undoText())));
        redo->setText(tr("&Redo %1").arg(withoutMnemonics(history->redoText())));
    });
    connect(menu, &QMenu::aboutToHide, this, [=] {
        undo->setText(tr("&Undo"));
        redo->setText(tr("&Redo"));
    });

    const auto add = [&](Command command) { commands_.add(menu, std::move(command), &canvas_); };
    menu->addSeparator();
    add({"cut", tr("Cu&t"), "Ctrl+X", [this] { editor_.cut(); }, selects(document_, isBox)});
    add({"copy", tr("&Copy"), "Ctrl+C", [this] { editor_.copy(); }, selects(document_, isBox)});
    add({"paste", tr("&Paste"), "Ctrl+V", [this] { editor_.paste(); }});
    add({"duplicate", tr("D&uplicate"), "Ctrl+D", [this] { editor_.duplicate(); },
         selects(document_, isBox)});
    add({"delete", tr("&Delete"), "Del; Backspace", [this] { editor_.remove(); },
         selects(document_, isAnything)});
    menu->addSeparator();
    add({"rename", tr("Re&name or Rewrite"), "F2", [this] { editor_.editText(*editor_.onlySelected()); },
         selectsOne(document_, isAnything)});
    add(editing(
        document_,
        {.name = "set-start", .text = tr("&Start Here"), .isEnabled = selectsOne(document_, &Place::isLoop)},
        [](Game& game, Selection& selection) { game.start = game.loops[selection.begin()->index].id; }));
    addKinds(kinds_ = menu->addMenu(tr("&Kind")));
    addVerbs(verbs_ = menu->addMenu(tr("&Verb")));
}

void CanvasMenus::addKinds(QMenu* menu) {
    for (std::size_t i = 0; i < wordsFor<LoopKind>.size(); ++i) {
        const std::string_view word = wordsFor<LoopKind>[i];
        const auto change = [kind = static_cast<LoopKind>(i)](Game& game, Selection& selection) {
            for (const Place& place : selection) {
                if (place.isLoop()) game.loops.update(place.index, [&](Loop& loop) { loop.kind = kind; });
            }
        };
        const Command command{"kind-" + toQt(word),
                              tr("Kind: %1").arg(capitalized(word)),
                              QString::number(i + 1),
                              {},
                              selects(document_, &Place::isLoop)};
        commands_.add(menu, editing(document_, command, change), &canvas_);
    }
}

void CanvasMenus::addVerbs(QMenu* menu) {
    for (std::size_t i = 0; i < wordsFor<Verb>.size(); ++i) {
        const auto verb = static_cast<Verb>(i);
        const auto change = [verb](Game& game, Selection& selection) {
            for (const Place& place : selection) {
                if (place.transition)
                    updateTransition(game, place, [&](Transition& transition) { setVerb(transition, verb); });
            }
        };
        const Command command{"verb-" + toQt(wordFor(verb)),
                              tr("Verb: %1").arg(capitalized(wordFor(verb))),
                              "Ctrl+" + QString::number(i + 1),
                              {},
                              selects(document_, isTransition)};
        commands_.add(menu, editing(document_, command, change), &canvas_);
    }
}

void CanvasMenus::fillSelect(QMenu* menu) {
    const auto add = [&](Command command) { commands_.add(menu, std::move(command), &canvas_); };
    const Condition hasOwner = selectsOne(document_, &Place::hasOwner);
    add({"select-all", tr("Select &All"), "Ctrl+A", [this] { editor_.selectAll(); }});
    add({"next-transition", tr("Select &Next Transition"), "]; .", [this] { editor_.selectTransition(1); },
         hasOwner});
    add({"previous-transition", tr("Select &Previous Transition"), "[; ,",
         [this] { editor_.selectTransition(-1); }, hasOwner});
    add({"select-target", tr("Select &Target"), "T", [this] { editor_.selectTarget(); },
         selectsOne(document_, isTransition)});
    add({"select-around", tr("Select &Owner or Group"), "U", [this] { editor_.selectAround(); }, hasOwner});
}

void CanvasMenus::fillInsert(QMenu* menu) {
    const auto add = [&](Command command) { commands_.add(menu, std::move(command), &canvas_); };
    const Condition hasOwner = selectsOne(document_, &Place::hasOwner);
    add({"loop", tr("Add &Loop"), "N", [this] { editor_.addLoop(toQt(editor_.spotForNew())); }});
    add({"chain", tr("Add a &Chain of Loops…"), "Shift+N",
         [this] { askForChain(document_, editor_.spotForNew(), canvas_.window()); }});
    add({"note", tr("Add &Note"), "M", [this] { editor_.addNote(); }});
    menu->addSeparator();
    add({"arrow", tr("Connect &To…"), "C", [this] { editor_.connectByName(Verb::Replace); }, hasOwner});
    add({"push", tr("&Push…"), "Shift+C", [this] { editor_.connectByName(Verb::Push); }, hasOwner});
    tags_ = menu->addMenu(tr("Add Transition &Without Target"));
    for (const auto& [verb, key] :
         {std::pair{Verb::Exit, "X"}, {Verb::Restart, "R"}, {Verb::Stay, "S"}, {Verb::Quit, "Q"}}) {
        commands_.add(tags_,
                      {"add-" + toQt(wordFor(verb)), tr("Add %1").arg(capitalized(wordFor(verb))), key,
                       [this, chosen = verb] { editor_.addTag(chosen); }, hasOwner},
                      &canvas_);
    }
    add({"share", tr("&Give These Loops a Transition…"), "Shift+T",
         [this] { askForSharedTransition(document_, canvas_.window()); },
         selects(document_, &Place::isLoop)});
}

void CanvasMenus::fillArrange(QMenu* menu) {
    const auto add = [&](Command command) { commands_.add(menu, std::move(command), &canvas_); };
    add({"group", tr("&Group"), "Ctrl+G", [this] { editor_.addGroup(); }, selects(document_, isOwner)});
    add(editing(document_,
                {"ungroup", tr("&Ungroup"), "Ctrl+Shift+G", {}, selects(document_, &Place::isGroup)},
                [](Game& game, Selection& selection) { ungroup(game, std::exchange(selection, {})); }));
    add({"collapse", tr("&Collapse or Expand"), "E",
         [this] { editor_.toggleCollapsed(document_.selection()); }, selects(document_, &Place::isGroup)});
    menu->addSeparator();
    const auto layOutAll = [this] {
        document_.edit(tr("Lay Out"), [](Game& game) { game = layOut(game); });
        canvas_.fit();
    };
    commands_.add(menu, {"layout", tr("&Lay Out Everything"), "Ctrl+L", layOutAll,
                         [this] { return !document_.game().loops.empty(); }});
    add(editing(
        document_,
        {"layout-selection", tr("Lay Out the &Selection"), "Ctrl+Shift+L", {}, selects(document_, isBox)},
        [](Game& game, Selection& selection) { game = layOut(game, selection); }));
    addAlignments(alignments_ = menu->addMenu(tr("&Align and Distribute")));
    add(editing(document_, {"straighten", tr("S&traighten Arrow"), "B", {}, selects(document_, isTransition)},
                [](Game& game, Selection& selection) {
                    for (const Place& place : selection) {
                        if (place.transition)
                            updateTransition(game, place, [](Transition& arrow) { arrow.bend.reset(); });
                    }
                }));
}

void CanvasMenus::addAlignments(QMenu* menu) {
    const auto addAlign = [&](const QString& name, const QString& text, const QString& keys, Alignment how) {
        const auto change = [this, how](Game& game, Selection& selection) {
            align(game, canvas_, selection, how);
        };
        commands_.add(menu, editing(document_, {name, text, keys, {}, selects(document_, isBox, 2)}, change),
                      &canvas_);
    };
    const auto addDistribute = [&](const QString& name, const QString& text, const QString& keys,
                                   Qt::Orientation how) {
        const auto change = [this, how](Game& game, Selection& selection) {
            distribute(game, canvas_, selection, how);
        };
        commands_.add(menu, editing(document_, {name, text, keys, {}, selects(document_, isBox, 3)}, change),
                      &canvas_);
    };
    addAlign("align-row", tr("Align in a &Row"), "H", Alignment::Middle);
    addAlign("align-column", tr("Align in a &Column"), "V", Alignment::Centre);
    addAlign("align-left", tr("Align &Left"), {}, Alignment::Left);
    addAlign("align-right", tr("Align R&ight"), {}, Alignment::Right);
    addAlign("align-top", tr("Align &Top"), {}, Alignment::Top);
    addAlign("align-bottom", tr("Align &Bottom"), {}, Alignment::Bottom);
    menu->addSeparator();
    addDistribute("distribute-row", tr("Distribute &Horizontally"), "Shift+H", Qt::Horizontal);
    addDistribute("distribute-column", tr("Distribute &Vertically"), "Shift+V", Qt::Vertical);
}

void CanvasMenus::fillView(QMenu* menu) {
    const auto zoom = [this](double factor) {
        canvas_.setCamera(canvas_.camera().zoomed(factor, canvas_.rect().center()));
    };
    const auto add = [&](Command command) { commands_.add(menu, std::move(command), &canvas_); };
    add({"zoom-in", tr("Zoom &In"), "+; =; Ctrl++; Ctrl+=", [=] { zoom(1.25); }});
    add({"zoom-out", tr("Zoom &Out"), "-; Ctrl+-", [=] { zoom(0.8); }});
    add({"zoom-actual", tr("&Actual Size"), "Ctrl+0", [=, this] { zoom(1 / canvas_.camera().zoom); }});
    add({"fit", tr("&Fit Everything"), "F; Home", [this] { canvas_.fit(); }});
    add({"fit-selection", tr("Fit the &Selection"), "Shift+F",
         [this] { canvas_.fitTo(document_.selection()); }, selects(document_, isAnything)});
    menu->addSeparator();
    auto* minimap = new Minimap(canvas_);
    commands_.addSwitch(menu, {"grid", tr("Snap to &Grid"), "Ctrl+'"}, true,
                        [this](bool on) { canvas_.setSnapsToGrid(on); });
    commands_.addSwitch(menu, {"show-minimap", tr("&Minimap"), "Ctrl+M"}, true,
                        [=](bool on) { minimap->setWanted(on); });
}

bool CanvasMenus::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ContextMenu) return false;
    const auto& request = *static_cast<QContextMenuEvent*>(event);
    showContextMenu(request.pos(), request.reason() == QContextMenuEvent::Mouse);
    return true;
}

void CanvasMenus::showContextMenu(QPoint view, bool byMouse) {
    const Selection& selection = document_.selection();
    auto* menu = new QMenu(&canvas_);
    if (selection.empty()) {
        commands_.offer(*menu, {"loop", "chain", "note", "paste", "", "select-all", "layout", "fit"});
    } else if (std::ranges::all_of(selection, isTransition)) {
        commands_.offer(*menu, {"rename", "inspect", "breakpoint", "straighten", "delete", ""});
        menu->addActions(verbs_->actions());
    } else if (selection.size() == 1) {
        if (selection.begin()->hasOwner()) {
            commands_.offer(*menu, {"arrow", "push"});
            menu->addMenu(tags_);
        }
        if (selection.begin()->isLoop()) {
            menu->addMenu(kinds_);
            commands_.offer(*menu, {"set-start", "script", "", "play-from-here", "breakpoint"});
        }
        if (selection.begin()->isGroup())
            commands_.offer(*menu, {"", "collapse", "layout-selection", "ungroup"});
        commands_.offer(*menu, {"", "rename", "cut", "copy", "duplicate", "delete"});
    } else {
        commands_.offer(*menu, {"group", "share", "layout-selection"});
        menu->addMenu(alignments_);
        menu->addMenu(kinds_);
        commands_.offer(*menu, {"", "cut", "copy", "duplicate", "delete"});
    }
    if (byMouse && selection.empty()) editor_.setPointer(canvas_.camera().toScene(QPointF(view)));
    if (!byMouse && !selection.empty())
        view = canvas_.camera().toView(canvas_.boundsOf(selection).center()).toPoint();
    // The menu hides before it triggers its action, and is deleted after.
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(menu, &QObject::destroyed, this, [this] { editor_.setPointer(std::nullopt); });
    menu->popup(canvas_.mapToGlobal(view));
}

}  // namespace loopgraph
