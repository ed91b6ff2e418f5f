#include <map>

#include "editor/tools/chart/appendix.hpp"
#include "editor/tools/chart/cursor.hpp"
#include "editor/tools/chart/dot_labels.hpp"
#include "editor/tools/chart/languages.hpp"

namespace loopgraph::chart {
namespace {

using namespace dot;

bool hasStyle(const Attributes& attributes, std::string_view style) {
    constexpr std::size_t longestStyle = 200;
    return attributes[Key::Style].substr(0, longestStyle).find(style) != none;
}

bool isCluster(const Subgraph& subgraph) {
    return lowerAscii(subgraph.name.text).starts_with("cluster") ||
           subgraph.attributes[Key::Cluster] == "true";
}

std::string nameOfCluster(std::string_view name) {
    constexpr std::string_view prefix = "cluster";
    if (name.size() > prefix.size() && lowerAscii(name).starts_with(prefix)) {
        name.remove_prefix(prefix.size());
        if (name.size() > 1 && isAmong(name[0], "_- ")) name.remove_prefix(1);
    }
    return std::string(name.empty() ? "group" : name);
}

class DotReader {
public:
    explicit DotReader(const Source& source)
        : builder_(source, readAppendix(source, source.text(), "//")), graph_(parse(source, builder_)) {}

    Chart read() && {
        const Subgraph& root = graph_.subgraphs.front();
        const std::string label = textOf(root.attributes.find(Key::Label), {root.name.text});
        builder_.setTitle(label.empty() && root.name.text.size() > 1 ? root.name.text : label);
        survey();
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node) addNode(node);
        addClusters();
        for (const Link& link : graph_.links) addLink(link);
        for (auto& [node, note] : notes_) builder_.annotate(std::move(note.text), note.subject);
        return std::move(builder_).finish();
    }

private:
    struct Use {
        bool hasVisibleEdge = false;
        bool hasSolidArrow = false;
        std::size_t part = none;
    };

    std::string textOf(const Word* label, Names names, bool isRecord = false) {
        if (names.graph.empty()) names.graph = graph_.subgraphs.front().name.text;
        return label ? shownText(*label, names, isRecord, builder_) : "";
    }

    std::string_view directionOf(const Link& link) const {
        const std::string_view given = link.attributes[Key::Dir];
        return !given.empty() ? given : graph_.isDirected ? "forward" : "none";
    }

    void survey() {
        uses_.resize(graph_.nodes.size());
        for (const Link& link : graph_.links) {
            const Attributes& attributes = link.attributes;
            if (hasStyle(attributes, "invis")) continue;
            const bool isFaint = hasStyle(attributes, "dashed") || hasStyle(attributes, "dotted") ||
                                 attributes[Key::Dir] == "none" || attributes[Key::Arrowhead] == "none";
            for (const std::size_t node : {link.tail, link.head}) {
                uses_[node].hasVisibleEdge = true;
                uses_[node].hasSolidArrow |= !isFaint;
            }
        }
    }

    void addNode(std::size_t index) {
        const auto& [name, attributes] = graph_.nodes[index];
        const bool isInvisible = hasStyle(attributes, "invis");
        if (isInvisible && !uses_[index].hasVisibleEdge)
            return builder_.leaveOut(name.offset, "An invisible node is left out.");
        if (attributes[Key::Class] == dotClassOfGroups) return;

        const std::string_view shape = attributes[Key::Shape];
        const bool isRecord = shape == "record" || shape == "Mrecord";
        const Word* given = attributes.find(Key::Label);
        const Word& label = given && given->text != "\\N" ? *given : name;
        Part part{.name = name.text, .offset = name.offset};
        if (shape != "point" && !isInvisible) part.label = textOf(&label, {.node = name.text}, isRecord);
        if (shape == "note" && !uses_[index].hasSolidArrow) {
            notes_[index] = {part.label};
            return;
        }
        const bool hasRows = label.isHtml ? lowerAscii(label.text).find("<table") != none : isRecord;
        if (const std::size_t end = part.label.find('\n'); hasRows && end != none) {
            part.text = part.label.substr(end + 1);
            part.label.resize(end);
        }
        if (const std::string aside = textOf(attributes.find(Key::Xlabel), {.node = name.text});
            !aside.empty()) {
            std::string& place = part.label.empty() ? part.label : part.text;
            place += place.empty() ? aside : '\n' + aside;
        }
        if (part.label.empty() && attributes[Key::Image].empty()) part.role = Role::Point;
        uses_[index].part = builder_.add(std::move(part));
        if (const Word* kind = attributes.find(Key::Class))
            builder_.classify(uses_[index].part, kind->text, kind->offset);
    }

    void addClusters() {
        std::vector<std::size_t> groupAround(graph_.subgraphs.size(), none);
        for (std::size_t i = 1; i < graph_.subgraphs.size(); ++i) {
            const Subgraph& subgraph = graph_.subgraphs[i];
            const Word& name = subgraph.name;
            groupAround[i] = groupAround[subgraph.parent];
            const std::string label = textOf(subgraph.attributes.find(Key::Label), {name.text});
            if (!isCluster(subgraph)) {
                if (!label.empty())
                    builder_.leaveOut(name.offset, concat("The label ", cited(label),
                                                          " is left out: its subgraph is no cluster."));
                continue;
            }
            groupAround[i] = builder_.add({.name = nameOfCluster(name.text),
                                           .label = label,
                                           .role = Role::Group,
                                           .parent = groupAround[i],
                                           .offset = name.offset});
            clusters_.try_emplace(name.text, groupAround[i]);
            for (const std::size_t node : subgraph.nodes) putInto(node, groupAround[i]);
        }
    }

    void putInto(std::size_t index, std::size_t group) {
        const Node& node = graph_.nodes[index];
        std::size_t& part = uses_[index].part;
        if (node.attributes[Key::Class] == dotClassOfGroups) {
            part = group;
        } else if (part != none && !builder_.claim(part, group)) {
            builder_.leaveOut(node.name.offset, concat(cited(node.name.text),
                                                       " is in several clusters, and stays in the first."));
        }
    }

    std::size_t endOf(std::size_t node, const Word* cluster) {
        if (!cluster) return uses_[node].part;
        builder_.spend(cluster->text.size(), cluster->offset);
        const auto found = clusters_.find(cluster->text);
        // Graphviz too ignores a cluster that does not hold the node.
        for (std::size_t at = uses_[node].part; found != clusters_.end() && at != none;
             at = builder_[at].parent) {
            if (at == found->second) return at;
        }
        return uses_[node].part;
    }

    void addLink(const Link& link) {
        const Attributes& attributes = link.attributes;
        if (hasStyle(attributes, "invis"))
            return builder_.leaveOut(link.offset, "An invisible edge is left out.");
        Edge edge{endOf(link.tail, attributes.find(Key::Ltail)),
                  endOf(link.head, attributes.find(Key::Lhead))};
        const Names names{.tail = graph_.nodes[link.tail].name.text,
                          .head = graph_.nodes[link.head].name.text};
        for (const Key key : {Key::Label, Key::Xlabel, Key::Taillabel, Key::Headlabel}) {
            const std::string text = textOf(attributes.find(key), names);
            if (edge.label.empty()) {
                edge.label = text;
            } else if (!text.empty()) {
                builder_.leaveOut(link.offset,
                                  concat("An edge's second label, ", cited(text), ", is left out."));
            }
        }
        if (edge.from == none || edge.to == none) {
            if (notes_.contains(link.tail)) notes_[link.tail].subject = edge.to;
            if (notes_.contains(link.head)) notes_[link.head].subject = edge.from;
            return builder_.leaveOut(link.offset, "An edge to a note is left out.");
        }
        const std::string_view direction = directionOf(link);
        if (direction == "back") std::swap(edge.from, edge.to);
        edge.isTwoWay = direction == "both" || direction == "none";
        edge.offset = link.offset;
        builder_.link(std::move(edge));
    }

    ChartBuilder builder_;
    Graph graph_;
    std::vector<Use> uses_;
    std::map<std::string, std::size_t> clusters_;
    std::map<std::size_t, Annotation> notes_;
};

}  // namespace

Chart readDot(const Source& source) {
    return DotReader(source).read();
}

}  // namespace loopgraph::chart
