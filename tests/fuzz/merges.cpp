// An input is three game files: the base, ours and theirs.

#include <algorithm>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/text.hpp"
#include "editor/tools/merge/merge.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

/// A merge upgrades if either side has.
std::string upgradedText(Game game) {
    upgrade(game);
    return writeGame(game);
}

void requireResult(const MergeResult& result, const Game& expected, std::string_view promise) {
    const std::string text = upgradedText(result.game);
    require(result.conflicts.empty() && text == upgradedText(expected), promise,
            concat(join(result.conflicts, "\n"), "\n", text));
}

/// What both sides added in one place comes in another order when they are swapped.
std::string sortedBytesOf(const Game& game) {
    std::string text = writeGame(game);
    std::ranges::sort(text);
    return text;
}

/// The other conflicts may depend on that order.
bool editsConflict(const MergeResult& result) {
    return std::ranges::any_of(result.conflicts, [](const std::string& conflict) {
        return conflict.find("do not fit together") == std::string::npos;
    });
}

}  // namespace

bool tryMerge(std::string_view bytes) {
    std::vector<Game> games;
    while (games.size() < 3) {
        std::optional<Game> game = readOrRefuse(takeFile(bytes), readGame);
        if (!game) return false;
        games.push_back(std::move(*game));
    }
    const Game& base = games[0];
    const Game& ours = games[1];
    const Game& theirs = games[2];
    requireResult(mergeGames(base, base, theirs), theirs, "if we changed nothing, the result is theirs");
    requireResult(mergeGames(base, ours, base), ours, "if they changed nothing, the result is ours");

    const MergeResult result = mergeGames(base, ours, theirs);
    const MergeResult swapped = mergeGames(base, theirs, ours);
    const std::string text = writeGame(result.game);
    require(readGame(Source("merged", text)) == result.game, "the result opens", text);
    for (const std::string& conflict : result.conflicts) requireOneLine(conflict);
    require(editsConflict(result) == editsConflict(swapped), "a conflict is one from either side",
            concat(join(result.conflicts, "\n"), join(swapped.conflicts, "\n")));
    require(editsConflict(result) || sortedBytesOf(result.game) == sortedBytesOf(swapped.game),
            "a clean result is the same from either side", concat(text, writeGame(swapped.game)));
    return true;
}

}  // namespace loopgraph::fuzz
