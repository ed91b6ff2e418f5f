#include <algorithm>
#include <array>
#include <set>

#include "editor/tools/chart/mermaid_common.hpp"

namespace loopgraph::chart::mermaid {
namespace {

struct Brackets {
    std::string_view open;
    std::string_view close;
    std::string_view otherClose = close;
};

/// A longer opening comes before any that is its prefix.
constexpr auto shapes = std::to_array<Brackets>({{"(((", ")))"},
                                                 {"((", "))"},
                                                 {"([", "])"},
                                                 {"(-", "-)"},
                                                 {"(", ")"},
                                                 {"[[", "]]"},
                                                 {"[(", ")]"},
                                                 {"[/", "/]", "\\]"},
                                                 {"[\\", "\\]", "/]"},
                                                 {"[", "]"},
                                                 {"{{", "}}"},
                                                 {"{", "}"},
                                                 {">", "]"}});

/// The shapes that show no label.
constexpr auto pointShapes =
    std::to_array<std::string_view>({"sm-circ", "small-circle", "start", "fr-circ", "framed-circle", "stop",
                                     "f-circ", "filled-circle", "junction"});

struct FlowchartLink {
    std::string label;
    bool hasTail = false;
    bool hasHead = false;
    bool isInvisible = false;
};

class FlowchartReader {
public:
    FlowchartReader(const TextCursor& in, ChartBuilder& builder) : in_(in), builder_(builder) {}

    void read() {
        in_.skipBlanks();
        for (const auto* direction : {"TB", "TD", "BT", "LR", "RL", "v", "^", "<", ">"})
            in_.skipWord(direction);
        if (!endsStatement(in_)) in_.expected("a direction such as `TD` or `LR`");
        while (findStatement(in_)) statement();
        open_.refuseIfUnclosed(in_, "subgraph", "end");
    }

private:
    void statement() {
        const std::size_t start = in_.offset();
        if (readSetting(in_, builder_)) return;
        if (TextCursor after = in_; after.sees("end") && after.skipWord("end") && endsStatement(after)) {
            open_.leave(in_, "This `end` closes no `subgraph`.");
            in_ = after;
        } else if (in_.sees("subgraph") && in_.skipWord("subgraph")) {
            openSubgraph(start);
        } else {
            readChain();
        }
        if (!endsStatement(in_)) in_.expected("a link such as `-->`, or the end of the line");
    }

    void openSubgraph(std::size_t start) {
        open_.refuseIfFull(in_, start);
        in_.skipBlanks();
        const std::string_view name =
            in_.sees("\"") ? in_.takeEnclosed("\"", "\"")
                           : trimmed(in_.takeWhile([](char c) { return !isOneOf(c, "[;\n"); }));
        // A title of several words is no name, and two subgraphs may have it.
        const std::size_t node =
            name.empty() || std::ranges::any_of(name, isBlank)
                ? builder_.add({.name = std::string(name.empty() ? "group" : name), .offset = start})
                : builder_.findOrAdd(name, start);
        in_.skipBlanks();
        builder_[node].label = in_.sees("[") ? textIn({"[", "]"}) : shownText(name, start, builder_);
        builder_[node].role = NodeRole::Group;
        readClass(in_, node, builder_);
        if (open_.innermost() != none) builder_.moveInto(node, open_.innermost());
        open_.enter(node, start);
    }

    void readChain() {
        std::vector<std::size_t> tails = readNodes();
        while (true) {
            const std::size_t start = in_.offset();
            const std::optional<FlowchartLink> found = readLink();
            if (!found) return;
            std::vector<std::size_t> heads = readNodes();
            if (found->isInvisible) builder_.remark(start, "An invisible link is left out.");
            for (std::size_t i = 0; i < tails.size() * heads.size() && !found->isInvisible; ++i) {
                ChartEdge edge{.from = tails[i / heads.size()],
                               .to = heads[i % heads.size()],
                               .label = found->label,
                               .isTwoWay = found->hasTail == found->hasHead,
                               .offset = start};
                if (found->hasTail && !found->hasHead) std::swap(edge.from, edge.to);
                builder_.addEdge(std::move(edge));
            }
            tails = std::move(heads);
        }
    }

    std::vector<std::size_t> readNodes() {
        std::vector<std::size_t> nodes;
        do {
            in_.skipBlanks();
            if (const std::size_t node = readNode(); node != none) nodes.push_back(node);
            in_.skipBlanks();
        } while (in_.skip("&"));
        return nodes;
    }

    static std::string_view takeName(TextCursor& in) {
        return in.takeWhile([&](char c) {
            if (c == '-') return !isOneOf(in.peek(1), "-.>");
            return isWordPart(c) || (isOneOf(c, "!#$%&'*+.,?/\\:") && !in.sees(":::") && !in.sees("%%"));
        });
    }

    /// `none` for the name of a link.
    std::size_t readNode() {
        const std::size_t start = in_.offset();
        const std::string_view name = takeName(in_);
        if (name.empty()) in_.expected("a node");
        if (linkNames_.contains(name) && in_.sees("@{")) {
            builder_.ignoreStyle(start, "@{ }");
            in_.takeEnclosed("@{", "}");
            return none;
        }
        const std::size_t node = builder_.findOrAdd(name, start);
        builder_.moveDeeperInto(node, open_.innermost());
        if (TextCursor after = in_; !after.takeWhile(isBlank).empty() && isOneOf(after.peek(), "([{"))
            in_ = after;
        const auto* shape =
            std::ranges::find_if(shapes, [&](const Brackets& each) { return in_.sees(each.open); });
        if (shape != shapes.end()) {
            // `[/help]` is a plain box.
            if (shape->open.size() > 1 && !isClosed(*shape))
                shape = std::ranges::find(shapes, shape->open.substr(0, 1), &Brackets::open);
            builder_[node].label = textIn(*shape);
            if (builder_[node].label.empty() && shape->open.starts_with("((")) markIfUnlabelled(node);
        }
        readClass(in_, node, builder_);
        if (in_.sees("@{")) readProperties(node);
        return node;
    }

    void markIfUnlabelled(std::size_t node) {
        if (builder_[node].role == NodeRole::Loop) builder_[node].role = NodeRole::Unlabelled;
    }

    /// Whether the text that starts here ends in the whole closing, such as `/]`, and not just in `]`.
    bool isClosed(const Brackets& brackets) const {
        TextCursor ahead = in_;
        ahead.take(brackets.open.size());
        ahead.skipBlanks();
        if (ahead.sees("\"")) return true;
        const std::size_t end = ahead.rest().find(brackets.close.back());
        if (end == none || brackets.close.front() == brackets.close.back()) return true;
        return end > 0 && isOneOf(ahead.peek(end - 1),
                                  concat(brackets.close.substr(0, 1), brackets.otherClose.substr(0, 1)));
    }

    std::string textIn(const Brackets& brackets) {
        const std::size_t start = in_.offset();
        in_.take(brackets.open.size());
        in_.skipBlanks();
        std::string text(in_.sees("\"") ? in_.takeEnclosed("\"", "\"") : "");
        // Text may run over lines, but not into what is plainly the next statement.
        for (bool isPastItsLine = false; !in_.skip(brackets.close) && !in_.skip(brackets.otherClose);) {
            if (in_.atEnd() || (isPastItsLine && (isOneOf(in_.peek(), "[({|") || in_.sees("-->"))))
                in_.failUnclosed(start, brackets.open, brackets.close);
            isPastItsLine |= in_.sees("\n");
            text += in_.take(1);
        }
        return shownText(text, start, builder_);
    }

    /// `@{ shape: circle, label: "Start" }`.
    void readProperties(std::size_t node) {
        const std::size_t start = in_.offset();
        const auto skipGaps = [&] { in_.takeWhile([](char c) { return isWhitespace(c) || c == ','; }); };
        bool isPoint = false;
        for (in_.take(2), skipGaps(); !in_.skip("}"); skipGaps()) {
            if (in_.atEnd()) in_.failUnclosed(start, "@{", "}");
            const std::string_view key = in_.takeWhile(isWordPart);
            in_.skipBlanks();
            if (key.empty() || !in_.skip(":")) in_.expected("a property such as `label: \"Title\"`");
            in_.skipBlanks();
            const std::string_view quote = in_.rest().substr(0, 1);
            const std::string_view value =
                isOneOf(in_.peek(), "\"'")
                    ? in_.takeEnclosed(quote, quote)
                    : trimmed(in_.takeWhile([](char c) { return !isOneOf(c, ",}\n"); }));
            if (key == "label") {
                builder_[node].label = shownText(value, start, builder_);
            } else {
                builder_.ignoreStyle(start, key);
            }
            isPoint |= key == "shape" && std::ranges::count(pointShapes, value) > 0;
        }
        if (isPoint && builder_[node].label.empty()) markIfUnlabelled(node);
    }

    /// Takes the rest of a link from its line on, such as `-->`, `===` or `.-x`, if that is next.
    bool skipLinkEnd(char line, FlowchartLink& link) {
        TextCursor after = in_;
        if (line == '.') after.skip("-");
        const std::size_t length = after.takeWhile([&](char c) { return c == line; }).size();
        if (line == '.' && (length == 0 || !after.skip("-"))) return false;
        const bool hasHead = isOneOf(after.peek(), ">xo");
        if (line != '.' && length + hasHead < 3) return false;
        after.take(hasHead);
        link.hasHead = hasHead;
        in_ = after;
        return true;
    }

    std::optional<FlowchartLink> readLink() {
        TextCursor after = in_;
        // A link may begin on the next line.
        after.takeWhile(isWhitespace);
        const std::size_t start = after.offset();
        if (TextCursor name = after; !takeName(name).empty() && name.sees("@") && !name.sees("@{")) {
            linkNames_.insert(name.since(start));
            after = name;
            after.take(1);
        }
        const bool isOnNextLine = after.since(in_.offset()).find('\n') != none;
        FlowchartLink link{.hasTail = isOneOf(after.peek(), isOnNextLine ? "<" : "<xo"),
                           .isInvisible = after.sees("~~~")};
        after.take(link.hasTail);
        if (!link.isInvisible && !after.sees("--") && !after.sees("==") && !after.sees("-."))
            return std::nullopt;
        in_ = after;
        const char line = link.isInvisible ? '~' : in_.peek(1);
        if (line == '.' || line == '=') builder_.ignoreStyle(start, line == '.' ? "-.->" : "==>");
        if (!skipLinkEnd(line, link)) readTextOfLink(line, link);
        in_.skipBlanks();
        if (in_.sees("|")) link.label = textIn({"|", "|"});
        if (TextCursor next = in_; next.takeWhile(isWhitespace), !next.atEnd()) in_ = next;
        return link;
    }

    /// `-- text -->`.
    void readTextOfLink(char line, FlowchartLink& link) {
        const std::size_t start = in_.offset();
        const std::string_view open = in_.take(2);
        in_.skipBlanks();
        std::string text(in_.sees("\"") ? in_.takeEnclosed("\"", "\"") : "");
        while (!skipLinkEnd(line, link)) {
            if (in_.atEnd() || in_.sees("\n"))
                in_.failUnclosed(start, open, line == '.' ? ".->" : concat(open, ">"));
            text += in_.peek() == line ? in_.takeWhile([&](char c) { return c == line; }) : in_.take(1);
        }
        link.label = shownText(trimmed(text), start, builder_);
    }

    TextCursor in_;
    ChartBuilder& builder_;
    OpenGroups open_;
    std::set<std::string_view> linkNames_;
};

}  // namespace

void readFlowchart(TextCursor in, ChartBuilder& builder) {
    FlowchartReader(in, builder).read();
}

}  // namespace loopgraph::chart::mermaid
