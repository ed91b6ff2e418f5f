// The checker: beside SPIN on one model, on the games that blow a plain search up, and on real ones.

#include <QTemporaryDir>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/check/check.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "tests/bench/report.hpp"
#include "tests/check/families.hpp"
#include "tests/support/games.hpp"

namespace loopgraph {
namespace {

using bench::figure;
using bench::milliseconds;

struct Usage {
    double seconds = 1e9;  ///< Of the processor, which both programs use one core of.
    double mebibytes = 0;
    bool succeeded = false;
};

/// Runs a line of sh in that folder, with its output going to `out.txt` there.
Usage usageOf(const std::string& folder, const std::string& line) {
    const pid_t child = fork();
    if (child == 0) {
        if (chdir(folder.c_str()) == 0)
            execlp("sh", "sh", "-c", concat(line, " > out.txt 2>&1").c_str(), nullptr);
        _exit(1);
    }
    int status = 1;
    rusage used{};
    wait4(child, &status, 0, &used);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {seconds(used.ru_utime) + seconds(used.ru_stime), static_cast<double>(used.ru_maxrss) / 1024,
            status == 0};
}

/// family::keys(), with one step for each transition, so that SPIN has the same states and no more.
std::string keysInPromela(int n) {
    std::vector<std::string> keys;
    for (int i = 0; i < n; ++i) keys.push_back(concat("k", i));
    const std::string forget = concat(join(keys, " = 0; "), " = 0 }");
    const std::string escape = concat(":: d_step { ", forget, "; goto title\nfi;\n");
    std::string model =
        concat("bit ", join(keys, ", "), ";\nactive proctype game() {\ntitle: if :: goto hub fi;\nhub: if\n");
    for (int i = 0; i < n; ++i) {
        model +=
            concat(":: d_step { !k", i, " -> k", i, " = 1 }; goto hub\n:: k", i, " -> goto room", i, "\n");
    }
    model += concat(":: d_step { ", join(keys, " && "), " -> ", forget, "; goto the_end\n", escape);
    for (int i = 0; i < n; ++i) model += concat("room", i, ": if\n:: true -> goto hub\n", escape);
    return model + "the_end: true; goto title\n}\n";
}

void besideSpin() {
    constexpr int keys = 17;
    const std::string states = "1245186";
    const QTemporaryDir scratch;
    const std::string folder = scratch.path().toStdString();
    saveGame(folder + "/keys.loops.json", family::keys(keys));
    writeAtomically(folder + "/keys.pml", keysInPromela(keys));
    // SPIN at its best: safety only, and a hash table that fits.
    if (!usageOf(folder, "(spin -a keys.pml && cc -O2 -w -DSAFETY -DNOREDUCE -DNOFAIR -o pan pan.c)")
             .succeeded) {
        return bench::report({"check beside SPIN", "", "`spin` is not installed", "", "", false});
    }
    const auto improve = [&](Usage& best, const std::string& line) {
        const Usage usage = usageOf(folder, line);
        if (!usage.succeeded || readBytes(folder + "/out.txt").find(states) == std::string::npos) {
            throw std::runtime_error(concat(line, " did not find ", states, " states."));
        }
        if (usage.seconds < best.seconds) best = usage;
    };
    Usage ours;
    Usage spin;
    for (int run = 0; run < 5; ++run) {
        improve(ours, concat("exec '", test::programPath("loopgraph"), "' check keys.loops.json --json"));
        improve(spin, "exec ./pan -n -w21");
    }
    const double speed = spin.seconds / ours.seconds;
    bench::report({concat("whole check of ", states, " states"), milliseconds(ours.seconds),
                   concat("SPIN's search: ", milliseconds(spin.seconds)), figure(speed, "times as fast"),
                   "10 times", speed >= 10});
    bench::report(
        {"its memory", figure(ours.mebibytes, "MiB"), concat("SPIN: ", figure(spin.mebibytes, "MiB")),
         figure(ours.mebibytes / spin.mebibytes, "of it"), "no more", ours.mebibytes <= spin.mebibytes});
}

void measureFamily(const char* name, Game (*make)(int), int size, std::size_t findings) {
    const Game game = make(size);
    CheckReport report;
    const double seconds = bench::bestSeconds(1, [&] { report = check(game, NoFiles()); });
    bench::report({concat("check `", name, "` at ", size), milliseconds(seconds), "",
                   counted(report.findings.size(), "finding"), "complete in the default budget",
                   report.complete && report.findings.size() == findings});
}

void leak(int size) {
    const Game game = family::menus(size);
    CheckReport report;
    const double seconds = bench::bestSeconds(3, [&] { report = check(game, NoFiles()); });
    const bool isFound = !report.findings.empty() && report.findings[0].code == Code::StackOverflow;
    bench::report({concat("check `menus` at ", size), milliseconds(seconds), "",
                   isFound ? "leak found" : "no leak found", "within 1 s", isFound && seconds < 1});
}

void realGames() {
    double slowest = 0;
    std::string which;
    for (const std::string& path : test::filesIn("tests/cases/games", gameFileSuffix)) {
        const Game game = loadGame(path);
        const double seconds = bench::bestSeconds(5, [&] { check(game, NoFiles()); });
        if (seconds > slowest) which = gameNameOf(path);
        slowest = std::max(slowest, seconds);
    }
    bench::report({"check the slowest of the sample games", milliseconds(slowest), "", which,
                   "a keystroke, 30 ms", slowest < 0.03});
}

void largeGames(const std::vector<std::string>& paths, double seconds) {
    for (const std::string& path : paths) {
        const Game game = loadGame(path);
        CheckReport report;
        const double taken =
            bench::bestSeconds(1, [&] { report = check(game, NoFiles(), {.seconds = seconds}); });
        bench::report({concat("check `", gameNameOf(path), "`: ", game.loops.size(), " loops"),
                       milliseconds(taken), "",
                       concat(report.complete ? "complete, " : "stopped short, ",
                              counted(report.findings.size(), "finding")),
                       concat("complete in ", numberText(seconds), " s"), report.complete});
    }
}

}  // namespace
}  // namespace loopgraph

int main() {
    using namespace loopgraph;
    // First, while this program is small: a child's peak of memory starts at its parent's.
    besideSpin();
    realGames();
    largeGames(test::filesIn("tests/cases/large", gameFileSuffix), 10);
    // Other people's games cannot be kept in the project.
    if (const char* folder = std::getenv("LOOPGRAPH_LARGE_GAMES"))
        largeGames(filesIn(folder, gameFileSuffix), 60);
    measureFamily("stages", family::stages, 50'000, 0);
    measureFamily("score", family::score, 50'000, 0);
    measureFamily("coins", family::coins, 1000, 0);
    measureFamily("scripted", family::scripted, 1000, 3);
    measureFamily("keys", family::keys, 18, 0);
    measureFamily("keys_locked", family::keysLocked, 18, 1);
    measureFamily("options", family::options, 100, 0);
    leak(10);
    leak(300);
}
