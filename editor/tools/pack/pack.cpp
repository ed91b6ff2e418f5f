#include "editor/tools/pack/pack.hpp"

#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/destination.hpp"
#include "editor/tools/pack/game_files.hpp"
#include "editor/tools/pack/licences.hpp"
#include "editor/tools/pack/runtime.hpp"
#include "editor/tools/pack/vetting.hpp"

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

std::string someOf(const std::set<std::string>& names) {
    constexpr std::size_t mostShown = 8;
    std::vector<std::string> shown(names.begin(),
                                   std::next(names.begin(), std::min(names.size(), mostShown)));
    const std::size_t more = names.size() - shown.size();
    return join(shown, ", ") + (more > 0 ? concat(" and ", more, " more") : "");
}

/// One name for each folder of which nothing is packed.
std::set<std::string> leftOutOf(const GameFiles& files) {
    std::set<std::string> names;
    for (const std::string& path : files.leftOut) {
        if (files.packed.contains(path)) continue;
        const std::string top = path.substr(0, path.find('/') + 1);
        const auto next = files.packed.lower_bound(top);
        const bool isWhole = !top.empty() && (next == files.packed.end() || !next->starts_with(top));
        names.insert(isWhole ? top : path);
    }
    return names;
}

class Packer {
public:
    explicit Packer(const Order& order)
        : order_(order),
          game_(loadGame(order.game)),
          gameFolder_(fs::canonical(fs::absolute(order.game).parent_path())),
          destination_(order),
          player_(playerFor(order)) {}

    Report pack() && {
        vet();
        if (!report_.errors.empty()) return std::move(report_);

        announce("Gathering the libraries", 0.2);
        const Items runtime = runtimeOf(player_, report_);
        announce("Gathering their licences", 0.3);
        const Items licences = licencesOf(runtime, report_);
        const Items game = gameItems();
        Items all{{"play", {}, std::string(launcher), true},
                  {"runtime/player", player_, "", true},
                  {"runtime/qt.conf", {}, "[Paths]\nPrefix = .\nPlugins = plugins\n"},
                  {"runtime/fonts.conf", {}, std::string(fontSettings)}};
        for (const Items* part : {&game, &runtime, &licences})
            all.insert(all.end(), part->begin(), part->end());
        destination_.write(all, [this](double share) { announce("Copying", 0.5 + share / 2); });

        report_.summary.push_back(concat("Packed ", sizeText(sizeOf(all)), ", of which the game is ",
                                         sizeText(sizeOf(game)), " in ", counted(game.size(), "file"), "."));
        if (const std::set<std::string> names = leftOutOf(files_); !names.empty())
            report_.summary.push_back(concat("Left out: ", someOf(names)));
        return std::move(report_);
    }

private:
    void vet() {
        announce("Checking the game", 0);
        vetGraph(game_, order_, report_);
        if (!report_.errors.empty()) return;

        const Reach reach = !order_.player.empty() ? Reach::Anything
                            : hasScripts(game_)    ? Reach::ScriptsAndMedia
                                                   : Reach::Nothing;
        files_ = sortFiles(gameFolder_, reach, {fs::canonical(order_.game), destination_.path(), player_});
        if (reach != Reach::Nothing) vetScripts(game_, order_, files_.packed, report_);
        if (report_.errors.empty() && hasScripts(game_)) vetPlays(game_, order_, files_.packed, report_);

        if (!files_.strayLinks.empty()) {
            warn(concat("Links that lead out of the game's folder are not packed: ",
                        someOf(files_.strayLinks)));
        }
        if (hasBodies(game_) && order_.player.empty()) {
            warn(
                "The game has C++ bodies, which loopgraph-player lacks: their loops will show as cards. "
                "Pack the game's own program with --player.");
        }
    }

    Items gameItems() const {
        // The player finds the game by this suffix, and its name may be that of the saves.
        Items items{{concat("game/", gameNameOf(order_.game), gameFileSuffix), order_.game}};
        for (const std::string& path : files_.packed) items.push_back({"game/" + path, gameFolder_ / path});
        return items;
    }

    void announce(std::string_view stage, double share) const {
        if (order_.progress(stage, share)) return;
        throw FileError(concat(order_.folder, ": Packing was stopped. Nothing was written."));
    }

    void warn(std::string_view text) { report_.warnings.push_back(concat(order_.game, ": warning: ", text)); }

    const Order& order_;
    Game game_;
    fs::path gameFolder_;
    Destination destination_;
    fs::path player_;
    GameFiles files_;
    Report report_;
};

}  // namespace

Report packGame(const Order& order) {
    try {
        return Packer(order).pack();
    } catch (const fs::filesystem_error& error) {
        throw FileError(
            concat(error.path1().native(), ": ", error.code().message(), ". Nothing was written."));
    }
}

}  // namespace loopgraph::pack
