#include "editor/panels/theme_chooser.hpp"

#include "core/model/look.hpp"
#include "core/ui/game_theme.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/gallery.hpp"
#include "editor/tools/edit/look_keys.hpp"
#include "player/render/preview_painter.hpp"

namespace loopgraph {
namespace {

/// The font, the text's position and how menus behave stay as they are.
void applyTheme(Game& game, const Place& place, const ThemeFields& theme) {
    // A loop or a group has to state the default, or it would inherit something else.
    const bool isImplied = !place.hasOwner() && theme == readyThemes().front().theme;
    const Game chosen{.theme = isImplied ? ThemeFields{} : theme};
    using enum LookKey;
    for (const LookKey key : {TextColour, PanelColour, AccentColour, Corners})
        setOwnValue(game, place, key, ownValueOf(chosen, {}, key));
}

/// For a game or a group whose images are all on its loops.
std::optional<std::string> firstImageIn(const Game& game, const Place& place) {
    for (const Loop& loop : game.loops) {
        const bool isInside = !place.hasOwner() || loop.group == ownerAt(game, place).id;
        if (isInside && !loop.image.value_or("").empty()) return loop.image;
    }
    return std::nullopt;
}

/// A card with a little of everything, on the image and in the font that apply at the place.
Game themeSample(const Game& game, const Place& place) {
    const Look look = lookOf(game, GroupTree(game), place.hasOwner() ? ownerAt(game, place) : Owner{});
    Loop card{{.id = "sample", .label = "The old house", .image = look.image}};
    if (card.image.value_or("").empty()) card.image = firstImageIn(game, place);
    card.kind = LoopKind::Title;
    card.theme.font = look.theme.font;
    card.text = "The door stands ajar, and a light burns within.";
    for (const char* choice : {"Go in", "Knock"})
        card.transitions.push_back({.on = {{TriggerKind::Choice, choice}}, .verb = Verb::Stay});
    Game sample{.start = card.id, .screen = game.screen};
    sample.loops.append(card);
    return sample;
}

}  // namespace

void chooseTheme(QWidget& parent, Document& document, const std::vector<Place>& places) {
    const auto themeAt = [](int row) { return readyThemes()[static_cast<std::size_t>(row)].theme; };
    QStringList names;
    for (const auto& ready : readyThemes()) names << toQt(ready.name);
    const Game sample = themeSample(document.game(), places.front());
    PreviewPainter painter(document.files());
    std::vector<QImage> pictures;
    for (int row = 0; row < names.size(); ++row) {
        Game themed = sample;
        applyTheme(themed, Place::loop(0), themeAt(row));
        pictures.push_back(painter.paint(themed, {}, Gallery::pictureSize * 2 * parent.devicePixelRatioF()));
    }
    Gallery gallery(parent, "Choose a Theme", names,
                    [&](int row, QSize) { return pictures[static_cast<std::size_t>(row)]; });
    for (int row = 0; row < names.size(); ++row) {
        Game themed = document.game();
        applyTheme(themed, places.front(), themeAt(row));
        if (themed == document.game()) gallery.setRow(row);
    }
    if (gallery.exec() != QDialog::Accepted) return;
    document.edit("Choose Theme", [&](Game& game) {
        for (const Place& place : places) applyTheme(game, place, themeAt(gallery.row()));
    });
}

}  // namespace loopgraph
