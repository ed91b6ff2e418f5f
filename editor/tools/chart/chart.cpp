#include "editor/tools/chart/chart.hpp"

#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph::chart {

void refuseNesting(const Source& source, std::size_t offset) {
    source.fail(offset, concat("This is nested deeper than the limit of ", deepestNesting, "."));
}

void refuseNodes(const Source& source, std::size_t offset) {
    source.fail(offset, concat("The diagram has more nodes than the limit of ", limits::loops, "."));
}

void refuseEdges(const Source& source, std::size_t offset) {
    source.fail(offset, concat("The diagram has more edges than the limit of ", mostEdges, "."));
}

ChartBuilder::ChartBuilder(const Source& source, std::optional<Game> appendix) : source_(source) {
    chart_.appendix = std::move(appendix);
}

std::size_t ChartBuilder::add(Part part) {
    if (chart_.parts.size() == mostParts) refuseNodes(source_, part.offset);
    chart_.parts.push_back(std::move(part));
    return chart_.parts.size() - 1;
}

std::size_t ChartBuilder::named(std::string_view name, std::size_t offset) {
    const std::size_t number = names_.add(name);
    if (number == partOfName_.size())
        partOfName_.push_back(add({.name = std::string(name), .offset = offset}));
    return partOfName_[number];
}

std::size_t ChartBuilder::find(std::string_view name) const {
    const auto number = names_.find(name);
    return number ? partOfName_[*number] : none;
}

bool ChartBuilder::liesIn(std::size_t part, std::size_t group) const {
    std::size_t depth = 0;
    for (std::size_t at = part; at != group; at = chart_.parts[at].parent) {
        if (at == none) return false;
        if (depth++ > deepestNesting) refuseNesting(source_, chart_.parts[part].offset);
    }
    return true;
}

void ChartBuilder::moveInto(std::size_t part, std::size_t group) {
    if (!liesIn(group, part)) chart_.parts[part].parent = group;
}

bool ChartBuilder::claim(std::size_t part, std::size_t group) {
    const std::size_t holder = chart_.parts[part].parent;
    if (!liesIn(group, holder)) return liesIn(holder, group);
    moveInto(part, group);
    return true;
}

void ChartBuilder::link(Edge edge) {
    if (chart_.edges.size() == mostEdges) refuseEdges(source_, edge.offset);
    spend(edge.label.size(), edge.offset);
    chart_.edges.push_back(std::move(edge));
}

void ChartBuilder::annotate(std::string text, std::size_t subject) {
    if (!text.empty()) chart_.notes.push_back({std::move(text), subject});
}

void ChartBuilder::classify(std::size_t part, std::string_view name, std::size_t offset) {
    if (const auto kind = fromWord<LoopKind>(name); kind && part != none) {
        chart_.parts[part].kind = *kind;
    } else {
        leaveOutStyle(offset, "class");
    }
}

void ChartBuilder::leaveOut(std::size_t offset, std::string text) {
    chart_.omissions.push_back({offset, std::move(text)});
}

void ChartBuilder::leaveOutStyle(std::size_t offset, std::string_view name) {
    firstStyle_ = std::min(firstStyle_, offset);
    styles_.add(name);
}

void ChartBuilder::spend(std::size_t bytes, std::size_t offset) {
    constexpr std::size_t mostBytes = 2 * limits::fileBytes;
    spent_ += bytes;
    if (spent_ <= mostBytes) return;
    source_.fail(offset, concat("The diagram unfolds to more than the limit of ", mostBytes >> 20U, " MiB."));
}

Chart ChartBuilder::finish() && {
    // Groups that were put into each other by name have not been measured yet.
    for (std::size_t part = 0; part < chart_.parts.size(); ++part) liesIn(part, none);
    // No line ties a game's note to a loop, so it says which one it is about.
    for (Annotation& note : chart_.notes) {
        if (note.subject == none) continue;
        const Part& subject = chart_.parts[note.subject];
        spend(subject.shownName().size(), subject.offset);
        note.text = concat(subject.shownName(), ":\n", note.text);
    }
    if (styles_.size() > 0 && !chart_.appendix) {
        std::vector<std::string> names;
        for (const std::string_view name : styles_.texts()) names.push_back(cited(name));
        leaveOut(firstStyle_, concat("Styles and settings are left out: ", join(names, ", "), "."));
    }
    return std::move(chart_);
}

std::vector<std::vector<std::size_t>> membersOf(const Chart& chart) {
    std::vector<std::vector<std::size_t>> members(chart.parts.size() + 1);
    for (std::size_t part = 0; part < chart.parts.size(); ++part)
        members[std::min(chart.parts[part].parent, chart.parts.size())].push_back(part);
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
