#include <QApplication>
#include <QBoxLayout>
#include <QUndoStack>

#include "editor/document/document.hpp"
#include "editor/panels/declarations_panel.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/panels/outline.hpp"
#include "editor/tools/edit/bulk.hpp"
#include "tests/bench/report.hpp"

// What the panels add to an edit of a large game, their painting included, beside the same edit without them.

using namespace loopgraph;

namespace {

Game largeGame() {
    Game game;
    game.variables.push_back({"lives", std::int64_t{3}});
    const Transition link{.on = {{TriggerKind::Signal, "next"}}, .guard = "lives > 0"};
    for (int world = 0; world < 100; ++world)
        addChain(game, {expandPattern("Stage {1..100}"), link, {}, "world"});
    return game;
}

double secondsOf(Document& document, const Place& selected, const Document::Change& change) {
    document.select({selected});
    return bench::bestSeconds(30,
                              [&] {
                                  document.edit("Edit", change);
                                  QApplication::processEvents();
                                  document.history().undo();
                                  QApplication::processEvents();
                              }) /
           2;
}

}  // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    Document bare;
    Document watched;
    bare.reset(largeGame(), {});
    watched.reset(bare.game(), {});
    QWidget window;
    auto* layout = new QHBoxLayout(&window);
    layout->addWidget(new OutlinePanel(watched));
    layout->addWidget(new Inspector(watched));
    layout->addWidget(new DeclarationsPanel(watched));
    window.show();

    const auto measure = [&](const std::string& what, const Place& selected, const Document::Change& change) {
        const double with = secondsOf(watched, selected, change);
        const double without = secondsOf(bare, selected, change);
        bench::report({"Panels at 10,000 loops: " + what, bench::milliseconds(with),
                       "no panels: " + bench::milliseconds(without),
                       bench::milliseconds(with - without) + " more", "2 ms more", with - without <= 2e-3});
    };
    const Place loop = Place::loop(5000);
    const Place arrow = loop.transitionAt(0);
    measure("move a loop", loop, [&](Game& game) { shift(game, {loop}, {10, 0}); });
    measure("change a condition", arrow,
            [&](Game& game) { updateTransition(game, arrow, [](Transition& t) { t.guard = "lives > 1"; }); });
    measure("add a loop", loop, [](Game& game) { game.loops.append({{.id = "added"}}); });
}
