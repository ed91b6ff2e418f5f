#include <map>

#include "editor/tools/chart/mermaid_common.hpp"

namespace loopgraph::chart::mermaid {
namespace {

class StateReader {
public:
    StateReader(const TextCursor& in, ChartBuilder& builder) : in_(in), builder_(builder) {}

    void read() {
        while (findStatement(in_)) statement();
        open_.refuseIfUnclosed(in_, "{", "}");
    }

private:
    void statement() {
        const std::size_t start = in_.offset();
        if (readSetting(in_, builder_)) return;
        if (in_.sees("#")) {
            in_.takeRestOfLine();
        } else if (in_.sees("}")) {
            open_.leave(in_, "This `}` closes no state.");
            in_.take(1);
        } else if (in_.sees("--") && !in_.sees("-->")) {
            in_.takeWhile([](char c) { return c == '-'; });
            builder_.remark(start, "Regions do not run side by side in a game: the player picks one.");
        } else if (skipKeyword(in_, "hide") || skipKeyword(in_, "scale")) {
            builder_.ignoreStyle(start, trimmed(in_.since(start)));
            in_.takeRestOfLine();
        } else if (skipKeyword(in_, "state")) {
            declaration();
        } else if (skipKeyword(in_, "note")) {
            note(start);
        } else {
            transitions();
        }
    }

    /// Mermaid lets `Main Menu --> Cave` pass, as three states. Two are meant.
    std::string_view takeName() {
        const std::string_view name = trimmed(in_.takeWhile([&](char c) {
            return !isOneOf(c, "\n:;{}\"<>") && !in_.sees("--") && !in_.sees("->") && !in_.sees("%%") &&
                   !in_.sees("[[");
        }));
        if (name.empty()) in_.expected("a state");
        return name;
    }

    /// As in Mermaid, a state lies in the last composite state that mentions it.
    std::size_t findOrAddState(std::string_view name) {
        const std::size_t node = builder_.findOrAdd(name, in_.offset());
        if (open_.innermost() != none) builder_.moveInto(node, open_.innermost());
        return node;
    }

    /// `[*]` is the start of the state around it, or its end.
    std::size_t state(bool isTarget) {
        in_.skipBlanks();
        std::size_t node = none;
        if (in_.skip("[*]")) {
            const auto [known, isNew] = markers_.try_emplace({open_.innermost(), isTarget});
            if (isNew) {
                known->second = builder_.add({.name = isTarget ? "end" : "start",
                                              .role = NodeRole::Marker,
                                              .parent = open_.innermost(),
                                              .offset = in_.offset()});
            }
            node = known->second;
        } else {
            node = findOrAddState(in_.sees("\"") ? in_.takeEnclosed("\"", "\"") : takeName());
        }
        in_.skipBlanks();
        readClass(in_, node, builder_);
        in_.skipBlanks();
        return node;
    }

    std::string textAfterColon() {
        if (!in_.skip(":")) return "";
        const std::size_t start = in_.offset();
        // A semicolon is text, unless another transition follows it.
        std::string_view text = in_.takeWhile([&](char c) {
            if (c != ';') return c != '\n';
            const std::string_view next = in_.rest().substr(1, in_.rest().find_first_of(";\n", 1));
            return next.find("-->") == none;
        });
        text = trimmed(text.substr(0, text.find(" %%")));
        if (text.ends_with(';') && text.find_first_of("#&") == none) text.remove_suffix(1);
        if (text.size() > 1 && text.starts_with('"') && text.find('"', 1) == text.size() - 1)
            text = text.substr(1, text.size() - 2);
        return shownText(text, start, builder_);
    }

    /// The first description is shown in place of the name, and the others beneath it.
    void addDescription(std::size_t index, const std::string& description) {
        ChartNode& node = builder_[index];
        std::string& place = node.label.empty() ? node.label : node.text;
        if (!description.empty()) place += place.empty() ? description : '\n' + description;
    }

    void transitions() {
        ChartEdge edge{.from = state(false), .offset = in_.offset()};
        if (in_.skip("-->")) {
            edge.to = state(true);
            edge.label = textAfterColon();
            builder_.addEdge(std::move(edge));
        } else {
            addDescription(edge.from, textAfterColon());
        }
        if (!endsStatement(in_) && !in_.sees("}")) in_.expected("`-->`, `:` or the end of the line");
    }

    void declaration() {
        const std::size_t start = in_.offset();
        std::string description;
        if (in_.sees("\"")) {
            description = shownText(in_.takeEnclosed("\"", "\""), start, builder_);
            in_.skipBlanks();
        }
        const std::size_t node =
            findOrAddState(description.empty() || in_.skipWord("as") ? takeName() : description);
        addDescription(node, description);
        readClass(in_, node, builder_);
        in_.skipBlanks();
        if (in_.sees("<<") || in_.sees("[[")) {
            const std::string_view stereotype =
                in_.sees("<<") ? in_.takeEnclosed("<<", ">>") : in_.takeEnclosed("[[", "]]");
            builder_[node].kind = LoopKind::Other;
            if (stereotype == "fork") {
                builder_.remark(start,
                                "A fork's branches do not run side by side in a game: the player picks one.");
            } else if (stereotype != "join" && stereotype != "choice") {
                builder_.ignoreStyle(start, concat("<<", stereotype, ">>"));
            }
        }
        addDescription(node, textAfterColon());
        if (TextCursor after = in_; after.takeWhile(isWhitespace), after.sees("{")) {
            open_.refuseIfFull(in_, start);
            builder_[node].role = NodeRole::Group;
            open_.enter(node, after.offset());
            in_ = after;
            in_.take(1);
        }
    }

    void note(std::size_t start) {
        if (in_.sees("\"")) {
            builder_.addNote(shownText(in_.takeEnclosed("\"", "\""), start, builder_));
            in_.takeRestOfLine();
            return;
        }
        if (!(skipKeyword(in_, "left") || skipKeyword(in_, "right")) || !in_.skipWord("of"))
            in_.expected("`left of` or `right of`, and a state");
        in_.skipBlanks();
        const std::size_t subject = in_.skip("[*]") ? none : builder_.findOrAdd(takeName(), start);
        in_.skipBlanks();
        if (in_.sees(":")) return builder_.addNote(textAfterColon(), subject);
        std::string text;
        while (true) {
            const std::string_view line = trimmed(in_.takeRestOfLine());
            if (equalIgnoringAsciiCase(line, "end note")) break;
            if (!in_.skip("\n")) in_.failUnclosed(start, "note", "end note");
            text += concat(line, "\n");
        }
        builder_.addNote(shownText(text, start, builder_), subject);
    }

    TextCursor in_;
    ChartBuilder& builder_;
    OpenGroups open_;
    std::map<std::pair<std::size_t, bool>, std::size_t> markers_;
};

}  // namespace

void readStates(TextCursor in, ChartBuilder& builder) {
    StateReader(in, builder).read();
}

}  // namespace loopgraph::chart::mermaid
