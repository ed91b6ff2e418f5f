#include "core/model/look.hpp"

namespace loopgraph {
namespace {

struct InheritedFields {
    std::optional<std::string> image;
    std::optional<std::string> music;
    std::optional<std::string> status;
    ThemeFields theme;

    /// From a loop, a group or the game.
    void inherit(const auto& from) {
        const auto fill = [](auto& field, const auto& outer) {
            if (!field) field = outer;
        };
        fill(image, from.image);
        fill(music, from.music);
        fill(status, from.status);
        fill(theme.font, from.theme.font);
        fill(theme.text, from.theme.text);
        fill(theme.panel, from.theme.panel);
        fill(theme.accent, from.theme.accent);
        fill(theme.corners, from.theme.corners);
        fill(theme.position, from.theme.position);
        fill(theme.disabled, from.theme.disabled);
        fill(theme.prompts, from.theme.prompts);
    }
};

}  // namespace

Look lookOf(const Game& game, const GroupTree& groups, const Owner& owner) {
    InheritedFields fields;
    fields.inherit(owner);
    for (auto group = groups.find(owner.group); group; group = groups.parent(*group))
        fields.inherit(game.groups[*group]);
    fields.inherit(game);
    ThemeFields& theme = fields.theme;
    for (std::optional<std::string>* key : {&theme.font, &theme.text, &theme.panel, &theme.accent}) {
        if (*key == "") key->reset();
    }
    return {fields.image.value_or(""), fields.music.value_or(""), fields.status.value_or(""), theme};
}

bool takesCheckpoint(const Game& game, const GroupTree& groups, const Owner& owner) {
    for (auto group = groups.find(owner.group); group; group = groups.parent(*group)) {
        if (game.groups[*group].checkpoint) return true;
    }
    return owner.checkpoint;
}

}  // namespace loopgraph
