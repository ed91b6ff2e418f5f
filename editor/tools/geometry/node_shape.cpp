#include "editor/tools/geometry/node_shape.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph::geometry {
namespace {

constexpr double boxPadding = 12;
constexpr double iconGap = 5;
constexpr double tagMargin = 7;
constexpr double panelMargin = 5;
constexpr double tagGap = 3;
constexpr double headerMargin = 8;
constexpr double headerRow = 21;

/// In ems, after a common sans-serif face.
constexpr auto asciiWidths = [] {
    std::array<double, 128> widths{};
    const auto set = [&](std::string_view letters, double width) {
        for (const char letter : letters) widths[letter] = width;
    };
    widths.fill(0.59);
    for (char letter = 'A'; letter <= 'Z'; ++letter) widths[letter] = 0.69;
    set("ijlI", 0.26);
    set(" .,:;'|!", 0.29);
    set("frt()[]/", 0.37);
    set("1_-\"*", 0.45);
    set("acksvxyz", 0.55);
    set("023456789=<>+", 0.64);
    set("mwMW@%", 0.9);
    return widths;
}();

std::size_t firstCharacterSize(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
    return size;
}

double emsOf(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character.front());
    if (lead < 0x80) return asciiWidths[lead];
    if (character == "“" || character == "”") return 0.45;
    return lead < 0xe0 ? 0.66 : lead < 0xf0 ? 1 : 1.25;
}

/// How many bytes of the first line of `text` fit into `width`.
std::size_t fittingPart(std::string_view text, const FontSpec& type, double width) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n') {
        const std::size_t size = firstCharacterSize(text.substr(end));
        width -= widthOf(text.substr(end, size), type);
        if (width < 0) break;
        end += size;
    }
    return end;
}

/// Where to end a line of which `fitting` bytes fit: between the parts of a rule, or else at any space.
std::size_t lineEnd(std::string_view text, std::size_t fitting) {
    if (fitting == text.size() || text[fitting] == '\n') return fitting;
    for (const std::string_view joint : {" / ", " [", "; ", " “", " "}) {
        const std::size_t space = joint.find(' ');
        const std::size_t at = text.rfind(joint, std::max(fitting, space) - space);
        if (at != std::string_view::npos && at > 0) return at + space;
    }
    // A word is too long for the line. It makes the line longer, unless it is as long as a sentence.
    const std::size_t wordEnd = std::min(text.find_first_of(" \n", fitting), text.size());
    return wordEnd <= 2 * fitting && static_cast<unsigned char>(text.front()) < 0xe0 ? wordEnd : fitting;
}

struct WrapLimits {
    double width;
    std::size_t lines;
    double indent = 0;
};

WrappedText wrapped(std::string_view rest, const FontSpec& type, WrapLimits measure) {
    WrappedText text;
    do {
        const double indent = text.lines.empty() ? measure.indent : 0;
        const double room = measure.width - indent;
        std::size_t end = lineEnd(rest, fittingPart(rest, type, room));
        const bool cutShort = text.lines.size() + 1 == measure.lines && end < rest.size();
        const bool splitsAWord = end < rest.size() && rest[end] != ' ' && rest[end] != '\n';
        if (cutShort) end = fittingPart(rest, type, room - type.size);
        if (indent > 0 && splitsAWord) end = 0;
        std::string line = concat(rest.substr(0, end), cutShort ? "…" : "");
        std::ranges::replace_if(
            line, [](unsigned char c) { return c < ' '; }, ' ');
        text.size.width = std::max(text.size.width, std::ceil(indent + widthOf(line, type)));
        text.size.height += type.lineHeight;
        text.lines.push_back(std::move(line));
        rest.remove_prefix(end);
        if (rest.starts_with(' ') || rest.starts_with('\n')) rest.remove_prefix(1);
    } while (!rest.empty() && text.lines.size() < measure.lines);
    return text;
}

/// A long list of triggers is cut short, so that it does not push the guard out of sight.
std::string ruleOf(const Transition& transition, const FontSpec& type, double width) {
    if (!transition.label.empty()) return transition.label;
    std::string rule = describeRule(transition);
    const auto fits = [&](std::size_t end, double spare) {
        return widthOf(std::string_view(rule).substr(0, end), type) + spare <= width;
    };
    std::size_t kept = 0;
    std::size_t all = 0;
    for (const Trigger& trigger : transition.on) {
        all += describe(trigger).size() + (all > 0 ? 2 : 0);
        if (kept == 0 || fits(all, widthOf(", …", type))) kept = all;
    }
    return kept == all || fits(all, 0) ? rule : rule.replace(kept, all - kept, ", …");
}

/// A rule without a trigger is all condition, and keeps that.
Transition triggerOf(const Transition& transition) {
    return {.on = transition.on,
            .guard = transition.on.empty() ? transition.guard : std::nullopt,
            .label = transition.label,
            .chance = transition.chance};
}

/// Whether the label would say no more than the arrow and its target do, as those that an import makes up do.
bool saysNothing(const Transition& transition, const Loop& target) {
    if (transition.on.size() != 1 || transition.guard || transition.chance ||
        !effectsOf(transition).empty() || !transition.label.empty())
        return false;
    const Trigger& trigger = transition.on.front();
    if (trigger.kind == TriggerKind::Signal)
        return trigger.text == "next" || onlyNamesItsTarget(transition, target);
    return trigger.kind == TriggerKind::Choice && trigger.text == target.shownName();
}

std::vector<Tag> tagsOf(const Owner& owner, double width) {
    std::vector<Tag> tags;
    for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
        const Transition& transition = owner.transitions[i];
        if (takesTarget(transition.verb)) continue;
        std::string effect = wrapped(describeEffect(transition), verbFont, {120, 1}).lines.front();
        const double indent = std::ceil(widthOf(effect, verbFont)) + 7;
        WrappedText rule = wrapped(ruleOf(transition, tagFont, width - indent), tagFont, {width, 3, indent});
        const Rect rect = Rect::at(
            {}, {rule.size.width + 2 * Tag::padding.width, rule.size.height + 2 * Tag::padding.height});
        WrappedText trigger =
            wrapped(ruleOf(triggerOf(transition), tagFont, width - indent), tagFont, {width, 3, indent});
        tags.push_back(
            {i, transition.verb, std::move(effect), indent, std::move(rule), std::move(trigger), rect});
    }
    return tags;
}

std::optional<NodeIcon> iconOf(LoopKind kind) {
    switch (kind) {
        case LoopKind::Title: return NodeIcon::Title;
        case LoopKind::GameOver: return NodeIcon::GameOver;
        case LoopKind::Ending: return NodeIcon::Ending;
        case LoopKind::Menu: return NodeIcon::Menu;
        case LoopKind::Other: return NodeIcon::Other;
        case LoopKind::Stage: break;
    }
    return std::nullopt;
}

/// Sets one mark, the name, more marks and the detail in a row about y = 0. Returns its width.
double arrangeHeading(NodeShape& shape, std::optional<NodeIcon> before, const std::vector<NodeIcon>& after) {
    double x = 0;
    const auto take = [&](Size size) {
        const Rect rect = Rect::at({x, -size.height / 2}, size);
        x = rect.right + iconGap;
        return rect;
    };
    constexpr Size iconSize{PlacedIcon::side, PlacedIcon::side};
    if (before) shape.icons.push_back({*before, take(iconSize)});
    shape.nameRect = take(shape.name.size);
    for (const NodeIcon icon : after) shape.icons.push_back({icon, take(iconSize)});
    if (!shape.detail.empty()) shape.detailRect = take({widthOf(shape.detail, tagFont), tagFont.lineHeight});
    return x - iconGap;
}

void moveHeading(NodeShape& shape, Point by) {
    shape.nameRect = shape.nameRect.moved(by);
    shape.detailRect = shape.detailRect.moved(by);
    for (PlacedIcon& icon : shape.icons) icon.rect = icon.rect.moved(by);
}

/// The heading in the middle, and the panel and the tags stacked beneath it.
void arrangeBox(NodeShape& shape, double headingWidth) {
    double width = std::max(shape.panel ? StoryPanel::leastSize.width + 2 * panelMargin : 60,
                            headingWidth + 2 * boxPadding);
    const double panelHeight = shape.panel ? StoryPanel::leastSize.height + panelMargin : 0;
    if (constexpr std::size_t maxTags = 4; shape.tags.size() > maxTags) {
        shape.foldedTags = shape.tags.size() - (maxTags - 1);
        shape.tags.resize(maxTags - 1);
    }
    double tagsHeight =
        shape.tags.empty() ? 0 : tagMargin - tagGap + (shape.foldedTags > 0 ? tagFont.lineHeight : 0);
    for (const Tag& tag : shape.tags) {
        width = std::max(width, tag.rect.width() + 2 * tagMargin);
        tagsHeight += tag.rect.height() + tagGap;
    }
    shape.size = {snappedUp(width),
                  snappedUp(shape.name.size.height + (shape.panel ? 9 : 13) + panelHeight + tagsHeight)};
    double y = shape.size.height - tagsHeight - panelHeight;
    moveHeading(shape, {(shape.size.width - headingWidth) / 2, y / 2 + (shape.tags.empty() ? 0 : 1)});
    if (shape.panel)
        shape.panel->rect =
            Rect::at({panelMargin, y}, {shape.size.width - 2 * panelMargin, StoryPanel::leastSize.height});
    y += panelHeight;
    for (Tag& tag : shape.tags) {
        tag.rect = Rect::at({tagMargin, y}, {shape.size.width - 2 * tagMargin, tag.rect.height()});
        y = tag.rect.bottom + tagGap;
    }
    if (shape.foldedTags > 0)
        shape.foldedRect = Rect::at({tagMargin, y}, {shape.size.width - 2 * tagMargin, tagFont.lineHeight});
}

/// Calls `put(index, rect)` for each tag, as they flow after the name. Returns what the header covers.
template <class Put>
Rect flowHeader(const NodeShape& group, double frameWidth, Put&& put) {
    const double heading =
        std::max(group.nameRect.right, group.icons.back().rect.right) - group.icons.front().rect.left;
    Rect covered = Rect::at({boxPadding, headerMargin}, {heading, headerRow});
    Point next{covered.right + boxPadding, covered.top};
    for (std::size_t i = 0; i < group.tags.size(); ++i) {
        const Size size = group.tags[i].rect.size();
        if (next.x + size.width > frameWidth - boxPadding) next = {boxPadding, covered.bottom + tagGap};
        const Rect rect = Rect::at(next, size);
        put(i, rect);
        covered |= rect;
        next.x = rect.right + 2 * tagGap;
    }
    return covered;
}

void writeFirstLine(StoryPanel& panel, const Loop& loop) {
    std::string words = loop.text;
    if (!loop.lines.empty()) {
        const DialogueLine& first = loop.lines.front();
        words = concat(first.who, first.who.empty() ? "" : ": ", first.text);
    }
    if (words.empty()) {
        for (const Setting setting : loop.settings)
            words += concat(words.empty() ? "" : ", ", wordFor(setting));
    }
    if (words = onOneLine(words); words.empty()) return;
    const double width = panel.rect.width() - 2 * StoryPanel::padding;
    panel.words = wrapped(words, tagFont, {width, 6});
    panel.subtitle = wrapped(words, tagFont, {width, 2});
}

}  // namespace

double widthOf(std::string_view line, const FontSpec& type) {
    double ems = 0;
    while (!line.empty()) {
        const std::size_t size = firstCharacterSize(line);
        ems += emsOf(line.substr(0, size));
        line.remove_prefix(size);
    }
    return ems * type.size * (type.bold ? 1.04 : 1);
}

NodeShape shapeOf(const Loop& loop, bool withPanel) {
    NodeShape shape{.name = wrapped(loop.shownName(), nameFont, {170, 3}), .tags = tagsOf(loop, 180)};
    std::vector<NodeIcon> icons;
    if (loop.home) icons.push_back(NodeIcon::Home);
    if (loop.checkpoint) icons.push_back(NodeIcon::Checkpoint);
    if (!loop.lines.empty() && !withPanel) icons.push_back(NodeIcon::Dialogue);
    if (loop.overlay) icons.push_back(NodeIcon::Overlay);
    if (!loop.script.empty()) icons.push_back(NodeIcon::Script);
    if (!loop.body.empty()) icons.push_back(NodeIcon::Body);
    std::vector<std::string> timing;
    if (loop.timing.mode) timing.emplace_back(wordFor(*loop.timing.mode));
    if (loop.timing.rate) timing.push_back(concat(*loop.timing.rate, "/s"));
    if (!timing.empty()) icons.push_back(NodeIcon::Timing);
    shape.detail = join(timing, " ");
    if (withPanel) shape.panel = StoryPanel();
    arrangeBox(shape, arrangeHeading(shape, iconOf(loop.kind), icons));
    if (withPanel) writeFirstLine(*shape.panel, loop);
    return shape;
}

NodeShape shapeOf(const Note& note) {
    NodeShape shape{.name = wrapped(note.text, noteFont, {220, 40})};
    shape.size = {snappedUp(std::max(80.0, shape.name.size.width + 2 * boxPadding)),
                  snappedUp(shape.name.size.height + 20)};
    shape.nameRect =
        Rect::at({boxPadding, (shape.size.height - shape.name.size.height) / 2}, shape.name.size);
    return shape;
}

NodeShape shapeOf(const Group& group, std::size_t loopCount) {
    NodeShape shape{.name = wrapped(group.shownName(), nameFont, {260, 1}), .tags = tagsOf(group, 420)};
    if (group.collapsed) shape.detail = counted(loopCount, "loop");
    const double headingWidth =
        arrangeHeading(shape, NodeIcon::Fold, std::vector(group.checkpoint ? 1 : 0, NodeIcon::Checkpoint));
    NodeShape box = shape;
    arrangeBox(box, headingWidth);
    shape.size = box.size;
    return group.collapsed ? box : shape;
}

ArrowLabel labelOf(const Transition& transition, const Loop* target, bool isStub) {
    constexpr double width = 150;
    ArrowLabel label;
    if (!transition.on.empty()) label.kind = transition.on.front().kind;
    if (const std::string rule = ruleOf(transition, labelFont, width);
        !target || !saysNothing(transition, *target)) {
        label.full = wrapped(rule, labelFont, {width, 3});
        label.trigger = wrapped(ruleOf(triggerOf(transition), labelFont, width), labelFont, {width, 3});
    }
    const bool hasPlate = label.kind == TriggerKind::Choice || label.kind == TriggerKind::Key ||
                          label.kind == TriggerKind::Action;
    label.size = {label.full.size.width + (hasPlate ? 10 : 6),
                  std::max(label.full.size.height + (hasPlate ? 3 : 1), 6.0)};
    if (target && !isStub) return label;
    const std::string name = target                  ? target->shownName()
                             : transition.to.empty() ? "no target"
                                                     : concat("no loop ", transition.to);
    const WrappedText line = wrapped(name, verbFont, {width, 1});
    label.target = line.lines.front();
    label.size = {std::max(label.size.width, line.size.width + 16),
                  ArrowLabel::targetHeight + label.full.size.height + (label.full.lines.empty() ? 0 : 4)};
    return label;
}

Rect frameAround(const NodeShape& group, const Rect& content) {
    Rect frame = content.grown(framePadding);
    frame = frame.grown(std::max(0.0, snappedUp((group.size.width + boxPadding - frame.width()) / 2)), 0);
    frame.top -= snappedUp(headerOf(group, frame).bottom - frame.top) - gridStep;
    // Collapsed, the group must not reach beyond where it was.
    frame.bottom = std::max(frame.bottom, frame.top + group.size.height);
    return frame;
}

Rect headerOf(const NodeShape& group, const Rect& frame) {
    return flowHeader(group, frame.width(), [](std::size_t, const Rect&) {}).moved(frame.corner());
}

void arrangeHeader(NodeShape& group, double frameWidth) {
    moveHeading(group, {boxPadding - group.icons.front().rect.left,
                        headerMargin + headerRow / 2 - group.nameRect.centre().y});
    flowHeader(group, frameWidth, [&](std::size_t i, const Rect& rect) { group.tags[i].rect = rect; });
}

}  // namespace loopgraph::geometry
