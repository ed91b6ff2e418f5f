#pragma once

#include <array>
#include <deque>
#include <set>

#include "editor/tools/chart/chart.hpp"

// A DOT file as Graphviz understands it: https://graphviz.org/doc/info/lang.html

namespace loopgraph::chart::dot {

/// In any letter case, these are no IDs unless they are quoted.
inline constexpr std::array keywords{"node", "edge", "graph", "digraph", "subgraph", "strict"};

/// What the language calls an ID.
struct DotId {
    std::string text;
    bool isHtml = false;
    std::size_t offset = 0;
};

/// The attributes that matter to a game.
enum class DotAttribute : std::uint8_t {
    Label,
    Xlabel,
    Taillabel,
    Headlabel,
    Dir,
    Lhead,
    Ltail,
    Class,
    Cluster,
    Compound,
    Charset,
    // These also set the look, so they are listed as styles.
    Shape,
    Image,
    Style,
    Arrowhead,
};
constexpr std::size_t attributeCount = std::size_t(DotAttribute::Arrowhead) + 1;

/// Points into DotGraph::values, as a default may apply to any number of nodes.
struct Attributes {
    std::array<const DotId*, attributeCount> values{};

    const DotId* find(DotAttribute key) const { return values[std::size_t(key)]; }
    std::string_view operator[](DotAttribute key) const {
        return find(key) ? find(key)->text : std::string_view();
    }
    void overrideWith(const Attributes& others);
};

struct DotNode {
    DotId name;
    Attributes attributes;
};

struct DotEdge {
    std::size_t tail;
    std::size_t head;
    Attributes attributes;
    std::size_t offset;
};

struct DotSubgraph {
    DotId name;
    std::size_t parent = none;
    Attributes attributes;
    Attributes nodeDefaults;  ///< Only those that are set in it.
    Attributes edgeDefaults;
    std::set<std::size_t> nodes;  ///< With those of the subgraphs inside. Empty for the root.
};

struct DotGraph {
    bool isDirected = false;
    std::vector<DotNode> nodes;
    std::vector<DotEdge> edges;
    std::vector<DotSubgraph> subgraphs;  ///< The root first, and each after its parent.
    std::deque<DotId> values;
};

/// The value of the `charset` attribute, as iconv names it; UTF-8 if there is none. Throws FileError.
std::string declaredCharset(const std::string& name, const std::string& bytes);

/// Adds a remark to the builder for whatever it leaves out. Throws FileError.
DotGraph parse(const Source& source, ChartBuilder& builder);

}  // namespace loopgraph::chart::dot
