#include "editor/tools/chart/dot_syntax.hpp"

#include <map>

#include "editor/tools/chart/cursor.hpp"

namespace loopgraph::chart::dot {
namespace {

constexpr std::array<std::string_view, keyCount> keyNames{
    "label",   "xlabel",   "taillabel", "headlabel", "dir",   "lhead", "ltail",    "class",
    "cluster", "compound", "charset",   "shape",     "image", "style", "arrowhead"};

/// Takes tokens, each with the white space and the comments after it.
class Lexer {
public:
    explicit Lexer(const Source& source) : in_(source, source.text()) { skipSpace(); }

    const Cursor& cursor() const { return in_; }
    bool skip(std::string_view signs) { return in_.skip(signs) && skipSpace(); }
    bool skipKeyword(std::string_view word) { return in_.skipWord(word) && skipSpace(); }
    /// A keyword or a sign.
    void skipNonWord() {
        if (in_.takeWhile(isWordPart).empty()) in_.take(1);
        skipSpace();
    }

    bool seesWord() const {
        const std::size_t sign = in_.peek() == '-';
        if (isDigit(in_.peek(sign + (in_.peek(sign) == '.')))) return true;
        for (const auto* keyword : keywords) {
            if (Cursor(in_).skipWord(keyword)) return false;
        }
        return isWordPart(in_.peek()) || isAmong(in_.peek(), "\"<");
    }

    Word word(std::string_view what) {
        if (!seesWord()) in_.expected(what);
        Word word{.isHtml = in_.sees("<"), .offset = in_.offset()};
        if (in_.sees("\"") || word.isHtml) {
            do {
                if (!isAmong(in_.peek(), "\"<")) in_.expected("a text in quotes after `+`");
                word.text += in_.sees("<") ? html() : quoted();
                skipSpace();
            } while (skip("+"));
            return word;
        }
        if (isWordPart(in_.peek()) && !isDigit(in_.peek())) {
            in_.takeWhile(isWordPart);
        } else {
            in_.skip("-");
            in_.takeWhile(isDigit);
            in_.skip(".");
            // Graphviz splits `1a` into two names, with a warning. Nobody means that.
            in_.takeWhile(isWordPart);
        }
        word.text = in_.since(word.offset);
        skipSpace();
        return word;
    }

private:
    bool skipSpace() {
        for (in_.takeWhile(isWhite); in_.sees("/*") || in_.sees("//") || in_.sees("#");
             in_.takeWhile(isWhite))
            in_.sees("/*") ? in_.takeEnclosed("/*", "*/") : in_.takeRestOfLine();
        return true;
    }

    std::string quoted() {
        const std::size_t start = in_.offset();
        std::string text;
        for (in_.take(1); !in_.skip("\"");) {
            if (in_.atEnd()) in_.failUnclosed(start, "\"", "\"");
            if (in_.skip("\\\"")) {
                text += '"';
            } else if (!in_.skip("\\\n")) {
                text += in_.take(in_.sees("\\\\") ? 2 : 1);
            }
        }
        return text;
    }

    std::string html() {
        const std::size_t start = in_.offset();
        std::size_t depth = 0;
        do {
            if (in_.atEnd()) in_.failUnclosed(start, "<", ">");
            const char c = in_.take(1)[0];
            depth += (c == '<') - (c == '>');
        } while (depth > 0);
        return std::string(in_.since(start + 1).substr(0, in_.offset() - start - 2));
    }

    Cursor in_;
};

class Parser {
public:
    Parser(const Source& source, ChartBuilder& builder)
        : source_(source), lexer_(source), builder_(builder) {}

    Graph parse() && {
        isStrict_ = lexer_.skipKeyword("strict");
        graph_.isDirected = lexer_.skipKeyword("digraph");
        if (!graph_.isDirected && !lexer_.skipKeyword("graph"))
            in().expected("`digraph` or `graph`, with which a DOT file begins");
        graph_.subgraphs.push_back({lexer_.seesWord() ? lexer_.word("") : Word()});
        block({});
        const std::size_t end = in().offset();
        if (lexer_.skipKeyword("strict") || lexer_.skipKeyword("digraph") || lexer_.skipKeyword("graph")) {
            builder_.leaveOut(end, "Only the file's first graph is read.");
        } else if (lexer_.skip(";"); !in().atEnd()) {
            in().expected("nothing after the graph's `}`");
        }
        return std::move(graph_);
    }

private:
    struct Scope {
        std::size_t subgraph = 0;
        std::size_t depth = 0;
        Attributes nodeDefaults;
        Attributes edgeDefaults;
    };

    /// One end of an edge: a list of nodes, or a subgraph.
    struct End {
        std::vector<std::size_t> nodes;
        std::size_t subgraph = none;
        std::size_t offset = 0;
    };

    const Cursor& in() const { return lexer_.cursor(); }

    void block(Scope scope) {
        const std::size_t start = in().offset();
        if (!lexer_.skip("{")) in().expected("`{`");
        if (scope.depth > deepestNesting) refuseNesting(source_, start);
        while (!lexer_.skip("}")) {
            if (in().atEnd()) in().failUnclosed(start, "{", "}");
            if (!lexer_.skip(";")) statement(scope);
        }
    }

    void statement(Scope& scope) {
        const auto setDefaults = [&](Attributes Subgraph::*own, Attributes* inForce) {
            if (!in().sees("[")) in().expected("`[`");
            const Attributes given = attributeLists();
            (graph_.subgraphs[scope.subgraph].*own).overrideWith(given);
            if (inForce) inForce->overrideWith(given);
        };
        if (lexer_.skipKeyword("node")) return setDefaults(&Subgraph::nodeDefaults, &scope.nodeDefaults);
        if (lexer_.skipKeyword("edge")) return setDefaults(&Subgraph::edgeDefaults, &scope.edgeDefaults);
        if (lexer_.skipKeyword("graph")) return setDefaults(&Subgraph::attributes, nullptr);
        if (Lexer ahead = lexer_; ahead.seesWord() && (ahead.word(""), ahead.skip("=")))
            return attribute(graph_.subgraphs[scope.subgraph].attributes);

        std::vector<End> ends{end(scope, "a node, an attribute or `}`")};
        while (skipEdgeSign()) ends.push_back(end(scope, "the node that the edge leads to"));
        const Attributes given = attributeLists();
        if (ends.size() == 1) {
            for (const std::size_t node : ends[0].nodes) graph_.nodes[node].attributes.overrideWith(given);
        }
        for (std::size_t i = 1; i < ends.size(); ++i) {
            if (isEmpty(ends[i - 1]) || isEmpty(ends[i])) continue;
            const std::vector<std::size_t> heads = nodesOf(ends[i]);
            for (const std::size_t tail : nodesOf(ends[i - 1])) {
                for (const std::size_t head : heads)
                    link({tail, head, scope.edgeDefaults, ends[i].offset}, given);
            }
        }
    }

    bool skipEdgeSign() {
        if (in().sees(graph_.isDirected ? "--" : "->")) {
            in().fail(graph_.isDirected
                          ? "The edges of a `digraph` are written `->`."
                          : "The edges of a `graph` are written `--`. For `->`, make it a `digraph`.");
        }
        return lexer_.skip(graph_.isDirected ? "->" : "--");
    }

    End end(const Scope& scope, std::string_view what) {
        End end{.offset = in().offset()};
        if (lexer_.skipKeyword("subgraph") || in().sees("{")) {
            end.subgraph = subgraph(scope);
            return end;
        }
        do {
            end.nodes.push_back(mention(lexer_.word(what), scope));
            for (int i = 0; i < 2 && lexer_.skip(":"); ++i)
                builder_.leaveOutStyle(lexer_.word("a port").offset, ":port");
        } while (lexer_.skip(","));
        return end;
    }

    bool isEmpty(const End& end) const {
        return end.subgraph != none && graph_.subgraphs[end.subgraph].nodes.empty();
    }

    std::vector<std::size_t> nodesOf(const End& end) const {
        if (end.subgraph == none) return end.nodes;
        const std::set<std::size_t>& nodes = graph_.subgraphs[end.subgraph].nodes;
        return {nodes.begin(), nodes.end()};
    }

    /// One that has the name of an earlier one in the same place goes on where that ended.
    std::size_t subgraph(Scope scope) {
        const Word name = lexer_.seesWord() ? lexer_.word("") : Word{.offset = in().offset()};
        std::size_t index = graph_.subgraphs.size();
        if (!name.text.empty())
            index = subgraphs_.try_emplace({scope.subgraph, name.text}, index).first->second;
        if (index == mostEdges) refuseNodes(source_, name.offset);
        if (index == graph_.subgraphs.size()) graph_.subgraphs.push_back({name, scope.subgraph});
        scope.subgraph = index;
        ++scope.depth;
        scope.nodeDefaults.overrideWith(graph_.subgraphs[index].nodeDefaults);
        scope.edgeDefaults.overrideWith(graph_.subgraphs[index].edgeDefaults);
        block(scope);
        return index;
    }

    std::size_t mention(Word name, const Scope& scope) {
        constexpr std::size_t bytesOfAMember = 40;
        const std::size_t node = names_.add(name.text);
        if (node == mostParts) refuseNodes(source_, name.offset);
        if (node == graph_.nodes.size()) graph_.nodes.push_back({std::move(name), scope.nodeDefaults});
        for (std::size_t at = scope.subgraph; at != 0; at = graph_.subgraphs[at].parent) {
            if (!graph_.subgraphs[at].nodes.insert(node).second) break;
            builder_.spend(bytesOfAMember, in().offset());
        }
        return node;
    }

    void link(const Link& link, const Attributes& given) {
        if (++linksWritten_ > mostEdges) refuseEdges(source_, link.offset);
        std::size_t index = graph_.links.size();
        if (isStrict_) {
            std::pair ends(link.tail, link.head);
            if (!graph_.isDirected && ends.first > ends.second) std::swap(ends.first, ends.second);
            index = strictLinks_.try_emplace(ends, index).first->second;
        }
        if (index == graph_.links.size()) graph_.links.push_back(link);
        graph_.links[index].attributes.overrideWith(given);
    }

    Attributes attributeLists() {
        Attributes attributes;
        while (lexer_.skip("[")) {
            while (!lexer_.skip("]")) {
                attribute(attributes);
                if (!lexer_.skip(",")) lexer_.skip(";");
            }
        }
        return attributes;
    }

    void attribute(Attributes& attributes) {
        const Word name = lexer_.word("an attribute or `]`");
        if (!lexer_.skip("=")) in().expected(concat("`=` after the attribute ", cited(name.text)));
        Word value = lexer_.word(concat("a value for ", cited(name.text)));
        const std::size_t key = std::ranges::find(keyNames, name.text) - keyNames.begin();
        if (key >= std::size_t(Key::Shape)) builder_.leaveOutStyle(name.offset, name.text);
        if (key < keyCount) attributes.values[key] = &graph_.values.emplace_back(std::move(value));
    }

    const Source& source_;
    Lexer lexer_;
    ChartBuilder& builder_;
    Graph graph_;
    bool isStrict_ = false;
    std::size_t linksWritten_ = 0;
    TextIndex names_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> subgraphs_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> strictLinks_;
};

}  // namespace

void Attributes::overrideWith(const Attributes& others) {
    for (std::size_t key = 0; key < keyCount; ++key) {
        if (others.values[key]) values[key] = others.values[key];
    }
}

std::string declaredCharset(const Source& source) {
    for (Lexer lexer(source); !lexer.cursor().atEnd();) {
        if (!lexer.seesWord()) {
            lexer.skipNonWord();
        } else if (lexer.word("").text == "charset" && lexer.skip("=")) {
            const std::string charset = lexer.word("a value for `charset`").text;
            return lowerAscii(charset) == "latin-1" ? "ISO-8859-1" : charset.empty() ? "UTF-8" : charset;
        }
    }
    return "UTF-8";
}

Graph parse(const Source& source, ChartBuilder& builder) {
    return Parser(source, builder).parse();
}

}  // namespace loopgraph::chart::dot
