#include <map>

#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/dot_labels.hpp"
#include "editor/tools/chart/export_comment.hpp"
#include "editor/tools/chart/text_cursor.hpp"

namespace loopgraph::chart {
namespace {

using namespace dot;

bool hasStyle(const Attributes& attributes, std::string_view style) {
    constexpr std::size_t longestStyle = 200;
    return attributes[DotAttribute::Style].substr(0, longestStyle).find(style) != none;
}

bool isCluster(const DotSubgraph& subgraph) {
    return lowerAscii(subgraph.name.text).starts_with("cluster") ||
           subgraph.attributes[DotAttribute::Cluster] == "true";
}

std::string nameOfCluster(std::string_view name) {
    constexpr std::string_view prefix = "cluster";
    if (name.size() > prefix.size() && lowerAscii(name).starts_with(prefix)) {
        name.remove_prefix(prefix.size());
        if (name.size() > 1 && isOneOf(name[0], "_- ")) name.remove_prefix(1);
    }
    return std::string(name.empty() ? "group" : name);
}

class DotReader {
public:
    explicit DotReader(const Source& source)
        : builder_(source, readExportComment(source, source.text(), "//")), graph_(parse(source, builder_)) {}

    Chart read() && {
        const DotSubgraph& root = graph_.subgraphs.front();
        const std::string label = textOf(root.attributes.find(DotAttribute::Label), {root.name.text});
        builder_.setTitle(label.empty() && root.name.text.size() > 1 ? root.name.text : label);
        findNodeUsage();
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node) addNode(node);
        addClusters();
        for (const DotEdge& link : graph_.edges) addDotEdge(link);
        for (auto& [node, note] : notes_) builder_.addNote(std::move(note.text), note.subject);
        return std::move(builder_).finish();
    }

private:
    struct NodeUsage {
        bool hasVisibleEdge = false;
        bool hasSolidArrow = false;
        std::size_t node = none;
    };

    std::string textOf(const DotId* label, EscapeValues names, bool isRecord = false) {
        if (names.graph.empty()) names.graph = graph_.subgraphs.front().name.text;
        return label ? shownText(*label, names, isRecord, builder_) : "";
    }

    std::string_view directionOf(const DotEdge& link) const {
        const std::string_view given = link.attributes[DotAttribute::Dir];
        return !given.empty() ? given : graph_.isDirected ? "forward" : "none";
    }

    void findNodeUsage() {
        usage_.resize(graph_.nodes.size());
        for (const DotEdge& link : graph_.edges) {
            const Attributes& attributes = link.attributes;
            if (hasStyle(attributes, "invis")) continue;
            const bool isDottedOrHeadless =
                hasStyle(attributes, "dashed") || hasStyle(attributes, "dotted") ||
                attributes[DotAttribute::Dir] == "none" || attributes[DotAttribute::Arrowhead] == "none";
            for (const std::size_t node : {link.tail, link.head}) {
                usage_[node].hasVisibleEdge = true;
                usage_[node].hasSolidArrow |= !isDottedOrHeadless;
            }
        }
    }

    void addNode(std::size_t index) {
        const auto& [name, attributes] = graph_.nodes[index];
        const bool isInvisible = hasStyle(attributes, "invis");
        if (isInvisible && !usage_[index].hasVisibleEdge)
            return builder_.remark(name.offset, "An invisible node is left out.");
        if (attributes[DotAttribute::Class] == dotClassOfGroups) return;

        const std::string_view shape = attributes[DotAttribute::Shape];
        const bool isRecord = shape == "record" || shape == "Mrecord";
        const DotId* given = attributes.find(DotAttribute::Label);
        const DotId& label = given && given->text != "\\N" ? *given : name;
        ChartNode node{.name = name.text, .offset = name.offset};
        if (shape != "point" && !isInvisible) node.label = textOf(&label, {.node = name.text}, isRecord);
        if (shape == "note" && !usage_[index].hasSolidArrow) {
            notes_[index] = {node.label};
            return;
        }
        const bool hasRows = label.isHtml ? lowerAscii(label.text).find("<table") != none : isRecord;
        if (const std::size_t end = node.label.find('\n'); hasRows && end != none) {
            node.text = node.label.substr(end + 1);
            node.label.resize(end);
        }
        if (const std::string xlabel = textOf(attributes.find(DotAttribute::Xlabel), {.node = name.text});
            !xlabel.empty()) {
            std::string& place = node.label.empty() ? node.label : node.text;
            place += place.empty() ? xlabel : '\n' + xlabel;
        }
        if (node.label.empty() && attributes[DotAttribute::Image].empty()) node.role = NodeRole::Unlabelled;
        usage_[index].node = builder_.add(std::move(node));
        if (const DotId* kind = attributes.find(DotAttribute::Class))
            builder_.applyClass(usage_[index].node, kind->text, kind->offset);
    }

    void addClusters() {
        std::vector<std::size_t> groupAround(graph_.subgraphs.size(), none);
        for (std::size_t i = 1; i < graph_.subgraphs.size(); ++i) {
            const DotSubgraph& subgraph = graph_.subgraphs[i];
            const DotId& name = subgraph.name;
            groupAround[i] = groupAround[subgraph.parent];
            const std::string label = textOf(subgraph.attributes.find(DotAttribute::Label), {name.text});
            if (!isCluster(subgraph)) {
                if (!label.empty())
                    builder_.remark(name.offset, concat("The label ", cited(label),
                                                        " is left out: its subgraph is no cluster."));
                continue;
            }
            groupAround[i] = builder_.add({.name = nameOfCluster(name.text),
                                           .label = label,
                                           .role = NodeRole::Group,
                                           .parent = groupAround[i],
                                           .offset = name.offset});
            clusters_.try_emplace(name.text, groupAround[i]);
            for (const std::size_t node : subgraph.nodes) addToCluster(node, groupAround[i]);
        }
    }

    void addToCluster(std::size_t index, std::size_t group) {
        const DotNode& node = graph_.nodes[index];
        std::size_t& added = usage_[index].node;
        if (node.attributes[DotAttribute::Class] == dotClassOfGroups) {
            added = group;
        } else if (added != none && !builder_.moveDeeperInto(added, group)) {
            builder_.remark(node.name.offset, concat(cited(node.name.text),
                                                     " is in several clusters, and stays in the first."));
        }
    }

    std::size_t endOf(std::size_t node, const DotId* cluster) {
        if (!cluster) return usage_[node].node;
        builder_.countExpansion(cluster->text.size(), cluster->offset);
        const auto found = clusters_.find(cluster->text);
        // Graphviz too ignores a cluster that does not hold the node.
        for (std::size_t at = usage_[node].node; found != clusters_.end() && at != none;
             at = builder_[at].parent) {
            if (at == found->second) return at;
        }
        return usage_[node].node;
    }

    void addDotEdge(const DotEdge& link) {
        const Attributes& attributes = link.attributes;
        if (hasStyle(attributes, "invis"))
            return builder_.remark(link.offset, "An invisible edge is left out.");
        ChartEdge edge{endOf(link.tail, attributes.find(DotAttribute::Ltail)),
                       endOf(link.head, attributes.find(DotAttribute::Lhead))};
        const EscapeValues names{.tail = graph_.nodes[link.tail].name.text,
                                 .head = graph_.nodes[link.head].name.text};
        for (const DotAttribute key :
             {DotAttribute::Label, DotAttribute::Xlabel, DotAttribute::Taillabel, DotAttribute::Headlabel}) {
            const std::string text = textOf(attributes.find(key), names);
            if (edge.label.empty()) {
                edge.label = text;
            } else if (!text.empty()) {
                builder_.remark(link.offset,
                                concat("An edge's second label, ", cited(text), ", is left out."));
            }
        }
        if (edge.from == none || edge.to == none) {
            if (notes_.contains(link.tail)) notes_[link.tail].subject = edge.to;
            if (notes_.contains(link.head)) notes_[link.head].subject = edge.from;
            return builder_.remark(link.offset, "An edge to a note is left out.");
        }
        const std::string_view direction = directionOf(link);
        if (direction == "back") std::swap(edge.from, edge.to);
        edge.isTwoWay = direction == "both" || direction == "none";
        edge.offset = link.offset;
        builder_.addEdge(std::move(edge));
    }

    ChartBuilder builder_;
    DotGraph graph_;
    std::vector<NodeUsage> usage_;
    std::map<std::string, std::size_t> clusters_;
    std::map<std::size_t, ChartNote> notes_;
};

}  // namespace

Chart readDot(const Source& source) {
    return DotReader(source).read();
}

}  // namespace loopgraph::chart
