#include "editor/window/canvas_menus.hpp"

#include <algorithm>
#include <utility>

#include <QContextMenuEvent>
#include <QMenu>
#include <QUndoStack>

#include "core/model/vocabulary.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/canvas/canvas_editor.hpp"
#include "editor/canvas/minimap.hpp"
#include "editor/canvas/placement.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/bulk_dialogs.hpp"
#include "editor/shell/commands.hpp"
#include "editor/tools/edit/dialogue.hpp"
#include "editor/tools/edit/explanations.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

bool isBox(const Place& place) {
    return !place.transition;
}
bool isTransition(const Place& place) {
    return place.transition.has_value();
}
bool isAnything(const Place& /*place*/) {
    return true;
}

template <class Test>
auto selects(const Document& document, Test test, std::ptrdiff_t atLeast = 1) {
    return
        [&document, test, atLeast] { return std::ranges::count_if(document.selection(), test) >= atLeast; };
}

template <class Test>
auto selectsOne(const Document& document, Test test) {
    return [&document, test] {
        return document.selection().size() == 1 && std::invoke(test, *document.selection().begin());
    };
}

/// An edit that calls `change` on each selected transition.
Document::SelectingChange eachTransition(const std::function<void(Transition&)>& change) {
    return [change](Game& game, Selection& selection) {
        for (const Place& place : selection) {
            if (place.transition) updateTransition(game, place, change);
        }
    };
}

/// Likewise for each selected loop.
Document::SelectingChange eachLoop(const std::function<void(Loop&)>& change) {
    return [change](Game& game, Selection& selection) {
        for (const Place& place : selection) {
            if (place.isLoop()) game.loops.update(place.index, change);
        }
    };
}

template <class Enum>
QString menuWordFor(Enum value) {
    const QString word = toQt(wordFor(value)).replace('-', ' ');
    return word.left(1).toUpper() + word.mid(1);
}

template <class Enum>
QString withMeaning(Enum value) {
    return menuWordFor(value) + ": " + meaningOf(value);
}

/// All the selected loops get the opposite of what the first has.
void toggleStubs(Game& game, Selection& selection) {
    const bool asStubs = !game.loops[std::ranges::find_if(selection, &Place::isLoop)->index].asStubs;
    eachLoop([asStubs](Loop& loop) { loop.asStubs = asStubs; })(game, selection);
}

void closeGaps(Game& game, Selection& selection) {
    for (const Place& place : selection) {
        if (place.isGroup()) game = withGapClosed(std::move(game), place.index);
    }
}

}  // namespace

CanvasMenus::CanvasMenus(CanvasEditor& editor, Commands& commands)
    : editor_(editor), canvas_(editor.canvas()), document_(canvas_.document()), commands_(commands) {
    canvas_.installEventFilter(this);
}

QAction* CanvasMenus::add(QMenu* menu, Command command) {
    return commands_.add(menu, std::move(command), &canvas_);
}

QAction* CanvasMenus::addEdit(QMenu* menu, Command command, const Document::SelectingChange& change) {
    command.run = [this, what = command.text.section(':', 0, 0).remove('&'), change] {
        document_.edit(what, change);
    };
    return add(menu, std::move(command));
}

void CanvasMenus::shareWith(QWidget& view) {
    for (QAction* action : canvas_.actions()) {
        if (action->shortcut()[0].keyboardModifiers().testFlag(Qt::ControlModifier)) view.addAction(action);
    }
    view.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&view, &QWidget::customContextMenuRequested, this,
            [this, &view](QPoint point) { makeContextMenu()->popup(view.mapToGlobal(point)); });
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

    menu->addSeparator();
    add(menu, {"cut", tr("Cu&t"), "Ctrl+X", [this] { editor_.cut(); }, selects(document_, isBox)});
    add(menu, {"copy", tr("&Copy"), "Ctrl+C", [this] { editor_.copy(); }, selects(document_, isBox)});
    add(menu, {"paste", tr("&Paste"), "Ctrl+V", [this] { editor_.paste(); }});
    add(menu, {"duplicate", tr("D&uplicate"), "Ctrl+D", [this] { editor_.duplicate(); },
               selects(document_, isBox)});
    add(menu, {"delete", tr("&Delete"), "Del; Backspace", [this] { editor_.remove(); },
               selects(document_, isAnything)});
    menu->addSeparator();
    add(menu, {"rename", tr("Re&name or Rewrite"), "F2",
               [this] { editor_.editText(*editor_.onlySelected()); }, selectsOne(document_, isAnything)});
    addEdit(
        menu,
        {.name = "set-start", .text = tr("&Start Here"), .isEnabled = selectsOne(document_, &Place::isLoop)},
        [](Game& game, Selection& selection) { game.start = game.loops[selection.begin()->index].id; });
    addKinds(kinds_ = menu->addMenu(tr("&Kind")));
    addVerbs(verbs_ = menu->addMenu(tr("&Verb")));
}

void CanvasMenus::addKinds(QMenu* menu) {
    for (std::size_t i = 0; i < wordsFor<LoopKind>.size(); ++i) {
        const auto kind = static_cast<LoopKind>(i);
        addEdit(menu,
                {"kind-" + toQt(wordFor(kind)),
                 withMeaning(kind),
                 QString::number(i + 1),
                 {},
                 selects(document_, &Place::isLoop)},
                eachLoop([kind](Loop& loop) { setKind(loop, kind); }));
    }
}

void CanvasMenus::addVerbs(QMenu* menu) {
    for (std::size_t i = 0; i < wordsFor<Verb>.size(); ++i) {
        const auto verb = static_cast<Verb>(i);
        const QString key = "Ctrl+" + QString::number(i + 1);
        addEdit(menu,
                {"verb-" + toQt(wordFor(verb)), withMeaning(verb), key, {}, selects(document_, isTransition)},
                eachTransition([verb](Transition& transition) { setVerb(transition, verb); }));
    }
}

void CanvasMenus::fillSelect(QMenu* menu) {
    const auto hasOwner = selectsOne(document_, &Place::hasOwner);
    add(menu, {"select-all", tr("Select &All"), "Ctrl+A", [this] { editor_.selectAll(); }});
    add(menu, {"next-transition", tr("Select &Next Transition"), "]; .",
               [this] { editor_.selectTransition(1); }, hasOwner});
    add(menu, {"previous-transition", tr("Select &Previous Transition"), "[; ,",
               [this] { editor_.selectTransition(-1); }, hasOwner});
    add(menu, {"select-target", tr("Select &Target"), "T", [this] { editor_.selectTarget(); },
               selectsOne(document_, isTransition)});
    add(menu,
        {"select-around", tr("Select &Owner or Group"), "U", [this] { editor_.selectParent(); }, hasOwner});
}

void CanvasMenus::fillInsert(QMenu* menu) {
    const auto hasOwner = selectsOne(document_, &Place::hasOwner);
    add(menu, {"loop", tr("Add &Loop"), "N", [this] { editor_.addLoop(toQt(editor_.spotForNew())); }});
    add(menu, {"chain", tr("Add a &Chain of Loops…"), "Shift+N",
               [this] { askForChain(document_, editor_.spotForNew(), canvas_.window()); }});
    add(menu, {"note", tr("Add &Note"), "M", [this] { editor_.addNote(); }});
    menu->addSeparator();
    add(menu, {"arrow", tr("Connect &To…"), "C", [this] { editor_.connectByName(false); }, hasOwner});
    add(menu, {"push", tr("&Push…"), "Shift+C", [this] { editor_.connectByName(true); }, hasOwner});
    tags_ = menu->addMenu(tr("Add Transition &Without Target"));
    for (const auto& [verb, key] : {std::pair{Verb::Exit, "X"},
                                    {Verb::Restart, "R"},
                                    {Verb::Stay, "S"},
                                    {Verb::Quit, "Q"},
                                    {Verb::Load, "L"}}) {
        add(tags_, {"add-" + toQt(wordFor(verb)), tr("Add %1").arg(withMeaning(verb)), key,
                    [this, chosen = verb] { editor_.addTag(chosen); }, hasOwner});
    }
    add(menu, {"share", tr("&Give These Loops a Transition…"), "Shift+T",
               [this] { askForSharedTransition(document_, canvas_.window()); },
               selects(document_, &Place::isLoop)});
    addEdit(menu,
            {"create-variables",
             tr("Create Missing &Variables"),
             "Ctrl+Return; Ctrl+Enter",
             {},
             selects(document_, takesLines)},
            declareMissingVariables);
}

void CanvasMenus::fillArrange(QMenu* menu) {
    add(menu, {"group", tr("&Group"), "Ctrl+G", [this] { editor_.addGroup(); },
               selects(document_, &Place::isLoopOrGroup)});
    addEdit(menu, {"ungroup", tr("&Ungroup"), "Ctrl+Shift+G", {}, selects(document_, &Place::isGroup)},
            [](Game& game, Selection& selection) { ungroup(game, std::exchange(selection, {})); });
    add(menu,
        {"collapse", tr("&Collapse or Expand"), "E",
         [this] { editor_.toggleCollapsed(document_.selection()); }, selects(document_, &Place::isGroup)});
    menu->addSeparator();
    const auto layOutAll = [this] {
        document_.edit(tr("Lay Out"), [](Game& game) { game = layOut(game); });
        canvas_.fit();
        emit document_.laidOut();
    };
    commands_.add(menu, {"layout", tr("&Lay Out Everything"), "Ctrl+L", layOutAll,
                         [this] { return !document_.game().loops.empty(); }});
    addEdit(menu,
            {"layout-selection", tr("Lay Out the &Selection"), "Ctrl+Shift+L", {}, selects(document_, isBox)},
            [](Game& game, Selection& selection) { game = layOut(game, selection); });
    addAlignments(alignments_ = menu->addMenu(tr("&Align and Distribute")));
    addEdit(menu, {"straighten", tr("S&traighten Arrow"), "B", {}, selects(document_, isTransition)},
            eachTransition([](Transition& arrow) {
                arrow.bend.reset();
                arrow.labelAt.reset();
            }));
    menu->addSeparator();
    addEdit(
        menu,
        {"stubs", tr("Toggle Stu&bs for Arrows to It"), "Shift+B", {}, selects(document_, &Place::isLoop)},
        toggleStubs);
    addEdit(
        menu,
        {"close-gap", tr("Collapse and Close the Ga&p"), "Shift+E", {}, selects(document_, &Place::isGroup)},
        closeGaps);
    addFrameColours(frameColours_ = menu->addMenu(tr("&Frame Colour")));
}

void CanvasMenus::addFrameColours(QMenu* menu) {
    for (std::size_t i = 0; i < wordsFor<FrameColour>.size(); ++i) {
        const auto colour = static_cast<FrameColour>(i);
        const auto paint = [colour](Game& game, Selection& selection) {
            for (const Place& place : selection) {
                if (place.isGroup())
                    game.groups.update(place.index, [&](Group& group) { group.frameColour = colour; });
            }
        };
        const Command command{.name = "frame-" + toQt(wordFor(colour)),
                              .text = tr("%1 Frame").arg(menuWordFor(colour)),
                              .isEnabled = selects(document_, &Place::isGroup)};
        QPixmap swatch(14, 14);
        swatch.fill(canvas_.theme().colourOf(colour));
        QAction* action = addEdit(menu, command, paint);
        action->setIcon(swatch);
        action->setIconVisibleInMenu(true);
    }
}

void CanvasMenus::addAlignments(QMenu* menu) {
    const auto addAlign = [&](const QString& name, const QString& text, const QString& keys, Alignment how) {
        addEdit(menu, {name, text, keys, {}, selects(document_, isBox, 2)},
                [this, how](Game& game, Selection& selection) { align(game, canvas_, selection, how); });
    };
    const auto addDistribute = [&](const QString& name, const QString& text, const QString& keys,
                                   Qt::Orientation how) {
        addEdit(menu, {name, text, keys, {}, selects(document_, isBox, 3)},
                [this, how](Game& game, Selection& selection) { distribute(game, canvas_, selection, how); });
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
    add(menu, {"zoom-in", tr("Zoom &In"), "+; =; Ctrl++; Ctrl+=", [=] { zoom(1.25); }});
    add(menu, {"zoom-out", tr("Zoom &Out"), "-; Ctrl+-", [=] { zoom(0.8); }});
    add(menu, {"zoom-actual", tr("&Actual Size"), "Ctrl+0", [=, this] { zoom(1 / canvas_.camera().zoom); }});
    add(menu, {"fit", tr("&Fit Everything"), "F; Home", [this] { canvas_.fit(); }});
    add(menu, {"fit-selection", tr("Fit the &Selection"), "Shift+F",
               [this] { canvas_.fitTo(document_.selection()); }, selects(document_, isAnything)});
    menu->addSeparator();
    auto* minimap = new Minimap(canvas_);
    commands_.addSwitch(menu, {"grid", tr("Snap to &Grid"), "Ctrl+'"}, true,
                        [this](bool on) { canvas_.setSnapsToGrid(on); });
    commands_.addSwitch(menu, {"show-minimap", tr("&Minimap"), "Ctrl+M"}, true,
                        [=](bool on) { minimap->setWanted(on); });
    commands_.addSwitch(
        menu, {"show-conditions", tr("Show &Conditions"), "Ctrl+Shift+C"}, true,
        [this](bool on) { canvas_.emphasize([&](Emphasis& emphasis) { emphasis.hidesConditions = !on; }); });
}

bool CanvasMenus::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ContextMenu) return false;
    const auto& request = *static_cast<QContextMenuEvent*>(event);
    const Selection& selection = document_.selection();
    QPoint view = request.pos();
    if (request.reason() == QContextMenuEvent::Mouse) {
        if (selection.empty()) editor_.setPointer(canvas_.camera().toScene(QPointF(view)));
    } else if (!selection.empty()) {
        view = canvas_.camera().toView(canvas_.boundsOf(selection).center()).toPoint();
    }
    makeContextMenu()->popup(canvas_.mapToGlobal(view));
    return true;
}

QMenu* CanvasMenus::makeContextMenu() {
    const Selection& selection = document_.selection();
    auto* menu = new QMenu(&canvas_);
    if (selection.empty()) {
        commands_.offer(*menu, {"loop", "chain", "note", "paste", "", "add-continue", "add-options", "",
                                "select-all", "layout", "fit"});
    } else if (std::ranges::all_of(selection, isTransition)) {
        commands_.offer(*menu, {"rename", "inspect", "dialogue", "breakpoint", "straighten", "delete", ""});
        if (usesMissingVariables(document_.game(), selection))
            commands_.offer(*menu, {"create-variables", ""});
        menu->addActions(verbs_->actions());
    } else if (selection.size() == 1) {
        if (selection.begin()->hasOwner()) {
            commands_.offer(*menu, {"arrow", "push"});
            menu->addMenu(tags_);
        }
        if (selection.begin()->isLoop()) {
            menu->addMenu(kinds_);
            commands_.offer(*menu, {"dialogue", "set-start", "script", "group", "stubs", "", "stay-reachable",
                                    "play-from-here", "breakpoint"});
        }
        if (selection.begin()->isGroup()) {
            commands_.offer(*menu, {"", "collapse", "close-gap", "layout-selection", "ungroup"});
            menu->addMenu(frameColours_);
        }
        commands_.offer(*menu, {"", "rename", "cut", "copy", "duplicate", "delete"});
    } else {
        commands_.offer(*menu, {"group", "share", "layout-selection"});
        menu->addMenu(alignments_);
        menu->addMenu(kinds_);
        commands_.offer(*menu, {"", "cut", "copy", "duplicate", "delete"});
    }
    // The menu hides before it triggers its action, and is deleted after.
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(menu, &QObject::destroyed, this, [this] { editor_.setPointer(std::nullopt); });
    return menu;
}

}  // namespace loopgraph
