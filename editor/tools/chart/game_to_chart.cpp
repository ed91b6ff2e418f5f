#include <map>

#include "core/model/game_index.hpp"
#include "editor/tools/chart/arrow_labels.hpp"
#include "editor/tools/chart/chart_formats.hpp"
#include "editor/tools/chart/export_comment.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph::chart {
namespace {

/// The nodes are the loops, then the groups, then what arrows need to end on.
class GameToChart {
public:
    explicit GameToChart(const Game& game)
        : game_(game), loops_(game), groups_(game), ids_(Game()), labels_(game.actions) {}

    Chart make() && {
        chart_.title = game_.title;
        chart_.declarations = declarationsOf(game_);
        for (const Loop& loop : game_.loops)
            add(loop, NodeRole::Loop, groups_.find(loop.group)).kind = loop.kind;
        for (std::size_t i = 0; i < game_.groups.size(); ++i)
            add(game_.groups[i], NodeRole::Group, groups_.parent(i));
        if (const auto start = loops_.find(game_.start))
            chart_.edges.push_back({addMarker("game.start", none), *start});
        for (std::size_t i = 0; i < game_.loops.size(); ++i) addArrows(game_.loops[i], i);
        for (std::size_t i = 0; i < game_.groups.size(); ++i)
            addArrows(game_.groups[i], game_.loops.size() + i);
        return std::move(chart_);
    }

private:
    /// A draft's ids may be bad, or clash.
    ChartNode& add(const Owner& owner, NodeRole role, std::optional<std::size_t> group) {
        ChartNode node{
            .name = ids_.take(owner.id), .role = role, .parent = group ? game_.loops.size() + *group : none};
        if (owner.shownName() != node.name) node.label = owner.shownName();
        return chart_.nodes.emplace_back(std::move(node));
    }

    std::size_t addMarker(std::string name, std::size_t parent) {
        chart_.nodes.push_back({.name = std::move(name), .role = NodeRole::Marker, .parent = parent});
        return chart_.nodes.size() - 1;
    }

    /// A target that a draft lacks is drawn as a loop.
    std::size_t targetOf(const std::string& id) {
        if (const auto loop = loops_.find(id)) return *loop;
        const auto [missing, isNew] = missing_.try_emplace(id, chart_.nodes.size());
        if (isNew) add({.id = id}, NodeRole::Loop, std::nullopt);
        return missing->second;
    }

    void addArrows(const Owner& owner, std::size_t from) {
        std::size_t end = none;
        for (const Transition& transition : owner.transitions) {
            const bool leaves = transition.verb == Verb::Exit || transition.verb == Verb::Quit;
            if (leaves && end == none)
                end = addMarker("exit." + chart_.nodes[from].name, chart_.nodes[from].parent);
            chart_.edges.push_back({.from = from,
                                    .to = takesTarget(transition.verb) ? targetOf(transition.to)
                                          : leaves                     ? end
                                                                       : from,
                                    .label = labels_.write(transition),
                                    .isDashed = transition.verb == Verb::Push});
        }
    }

    const Game& game_;
    LoopIndex loops_;
    GroupTree groups_;
    FreeIds ids_;
    ArrowLabels labels_;
    std::map<std::string, std::size_t> missing_;
    Chart chart_;
};

}  // namespace

Chart gameToChart(const Game& game) {
    return GameToChart(game).make();
}

}  // namespace loopgraph::chart
