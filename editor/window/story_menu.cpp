#include <QAction>
#include <QUndoStack>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/tools/edit/dialogue.hpp"
#include "editor/tools/edit/standard_menus.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/window/menu_commands.hpp"

namespace loopgraph {
namespace {

void addStandardMenu(Canvas& canvas, const QString& what, Place (*add)(Game&)) {
    Document& document = canvas.document();
    const auto refusal = document.edit(what, [&](Game& game, Selection& selection) {
        const Game before = game;
        selection = {add(game)};
        game = placeUnplaced(withRoomMade(before, game));
    });
    if (refusal) return;
    canvas.setFocus();
    document.goTo(Place(*document.selection().begin()));
}

void toggleStoryboard(Canvas& canvas) {
    Document& document = canvas.document();
    const QString showing = QObject::tr("Show Storyboard");
    const bool wasAllInView = canvas.visibleScene().contains(canvas.diagram().bounds());
    const Selection selection = document.selection();
    if (!document.game().storyboard) {
        document.edit(showing, [](Game& game) {
            const Game before = game;
            game.storyboard = true;
            game = withRoomMade(before, game);
        });
    } else if (document.history().undoText() == showing) {
        // After a mere look, the game is as it was.
        document.history().undo();
        document.select(selection);
    } else {
        document.edit(QObject::tr("Hide Storyboard"), [](Game& game) { game.storyboard = false; });
    }
    if (wasAllInView) return canvas.fit();
    if (!selection.empty()) canvas.bringIntoView(*selection.begin());
}

}  // namespace

void addStoryCommands(Canvas& canvas, Commands& commands, QMenu* insert, QMenu* view) {
    Document& document = canvas.document();
    const auto hasLines = [&document] {
        return document.selection().size() == 1 && takesLines(*document.selection().begin());
    };
    commands.add(insert, {"dialogue", QObject::tr("Write &Dialogue"), "Ctrl+Shift+D",
                          [&document] { emit document.dialogueRequested(); }, hasLines});
    commands.add(insert, {"add-continue", QObject::tr("Add Contin&ue"), {}, [&canvas] {
                              addStandardMenu(canvas, QObject::tr("Add Continue"), addContinue);
                          }});
    commands.add(insert, {"add-options", QObject::tr("Add &Options"), {}, [&canvas] {
                              addStandardMenu(canvas, QObject::tr("Add Options"), addOptions);
                          }});
    QAction* storyboard = commands.add(
        view, {"storyboard", QObject::tr("Story&board"), "Ctrl+B", [&canvas] { toggleStoryboard(canvas); }});
    storyboard->setCheckable(true);
    QObject::connect(&document, &Document::changed, storyboard,
                     [storyboard, &document] { storyboard->setChecked(document.game().storyboard); });
}

void announceUpgrades(Document& document, Banner& banner) {
    static constexpr auto topic = "upgrade";
    QObject::connect(&document, &Document::upgraded, &banner, [&banner](QStringList renamed) {
        constexpr qsizetype mostNamed = 5;
        if (renamed.isEmpty()) return;
        if (const qsizetype more = renamed.size() - mostNamed; more > 1)
            renamed = renamed.first(mostNamed) << QObject::tr("And so on, for %L1 more.").arg(more);
        banner.post(topic,
                    QObject::tr("This edit needs version 2 of the game file. Fields of yours with names that "
                                "version 2 uses were renamed, so that they still do nothing:") +
                        '\n' + renamed.join('\n'));
    });
    QObject::connect(&document, &Document::changed, &banner, [&banner, &document] {
        if (document.game().version < Game::newestVersion) banner.withdraw(topic);
    });
    QObject::connect(&document, &Document::wasReset, &banner, [&banner] { banner.withdraw(topic); });
}

}  // namespace loopgraph
