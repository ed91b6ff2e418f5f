#include "editor/tools/layout/table.hpp"

#include <map>

namespace loopgraph::layout {
namespace {

constexpr Axes<double> leastGap{50, 50};
constexpr Axes<double> usualCell{230, 150};
constexpr int widestSpan = 4;

double along(Size size, std::size_t axis) {
    return axis == 0 ? size.width : size.height;
}

bool face(const Table::Item& a, const Table::Item& b, std::size_t axis) {
    return a.first[axis] <= b.last[axis] && b.first[axis] <= a.last[axis];
}

}  // namespace

std::vector<const Node*> Table::framesAround(const Pieces& pieces, const Node* container) {
    std::vector<const Node*> frames;
    for (const Piece& piece : pieces) {
        for (const Node* group = piece.parent; group != container; group = group->parent) {
            if (std::ranges::find(frames, group) == frames.end()) frames.push_back(group);
        }
    }
    std::ranges::stable_sort(frames, std::greater<>{}, &Node::depth);
    return frames;
}

Table::Table(const Pieces& pieces, const Node* container, const Graph& graph) : pieceCount_(pieces.size()) {
    const std::vector<const Node*> frames = framesAround(pieces, container);
    const auto itemOf = [&](const Node* group) -> std::optional<std::size_t> {
        if (group == container) return std::nullopt;
        return pieceCount_ + std::size_t(std::ranges::find(frames, group) - frames.begin());
    };
    for (const Piece& piece : pieces) {
        Item& item = items_.emplace_back(Item{.parent = itemOf(piece.parent), .size = piece.size});
        for (const std::size_t axis : {0, 1}) {
            if (piece.members.size() == 1) continue;
            item.span[axis] =
                std::clamp(int(std::ceil(along(piece.size, axis) / usualCell[axis])), 1, widestSpan);
        }
    }
    for (const Node* frame : frames) items_.push_back({.frame = frame, .parent = itemOf(frame->parent)});
    for (std::size_t i = 0; i < items_.size(); ++i) {
        items_[i].inside |= std::uint64_t{1} << i;
        if (items_[i].parent) items_[*items_[i].parent].inside |= items_[i].inside;
    }
    tieUp(pieces, graph);
    findFlow();
}

void Table::tieUp(const Pieces& pieces, const Graph& graph) {
    std::vector<std::pair<std::size_t, Piece::Member>> members;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (items_[i].frame) members.push_back({i, {items_[i].frame, {}}});
        for (std::size_t k = 0; i < pieceCount_ && k < pieces[i].members.size(); ++k)
            members.emplace_back(i, pieces[i].members[k]);
    }
    std::unordered_map<const Node*, std::size_t> memberOf;
    for (std::size_t i = 0; i < members.size(); ++i) memberOf[members[i].second.node] = i;
    if (memberOf.contains(graph.start())) start_ = members[memberOf[graph.start()]].first;

    std::map<Axes<std::size_t>, std::size_t> tieOf;
    for (std::size_t from = 0; from < members.size(); ++from) {
        for (const Link& link : graph.linksFrom(*members[from].second.node)) {
            const auto found = memberOf.find(link.to);
            if (found == memberOf.end()) continue;
            const std::size_t to = found->second;
            if (holds(members[from].first, members[to].first)) continue;
            const auto [known, isNew] =
                tieOf.try_emplace({std::min(from, to), std::max(from, to)}, ties_.size());
            if (isNew) {
                ties_.push_back({{members[from].first, members[to].first},
                                 {members[from].second.rect, members[to].second.rect},
                                 {},
                                 0});
            }
            Tie& tie = ties_[known->second];
            tie.label = {std::max(tie.label.width, link.label.width),
                         std::max(tie.label.height, link.label.height)};
            ++tie.count;
        }
    }
    std::map<Axes<std::size_t>, int> alike;
    for (const Tie& tie : ties_) ++alike[tie.items];
    for (Tie& tie : ties_) tie.weight = (0.5 + 0.5 * tie.count) / std::sqrt(alike[tie.items]);
}

/// Marks the ties by which a player first comes to each piece.
void Table::findFlow() {
    std::vector<std::size_t> reached{start_.value_or(0)};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (Tie& tie : ties_) {
            if (!holds(tie.items[0], reached[next]) || std::ranges::count(reached, tie.items[1]) > 0)
                continue;
            tie.leadsOn = true;
            reached.push_back(tie.items[1]);
        }
    }
}

bool Table::measure(const std::vector<Point>& centres) {
    for (std::size_t i = 0; i < pieceCount_; ++i) items_[i].rect = Rect::around(centres[i], items_[i].size);
    fitFrames();
    for (std::size_t i = 0; i < items_.size(); ++i) {
        for (const Item& other : std::span(items_).first(i)) {
            if (other.parent == items_[i].parent &&
                other.rect.grown(other.frame || items_[i].frame ? 29 : 39).overlaps(items_[i].rect))
                return false;
        }
    }
    return true;
}

bool Table::measure(const Seating& seating) {
    if (!seat(seating)) return false;
    tracks_ = {};
    for (const std::size_t axis : {0, 1}) {
        sizeTracks(axis);
        makeRoomForLabels(axis);
    }
    placeItems();
    if (items_.size() == pieceCount_) return true;

    // Only now is it known how far the frames reach beyond their cells. More room cannot make that more.
    for (const Item& item : std::span(items_).subspan(pieceCount_)) {
        const Rect cells = cellsOf(item);
        const auto keepMost = [](double& most, double value) { most = std::max(most, value); };
        keepMost(tracks_[0][item.first[0]].before, cells.left - item.rect.left);
        keepMost(tracks_[0][item.last[0]].after, item.rect.right - cells.right);
        keepMost(tracks_[1][item.first[1]].before, cells.top - item.rect.top);
        keepMost(tracks_[1][item.last[1]].after, item.rect.bottom - cells.bottom);
    }
    for (const std::size_t axis : {0, 1}) makeRoomForLabels(axis);
    placeItems();
    return true;
}

bool Table::seat(const Seating& seating) {
    for (Item& frame : std::span(items_).subspan(pieceCount_)) {
        frame.first = {Seating::tracks, Seating::tracks};
        frame.last = {};
    }
    for (std::size_t i = 0; i < items_.size(); ++i) {
        Item& item = items_[i];
        for (const std::size_t axis : {0, 1}) {
            if (!item.frame) {
                item.first[axis] = seating.cells[i][axis];
                item.last[axis] = item.first[axis] + item.span[axis] - 1;
            }
            if (item.first[axis] < 0 || item.last[axis] >= Seating::tracks) return false;
            if (!item.parent) continue;
            Item& parent = items_[*item.parent];
            parent.first[axis] = std::min(parent.first[axis], item.first[axis]);
            parent.last[axis] = std::max(parent.last[axis], item.last[axis]);
        }
        for (const Item& other : std::span(items_).first(i)) {
            if (face(item, other, 0) && face(item, other, 1) && other.parent == item.parent) return false;
        }
    }
    return true;
}

void Table::sizeTracks(std::size_t axis) {
    for (int span = 1; span <= widestSpan; ++span) {
        for (const Item& item : std::span(items_).first(pieceCount_)) {
            if (item.span[axis] != span) continue;
            const std::span tracks = std::span(tracks_[axis]).subspan(item.first[axis], span);
            double lack = along(item.size, axis) - leastGap[axis] * (span - 1);
            for (const Track& track : tracks) lack -= track.width;
            for (Track& track : tracks) track.width = std::max(1.0, track.width + std::max(0.0, lack / span));
        }
    }
}

/// For ties between neighbours that face each other.
void Table::makeRoomForLabels(std::size_t axis) {
    auto& tracks = tracks_[axis];
    for (const Tie& tie : ties_) {
        const Item* a = &items_[tie.items[0]];
        const Item* b = &items_[tie.items[1]];
        if (a->first[axis] > b->first[axis]) std::swap(a, b);
        if (!face(*a, *b, 1 - axis)) continue;
        int next = a->last[axis] + 1;
        while (next < b->first[axis] && tracks[next].width == 0) ++next;
        if (next != b->first[axis]) continue;
        const Track& left = tracks[a->last[axis]];
        Track& right = tracks[next];
        const auto spareIn = [&](const Item& item, const Track& track, double overhang) {
            if (item.frame) return -overhang;
            return item.span[axis] > 1 ? 0 : (track.width - along(item.size, axis)) / 2;
        };
        double room = along(tie.label, axis) + 30 + (tie.count > 2 ? 50 : 0);
        // A frame's border may cross the gap, and the label should lie on one side of it.
        if (a->parent != b->parent)
            room += std::min(a->frame ? infinity : left.after, b->frame ? infinity : right.before) + 20;
        room -= spareIn(*a, left, left.after) + spareIn(*b, right, right.before);
        right.labelRoom = std::max(right.labelRoom, room);
    }
}

void Table::placeItems() {
    for (const std::size_t axis : {0, 1}) {
        const Track* previous = nullptr;
        for (int i = 0; i < Seating::tracks; ++i) {
            Track& track = tracks_[axis][i];
            if (track.width == 0) continue;
            double start = 0;
            if (previous) {
                const double frames = previous->after + track.before;
                const double gap = std::max(frames > 0 ? frames + 30 : leastGap[axis], track.labelRoom);
                start = previous->start + previous->width + std::max(gap, leastGap[axis]);
            }
            track.start = snappedUp(start + track.width / 2) - track.width / 2;
            previous = &track;
        }
    }
    for (Item& item : std::span(items_).first(pieceCount_))
        item.rect = Rect::around(snapped(cellsOf(item).centre()), item.size);
    fitFrames();
}

void Table::fitFrames() {
    for (Item& frame : std::span(items_).subspan(pieceCount_)) frame.rect = {};
    for (Item& item : items_) {
        item.solid = item.rect;
        if (item.frame) {
            item.rect = frameAround(item.frame->face, item.rect);
            item.solid = headerOf(item.frame->face, item.rect);
        }
        if (item.parent) items_[*item.parent].rect |= item.rect;
    }
}

Rect Table::cellsOf(const Item& item) const {
    const Track& right = tracks_[0][item.last[0]];
    const Track& bottom = tracks_[1][item.last[1]];
    return {tracks_[0][item.first[0]].start, tracks_[1][item.first[1]].start, right.start + right.width,
            bottom.start + bottom.width};
}

Rect Table::rectOf(const Tie& tie, std::size_t end) const {
    const Item& item = items_[tie.items[end]];
    return item.frame ? item.rect : tie.boxes[end].moved(item.rect.centre());
}

std::vector<Point> Table::centres() const {
    std::vector<Point> centres;
    for (const Item& item : std::span(items_).first(pieceCount_)) centres.push_back(item.rect.centre());
    return centres;
}

}  // namespace loopgraph::layout
