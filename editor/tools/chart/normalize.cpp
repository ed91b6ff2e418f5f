#include "editor/tools/chart/normalize.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/model/text.hpp"
#include "editor/tools/chart/arrow_labels.hpp"

namespace loopgraph::chart {
namespace {

class ChartNormalizer {
public:
    explicit ChartNormalizer(Chart& chart)
        : chart_(chart),
          nodes_(chart.nodes),
          edgesFrom_(nodes_.size()),
          isTarget_(nodes_.size()),
          firstLoop_(nodes_.size(), none) {}

    MarkedStarts normalize() && {
        splitTwoWayEdges();
        for (std::size_t i = 0; i < chart_.edges.size(); ++i) {
            edgesFrom_[chart_.edges[i].from].push_back(i);
            isTarget_[chart_.edges[i].to] = true;
        }
        resolveUnlabelledNodes();
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].role == NodeRole::Marker) resolveMarker(node);
        }
        resolveGroups();
        std::erase_if(chart_.edges, [](const ChartEdge& edge) { return edge.from == none; });
        for (ChartEdge& edge : chart_.edges) {
            if (!chart_.declarations || edge.to != edge.from) edge.to = loopFor(edge.to);
        }
        for (ChartNote& note : chart_.notes) {
            if (note.subject != none) note.subject = loopFor(note.subject);
        }
        MarkedStarts starts;
        for (const auto& [group, entry] : entries_) {
            const std::size_t loop = loopFor(entry);
            if (nodes_[loop].role != NodeRole::Loop) continue;
            group == none ? void(starts.marked = loop) : starts.ofGroups.push_back(loop);
        }
        return starts;
    }

private:
    void remark(std::size_t offset, std::string text) { chart_.remarks.push_back({offset, std::move(text)}); }

    void splitTwoWayEdges() {
        std::vector<ChartEdge> edges;
        for (ChartEdge& edge : chart_.edges) {
            edges.push_back(edge);
            if (!edge.isTwoWay || edge.from == edge.to) continue;
            std::swap(edge.from, edge.to);
            if (verbInLabel(edge.label) == Verb::Push) edge.label = "pop";
            edges.push_back(std::move(edge));
        }
        chart_.edges = std::move(edges);
    }

    /// A few among labelled nodes mark the start and the ends. Where they are the rule, they are the loops.
    void resolveUnlabelledNodes() {
        const auto count = [&](NodeRole role) { return std::ranges::count(nodes_, role, &ChartNode::role); };
        const bool areLoops =
            !chart_.declarations &&
            (count(NodeRole::Loop) == 0 || count(NodeRole::Unlabelled) > count(NodeRole::Loop) + 1);
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            ChartNode& node = nodes_[i];
            if (node.role != NodeRole::Unlabelled) continue;
            node.role = areLoops ? NodeRole::Loop : NodeRole::Marker;
            if (areLoops || chart_.declarations || isTarget_[i] != edgesFrom_[i].empty()) continue;
            remark(node.offset,
                   concat("A node without words is read as ", isTarget_[i] ? "an end." : "a start."));
        }
    }

    void resolveMarker(std::size_t marker) {
        const std::vector<std::size_t>& out = edgesFrom_[marker];
        ChartNode& node = nodes_[marker];
        if (isTarget_[marker] && out.empty()) return resolveEnd(marker);
        if (out.empty()) return remark(node.offset, "A node with no words and no edges is left out.");
        if (isTarget_[marker]) return makeLoop(marker, "");
        std::size_t entry = marker;
        if (out.size() == 1) {
            ChartEdge& edge = chart_.edges[out.front()];
            if (!edge.label.empty())
                remark(edge.offset, concat("The label ", cited(edge.label), " of a start is left out."));
            edge.from = none;
            entry = edge.to;
        } else {
            makeLoop(marker, "start");
        }
        if (!entries_.try_emplace(node.parent, entry).second)
            remark(node.offset, "A second start is left out.");
    }

    /// The end of a group leads on along the group's edges that have no label.
    void resolveEnd(std::size_t marker) {
        const std::size_t group = nodes_[marker].parent;
        if (group == none || chart_.declarations) return;
        std::vector<std::size_t> onward = std::exchange(edgesFrom_[group], {});
        std::erase_if(onward, [&](std::size_t edge) { return !chart_.edges[edge].label.empty(); });
        for (const std::size_t edge : onward) chart_.edges[edge].from = onward.size() == 1 ? none : marker;
        if (onward.size() == 1) {
            afterEnd_[marker] = chart_.edges[onward.front()].to;
        } else {
            makeLoop(marker, "done");
        }
    }

    void makeLoop(std::size_t marker, std::string_view what) {
        ChartNode& node = nodes_[marker];
        node.role = NodeRole::Loop;
        node.kind = LoopKind::Other;
        node.label.clear();
        if (node.parent == none || what.empty()) return;
        node.name = concat(nodes_[node.parent].name, " ", what);
        node.label = concat(nodes_[node.parent].shownName(), ": ", what);
    }

    void resolveGroups() {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].role != NodeRole::Loop) continue;
            for (std::size_t at = node; at != none && firstLoop_[at] == none; at = nodes_[at].parent)
                firstLoop_[at] = node;
        }
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            // An edge needs a loop to lead to, so an empty group becomes one. An export means what it says.
            const bool hasEdges = isTarget_[node] || !edgesFrom_[node].empty();
            if (nodes_[node].role == NodeRole::Group && firstLoop_[node] == none && hasEdges &&
                !chart_.declarations)
                nodes_[node].role = NodeRole::Loop;
        }
        findFirstMembers();
        std::vector<std::size_t> parents;
        for (const ChartNode& node : nodes_) parents.push_back(parentFor(node));
        for (std::size_t node = 0; node < nodes_.size(); ++node) nodes_[node].parent = parents[node];
    }

    /// The node, and the groups around it from the inside out.
    void listWithAncestors(std::size_t node, std::vector<std::size_t>& list) const {
        for (list.clear(); node != none; node = nodes_[node].parent) list.push_back(node);
    }

    /// A group with no start is entered at a member that no other leads to, or else where its edges begin.
    void findFirstMembers() {
        std::vector<bool> followsAnother(nodes_.size());
        std::map<std::size_t, std::size_t> firstTails;
        std::vector<std::size_t> tails;
        std::vector<std::size_t> heads;
        for (const ChartEdge& edge : chart_.edges) {
            listWithAncestors(edge.from, tails);
            listWithAncestors(edge.to, heads);
            const auto [tail, head] =
                std::mismatch(tails.rbegin(), tails.rend(), heads.rbegin(), heads.rend());
            if (tail == tails.rend() || head == heads.rend()) continue;
            followsAnother[*head] = true;
            if (firstLoop_[*tail] != none) firstTails.try_emplace(nodes_[*tail].parent, *tail);
        }
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (firstLoop_[node] != none && !followsAnother[node])
                firstMembers_.try_emplace(nodes_[node].parent, node);
        }
        firstMembers_.merge(firstTails);
    }

    std::size_t parentFor(const ChartNode& node) {
        std::vector<std::size_t> around;
        for (std::size_t at = node.parent; at != none; at = nodes_[at].parent) {
            if (nodes_[at].role == NodeRole::Group) around.push_back(at);
        }
        if (node.role != NodeRole::Group || around.size() < limits::groupDepth)
            return around.empty() ? none : around.front();
        remark(node.offset,
               concat("Groups nest at most ", limits::groupDepth, " deep, so this one is moved outwards."));
        return around[around.size() - limits::groupDepth + 1];
    }

    /// Where play goes on when an edge leads to that node. Starts and ends may lead to each other in a ring.
    std::size_t loopFor(std::size_t node) const {
        for (std::size_t step = 0; step < 2 * maxNesting; ++step) {
            const bool isGroup = nodes_[node].role == NodeRole::Group;
            const auto& next = !isGroup ? afterEnd_ : entries_.contains(node) ? entries_ : firstMembers_;
            if (!next.contains(node)) break;
            node = next.at(node);
        }
        return nodes_[node].role == NodeRole::Group && firstLoop_[node] != none ? firstLoop_[node] : node;
    }

    Chart& chart_;
    std::vector<ChartNode>& nodes_;
    std::vector<std::vector<std::size_t>> edgesFrom_;
    std::vector<bool> isTarget_;
    std::vector<std::size_t> firstLoop_;
    std::map<std::size_t, std::size_t> entries_;       // By group.
    std::map<std::size_t, std::size_t> firstMembers_;  // By group.
    std::map<std::size_t, std::size_t> afterEnd_;      // By end.
};

}  // namespace

MarkedStarts normalize(Chart& chart) {
    return ChartNormalizer(chart).normalize();
}

}  // namespace loopgraph::chart
