
#include <QMenu>

#include "core/model/vocabulary.hpp"
#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/tools/layout/layout.hpp"
#include "editor/window/menu_commands.hpp"

namespace loopgraph {
namespace {

constexpr auto stubsTopic = "stubs";

void suggestStubs(Canvas& canvas, Banner& banner) {
    constexpr int maxNamed = 4;
    Document& document = canvas.document();
    std::set<std::string> ids;
    QStringList names;
    for (const std::size_t index : loopsWorthStubs(document.game())) {
        ids.insert(document.game().loops[index].id);
        names << toQt(document.game().loops[index].shownName());
    }
    if (ids.empty()) return banner.withdraw(stubsTopic);
    if (names.size() > maxNamed) names = names.first(maxNamed) << QObject::tr("others");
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
            .arg(names.join(", ")),
        {{QObject::tr("Use Stubs and Lay Out"), accept}, {QObject::tr("Keep the Arrows")}});
}

std::vector<std::size_t> selectedIndices(const Document& document, bool (Place::*isWanted)() const) {
    std::vector<std::size_t> indices;
    for (const Place& place : document.selection()) {
        if ((place.*isWanted)()) indices.push_back(place.index);
    }
    return indices;
}

void toggleStubs(Document& document) {
    const std::vector<std::size_t> loops = selectedIndices(document, &Place::isLoop);
    const bool asStubs = !document.game().loops[loops.front()].asStubs;
    document.edit(asStubs ? QObject::tr("Draw as Stubs") : QObject::tr("Draw as Arrows"), [&](Game& game) {
        for (const std::size_t index : loops)
            game.loops.update(index, [&](Loop& loop) { loop.asStubs = asStubs; });
    });
}

void addFrameColours(Canvas& canvas, Commands& commands, QMenu* menu, const std::function<bool()>& hasGroup) {
    Document& document = canvas.document();
    for (std::size_t i = 0; i < wordsFor<FrameColour>.size(); ++i) {
        const auto colour = FrameColour(i);
        const QString word = toQt(wordFor(colour));
        const auto paint = [&document, colour] {
            document.edit(QObject::tr("Colour the Frame"), [&](Game& game) {
                for (const std::size_t index : selectedIndices(document, &Place::isGroup))
                    game.groups.update(index, [&](Group& group) { group.frameColour = colour; });
            });
        };
        QPixmap swatch(14, 14);
        swatch.fill(canvas.theme().colourOf(colour));
        const QString text = QObject::tr("%1 Frame").arg(word.left(1).toUpper() + word.mid(1));
        commands.add(menu, {"frame-" + word, text, {}, paint, hasGroup}, &canvas)->setIcon(swatch);
    }
}

}  // namespace

void addDiagramCommands(Canvas& canvas, Commands& commands, Banner& banner, QMenu* arrange, QMenu* view) {
    Document& document = canvas.document();
    const auto hasLoop = [&document] { return !selectedIndices(document, &Place::isLoop).empty(); };
    const auto hasGroup = [&document] { return !selectedIndices(document, &Place::isGroup).empty(); };
    const auto closeGaps = [&document] {
        document.edit(QObject::tr("Collapse"), [&](Game& game) {
            for (const std::size_t index : selectedIndices(document, &Place::isGroup))
                game = withGapClosed(std::move(game), index);
        });
    };
    arrange->addSeparator();
    commands.add(arrange,
                 {"stubs", QObject::tr("Draw Arrows to It as Stu&bs, or Not"), "Shift+B",
                  [&document] { toggleStubs(document); }, hasLoop},
                 &canvas);
    commands.add(arrange,
                 {"close-gap", QObject::tr("Collapse and Close the Ga&p"), "Shift+E", closeGaps, hasGroup},
                 &canvas);
    QMenu* colours = arrange->addMenu(QObject::tr("&Frame Colour"));
    colours->setObjectName("frame-colours");
    addFrameColours(canvas, commands, colours, hasGroup);
    commands.addSwitch(view, {"show-conditions", QObject::tr("Show &Conditions"), "Ctrl+Shift+C"}, true,
                       [&canvas](bool shown) {
                           canvas.emphasize([&](Emphasis& emphasis) { emphasis.hidesConditions = !shown; });
                       });

    const auto suggest = [&canvas, &banner] { suggestStubs(canvas, banner); };
    QObject::connect(&document, &Document::laidOut, &banner, suggest);
    QObject::connect(&document, &Document::wasReset, &banner, [&banner] { banner.withdraw(stubsTopic); });
}

}  // namespace loopgraph
