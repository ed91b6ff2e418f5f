#pragma once

#include <string>
#include <string_view>

#include "editor/tools/geometry/geometry.hpp"

// What boxes and labels show, and how large that makes them. Texts are measured by an estimate and not by a
// font, so that a game has the same picture on every machine.

namespace loopgraph::scene {

struct Type {
    double size;
    double lineHeight;
    bool bold;
};

constexpr Type nameType{15, 18, true};
constexpr Type labelType{13, 15, false};
constexpr Type tagType{12, 15, false};
constexpr Type verbType{12, 15, true};
constexpr Type noteType{13, 18, false};

double widthOf(std::string_view line, const Type& type);

struct Text {
    std::vector<std::string> lines;
    Size size;
};

/// A transition that has no target, and so no arrow.
struct Tag {
    static constexpr Size padding{6, 3};

    std::size_t transition;
    Verb verb;
    std::string effect;
    double indent;  ///< Of the rule's first line, which follows the effect.
    Text rule;
    Rect rect;
};

enum class Mark : std::uint8_t {
    Title,
    GameOver,
    Ending,
    Menu,
    Other,
    Overlay,
    Script,
    Body,
    Home,
    Timing,
    Fold
};

struct PlacedMark {
    static constexpr double side = 14;

    Mark mark;
    Rect rect;
};

/// Its rectangles count from the top left corner of the box or frame.
struct NodeShape {
    Size size;  ///< As a box, which for a group is when it is collapsed.
    Text name;
    Rect nameRect;
    std::vector<PlacedMark> marks;
    std::string detail;  ///< Quiet words after the name: a timing mode, or how much a group hides.
    Rect detailRect;
    std::vector<Tag> tags;
};

NodeShape faceOf(const Loop& loop);
NodeShape faceOf(const Note& note);
NodeShape faceOf(const Group& group, std::size_t loopCount);

/// An arrow's label. One whose target is missing names it.
Text labelOf(const Transition& transition, bool dangling);
Size plateFor(const Text& label);

constexpr double framePadding = 30;
constexpr Size emptyFrameContent{100, 20};

Rect frameAround(const NodeShape& group, const Rect& content);

/// What the name and tags of an open group cover, along the top of its frame.
Rect headerOf(const NodeShape& group, const Rect& frame);
/// Sets them there.
void arrangeHeader(NodeShape& group, double frameWidth);

}  // namespace loopgraph::scene
