#include "editor/tools/pack/published_game.hpp"

#include "core/format/game_fields.hpp"

namespace loopgraph::pack {
namespace {

template <class T>
void dropUnknownFields(T& value) {
    if constexpr (requires { value.unknown; }) value.unknown.clear();
    if constexpr (GameRecord<T>) {
        forEachFieldOf<T>([&](const auto& field) { dropUnknownFields(value.*field.member); });
    } else if constexpr (requires {
                             value[0].unknown;
                             value.push_back({});
                         }) {
        for (auto& item : value) dropUnknownFields(item);
    } else if constexpr (requires { value[0].unknown; }) {
        value.updateAll([](auto& item) { dropUnknownFields(item); });
    }
}

}  // namespace

Game publishedGame(Game game) {
    game.notes = {};
    dropUnknownFields(game);
    return game;
}

}  // namespace loopgraph::pack
