#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/format/source.hpp"
#include "core/model/game.hpp"
#include "core/model/text_index.hpp"

namespace loopgraph::chart {

constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t maxEdges = 500'000;
constexpr std::size_t maxNesting = 100;

enum class NodeRole : std::uint8_t {
    Loop,
    Group,
    Marker,      ///< A start or an end, as its edges tell.
    Unlabelled,  ///< A node that shows no words. It may be a marker, or a loop.
};

// Each `offset` is a place in the file, for messages.

struct ChartNode {
    std::string name;
    std::string label;  ///< Empty if the name is shown.
    std::string text;
    NodeRole role = NodeRole::Loop;
    LoopKind kind = LoopKind::Stage;
    std::size_t parent = none;
    std::size_t offset = 0;

    const std::string& shownName() const { return label.empty() ? name : label; }
};

struct ChartEdge {
    std::size_t from;
    std::size_t to;
    std::string label;
    bool isTwoWay = false;
    bool isDashed = false;
    std::size_t offset = 0;
};

struct ChartNote {
    std::string text;
    std::size_t subject = none;
};

struct ChartRemark {
    std::size_t offset;
    std::string text;
};

/// A diagram, whichever language it is written in.
struct Chart {
    std::string title;
    std::vector<ChartNode> nodes;
    std::vector<ChartEdge> edges;
    std::vector<ChartNote> notes;
    std::vector<ChartRemark> remarks;
    std::optional<Game> declarations;  ///< Only our own exports have these, and their labels are rules.
};

/// Builds a chart for a reader. It throws FileError at the first thing past a limit.
class ChartBuilder {
public:
    /// `declarations` come from the closing comment of an export.
    ChartBuilder(const Source& source, std::optional<Game> declarations);

    std::size_t add(ChartNode node);
    /// The node of that name, which is made at its first mention.
    std::size_t findOrAdd(std::string_view name, std::size_t offset);
    /// `none` if no node has that name.
    std::size_t find(std::string_view name) const;
    ChartNode& operator[](std::size_t node) { return chart_.nodes[node]; }

    /// Does nothing if that would put a group inside itself.
    void moveInto(std::size_t node, std::size_t group);
    /// Moves it only further in, so that the first group to mention a node keeps it. False if another has it.
    bool moveDeeperInto(std::size_t node, std::size_t group);

    void addEdge(ChartEdge edge);
    void addNote(std::string text, std::size_t subject = none);
    void setTitle(std::string title) { chart_.title = std::move(title); }
    /// A class that is named after a kind of loop gives that kind. Any other is a style.
    void applyClass(std::size_t node, std::string_view name, std::size_t offset);

    void remark(std::size_t offset, std::string text);
    /// All styles are listed in one remark.
    void ignoreStyle(std::size_t offset, std::string_view name);

    /// Counts text that is copied to many nodes or edges, by which a small file could fill the memory.
    void countExpansion(std::size_t bytes, std::size_t offset);

    Chart finish() &&;

private:
    bool isInside(std::size_t node, std::size_t group) const;

    const Source& source_;
    Chart chart_;
    TextIndex names_;
    std::vector<std::size_t> nodeOfName_;
    TextIndex styles_;
    std::size_t firstStyle_ = none;
    std::size_t expandedBytes_ = 0;
};

// The messages for what is past a limit.
[[noreturn]] void refuseNesting(const Source& source, std::size_t offset);
[[noreturn]] void refuseNodes(const Source& source, std::size_t offset);
[[noreturn]] void refuseEdges(const Source& source, std::size_t offset);

/// An export has a marker or two for each loop, so a chart may have more nodes than a game has loops.
constexpr std::size_t maxNodes = 3 * limits::loops;

/// For each group its members, and last those of the top level.
std::vector<std::vector<std::size_t>> membersOf(const Chart& chart);

/// A colour's name that both Graphviz and CSS know.
std::string_view colourOf(LoopKind kind);

}  // namespace loopgraph::chart
