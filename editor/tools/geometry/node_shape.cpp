#include "editor/tools/geometry/node_shape.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph::scene {
namespace {

constexpr double boxPadding = 12;
constexpr double markGap = 5;
constexpr double tagMargin = 7;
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
std::size_t fittingPart(std::string_view text, const Type& type, double width) {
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
    return fitting;
}

struct Measure {
    double width;
    std::size_t lines;
    double indent = 0;
};

Text wrapped(std::string_view rest, const Type& type, Measure measure) {
    Text text;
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
std::string ruleOf(const Transition& transition, const Type& type, double width) {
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

std::vector<Tag> tagsOf(const Owner& owner, double width) {
    std::vector<Tag> tags;
    for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
        const Transition& transition = owner.transitions[i];
        if (takesTarget(transition.verb)) continue;
        std::string effect = wrapped(describeEffect(transition), verbType, {120, 1}).lines.front();
        const double indent = std::ceil(widthOf(effect, verbType)) + 7;
        Text rule = wrapped(ruleOf(transition, tagType, width - indent), tagType, {width, 3, indent});
        const Rect rect = Rect::at(
            {}, {rule.size.width + 2 * Tag::padding.width, rule.size.height + 2 * Tag::padding.height});
        tags.push_back({i, transition.verb, std::move(effect), indent, std::move(rule), rect});
    }
    return tags;
}

std::optional<Mark> markOf(LoopKind kind) {
    switch (kind) {
        case LoopKind::Title: return Mark::Title;
        case LoopKind::GameOver: return Mark::GameOver;
        case LoopKind::Ending: return Mark::Ending;
        case LoopKind::Menu: return Mark::Menu;
        case LoopKind::Other: return Mark::Other;
        case LoopKind::Stage: break;
    }
    return std::nullopt;
}

/// Sets one mark, the name, more marks and the detail in a row about y = 0. Returns its width.
double arrangeHeading(NodeShape& face, std::optional<Mark> before, const std::vector<Mark>& after) {
    double x = 0;
    const auto take = [&](Size size) {
        const Rect rect = Rect::at({x, -size.height / 2}, size);
        x = rect.right + markGap;
        return rect;
    };
    constexpr Size markSize{PlacedMark::side, PlacedMark::side};
    if (before) face.marks.push_back({*before, take(markSize)});
    face.nameRect = take(face.name.size);
    for (const Mark mark : after) face.marks.push_back({mark, take(markSize)});
    if (!face.detail.empty()) face.detailRect = take({widthOf(face.detail, tagType), tagType.lineHeight});
    return x - markGap;
}

void moveHeading(NodeShape& face, Point by) {
    face.nameRect = face.nameRect.moved(by);
    face.detailRect = face.detailRect.moved(by);
    for (PlacedMark& mark : face.marks) mark.rect = mark.rect.moved(by);
}

/// The heading in the middle, and the tags stacked beneath it.
void arrangeBox(NodeShape& face, double headingWidth) {
    double width = std::max(60.0, headingWidth + 2 * boxPadding);
    double tagsHeight = face.tags.empty() ? 0 : tagMargin - tagGap;
    for (const Tag& tag : face.tags) {
        width = std::max(width, tag.rect.width() + 2 * tagMargin);
        tagsHeight += tag.rect.height() + tagGap;
    }
    face.size = {snappedUp(width), snappedUp(face.name.size.height + 13 + tagsHeight)};
    double y = face.size.height - tagsHeight;
    moveHeading(face, {(face.size.width - headingWidth) / 2, y / 2 + (face.tags.empty() ? 0 : 1)});
    for (Tag& tag : face.tags) {
        tag.rect = Rect::at({tagMargin, y}, {face.size.width - 2 * tagMargin, tag.rect.height()});
        y = tag.rect.bottom + tagGap;
    }
}

/// Calls `put(index, rect)` for each tag, as they flow after the name. Returns what the header covers.
template <class Put>
Rect flowHeader(const NodeShape& group, double frameWidth, Put&& put) {
    const double heading = group.nameRect.right - group.marks.front().rect.left;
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

}  // namespace

double widthOf(std::string_view line, const Type& type) {
    double ems = 0;
    while (!line.empty()) {
        const std::size_t size = firstCharacterSize(line);
        ems += emsOf(line.substr(0, size));
        line.remove_prefix(size);
    }
    return ems * type.size * (type.bold ? 1.04 : 1);
}

NodeShape faceOf(const Loop& loop) {
    NodeShape face{.name = wrapped(loop.shownName(), nameType, {170, 3}), .tags = tagsOf(loop, 180)};
    std::vector<Mark> marks;
    if (loop.home) marks.push_back(Mark::Home);
    if (loop.overlay) marks.push_back(Mark::Overlay);
    if (!loop.script.empty()) marks.push_back(Mark::Script);
    if (!loop.body.empty()) marks.push_back(Mark::Body);
    std::vector<std::string> timing;
    if (loop.timing.mode) timing.emplace_back(wordFor(*loop.timing.mode));
    if (loop.timing.rate) timing.push_back(concat(*loop.timing.rate, "/s"));
    if (!timing.empty()) marks.push_back(Mark::Timing);
    face.detail = join(timing, " ");
    arrangeBox(face, arrangeHeading(face, markOf(loop.kind), marks));
    return face;
}

NodeShape faceOf(const Note& note) {
    NodeShape face{.name = wrapped(note.text, noteType, {220, 40})};
    face.size = {snappedUp(std::max(80.0, face.name.size.width + 2 * boxPadding)),
                 snappedUp(face.name.size.height + 20)};
    face.nameRect = Rect::at({boxPadding, (face.size.height - face.name.size.height) / 2}, face.name.size);
    return face;
}

NodeShape faceOf(const Group& group, std::size_t loopCount) {
    NodeShape face{.name = wrapped(group.shownName(), nameType, {260, 1}), .tags = tagsOf(group, 420)};
    if (group.collapsed) face.detail = counted(loopCount, "loop");
    const double headingWidth = arrangeHeading(face, Mark::Fold, {});
    NodeShape box = face;
    arrangeBox(box, headingWidth);
    face.size = box.size;
    return group.collapsed ? box : face;
}

Text labelOf(const Transition& transition, bool dangling) {
    constexpr double width = 150;
    Text label = wrapped(ruleOf(transition, labelType, width), labelType, {width, 3});
    if (!dangling) return label;
    const std::string target = transition.to.empty() ? "no target" : concat("no loop ", transition.to);
    const Text remark = wrapped(target, labelType, {width, 1});
    label.lines.push_back(remark.lines.front());
    label.size = {std::max(label.size.width, remark.size.width) + 8,
                  label.size.height + remark.size.height + 8};
    return label;
}

Size plateFor(const Text& label) {
    return {label.size.width + 6, label.size.height + 1};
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
    moveHeading(group, {boxPadding - group.marks.front().rect.left,
                        headerMargin + headerRow / 2 - group.nameRect.centre().y});
    flowHeader(group, frameWidth, [&](std::size_t i, const Rect& rect) { group.tags[i].rect = rect; });
}

}  // namespace loopgraph::scene
