#include "editor/tools/chart/dot_parser.hpp"

#include <map>

#include "editor/tools/chart/text_cursor.hpp"

namespace loopgraph::chart::dot {
namespace {

constexpr std::array<std::string_view, attributeCount> attributeNames{
    "label",   "xlabel",   "taillabel", "headlabel", "dir",   "lhead", "ltail",    "class",
    "cluster", "compound", "charset",   "shape",     "image", "style", "arrowhead"};

/// Takes tokens, each with the white space and the comments after it.
class DotLexer {
public:
    explicit DotLexer(const Source& source) : in_(source, source.text()) { skipSpace(); }

    const TextCursor& cursor() const { return in_; }
    bool skip(std::string_view signs) { return in_.skip(signs) && skipSpace(); }
    bool skipKeyword(std::string_view word) { return in_.skipWord(word) && skipSpace(); }
    /// A keyword or a sign.
    void skipNonId() {
        if (in_.takeWhile(isWordPart).empty()) in_.take(1);
        skipSpace();
    }

    bool seesId() const {
        const std::size_t sign = in_.peek() == '-';
        if (isDigit(in_.peek(sign + (in_.peek(sign) == '.')))) return true;
        for (const auto* keyword : keywords) {
            if (TextCursor(in_).skipWord(keyword)) return false;
        }
        return isWordPart(in_.peek()) || isOneOf(in_.peek(), "\"<");
    }

    DotId takeId(std::string_view what) {
        if (!seesId()) in_.expected(what);
        DotId word{.isHtml = in_.sees("<"), .offset = in_.offset()};
        if (in_.sees("\"") || word.isHtml) {
            do {
                if (!isOneOf(in_.peek(), "\"<")) in_.expected("a text in quotes after `+`");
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
        for (in_.takeWhile(isWhitespace); in_.sees("/*") || in_.sees("//") || in_.sees("#");
             in_.takeWhile(isWhitespace))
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

    TextCursor in_;
};

class DotParser {
public:
    DotParser(const Source& source, ChartBuilder& builder)
        : source_(source), lexer_(source), builder_(builder) {}

    DotGraph parse() && {
        isStrict_ = lexer_.skipKeyword("strict");
        graph_.isDirected = lexer_.skipKeyword("digraph");
        if (!graph_.isDirected && !lexer_.skipKeyword("graph"))
            in().expected("`digraph` or `graph`, with which a DOT file begins");
        graph_.subgraphs.push_back({lexer_.seesId() ? lexer_.takeId("") : DotId()});
        block({});
        const std::size_t end = in().offset();
        if (lexer_.skipKeyword("strict") || lexer_.skipKeyword("digraph") || lexer_.skipKeyword("graph")) {
            builder_.remark(end, "Only the file's first graph is read.");
        } else if (lexer_.skip(";"); !in().atEnd()) {
            in().expected("nothing after the graph's `}`");
        }
        return std::move(graph_);
    }

private:
    struct DotScope {
        std::size_t subgraph = 0;
        std::size_t depth = 0;
        Attributes nodeDefaults;
        Attributes edgeDefaults;
    };

    /// One end of an edge: a list of nodes, or a subgraph.
    struct EdgeEnd {
        std::vector<std::size_t> nodes;
        std::size_t subgraph = none;
        std::size_t offset = 0;
    };

    const TextCursor& in() const { return lexer_.cursor(); }

    void block(DotScope scope) {
        const std::size_t start = in().offset();
        if (!lexer_.skip("{")) in().expected("`{`");
        if (scope.depth > maxNesting) refuseNesting(source_, start);
        while (!lexer_.skip("}")) {
            if (in().atEnd()) in().failUnclosed(start, "{", "}");
            if (!lexer_.skip(";")) statement(scope);
        }
    }

    void statement(DotScope& scope) {
        const auto setDefaults = [&](Attributes DotSubgraph::*own, Attributes* inherited) {
            if (!in().sees("[")) in().expected("`[`");
            const Attributes given = attributeLists();
            (graph_.subgraphs[scope.subgraph].*own).overrideWith(given);
            if (inherited) inherited->overrideWith(given);
        };
        if (lexer_.skipKeyword("node")) return setDefaults(&DotSubgraph::nodeDefaults, &scope.nodeDefaults);
        if (lexer_.skipKeyword("edge")) return setDefaults(&DotSubgraph::edgeDefaults, &scope.edgeDefaults);
        if (lexer_.skipKeyword("graph")) return setDefaults(&DotSubgraph::attributes, nullptr);
        if (DotLexer ahead = lexer_; ahead.seesId() && (ahead.takeId(""), ahead.skip("=")))
            return attribute(graph_.subgraphs[scope.subgraph].attributes);

        std::vector<EdgeEnd> ends{end(scope, "a node, an attribute or `}`")};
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

    EdgeEnd end(const DotScope& scope, std::string_view what) {
        EdgeEnd end{.offset = in().offset()};
        if (lexer_.skipKeyword("subgraph") || in().sees("{")) {
            end.subgraph = subgraph(scope);
            return end;
        }
        do {
            end.nodes.push_back(findOrAddNode(lexer_.takeId(what), scope));
            for (int i = 0; i < 2 && lexer_.skip(":"); ++i)
                builder_.ignoreStyle(lexer_.takeId("a port").offset, ":port");
        } while (lexer_.skip(","));
        return end;
    }

    bool isEmpty(const EdgeEnd& end) const {
        return end.subgraph != none && graph_.subgraphs[end.subgraph].nodes.empty();
    }

    std::vector<std::size_t> nodesOf(const EdgeEnd& end) const {
        if (end.subgraph == none) return end.nodes;
        const std::set<std::size_t>& nodes = graph_.subgraphs[end.subgraph].nodes;
        return {nodes.begin(), nodes.end()};
    }

    /// A subgraph with the name and the parent of an earlier one continues that one.
    std::size_t subgraph(DotScope scope) {
        const DotId name = lexer_.seesId() ? lexer_.takeId("") : DotId{.offset = in().offset()};
        std::size_t index = graph_.subgraphs.size();
        if (!name.text.empty())
            index = subgraphs_.try_emplace({scope.subgraph, name.text}, index).first->second;
        if (index == maxEdges) refuseNodes(source_, name.offset);
        if (index == graph_.subgraphs.size()) graph_.subgraphs.push_back({name, scope.subgraph});
        scope.subgraph = index;
        ++scope.depth;
        scope.nodeDefaults.overrideWith(graph_.subgraphs[index].nodeDefaults);
        scope.edgeDefaults.overrideWith(graph_.subgraphs[index].edgeDefaults);
        block(scope);
        return index;
    }

    std::size_t findOrAddNode(DotId name, const DotScope& scope) {
        constexpr std::size_t bytesOfAMember = 40;
        const std::size_t node = names_.add(name.text);
        if (node == maxNodes) refuseNodes(source_, name.offset);
        if (node == graph_.nodes.size()) graph_.nodes.push_back({std::move(name), scope.nodeDefaults});
        for (std::size_t at = scope.subgraph; at != 0; at = graph_.subgraphs[at].parent) {
            if (!graph_.subgraphs[at].nodes.insert(node).second) break;
            builder_.countExpansion(bytesOfAMember, in().offset());
        }
        return node;
    }

    void link(const DotEdge& link, const Attributes& given) {
        if (++edgeCount_ > maxEdges) refuseEdges(source_, link.offset);
        std::size_t index = graph_.edges.size();
        if (isStrict_) {
            std::pair ends(link.tail, link.head);
            if (!graph_.isDirected && ends.first > ends.second) std::swap(ends.first, ends.second);
            index = strictEdges_.try_emplace(ends, index).first->second;
        }
        if (index == graph_.edges.size()) graph_.edges.push_back(link);
        graph_.edges[index].attributes.overrideWith(given);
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
        const DotId name = lexer_.takeId("an attribute or `]`");
        if (!lexer_.skip("=")) in().expected(concat("`=` after the attribute ", cited(name.text)));
        DotId value = lexer_.takeId(concat("a value for ", cited(name.text)));
        const std::size_t key = std::ranges::find(attributeNames, name.text) - attributeNames.begin();
        if (key >= std::size_t(DotAttribute::Shape)) builder_.ignoreStyle(name.offset, name.text);
        if (key < attributeCount) attributes.values[key] = &graph_.values.emplace_back(std::move(value));
    }

    const Source& source_;
    DotLexer lexer_;
    ChartBuilder& builder_;
    DotGraph graph_;
    bool isStrict_ = false;
    std::size_t edgeCount_ = 0;
    TextIndex names_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> subgraphs_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> strictEdges_;
};

}  // namespace

void Attributes::overrideWith(const Attributes& others) {
    for (std::size_t key = 0; key < attributeCount; ++key) {
        if (others.values[key]) values[key] = others.values[key];
    }
}

std::string declaredCharset(const std::string& name, const std::string& bytes) {
    if (bytes.find("charset") == none) return "UTF-8";
    // Any bytes are valid Latin-1, and the declaration itself is ASCII.
    const Source source(name, bytes, "ISO-8859-1");
    for (DotLexer lexer(source); !lexer.cursor().atEnd();) {
        if (!lexer.seesId()) {
            lexer.skipNonId();
        } else if (lexer.takeId("").text == "charset" && lexer.skip("=")) {
            const std::string charset = lexer.takeId("a value for `charset`").text;
            return lowerAscii(charset) == "latin-1" ? "ISO-8859-1" : charset.empty() ? "UTF-8" : charset;
        }
    }
    return "UTF-8";
}

DotGraph parse(const Source& source, ChartBuilder& builder) {
    return DotParser(source, builder).parse();
}

}  // namespace loopgraph::chart::dot
