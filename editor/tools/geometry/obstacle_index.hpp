#pragma once

#include <functional>
#include <unordered_map>

#include "editor/tools/geometry/diagram_elements.hpp"

namespace loopgraph::geometry {

enum class ObstacleKind : std::uint8_t { Box, Label, Line };

struct Obstacle {
    Rect rect;
    ObstacleKind kind = ObstacleKind::Box;
    const DiagramNode* node = nullptr;  ///< Of a box.
    Arrow* arrow = nullptr;             ///< Of a label, or of one segment of a line.
    bool operator==(const Obstacle&) const = default;
};

/// Finds what lies in an area, in time that does not depend on the size of the picture.
class ObstacleIndex {
public:
    void add(const Obstacle& obstacle);
    void remove(const Obstacle& obstacle);
    /// Adds or removes an arrow's label and line.
    void insert(Arrow& arrow);
    void erase(Arrow& arrow);

    /// Calls `test` once on each obstacle that overlaps the area, until it is true of one.
    template <class Test>
    const Obstacle* find(const Rect& area, Test&& test) const {
        const CellRange span(area);
        const auto findIn = [&](IndexCell cell, const std::vector<Obstacle>& bucket) -> const Obstacle* {
            for (const Obstacle& obstacle : bucket) {
                if (!obstacle.rect.overlaps(area)) continue;
                // It lies in several buckets, and counts in the first that the area shares.
                const bool isFirst = (cell.x == span.first.x || obstacle.rect.left >= cell.x * cellSide) &&
                                     (cell.y == span.first.y || obstacle.rect.top >= cell.y * cellSide);
                if (isFirst && test(obstacle)) return &obstacle;
            }
            return nullptr;
        };
        if (span.count() > 64 + double(buckets_.size())) {
            for (const auto& [cell, bucket] : buckets_) {
                if (const Obstacle* found = findIn(cell, bucket)) return found;
            }
            return nullptr;
        }
        for (int y = span.first.y; y <= span.last.y; ++y) {
            for (int x = span.first.x; x <= span.last.x; ++x) {
                const auto bucket = buckets_.find({x, y});
                if (bucket == buckets_.end()) continue;
                if (const Obstacle* found = findIn(bucket->first, bucket->second)) return found;
            }
        }
        return nullptr;
    }

    template <class Visit>
    void forEach(const Rect& area, Visit&& visit) const {
        find(area, [&](const Obstacle& obstacle) {
            visit(obstacle);
            return false;
        });
    }

    /// Whether so much overlaps here that searching for room would be slow and fruitless.
    bool isCrowded(Point point) const;

private:
    static constexpr double cellSide = 256;
    struct IndexCell {
        int x;
        int y;
        bool operator==(const IndexCell&) const = default;
    };
    struct CellHash {
        std::size_t operator()(IndexCell cell) const noexcept {
            return std::size_t(cell.y) * 7919 + std::size_t(cell.x);
        }
    };
    static IndexCell cellOf(Point point) {
        return {int(std::floor(point.x / cellSide)), int(std::floor(point.y / cellSide))};
    }
    struct CellRange {
        explicit CellRange(const Rect& rect)
            : first(cellOf(rect.corner())), last(cellOf({rect.right, rect.bottom})) {}
        double count() const { return double(last.x - first.x + 1) * double(last.y - first.y + 1); }
        IndexCell first;
        IndexCell last;
    };

    std::unordered_map<IndexCell, std::vector<Obstacle>, CellHash> buckets_;
};

/// The area that blocks a rectangle, if any does.
using Blocker = std::function<std::optional<Rect>(const Rect&)>;

/// The rectangle of this size that is nearest to `wanted`, has its centre on the grid, and is not blocked.
std::optional<Rect> nearestFree(Point wanted, Size size, const Blocker& blocker, std::size_t maxTries);

}  // namespace loopgraph::geometry
