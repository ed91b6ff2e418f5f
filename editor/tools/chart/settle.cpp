#include "editor/tools/chart/settle.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/model/text.hpp"
#include "editor/tools/chart/arrow_labels.hpp"

namespace loopgraph::chart {
namespace {

class Settler {
public:
    explicit Settler(Chart& chart)
        : chart_(chart),
          parts_(chart.parts),
          edgesFrom_(parts_.size()),
          isTarget_(parts_.size()),
          firstLoop_(parts_.size(), none) {}

    Starts settle() && {
        splitTwoWayEdges();
        for (std::size_t i = 0; i < chart_.edges.size(); ++i) {
            edgesFrom_[chart_.edges[i].from].push_back(i);
            isTarget_[chart_.edges[i].to] = true;
        }
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            if (parts_[part].role == Role::Point) settlePoint(part);
        }
        settleGroups();
        std::erase_if(chart_.edges, [](const Edge& edge) { return edge.from == none; });
        for (Edge& edge : chart_.edges) {
            if (!chart_.appendix || edge.to != edge.from) edge.to = loopFor(edge.to);
        }
        for (Annotation& note : chart_.notes) {
            if (note.subject != none) note.subject = loopFor(note.subject);
        }
        Starts starts;
        for (const auto& [group, entry] : entries_) {
            const std::size_t loop = loopFor(entry);
            if (parts_[loop].role != Role::Loop) continue;
            group == none ? void(starts.marked = loop) : starts.ofGroups.push_back(loop);
        }
        return starts;
    }

private:
    void leaveOut(std::size_t offset, std::string text) {
        chart_.omissions.push_back({offset, std::move(text)});
    }

    void splitTwoWayEdges() {
        std::vector<Edge> edges;
        for (Edge& edge : chart_.edges) {
            edges.push_back(edge);
            if (!edge.isTwoWay || edge.from == edge.to) continue;
            std::swap(edge.from, edge.to);
            if (verbNamedIn(edge.label) == Verb::Push) edge.label = "pop";
            edges.push_back(std::move(edge));
        }
        chart_.edges = std::move(edges);
    }

    void settlePoint(std::size_t point) {
        const std::vector<std::size_t>& out = edgesFrom_[point];
        Part& part = parts_[point];
        if (isTarget_[point] && out.empty()) return settleEnd(point);
        if (out.empty()) return leaveOut(part.offset, "A node with no words and no edges is left out.");
        if (isTarget_[point]) return makeLoop(point, "");
        std::size_t entry = point;
        if (out.size() == 1) {
            Edge& edge = chart_.edges[out.front()];
            if (!edge.label.empty())
                leaveOut(edge.offset, concat("The label ", cited(edge.label), " of a start is left out."));
            edge.from = none;
            entry = edge.to;
        } else {
            makeLoop(point, "start");
        }
        if (!entries_.try_emplace(part.parent, entry).second)
            leaveOut(part.offset, "A second start is left out.");
    }

    /// The end of a group leads on along the group's edges that have no label.
    void settleEnd(std::size_t point) {
        const std::size_t group = parts_[point].parent;
        if (group == none || chart_.appendix) return;
        std::vector<std::size_t> onward = std::exchange(edgesFrom_[group], {});
        std::erase_if(onward, [&](std::size_t edge) { return !chart_.edges[edge].label.empty(); });
        for (const std::size_t edge : onward) chart_.edges[edge].from = onward.size() == 1 ? none : point;
        if (onward.size() == 1) {
            onward_[point] = chart_.edges[onward.front()].to;
        } else {
            makeLoop(point, "done");
        }
    }

    void makeLoop(std::size_t point, std::string_view what) {
        Part& part = parts_[point];
        part.role = Role::Loop;
        part.kind = LoopKind::Other;
        part.label.clear();
        if (part.parent == none || what.empty()) return;
        part.name = concat(parts_[part.parent].name, " ", what);
        part.label = concat(parts_[part.parent].shownName(), ": ", what);
    }

    void settleGroups() {
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            if (parts_[part].role != Role::Loop) continue;
            for (std::size_t at = part; at != none && firstLoop_[at] == none; at = parts_[at].parent)
                firstLoop_[at] = part;
        }
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            // An edge needs a loop to lead to, so an empty group becomes one. An export means what it says.
            const bool hasEdges = isTarget_[part] || !edgesFrom_[part].empty();
            if (parts_[part].role == Role::Group && firstLoop_[part] == none && hasEdges && !chart_.appendix)
                parts_[part].role = Role::Loop;
        }
        findFirstMembers();
        std::vector<std::size_t> parents;
        for (const Part& part : parts_) parents.push_back(parentFor(part));
        for (std::size_t part = 0; part < parts_.size(); ++part) parts_[part].parent = parents[part];
    }

    /// The part, and the groups around it from the inside out.
    void listOutwards(std::size_t part, std::vector<std::size_t>& list) const {
        for (list.clear(); part != none; part = parts_[part].parent) list.push_back(part);
    }

    /// A group with no start is entered at a member that no other leads to, or else where its edges begin.
    void findFirstMembers() {
        std::vector<bool> followsAnother(parts_.size());
        std::map<std::size_t, std::size_t> firstTails;
        std::vector<std::size_t> tails;
        std::vector<std::size_t> heads;
        for (const Edge& edge : chart_.edges) {
            listOutwards(edge.from, tails);
            listOutwards(edge.to, heads);
            const auto [tail, head] =
                std::mismatch(tails.rbegin(), tails.rend(), heads.rbegin(), heads.rend());
            if (tail == tails.rend() || head == heads.rend()) continue;
            followsAnother[*head] = true;
            if (firstLoop_[*tail] != none) firstTails.try_emplace(parts_[*tail].parent, *tail);
        }
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            if (firstLoop_[part] != none && !followsAnother[part])
                firstMembers_.try_emplace(parts_[part].parent, part);
        }
        firstMembers_.merge(firstTails);
    }

    std::size_t parentFor(const Part& part) {
        std::vector<std::size_t> around;
        for (std::size_t at = part.parent; at != none; at = parts_[at].parent) {
            if (parts_[at].role == Role::Group) around.push_back(at);
        }
        if (part.role != Role::Group || around.size() < limits::groupDepth)
            return around.empty() ? none : around.front();
        leaveOut(part.offset,
                 concat("Groups nest at most ", limits::groupDepth, " deep, so this one is moved outwards."));
        return around[around.size() - limits::groupDepth + 1];
    }

    /// Where play goes on when an edge leads to that part. Starts and ends may lead to each other in a ring.
    std::size_t loopFor(std::size_t part) const {
        for (std::size_t step = 0; step < 2 * deepestNesting; ++step) {
            const bool isGroup = parts_[part].role == Role::Group;
            const auto& next = !isGroup ? onward_ : entries_.contains(part) ? entries_ : firstMembers_;
            if (!next.contains(part)) break;
            part = next.at(part);
        }
        return parts_[part].role == Role::Group && firstLoop_[part] != none ? firstLoop_[part] : part;
    }

    Chart& chart_;
    std::vector<Part>& parts_;
    std::vector<std::vector<std::size_t>> edgesFrom_;
    std::vector<bool> isTarget_;
    std::vector<std::size_t> firstLoop_;
    std::map<std::size_t, std::size_t> entries_;       // By group.
    std::map<std::size_t, std::size_t> firstMembers_;  // By group.
    std::map<std::size_t, std::size_t> onward_;        // By end.
};

}  // namespace

Starts settle(Chart& chart) {
    return Settler(chart).settle();
}

}  // namespace loopgraph::chart
