#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/window/menu_commands.hpp"

namespace loopgraph {
namespace {

constexpr auto stubsTopic = "stubs";

void suggestStubs(Canvas& canvas, Banner& banner) {
    Document& document = canvas.document();
    std::set<std::string> ids;
    QStringList names;
    for (const std::size_t index : loopsWorthStubs(document.game())) {
        ids.insert(document.game().loops[index].id);
        names << toQt(document.game().loops[index].shownName());
    }
    if (ids.empty()) return banner.withdraw(stubsTopic);
    const auto accept = [&canvas, ids] {
        canvas.document().edit(QObject::tr("Draw as Stubs"), [&](Game& game) {
            game.loops.updateAll([&](Loop& loop) { loop.asStubs |= ids.contains(loop.id); });
            game = layOut(std::move(game));
        });
        canvas.fit();
    };
    banner.post(
        stubsTopic,
        QObject::tr("Many long arrows lead to %1. A small named stub at each source would be clearer.")
            .arg(firstFewOf(names)),
        {{QObject::tr("Use Stubs and Lay Out"), accept}, {QObject::tr("Keep the Arrows")}});
}

}  // namespace

void suggestStubsAfterLayout(Canvas& canvas, Banner& banner) {
    const Document& document = canvas.document();
    const auto suggest = [&canvas, &banner] { suggestStubs(canvas, banner); };
    QObject::connect(&document, &Document::laidOut, &banner, suggest);
    QObject::connect(&document, &Document::wasReset, &banner, [&banner] { banner.withdraw(stubsTopic); });
}

}  // namespace loopgraph
