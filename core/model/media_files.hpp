#pragma once

#include <string>
#include <string_view>

#include "core/model/files.hpp"
#include "core/model/game.hpp"

// The images, sounds and fonts that the fields of a game name.

namespace loopgraph {

struct MediaField {
    MediaKind kind;
    std::string_view name;
    std::size_t line = 0;  ///< For a portrait, its line of dialogue, counted from 1.
};

/// Calls `visit(const MediaField&, path)` for each file that the part itself names. The part is the game, a
/// group, a loop or a transition, and unless it is const, `visit` may change the path.
template <class Part, class Visit>
void forEachMediaFile(Part& part, Visit&& visit) {
    const auto visitIfNamed = [&](const MediaField& field, auto& path) {
        if (!path.empty()) visit(field, path);
    };
    if constexpr (requires { part.theme; }) {
        if (part.image) visitIfNamed({MediaKind::Image, "image"}, *part.image);
        if (part.music) visitIfNamed({MediaKind::Sound, "music"}, *part.music);
        if (part.theme.font) visitIfNamed({MediaKind::Font, "theme.font"}, *part.theme.font);
    } else {
        visitIfNamed({MediaKind::Sound, "sound"}, part.sound);
    }
    if constexpr (requires { part.lines; }) {
        for (std::size_t i = 0; i < part.lines.size(); ++i)
            visitIfNamed({MediaKind::Image, "image", i + 1}, part.lines[i].image);
    }
}

}  // namespace loopgraph
