#include <map>

#include "editor/tools/chart/mermaid_syntax.hpp"

namespace loopgraph::chart::mermaid {
namespace {

class StateReader {
public:
    StateReader(const Cursor& in, ChartBuilder& builder) : in_(in), builder_(builder) {}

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
            builder_.leaveOut(start, "Regions do not run side by side in a game: the player picks one.");
        } else if (skipKeyword(in_, "hide") || skipKeyword(in_, "scale")) {
            builder_.leaveOutStyle(start, trimmed(in_.since(start)));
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
            return !isAmong(c, "\n:;{}\"<>") && !in_.sees("--") && !in_.sees("->") && !in_.sees("%%") &&
                   !in_.sees("[[");
        }));
        if (name.empty()) in_.expected("a state");
        return name;
    }

    /// As in Mermaid, a state lies in the last composite state that mentions it.
    std::size_t mention(std::string_view name) {
        const std::size_t part = builder_.named(name, in_.offset());
        if (open_.innermost() != none) builder_.moveInto(part, open_.innermost());
        return part;
    }

    /// `[*]` is the start of the state around it, or its end.
    std::size_t state(bool isTarget) {
        in_.skipBlanks();
        std::size_t part = none;
        if (in_.skip("[*]")) {
            const auto [known, isNew] = points_.try_emplace({open_.innermost(), isTarget});
            if (isNew) {
                known->second = builder_.add({.name = isTarget ? "end" : "start",
                                              .role = Role::Point,
                                              .parent = open_.innermost(),
                                              .offset = in_.offset()});
            }
            part = known->second;
        } else {
            part = mention(in_.sees("\"") ? in_.takeEnclosed("\"", "\"") : takeName());
        }
        in_.skipBlanks();
        readClass(in_, part, builder_);
        in_.skipBlanks();
        return part;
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
    void describe(std::size_t index, const std::string& description) {
        Part& part = builder_[index];
        std::string& place = part.label.empty() ? part.label : part.text;
        if (!description.empty()) place += place.empty() ? description : '\n' + description;
    }

    void transitions() {
        Edge edge{.from = state(false), .offset = in_.offset()};
        if (in_.skip("-->")) {
            edge.to = state(true);
            edge.label = textAfterColon();
            builder_.link(std::move(edge));
        } else {
            describe(edge.from, textAfterColon());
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
        const std::size_t part =
            mention(description.empty() || in_.skipWord("as") ? takeName() : description);
        describe(part, description);
        readClass(in_, part, builder_);
        in_.skipBlanks();
        if (in_.sees("<<") || in_.sees("[[")) {
            const std::string_view sort =
                in_.sees("<<") ? in_.takeEnclosed("<<", ">>") : in_.takeEnclosed("[[", "]]");
            builder_[part].kind = LoopKind::Other;
            if (sort == "fork") {
                builder_.leaveOut(
                    start, "A fork's branches do not run side by side in a game: the player picks one.");
            } else if (sort != "join" && sort != "choice") {
                builder_.leaveOutStyle(start, concat("<<", sort, ">>"));
            }
        }
        describe(part, textAfterColon());
        if (Cursor after = in_; after.takeWhile(isWhite), after.sees("{")) {
            open_.refuseIfFull(in_, start);
            builder_[part].role = Role::Group;
            open_.enter(part, after.offset());
            in_ = after;
            in_.take(1);
        }
    }

    void note(std::size_t start) {
        if (in_.sees("\"")) {
            builder_.annotate(shownText(in_.takeEnclosed("\"", "\""), start, builder_));
            in_.takeRestOfLine();
            return;
        }
        if (!(skipKeyword(in_, "left") || skipKeyword(in_, "right")) || !in_.skipWord("of"))
            in_.expected("`left of` or `right of`, and a state");
        in_.skipBlanks();
        const std::size_t subject = in_.skip("[*]") ? none : builder_.named(takeName(), start);
        in_.skipBlanks();
        if (in_.sees(":")) return builder_.annotate(textAfterColon(), subject);
        std::string text;
        while (true) {
            const std::string_view line = trimmed(in_.takeRestOfLine());
            if (equalIgnoringAsciiCase(line, "end note")) break;
            if (!in_.skip("\n")) in_.failUnclosed(start, "note", "end note");
            text += concat(line, "\n");
        }
        builder_.annotate(shownText(text, start, builder_), subject);
    }

    Cursor in_;
    ChartBuilder& builder_;
    OpenGroups open_;
    std::map<std::pair<std::size_t, bool>, std::size_t> points_;
};

}  // namespace

void readStates(Cursor in, ChartBuilder& builder) {
    StateReader(in, builder).read();
}

}  // namespace loopgraph::chart::mermaid
