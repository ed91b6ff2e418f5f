#include "editor/tools/edit/look_keys.hpp"

#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

/// Calls `use` on that field of the game, a group or a loop.
void visitLookField(auto& holder, LookKey key, const auto& use) {
    switch (key) {
        case LookKey::Image: return use(holder.image);
        case LookKey::Music: return use(holder.music);
        case LookKey::Status: return use(holder.status);
        case LookKey::Font: return use(holder.theme.font);
        case LookKey::TextColour: return use(holder.theme.text);
        case LookKey::PanelColour: return use(holder.theme.panel);
        case LookKey::AccentColour: return use(holder.theme.accent);
        case LookKey::Corners: return use(holder.theme.corners);
        case LookKey::Position: return use(holder.theme.position);
        case LookKey::Disabled: return use(holder.theme.disabled);
        case LookKey::Prompts: return use(holder.theme.prompts);
    }
}

template <class T>
std::string lookTextOf(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return std::string(wordFor(value));
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, double>) {
        return numberText(value);
    } else {
        return value;
    }
}

template <class T>
T lookValueFrom(const std::string& text) {
    if constexpr (std::is_enum_v<T>) {
        return fromWord<T>(text).value();
    } else if constexpr (std::is_same_v<T, bool>) {
        return text == "true";
    } else if constexpr (std::is_same_v<T, double>) {
        return parseNumber<double>(text).value();
    } else {
        return text;
    }
}

}  // namespace

LookValue ownValueOf(const Game& game, const Place& place, LookKey key) {
    LookValue value;
    const auto read = [&](const auto& field) {
        if (field) value = lookTextOf(*field);
    };
    place.hasOwner() ? visitLookField(ownerAt(game, place), key, read) : visitLookField(game, key, read);
    return value;
}

void setOwnValue(Game& game, const Place& place, LookKey key, const LookValue& value) {
    const auto write = [&]<class T>(std::optional<T>& field) {
        field = value ? std::optional(lookValueFrom<T>(*value)) : std::nullopt;
    };
    if (!place.hasOwner()) return visitLookField(game, key, write);
    updateOwner(game, place, [&](Owner& owner) { visitLookField(owner, key, write); });
}

std::optional<Place> sourceOf(const Game& game, const Place& place, LookKey key) {
    if (!place.hasOwner()) return std::nullopt;
    const GroupTree groups(game);
    for (auto group = groups.find(ownerAt(game, place).group); group; group = groups.parent(*group)) {
        if (ownValueOf(game, Place::group(*group), key)) return Place::group(*group);
    }
    return ownValueOf(game, {}, key) ? std::optional(Place{}) : std::nullopt;
}

}  // namespace loopgraph
