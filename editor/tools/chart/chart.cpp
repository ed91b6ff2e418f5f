#include "editor/tools/chart/chart.hpp"

#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph::chart {

void refuseNesting(const Source& source, std::size_t offset) {
    source.fail(offset, concat("This is nested deeper than the limit of ", maxNesting, "."));
}

void refuseNodes(const Source& source, std::size_t offset) {
    source.fail(offset, concat("The diagram has more nodes than the limit of ", limits::loops, "."));
}

void refuseEdges(const Source& source, std::size_t offset) {
    source.fail(offset, concat("The diagram has more edges than the limit of ", maxEdges, "."));
}

ChartBuilder::ChartBuilder(const Source& source, std::optional<Game> declarations) : source_(source) {
    chart_.declarations = std::move(declarations);
}

std::size_t ChartBuilder::add(ChartNode node) {
    if (chart_.nodes.size() == maxNodes) refuseNodes(source_, node.offset);
    chart_.nodes.push_back(std::move(node));
    return chart_.nodes.size() - 1;
}

std::size_t ChartBuilder::findOrAdd(std::string_view name, std::size_t offset) {
    const std::size_t number = names_.add(name);
    if (number == nodeOfName_.size())
        nodeOfName_.push_back(add({.name = std::string(name), .offset = offset}));
    return nodeOfName_[number];
}

std::size_t ChartBuilder::find(std::string_view name) const {
    const auto number = names_.find(name);
    return number ? nodeOfName_[*number] : none;
}

bool ChartBuilder::isInside(std::size_t node, std::size_t group) const {
    std::size_t depth = 0;
    for (std::size_t at = node; at != group; at = chart_.nodes[at].parent) {
        if (at == none) return false;
        if (depth++ > maxNesting) refuseNesting(source_, chart_.nodes[node].offset);
    }
    return true;
}

void ChartBuilder::moveInto(std::size_t node, std::size_t group) {
    if (!isInside(group, node)) chart_.nodes[node].parent = group;
}

bool ChartBuilder::moveDeeperInto(std::size_t node, std::size_t group) {
    const std::size_t holder = chart_.nodes[node].parent;
    if (!isInside(group, holder)) return isInside(holder, group);
    moveInto(node, group);
    return true;
}

void ChartBuilder::addEdge(ChartEdge edge) {
    if (chart_.edges.size() == maxEdges) refuseEdges(source_, edge.offset);
    countExpansion(edge.label.size(), edge.offset);
    chart_.edges.push_back(std::move(edge));
}

void ChartBuilder::addNote(std::string text, std::size_t subject) {
    if (!text.empty()) chart_.notes.push_back({std::move(text), subject});
}

void ChartBuilder::applyClass(std::size_t node, std::string_view name, std::size_t offset) {
    if (const auto kind = fromWord<LoopKind>(name); kind && node != none) {
        chart_.nodes[node].kind = *kind;
    } else {
        ignoreStyle(offset, "class");
    }
}

void ChartBuilder::remark(std::size_t offset, std::string text) {
    chart_.remarks.push_back({offset, std::move(text)});
}

void ChartBuilder::ignoreStyle(std::size_t offset, std::string_view name) {
    firstStyle_ = std::min(firstStyle_, offset);
    styles_.add(name);
}

void ChartBuilder::countExpansion(std::size_t bytes, std::size_t offset) {
    constexpr std::size_t mostBytes = 2 * limits::fileBytes;
    expandedBytes_ += bytes;
    if (expandedBytes_ <= mostBytes) return;
    source_.fail(offset, concat("The diagram unfolds to more than the limit of ", mostBytes >> 20U, " MiB."));
}

Chart ChartBuilder::finish() && {
    // This checks the depth of groups that were put into each other by name.
    for (std::size_t node = 0; node < chart_.nodes.size(); ++node) isInside(node, none);
    // The canvas draws no line from a note to its loop, so the note names it.
    for (ChartNote& note : chart_.notes) {
        if (note.subject == none) continue;
        const ChartNode& subject = chart_.nodes[note.subject];
        countExpansion(subject.shownName().size(), subject.offset);
        note.text = concat(subject.shownName(), ":\n", note.text);
    }
    if (styles_.size() > 0 && !chart_.declarations) {
        std::vector<std::string> names;
        for (const std::string_view name : styles_.texts()) names.push_back(cited(name));
        remark(firstStyle_, concat("Styles and settings are left out: ", join(names, ", "), "."));
    }
    return std::move(chart_);
}

std::vector<std::vector<std::size_t>> membersOf(const Chart& chart) {
    std::vector<std::vector<std::size_t>> members(chart.nodes.size() + 1);
    for (std::size_t node = 0; node < chart.nodes.size(); ++node)
        members[std::min(chart.nodes[node].parent, chart.nodes.size())].push_back(node);
    return members;
}

std::string_view colourOf(LoopKind kind) {
    switch (kind) {
        case LoopKind::Title: return "cornsilk";
        case LoopKind::GameOver: return "mistyrose";
        case LoopKind::Ending: return "honeydew";
        case LoopKind::Menu: return "lavender";
        case LoopKind::Other: return "whitesmoke";
        case LoopKind::Stage: break;
    }
    return "aliceblue";
}

}  // namespace loopgraph::chart
