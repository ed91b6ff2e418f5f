#include "editor/tools/pack/pack.hpp"

#include <algorithm>

#include "core/assets/folder_listing.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/source.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/destination.hpp"
#include "editor/tools/pack/file_selection.hpp"
#include "editor/tools/pack/licences.hpp"
#include "editor/tools/pack/published_game.hpp"
#include "editor/tools/pack/runtime.hpp"
#include "editor/tools/pack/validation.hpp"
#include "editor/tools/pack/web_page.hpp"

namespace loopgraph::pack {
namespace {

constexpr std::string_view launcher =
#include "embedded/play"
    ;
constexpr std::string_view fontSettings =
#include "embedded/fonts.conf"
    ;

std::string sizeText(std::uintmax_t bytes) {
    if (bytes < 1'000'000) return concat((bytes + 999) / 1000, " kB");
    const std::uintmax_t tenths = (bytes + 50'000) / 100'000;
    return concat(tenths / 10, ".", tenths % 10, " MB");
}

PackEntries gameEntries(const PackPlan& plan, const PackOptions& options, PackResult& result) {
    const fs::path folder = gameFolderOf(options.game);
    PackEntries entries{{"game/" + plan.gameName, {}, writeGame(plan.game)}};
    for (const PlannedFile& file : plan.files) {
        if (file.isPacked) {
            entries.push_back({"game/" + file.path, folder / file.path});
        } else if (file.isRequired) {
            result.warnings.push_back(concat(options.game, ": warning: ", cited(file.path),
                                             " is left out, so the game halts where it loads that file."));
        }
    }
    return entries;
}

PackPlan planWithoutFiles(const Game& game, const PackOptions& options) {
    // The player finds the game by the suffix, and the name may be that of its save.
    return {.gameName = concat(gameNameOf(options.game), gameFileSuffix), .game = publishedGame(game)};
}

void planFiles(const Game& game, const PackOptions& options, PackPlan& plan) {
    const GameFolder folder(options.game);
    const std::set<std::string> listing = listPackableFiles(options);
    std::map<std::string, std::string> alsoUsed = filesAskedFor(listing, options);
    GameAssets assets = findGameAssets(game, options.game, folder, alsoUsed);
    // A missing file is clearer from the script's text than from the test that meets it.
    if (std::ranges::none_of(assets.missing, &MissingAsset::isCertain) &&
        !anyError(findProblems(game, folder))) {
        for (const std::string& path : runTests(game, options, plan)) {
            if (!assets.used.contains(path)) alsoUsed.emplace(path, "loaded by a test");
        }
        assets = findGameAssets(game, options.game, folder, alsoUsed);
    }
    announce(options, "Checking its files", 0.8);
    validateFiles(assets, options, plan);
    if (hasCppBodies(game) && options.isForWeb) {
        plan.warnings.push_back(concat(
            options.game,
            ": warning: The game has C++ bodies, which a page lacks: their loops will show as cards."));
    } else if (hasCppBodies(game) && options.player.empty()) {
        plan.warnings.push_back(
            concat(options.game,
                   ": warning: The game has C++ bodies, which loopgraph-player lacks: their "
                   "loops will show as cards. Pack the game's own program with --player."));
    }
    plan.files = selectFiles(game, assets, listing, options);
}

}  // namespace

void announce(const PackOptions& options, std::string_view stage, double share) {
    if (!options.progress(stage, share))
        throw FileError(concat(options.game, ": Packing was stopped. Nothing was written."));
}

bool isPack(const std::string& path) {
    return isPackFolder(path) || isWebPack(path);
}

void requireFreeOutput(const PackOptions& options) {
    options.isForWeb ? requireFreeWebOutput(options) : requireFreeFolder(options);
}

PackPlan planPack(const PackOptions& options) {
    const Game game = loadGame(options.game);
    if (!options.player.empty()) requirePlayer(findPlayer(options));
    PackPlan plan = planWithoutFiles(game, options);
    announce(options, "Checking the game", 0);
    validateGraph(game, options, plan);
    if (plan.errors.empty()) planFiles(game, options, plan);
    return plan;
}

PackPlan planDraft(const Game& game, const PackOptions& options) {
    PackPlan plan = planWithoutFiles(game, options);
    // So that the page's font has their letters.
    for (const Note& note : game.notes) plan.game.notes.append({note.text, note.position});
    planFiles(game, options, plan);
    return plan;
}

PackResult writePack(const PackPlan& plan, const PackOptions& options) try {
    PackResult result;
    requireFreeOutput(options);
    const PackEntries game = gameEntries(plan, options, result);
    const auto summaryOf = [&](std::uintmax_t size, std::string_view link) {
        return concat("Packed ", sizeText(size), link, sizeText(sizeOf(game)), " in ",
                      counted(game.size(), "file"), ".");
    };
    if (options.isForWeb) {
        result.summary = summaryOf(writeWebPage(plan, options), ", from the game's ");
        return result;
    }
    announce(options, "Gathering the libraries", 0);
    const PlayerRuntime runtime = gatherRuntime(options, result.warnings);
    announce(options, "Gathering their licences", 0.2);
    const PackEntries licences = gatherLicences(runtime.dependencies, result.warnings);
    PackEntries all{{"play", {}, std::string(launcher), true},
                    {"runtime/qt.conf", {}, "[Paths]\nPrefix = .\nPlugins = plugins\n"},
                    {"runtime/fonts.conf", {}, std::string(fontSettings)}};
    for (const PackEntries* part : {&game, &runtime.ownFiles, &runtime.dependencies, &licences})
        all.insert(all.end(), part->begin(), part->end());
    writeFolder(all, options, [&](double share) { announce(options, "Copying", 0.5 + share / 2); });

    result.summary = summaryOf(sizeOf(all), ", of which the game is ");
    return result;
} catch (const fs::filesystem_error& error) {
    throw FileError(concat(error.path1().native(), ": ", error.code().message(), ". Nothing was written."));
}

}  // namespace loopgraph::pack
