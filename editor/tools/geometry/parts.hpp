#pragma once

#include <set>

#include "core/model/place.hpp"
#include "editor/tools/geometry/node_shape.hpp"

namespace loopgraph::scene {

struct Node;

/// Where an arrow runs.
struct Course {
    Polyline line;  ///< From its tail to its tip.
    Rect label;
    double cost = 0;       ///< How long and how tangled it is.
    double labelCost = 0;  ///< The part of that which is owed to the label's place.
    bool inLanes = false;  ///< It took the quick way of Lanes, and only its label is an obstacle.
};

/// A transition that takes a target.
struct Arrow {
    /// What its course depends on, other than what lies about.
    struct Ends {
        const Node* from = nullptr;  ///< None if a collapsed group hides the arrow.
        const Node* to = nullptr;    ///< None if the target is missing.
        int rank = 0;                ///< Among the arrows between these two, either way.
        int siblings = 1;            ///< How many those are, with this one.
        bool operator==(const Ends&) const = default;
    };

    Ends ends;
    Course course;
    Rect bounds;             ///< Of the line and the label.
    bool laid = false;       ///< It has a course, and is among the obstacles.
    bool displaced = false;  ///< It made way for a box, and goes back when it can.
    Verb verb;
    const Node* owner;
    std::size_t transition;
    std::optional<Point> bend;
    Text text;

    Place place() const;
    void measure() { bounds = boundsOf(course.line) | course.label; }
    /// Arrows with one verb that lead from several loops to one may end on one trunk.
    bool mayJoin(const Arrow& other) const {
        return ends.to && ends.to == other.ends.to && ends.from != other.ends.from && verb == other.verb;
    }
    bool isAlike(const Arrow& other) const { return mayJoin(other) && text.lines == other.text.lines; }
};

/// A loop, a group or a note.
struct Node {
    Rect rect;
    bool isFrame = false;  ///< An open group.
    LoopKind kind = LoopKind::Other;
    const Node* shownAs = this;  ///< Or the outermost collapsed group around it.
    Place place;
    Node* parent = nullptr;
    std::size_t depth = 0;  ///< How many groups lie around it.
    Rect solid;             ///< What arrows and labels keep off: a box, or a frame's header. Null if hidden.
    Rect extent;            ///< Its rectangle if no group were collapsed.
    std::size_t members = 0;
    std::size_t arrowEnds = 0;
    std::size_t tint =
        0;  ///< Loops that many others push take turns, so that their trunks can be told apart.
    NodeShape face;
    std::vector<Arrow> arrows;

    /// What the latest update did to it.
    Rect formerRect;
    Rect formerSolid;
    bool edited = false;

    bool isShown() const { return shownAs == this; }
    bool hasMoved() const { return rect != formerRect; }
    bool isAmong(const std::set<Place>& places) const {
        return places.contains(place) || (parent && parent->isAmong(places));
    }
    bool liesIn(const Node& group) const { return parent && (parent == &group || parent->liesIn(group)); }
};

inline Place Arrow::place() const {
    return owner->place.transitionAt(transition);
}

}  // namespace loopgraph::scene
