#pragma once

#include <string>
#include <string_view>

#include "editor/tools/geometry/geometry.hpp"

// What boxes and labels show, and how large that makes them. Texts are measured by an estimate and not by a
// font, so that a game has the same picture on every machine.

namespace loopgraph::geometry {

struct FontSpec {
    double size;
    double lineHeight;
    bool bold;
    bool italic = false;
};

constexpr FontSpec nameFont{15, 18, true};
constexpr FontSpec labelFont{13, 15, false};
constexpr FontSpec signalFont{13, 15, false, true};
constexpr FontSpec tagFont{12, 15, false};
constexpr FontSpec verbFont{12, 15, true};
constexpr FontSpec noteFont{13, 18, false};

double widthOf(std::string_view line, const FontSpec& type);

struct WrappedText {
    std::vector<std::string> lines;
    Size size;
    bool operator==(const WrappedText&) const = default;
};

/// A transition that has no target, and so no arrow.
struct Tag {
    static constexpr Size padding{6, 3};

    std::size_t transition;
    Verb verb;
    std::string effect;
    double indent;  ///< Of the rule's first line, which follows the effect.
    WrappedText rule;
    WrappedText trigger;  ///< The rule without its condition and assignments.
    Rect rect;
};

enum class NodeIcon : std::uint8_t {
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
    Checkpoint,
    Dialogue,
    Fold
};

struct PlacedIcon {
    static constexpr double side = 14;

    NodeIcon icon;
    Rect rect;
};

/// The part of a storyboard's box that shows the loop's image and first line. Each loop has one of the same
/// height, so that the picture keeps still as they are added.
struct StoryPanel {
    static constexpr Size leastSize{170, 96};
    static constexpr double padding = 6;

    Rect rect;
    WrappedText words;     ///< For a panel without an image.
    WrappedText subtitle;  ///< Less of them, to lie over one.
};

/// Its rectangles count from the top left corner of the box or frame.
struct NodeShape {
    Size size;  ///< As a box, which for a group is when it is collapsed.
    WrappedText name;
    Rect nameRect;
    std::vector<PlacedIcon> icons;
    std::string detail;  ///< Small print after the name: a timing mode, or how much a group hides.
    Rect detailRect;
    std::vector<Tag> tags;
    std::size_t foldedTags = 0;  ///< Those of a long list that are only counted.
    Rect foldedRect;
    std::optional<StoryPanel> panel = {};
};

NodeShape shapeOf(const Loop& loop, bool withPanel);
NodeShape shapeOf(const Note& note);
NodeShape shapeOf(const Group& group, std::size_t loopCount);

struct ArrowLabel {
    static constexpr double targetHeight = 22;

    WrappedText full;
    WrappedText trigger;  ///< Without the condition and assignments.
    std::optional<TriggerKind> kind;
    std::string target;  ///< What a stub names, or what is missing.
    Size size;
    bool operator==(const ArrowLabel&) const = default;
};

/// `target` is null if there is no such loop.
ArrowLabel labelOf(const Transition& transition, const Loop* target, bool isStub);

constexpr double framePadding = 30;
constexpr Size emptyFrameContent{100, 20};

Rect frameAround(const NodeShape& group, const Rect& content);

/// What the name and tags of an open group cover, along the top of its frame.
Rect headerOf(const NodeShape& group, const Rect& frame);
/// Places them there.
void arrangeHeader(NodeShape& group, double frameWidth);

}  // namespace loopgraph::geometry
