#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/format/source.hpp"
#include "core/model/game.hpp"
#include "core/model/text_index.hpp"

namespace loopgraph::chart {

constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t mostEdges = 500'000;
constexpr std::size_t deepestNesting = 100;

enum class Role : std::uint8_t {
    Loop,
    Group,
    Point,  ///< A node without words. Its edges tell whether it marks a start or an end.
};

// Each `offset` is a place in the file, for messages.

struct Part {
    std::string name;
    std::string label;  ///< Empty if the name is shown.
    std::string text;
    Role role = Role::Loop;
    LoopKind kind = LoopKind::Stage;
    std::size_t parent = none;
    std::size_t offset = 0;

    const std::string& shownName() const { return label.empty() ? name : label; }
};

struct Edge {
    std::size_t from;
    std::size_t to;
    std::string label;
    bool isTwoWay = false;
    bool isDashed = false;
    std::size_t offset = 0;
};

struct Annotation {
    std::string text;
    std::size_t subject = none;
};

struct Omission {
    std::size_t offset;
    std::string text;
};

/// A diagram, whichever language it is written in.
struct Chart {
    std::string title;
    std::vector<Part> parts;
    std::vector<Edge> edges;
    std::vector<Annotation> notes;
    std::vector<Omission> omissions;
    std::optional<Game> appendix;  ///< Only in our own exports, whose labels are rules.
};

/// What the readers share. It throws FileError at the first thing past a limit.
class ChartBuilder {
public:
    /// `appendix` is the file's, if it has one.
    ChartBuilder(const Source& source, std::optional<Game> appendix);

    std::size_t add(Part part);
    /// The part of that name, which is made at its first mention.
    std::size_t named(std::string_view name, std::size_t offset);
    /// Of the named parts; `none` if there is no such.
    std::size_t find(std::string_view name) const;
    Part& operator[](std::size_t part) { return chart_.parts[part]; }

    /// Unless that would put a group inside itself.
    void moveInto(std::size_t part, std::size_t group);
    /// Moves it only further in, so that the first group to mention a part keeps it. False if another has it.
    bool claim(std::size_t part, std::size_t group);

    void link(Edge edge);
    void annotate(std::string text, std::size_t subject = none);
    void setTitle(std::string title) { chart_.title = std::move(title); }
    /// A class that is named after a kind of loop gives that kind. Any other is a style.
    void classify(std::size_t part, std::string_view name, std::size_t offset);

    void leaveOut(std::size_t offset, std::string text);
    /// All styles are listed in one remark.
    void leaveOutStyle(std::size_t offset, std::string_view name);

    /// Counts what is repeated for many parts, by which a small file could fill the memory.
    void spend(std::size_t bytes, std::size_t offset);

    Chart finish() &&;

private:
    bool liesIn(std::size_t part, std::size_t group) const;

    const Source& source_;
    Chart chart_;
    TextIndex names_;
    std::vector<std::size_t> partOfName_;
    TextIndex styles_;
    std::size_t firstStyle_ = none;
    std::size_t spent_ = 0;
};

// The messages for what is past a limit.
[[noreturn]] void refuseNesting(const Source& source, std::size_t offset);
[[noreturn]] void refuseNodes(const Source& source, std::size_t offset);
[[noreturn]] void refuseEdges(const Source& source, std::size_t offset);

/// An export has a point or two for each loop, so a chart may have more parts than a game has loops.
constexpr std::size_t mostParts = 3 * limits::loops;

/// For each group its members, and last those of the top level.
std::vector<std::vector<std::size_t>> membersOf(const Chart& chart);

Chart chartOf(const Game& game);

/// A colour's name that both Graphviz and CSS know.
std::string_view colourOf(LoopKind kind);

}  // namespace loopgraph::chart
