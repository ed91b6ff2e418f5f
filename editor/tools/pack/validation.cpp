#include "editor/tools/pack/validation.hpp"

#include <algorithm>

#include "core/assets/folder_listing.hpp"
#include "core/check/check.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/data_file.hpp"
#include "core/lua/syntax.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/session/test_runner.hpp"
#include "core/tiled/map_files.hpp"
#include "core/tiled/map_loader.hpp"
#include "core/world/assets.hpp"
#include "editor/tools/pack/pack_entry.hpp"
#include "editor/tools/pack/process.hpp"

namespace loopgraph::pack {
namespace {

void addOnce(std::vector<std::string>& lines, std::string line) {
    if (std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
}

void report(PackPlan& plan, bool isError, std::string_view place, std::string_view text) {
    addOnce(isError ? plan.errors : plan.warnings,
            concat(place, isError ? ": error: " : ": warning: ", text));
}

/// For a file that the game may require. The check has compiled those that it is seen to.
void validateSyntax(const std::string& path, PackPlan& plan) try {
    if (const auto error = findSyntaxError(readSource(path).text()))
        report(plan, false, error->line > 0 ? concat(path, ":", error->line) : path,
               error->cause + " [bad-script]");
} catch (const FileError& error) {
    plan.warnings.emplace_back(error.what());
}

/// The game's folder, with a record of the files that were asked for.
class LoggingFolder final : public Files {
public:
    explicit LoggingFolder(const std::string& game) : folder_(game) {}

    Presence look(std::string_view path) const override {
        const Presence presence = folder_.look(path);
        presence == Presence::Found ? found.insert(fs::path(path).lexically_normal()) : missing.emplace(path);
        return presence;
    }

    mutable std::set<std::string> found;
    mutable std::set<std::string> missing;

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override {
        return folder_.read(path, mostBytes);
    }

    GameFolder folder_;
};

/// Only the game's own program has its C++ bodies, so it alone can say whether a test passes.
void runTestsInOwnProgram(const PackOptions& options, PackPlan& plan) {
    for (const std::string& path : playFilesOf(options.game)) {
        if (!options.progress("Playing its tests", 0.5)) return;
        const ProcessResult test =
            runProcess({fs::absolute(options.player), options.game, "--test", "--play", path});
        if (!test.succeeded) report(plan, false, path, concat("This test fails. ", trimmed(test.errors)));
    }
}

void validateScripts(const GameAssets& assets, const PackOptions& options, PackPlan& plan) {
    const auto besideGame = [&](const std::string& name) {
        return fs::path(options.game).replace_filename(name);
    };
    for (const auto& [path, asset] : assets.used) {
        if (asset.isScript && !asset.isCertain) validateSyntax(besideGame(path), plan);
    }
    const GameFolder folder(options.game);
    for (const auto& [name, place, isCertain] : assets.missing) {
        const bool isOutside = folder.look(name) == Files::Presence::OutsideTheFolder;
        report(plan, isCertain,
               place.isInScript ? besideGame(place.text).string() : concat(options.game, ": ", place.text),
               concat("The file ", cited(name), isOutside ? " lies outside" : " is not in",
                      " the game's folder. [missing-file]"));
    }
}

void validateMedia(const GameAssets& assets, const PackOptions& options, PackPlan& plan) {
    const auto folder = std::make_shared<GameFolder>(options.game);
    for (const auto& [path, asset] : assets.used) {
        if (asset.isScript || !hasMediaExtension(path) || !options.progress("Checking its files", 0.8))
            continue;
        try {
            Assets loaded(folder);
            hasImageExtension(path)  ? void(loaded.image(path))
            : hasFontExtension(path) ? void(loaded.font(path))
                                     : void(loaded.sound(path));
        } catch (const std::runtime_error& error) {
            report(plan, asset.isCertain, options.game, error.what());
        }
    }
}

void validateData(const GameAssets& assets, const PackOptions& options, PackPlan& plan) {
    const auto folder = std::make_shared<GameFolder>(options.game);
    Assets images(folder);
    for (const auto& [path, asset] : assets.used) {
        if (!asset.isData || !options.progress("Checking its files", 0.8)) continue;
        try {
            tiled::MapFiles files(*folder);
            const std::string kind = files.open(path).name;
            Simulation world(1, 1);
            if (kind == "map") tiled::loadMap(path, {}, images, world);
            if (kind.empty()) readDataFile(*folder, path);
        } catch (const std::runtime_error& error) {
            // validateScripts() has reported a file that is missing.
            const std::string_view message = error.what();
            if (!message.ends_with("the game's folder."))
                report(plan, asset.isCertain, options.game, message);
        }
    }
}

}  // namespace

void validateGraph(const Game& game, const PackOptions& options, PackPlan& plan) {
    std::stop_source stop;
    const auto progress = [&](double) {
        if (!options.progress("Checking the game", 0)) stop.request_stop();
    };
    const CheckReport found =
        check(game, GameFolder(options.game), {.stop = stop.get_token(), .progress = progress});
    for (const CheckFinding& finding : found.findings) {
        (isError(finding.code) ? plan.errors : plan.warnings)
            .push_back(concat(options.game, ": ", describe(game, finding)));
    }
    if (!found.complete && plan.errors.empty())
        report(plan, false, options.game, "The check is incomplete. " + found.summary);
}

void validateFiles(const GameAssets& assets, const PackOptions& options, PackPlan& plan) {
    validateScripts(assets, options, plan);
    validateMedia(assets, options, plan);
    validateData(assets, options, plan);
}

std::set<std::string> runTests(const Game& game, const PackOptions& options, PackPlan& plan) {
    const std::shared_ptr<const Program> program = compile(game);
    const auto folder = std::make_shared<LoggingFolder>(options.game);
    const bool needsOwnProgram = hasCppBodies(game) && !options.player.empty();
    const auto playThrough = [&](const Source& source, bool isTest) {
        const auto warn = [&](std::string_view line) {
            if (!needsOwnProgram) addOnce(plan.warnings, std::string(line));
        };
        const TestResult result =
            TestRunner({program, folder, source.name()}, {.onWarning = warn})
                .run(readPlay(source, *program), [&] { return options.progress("Playing its tests", 0.5); });
        const bool lacksFile =
            result.halt && std::ranges::any_of(folder->missing, [&](const std::string& path) {
                return result.halt->message.find(cited(path)) != std::string::npos;
            });
        if (needsOwnProgram && !lacksFile) return;
        if (result.halt) {
            // Without the game's C++, or after a test's `set`, a halt may be one that no player can meet.
            report(plan, lacksFile || (!isTest && !hasCppBodies(game)), source.name(),
                   concat("The game halts: ", result.halt->message, " [", result.halt->code, "]"));
        } else if (result.failure && isTest) {
            report(plan, false, source.name(), "This test fails. " + *result.failure);
        }
    };
    playThrough(Source(options.game, "step 50\n"), false);
    for (const std::string& path : playFilesOf(options.game)) {
        if (!plan.errors.empty()) break;
        try {
            playThrough(readSource(path), true);
        } catch (const FileError& error) {
            report(plan, false, path, concat("This test cannot be played. ", error.what()));
        }
    }
    if (needsOwnProgram) runTestsInOwnProgram(options, plan);
    return folder->found;
}

}  // namespace loopgraph::pack
