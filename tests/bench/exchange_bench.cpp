// `loopgraph import` as a whole process, beside Graphviz's `nop`, which only reads a graph and writes it
// again.

#include <QProcess>

#include "tests/bench/report.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph;
using namespace loopgraph::bench;

namespace {

/// A chain of named stages. Each has an edge to one hub, and every tenth one to a stage far away.
std::string diagramOf(std::size_t nodes, bool isDot) {
    std::string text = isDot ? "digraph {\n" : "stateDiagram-v2\n";
    const auto edge = [&](std::size_t from, std::size_t to, std::string_view label) {
        text += isDot ? concat("s", from, " -> s", to, " [label=", label, "]\n")
                      : concat("s", from, " --> s", to, " : ", label, "\n");
    };
    for (std::size_t i = 1; i < nodes; ++i) {
        text += isDot ? concat("s", i, " [label=\"Stage ", i, "\"]\n") : concat("s", i, " : Stage ", i, "\n");
        edge(i - 1, i, "cleared");
        edge(i, 0, "died");
        if (i % 10 == 0) edge(i, i * 7919 % nodes, "warp");
    }
    return isDot ? text + "}\n" : text;
}

/// Nothing if the program fails.
std::optional<double> secondsOf(const std::string& program, const std::vector<std::string>& arguments) {
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    QStringList words;
    for (const std::string& argument : arguments) words << QString::fromStdString(argument);
    bool succeeded = true;
    const double seconds = bestSeconds(5, [&] {
        process.start(QString::fromStdString(program), words);
        succeeded &= process.waitForFinished() && process.exitCode() == 0;
    });
    return succeeded ? std::optional(seconds) : std::nullopt;
}

}  // namespace

int main() {
    const test::ScratchFolder folder;
    for (const bool isDot : {true, false}) {
        double ofAThousand = 0;
        for (const std::size_t nodes : {1000, 10'000}) {
            const std::string file = folder.write(isDot ? "a.dot" : "a.mmd", diagramOf(nodes, isDot));
            const double ours = secondsOf(test::programPath("loopgraph"),
                                          {"import", file, "-o", folder.path("a.loops.json"), "--force"})
                                    .value();
            const auto theirs = secondsOf("nop", {folder.write("peer.dot", diagramOf(nodes, true))});
            Row row{concat("Import and lay out ", isDot ? "DOT, " : "Mermaid, ", nodes / 1000, ",000 nodes"),
                    milliseconds(ours),
                    theirs ? "nop, reading the DOT only: " + milliseconds(*theirs) : "nop is not installed",
                    "",
                    "under 1000 ms",
                    ours < 1};
            if (nodes == 1000) {
                ofAThousand = ours;
            } else {
                row.result = figure(ours / ofAThousand, "times that of 1,000");
                row.target = "at most 15 times";
                row.met = ours <= 15 * ofAThousand;
            }
            report(row);
        }
    }
}
