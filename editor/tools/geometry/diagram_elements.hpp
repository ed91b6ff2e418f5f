#pragma once

#include <set>

#include "core/model/place.hpp"
#include "editor/tools/geometry/node_shape.hpp"

namespace loopgraph::geometry {

struct DiagramNode;

/// Where an arrow runs.
struct Route {
    Polyline line;  ///< From its tail to its tip.
    Rect label;
    double cost = 0;       ///< For its length, corners and crossings.
    double labelCost = 0;  ///< The part of that which is due to the label's position.
    bool inLanes = false;  ///< It was routed by LaneRouter, and only its label is an obstacle.
};

/// A transition that takes a target.
struct Arrow {
    /// What its route depends on, other than what lies about.
    struct Ends {
        const DiagramNode* from = nullptr;    ///< None if a collapsed group hides the arrow.
        const DiagramNode* to = nullptr;      ///< None for a stub, and if the target is missing.
        const DiagramNode* stubTo = nullptr;  ///< The target that a stub names.
        int rank = 0;                         ///< Among the arrows between these two, either way.
        int siblings = 1;                     ///< How many those are, with this one.
        bool operator==(const Ends&) const = default;
    };

    /// A route that the arrow had, and what it was made for.
    struct FormerRoute {
        Rect from;
        Rect to;
        std::optional<Point> bend;
        std::optional<double> labelAt;
        Route route;
        bool isProvisional;
    };

    // What each edit reads of every arrow comes first, and so shares a cache line or two.
    Ends ends;
    Rect bounds;             ///< Of the line and the label.
    bool isRouted = false;   ///< It has a route, and is among the obstacles.
    bool displaced = false;  ///< It was rerouted around a box, and returns when the box has gone.
    Verb verb;
    Route route;
    std::vector<FormerRoute> formerRoutes;  ///< So that edits, and undoing them, keep the picture still.
    const DiagramNode* owner;
    std::size_t transition;
    std::string target;  ///< Its id.
    std::optional<Point> bend;
    std::optional<double> labelAt;
    ArrowLabel text;

    Place place() const;
    /// For a stub, that of its source.
    Rect targetRect() const;
    void measure() { bounds = boundsOf(route.line) | route.label; }
    /// Arrows with one verb that lead from several loops to one may end on one trunk.
    bool mayJoin(const Arrow& other) const {
        return ends.to && ends.to == other.ends.to && ends.from != other.ends.from && verb == other.verb;
    }
    /// Whether it is the only arrow at its target, and pushes that: a shop, an inn or a dialogue.
    bool leadsToSideLoop() const;
    /// One loop's arrows to its side loops may start on one trunk.
    bool mayForkFrom(const Arrow& other) const {
        return owner == other.owner && leadsToSideLoop() && other.leadsToSideLoop();
    }
    bool isAlike(const Arrow& other) const {
        return mayJoin(other) && text.full.lines == other.text.full.lines;
    }
};

/// A loop, a group or a note.
struct DiagramNode {
    // What each edit reads of every node comes first.
    Rect rect;
    Rect solid;       ///< What arrows and labels avoid: a box, or a frame's header. Null if hidden.
    Rect formerRect;  ///< Before the latest update.
    Rect formerSolid;
    bool edited = false;   ///< By the latest update, in more than its position.
    bool isFrame = false;  ///< An open group.
    LoopKind kind = LoopKind::Other;
    FrameColour colour = FrameColour::Grey;
    const DiagramNode* shownAs = this;  ///< Or the outermost collapsed group around it.
    Place place;
    DiagramNode* parent = nullptr;
    std::size_t depth = 0;  ///< How many groups lie around it.
    Rect extent;            ///< Its rectangle if it were not collapsed.
    std::size_t members = 0;
    std::size_t arrowEnds = 0;
    std::size_t tint = 0;  ///< Picks the colour of the arrows that push it, so that trunks can be told apart.
    NodeShape shape;
    std::vector<Arrow> arrows;

    bool isShown() const { return shownAs == this; }
    bool hasMoved() const { return rect != formerRect; }
    bool isAmong(const std::set<Place>& places) const {
        return places.contains(place) || (parent && parent->isAmong(places));
    }
    bool liesIn(const DiagramNode& group) const {
        return parent && (parent == &group || parent->liesIn(group));
    }
};

inline bool Arrow::leadsToSideLoop() const {
    return verb == Verb::Push && ends.to && ends.to->arrowEnds == 1 && !bend;
}

inline Rect Arrow::targetRect() const {
    return (ends.to ? ends.to : ends.from)->rect;
}

inline Place Arrow::place() const {
    return owner->place.transitionAt(transition);
}

}  // namespace loopgraph::geometry
