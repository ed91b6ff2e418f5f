#include "editor/tools/layout/arrange.hpp"

#include "editor/tools/geometry/diagram_geometry.hpp"
#include "editor/tools/layout/rows.hpp"
#include "editor/tools/layout/seating.hpp"

namespace loopgraph::layout {
namespace {

constexpr std::size_t mostPiecesAtATable = 30;
constexpr std::size_t mostTiesAtATable = 120;

class Arranger {
public:
    explicit Arranger(const Graph& graph) : graph_(graph), bare_(graph.boxes().game()) { bare_.notes = {}; }

    Piece whole();

private:
    Pieces& contentsOf(const Node* group) { return contents_[group ? group->place.index + 1 : 0]; }
    std::optional<std::vector<Point>> atTable(const Pieces& pieces, const Node* container);
    Piece arrange(Pieces pieces, const Node* container);
    Verdict judge(const Piece& whole) const;

    const Graph& graph_;
    Game bare_;
    std::vector<Pieces> contents_;
    /// A table's search takes time in about the cube of its size. This bounds that for the whole game.
    double workLeft_ = 150'000;
};

Piece Arranger::whole() {
    const Boxes& boxes = graph_.boxes();
    contents_.resize(boxes.groups().size() + 1);
    boxes.forEach([&](const Node& node) {
        if (!node.place.isNote() && node.members == 0) contentsOf(node.parent).push_back(pieceOf(node));
    });
    Pieces all;
    for (Pieces& pieces : contents_) {
        pieces = withChainsWrapped(std::move(pieces), graph_);
        all.insert(all.end(), pieces.begin(), pieces.end());
    }
    // At one table, the loops of a group can sit near their partners outside it.
    if (const auto centres = atTable(all, nullptr)) return joined(all, *centres);

    for (auto inner = boxes.frames().rbegin(); inner != boxes.frames().rend(); ++inner) {
        const Node* group = *inner;
        if (group->members > 0)
            contentsOf(group->parent).push_back(arrange(std::move(contentsOf(group)), group));
    }
    return arrange(std::move(contentsOf(nullptr)), nullptr);
}

Piece Arranger::arrange(Pieces pieces, const Node* container) {
    auto centres = atTable(pieces, container);
    // Single boxes would be lost in rows that are made for large pieces, so they get rows of their own.
    const auto isSingle = [](const Piece& piece) { return piece.members.size() == 1; };
    const auto singles = std::size_t(std::ranges::count_if(pieces, isSingle));
    if (!centres && singles > mostPiecesAtATable / 2 && singles < pieces.size()) {
        Pieces boxes;
        std::ranges::copy_if(pieces, std::back_inserter(boxes), isSingle);
        std::erase_if(pieces, isSingle);
        pieces.push_back(joined(boxes, inRows(boxes, graph_)));
        centres = atTable(pieces, container);
    }
    return joined(pieces, centres ? *centres : inRows(pieces, graph_), container);
}

std::optional<std::vector<Point>> Arranger::atTable(const Pieces& pieces, const Node* container) {
    if (pieces.size() == 1) return std::vector<Point>(1);
    if (pieces.size() > mostPiecesAtATable) return std::nullopt;
    if (pieces.size() + Table::framesAround(pieces, container).size() > Table::mostItems) return std::nullopt;
    Table table(pieces, container, graph_);
    const double items = double(table.items().size());
    const double work = items * (items + 7) * (items + double(table.ties().size()));
    if (table.ties().size() > mostTiesAtATable || (container && work > workLeft_)) return std::nullopt;
    workLeft_ -= work;

    if (container || graph_.linkCount() > DiagramGeometry::mostArrowsOfASmallGame) return seatedOnce(table);
    return seatedWell(table, std::clamp(int(120'000 / work), 1, 12),
                      [&](const auto& centres) { return judge(joined(pieces, centres)); });
}

Verdict Arranger::judge(const Piece& whole) const {
    DiagramGeometry scene(DiagramGeometry::Care::Draft);
    scene.show(graph_.placed(bare_, whole, {}));
    double cost = costOfSize(scene.bounds().size(), scene.arrows().size());
    for (const Arrow* arrow : scene.arrows()) {
        // Shorter than this, an arrow is no better, and the picture only more cramped.
        constexpr double ample = 70;
        cost += arrow->course.cost + 2 * std::max(0.0, ample - lengthOf(arrow->course.line));
    }
    return {cost, scene.effort() + 150 * (scene.arrows().size() + 10)};
}

}  // namespace

Piece arranged(const Graph& graph) {
    return Arranger(graph).whole();
}

}  // namespace loopgraph::layout
