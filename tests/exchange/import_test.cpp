#include "editor/tools/chart/convert.hpp"
#include "tests/exchange/outline.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using enum DiagramLanguage;

namespace {

struct Case {
    std::string diagram;
    std::string expected;
};

void expectGames(DiagramLanguage language, const std::vector<Case>& cases) {
    for (const auto& [diagram, expected] : cases) {
        const Game game = importGame(language, "f", diagram).game;
        QCOMPARE(outlineOf(game), expected);
        QCOMPARE(firstErrorIn(game), "");
    }
}

void expectRefusals(DiagramLanguage language, const std::vector<Case>& cases) {
    for (const Case& each : cases)
        VERIFY_CONTAINS(errorOf([&] { importGame(language, "f", each.diagram); }), each.expected);
}

std::string remarksOn(DiagramLanguage language, const std::string& diagram) {
    std::string all;
    for (const ImportRemark& remark : importGame(language, "f", diagram).remarks)
        all += concat(remark.line, ": ", remark.text, "\n");
    return all;
}

/// `#` stands for the number of each.
std::string repeated(const QString& piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += QString(piece).replace('#', QString::number(i)).toStdString();
    return text;
}

}  // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void dotsEdgesBecomeSignals() {
        expectGames(
            Dot,
            {{"digraph { a -> b -> c [label=go] }", "*a: go>b | b: go>c | c ending"},
             {"graph { a -- b }", "*a: next>b | b: next>a"},
             {"digraph { a -> b [dir=both label=x]; c -> b [dir=back] }",
              "*a: x>b | b: x>a, to c>c | c ending"},
             {"strict digraph { a -> b; a -> b [label=x] }", "*a: x>b | b ending"},
             {"digraph { a:p:n -> {b c} [label=go] }", "*a: go>b, go (to c)>c | b ending | c ending"},
             {"digraph { a -> b; a -> b; a -> b [label=\"to b\"] }",
              "*a: to b 2>b, to b 3>b, to b>b | b ending"},
             {"digraph { a -> b [label=\"Enter, or [x] / y\"] }", "*a: Enter, or [x] / y>b | b ending"},
             {"digraph { a -> b [label=\"Esc (push)\"]; b -> a [label=POP]; a -> c [label=\"push it\"] }",
              "*a: Esc (push)>push b, push it>c | b: POP>exit | c ending"},
             {"digraph { a -> b; b -> c [label=push]; c -> d -> a; d -> c }",
              "*a: next>b | b: push>push c | c: next>d | d: to a>unwind a, to c>c"},
             {"digraph { a -> b [label=push dir=both] }", "*a: push>push b | b: pop>exit"},
             {"# 1\n/* c */ DiGraph { // c\n {edge [label=x]; a -> b} b -> a }", "*a: x>b | b: next>a"}});
    }

    void noBreakSpacesSeparateNamesAndStayInLabels() {
        const auto pasted = [](QString text) { return text.replace(' ', QChar::Nbsp).toStdString(); };
        const std::string expected = concat("*a \"", pasted("à b"), "\": go>b | b ending");
        expectGames(Dot, {{pasted("digraph {\n  a [label=\"à b\"]; a -> b [label=go] }"), expected}});
        expectGames(Mermaid, {{pasted("flowchart LR\n  a[à b] -- go --> b"), expected},
                              {pasted("stateDiagram-v2\n  a : à b\n  a --> b : go"), expected}});
    }

    void dotsLabelsStayWhole() {
        expectGames(
            Dot,
            {{R"(digraph { "Game " + "over!" -> game_over -> GAME_OVER })",
              R"(*game_over_2 "Game over!": next>game_over | game_over: next>GAME_OVER_3 | GAME_OVER_3 "GAME_OVER" ending)"},
             {"digraph { Меню -> 戦い -> 1; 1 [label=Cave] }",
              R"(*loop "Меню": next>loop_2 | loop_2 "戦い": next>cave | cave "Cave" ending)"},
             {"digraph G { a [label=\"\\N of \\G\\l\\\"x\\\" \\\\n &lt;é&#33;\\l\"] }",
              "*a \"a of G\n\"x\" \\n <é!\""},
             {R"(digraph { a [shape=record label="{<p> Shop | buy \| sell | leave}"] })",
              "*a \"Shop\" (buy | sell\nleave)"},
             {"digraph { a [label=<<TABLE>\n<TR><TD><B>A</B> &amp; B</TD></TR><!-- c "
              "--><TR><TD>x</TD><TD>y</TD></TR></TABLE>>] }",
              "*a \"A & B\" (x y)"},
             {R"(digraph { a [label="&Rho;&Sigma;&Omega; &delta;&omega; &yuml;"] })", "*a \"ΡΣΩ δω ÿ\""},
             {R"(digraph { node [label="" image="x.png"]; a -> b })", "*a: next>b | b ending"},
             {R"(digraph { a [label="<script>" xlabel=aside] })", "*a \"<script>\" (aside)"}});
    }

    void clustersBecomeGroups() {
        expectGames(Dot, {{"digraph { a; subgraph cluster_w { label=World; a -> b; subgraph cluster_0 "
                           "{ label=Deep; b } } }",
                           R"(w "World" | w/deep "Deep" | *w/a: next>b | deep/b ending)"},
                          {"digraph { subgraph cluster_w { a -> b } b -> c [ltail=cluster_w "
                           "label=died]; c -> b [lhead=cluster_w] }",
                           "w: died>c | *w/a: next>b | w/b | c: next>a"}});
        const Imported deep = importGame(
            Dot, "f", "digraph {" + repeated("subgraph cluster_g# {", 20) + "a" + repeated("}", 21));
        QCOMPARE(firstErrorIn(deep.game), "");
        VERIFY_CONTAINS(deep.remarks.at(0).text, "at most 16 deep");
    }

    void aGroupIsEnteredWhereItsFlowBegins() {
        expectGames(Mermaid,
                    {{"graph TD\nc\nstart --> w\nsubgraph w\na --> b --> c\nend",
                      "w | w/c ending | *start: next>a | w/a: next>b | w/b: next>c"},
                     {"graph TD\nb\nstart --> w\nsubgraph w\na --> b --> a\nend",
                      "w | w/b home: next>a | *start: next>a | w/a: next>b"},
                     {"stateDiagram\nc\n[*] --> w\nstate w {\nstate v {\nb\n[*] --> a\n}\nv --> c\n}",
                      "w | w/v: to c>c | w/c ending | v/b | *v/a"}});
    }

    void subgraphsMayShareATitle() {
        expectGames(Mermaid,
                    {{"graph TD\nsubgraph A B\na\nend\nsubgraph A B\nb\nend\na -- \"`Go **on**`\" --> b",
                      R"(a_b "A B" | a_b_2 "A B" | *a_b/a: Go on>b | a_b_2/b ending)"}});
    }

    void theStartIsFound() {
        expectGames(Dot, {{"digraph { a -> b -> a; s [shape=point]; s -> b }", "a: next>b | *b: next>a"},
                          {R"(digraph { a -> b -> a; "" [shape=none]; "" -> b; e [shape=point]; a -> e })",
                           "a: to b>b, end>quit | *b: next>a"},
                          {"digraph { s [shape=point xlabel=Go]; s -> a }", "*s \"Go\": next>a | a ending"},
                          {"digraph { b -> c; a -> b }", "b: next>c | c ending | *a: next>b"},
                          {"digraph { play -> title -> play }", "play: next>title | *title: next>play"},
                          {"digraph { legend; a -> b -> c -> b }",
                           "legend | *a: next>b | b home: next>c | c: next>b"}});
    }

    void aSideEntranceIsNotTheStart() {
        for (const char* first : {"Begin here", "Castle"}) {
            const std::string flow = concat("graph TD\na[", first, "] --> b --> c --> b\np --> q --> b");
            QCOMPARE(importGame(Mermaid, "f", flow).game.start, "a");
            VERIFY_CONTAINS(remarksOn(Mermaid, flow), concat("2: `", first, "` is taken for the start"));
        }
        QCOMPARE(importGame(Dot, "f", "digraph { p -> q -> b -> c; StartGame -> b }").game.start,
                 "StartGame");
        QCOMPARE(importGame(Dot, "f", "digraph { c -> d -> e -> c; a -> b -> a -> c }").game.start, "a");
    }

    void aGuessedEndingHidesNoSoftLock() {
        for (const char* stuck : {"Hole --> Break : Esc\nBreak --> Hole\nBreak --> [*] : quit",
                                  "Hole --> PauseMenu\nPauseMenu --> [*]", "Goal --> [*]"}) {
            const Game game = importGame(Mermaid, "f",
                                         concat("stateDiagram\n[*] --> Cave\nCave --> Goal : won\n",
                                                "Cave --> Hole : slipped\n", stuck))
                                  .game;
            std::string findings;
            for (const GameFinding& finding : check(game, NoFiles()).findings)
                findings += describe(game, finding);
            VERIFY_CONTAINS(outlineOf(game), "Goal ending");
            QVERIFY2(findings.find("warning: loop Cave, transition 2 (slipped)") != std::string::npos, stuck);
        }
    }

    void aMenuWithNoWayBackIsNoEnding() {
        const std::string flow = "digraph { Hall -> SoundOptions; Hall -> Garden }";
        const Game game = importGame(Dot, "f", flow).game;
        QCOMPARE(outlineOf(game),
                 "*Hall: to SoundOptions>SoundOptions, to Garden>Garden | SoundOptions menu | Garden ending");
        VERIFY_CONTAINS(remarksOn(Dot, flow), "`SoundOptions` is taken for a menu");
        VERIFY_CONTAINS(firstErrorIn(game), "[dead-end]");
        QVERIFY(onlyNamesItsTarget(game.loops[0].transitions[1], game.loops[2]));
        QVERIFY(!onlyNamesItsTarget(game.loops[0].transitions[0], game.loops[2]));
    }

    void nodesWithoutWordsStayLoopsOrAreListed() {
        const std::string leaves = repeated("n# ", 20);
        for (const char* style : {"label=\"\"", "shape=point"}) {
            const std::string star = concat("digraph { node [", style, "]; hub -> {", leaves, "} }");
            QCOMPARE(importGame(Dot, "f", star).game.loops.size(), 21U);
        }
        VERIFY_CONTAINS(remarksOn(Dot, "digraph { a -> b;\ne [shape=point]; b -> e }"),
                        "2: A node without words is read as an end.");
    }

    void iconsAreDroppedWhole() {
        for (const char* label :
             {"fab:fa-steam x y", "x far:fa-bell-slash y", "x y fas:fa-a", "fa:fa-car<br>x y"})
            expectGames(Mermaid, {{concat("graph TD\na[", label, "]-->a"), "*a \"x y\": next>a"}});
    }

    void aDotFileIsReadInTheCharsetThatItDeclares() {
        const auto label = [](const std::string& body) {
            return importGame(Dot, "f", concat("digraph { ", body, " }")).game.loops[0].label;
        };
        QCOMPARE(label("caf\xE9; graph [charset = \"Latin-1\"]"), "café");
        QCOMPARE(label("charset=\"windows-1251\"; \xE4\xE0"), "да");
        VERIFY_CONTAINS(errorOf([&] { label("/* charset=latin1 */ caf\xE9"); }),
                        "f:1:35: This character is not UTF-8");
    }

    void flowchartsAreRead() {
        expectGames(
            Mermaid,
            {{"graph TD;a-->b;b-- go on -->c", "*a: next>b | b: go on>c | c ending"},
             {"flowchart\na & b -->|x| c-1 ==> a", R"(a home: x>c_1 | *b: x>c_1 | c_1 "c-1": next>a)"},
             {"flowchart LR\na <--> b --- c", "*a: next>b | b: to a>a, to c>c | c: next>b"},
             {"flowchart LR\na -. x .-> b == y ==> c ---x d -..-o a\nd ~~~ b",
              "*a: x>b | b: y>c | c: next>d | d: next>a"},
             {"flowchart LR\na e1@--> b\ne1@{ animate: true }\nb\n  --> a", "*a: next>b | b: next>a"},
             {"flowchart LR\na-->end_game:::menu-->style\nclass style game-over; style a "
              "fill:#f00;stroke:red\nstyle-->a",
              "*a: next>end_game | end_game menu: next>style | style game-over: next>a"},
             {"flowchart LR\nb --> a --> b\ns@{ shape: start } --> a", "b: next>a | *a: next>b"},
             {"flowchart LR\na --> w\nsubgraph w [The World]\ndirection TB\nsubgraph Deep Cave\nb --> "
              "c\nend\nend\nw -->|died| a",
              R"(w "The World": died>a | w/deep_cave "Deep Cave" | *a: next>b | deep_cave/b: next>c | deep_cave/c)"},
             {"flowchart LR\nsubgraph w\nend\na --> w", "w ending | *a: next>w"}});
    }

    void everyShapeGivesItsText() {
        for (const char* shape :
             {"[x y]", "(x y)", "([x y])", "[[x y]]", "[(x y)]", "((x y))", "(((x y)))", ">x y]", "{x y}",
              "{{x y}}", "[/x y/]", "[\\x y\\]", "[/x y\\]", "[\\x y/]", "[\"x y\"]", "[\"`**x** _y_`\"]",
              "[<b>x</b>#32;y]", "[fa:fa-car x y]", "@{ shape: diam,\n label: \"x y\" }"}) {
            expectGames(Mermaid, {{concat("flowchart TD\na", shape, "-->a"), "*a \"x y\": next>a"}});
        }
        expectGames(Mermaid, {{"graph TD\na[\"#quot;[<script>]#9829;<br/>#1 %% snake_case\"]",
                               "*a \"\"[<script>]♥\n#1 %% snake_case\""},
                              {"graph TD\na[/help (me)]", "*a \"/help (me)\""}});
    }

    void stateDiagramsAreRead() {
        expectGames(
            Mermaid,
            {{"stateDiagram\nb --> a\n[*] --> a\na --> b : go: now %% why\nb --> [*] : bye",
              "b: to a>a, bye>quit | *a: go: now>b"},
             {"stateDiagram-v2\nstate \"Main menu\" as m\nm : Pick one\nm --> e\ne : The end\ne --> [*]",
              R"(*m "Main menu" (Pick one): next>e | e "The end" ending: end>quit)"},
             {"stateDiagram-v2\n[*] --> w\nstate w {\nb --> [*] : won\n[*] --> a\na --> b\n}\nw --> z\nw --> "
              "w : died",
              "w: died>a | w/b: won>z | *w/a: next>b | z ending"},
             {"stateDiagram-v2\nstate w {\n[*] --> a\na --> [*] : x\n}\nw --> z : x",
              R"(w: x (to z)>z | *w/a: x>w_done | w/w_done "w: done" other | z ending)"},
             {"stateDiagram\nMain Menu --> b : x; y; b --> Main Menu",
              R"(*main_menu "Main Menu": x; y>b | b: next>main_menu)"},
             {"stateDiagram-v2\nstate c <<choice>>\n[*] --> c\nc --> a: n < 0\nc --> b:::ending : else\na "
              "--> c",
              "*c other: n < 0>a, else>b | a: next>c | b ending"},
             {"stateDiagram-v2\n[*] --> w\nstate w {\n[*] --> a\n--\n[*] --> b\n}",
              R"(w | *w/w_start "w: start" other: to a>a, to b>b | w/a ending | w/b ending)"}});
    }

    void notesAndTitlesAreKept() {
        const Imported states = importGame(Mermaid, "f",
                                           "---\ntitle: \"My game\"\n---\nstateDiagram-v2\na --> b\n"
                                           "note left of b\n  one\n  two\nend note\nnote right of a : three");
        QCOMPARE(states.game.title, "My game");
        QCOMPARE(states.notes[0].text + states.notes[1].text, "b:\none\ntwoa:\nthree");
        QCOMPARE(states.notes[0].loop + states.notes[1].loop, "ba");
        QCOMPARE(importGame(Mermaid, "f", "stateDiagram\n[*] --> a\nnote right of [*] : on").notes[0].text,
                 "on");
        const Imported dot =
            importGame(Dot, "f", "digraph { label=Mine; n [shape=note label=hard]; n -> a [style=dotted] }");
        QCOMPARE(concat(dot.game.title, outlineOf(dot.game), dot.notes[0].text, dot.notes[0].loop),
                 "Mine*aa:\nharda");
    }

    void whatIsLeftOutIsListed() {
        QCOMPARE(remarksOn(Mermaid, "stateDiagram\n[*] --> a\na --> b:::ending : x"), "");
        QCOMPARE(remarksOn(Dot,
                           "digraph {\nrankdir=LR\na -> b [color=red label=x headlabel=y]\n"
                           "a -> b [style=invis]\nb -> a [style=invis]\n}\ndigraph {}"),
                 "2: Styles and settings are left out: `rankdir`, `color`, `style`.\n"
                 "3: `a` is taken for the start, as none is marked.\n"
                 "3: An edge's second label, `y`, is left out.\n"
                 "3: `b` is taken for an ending, as it leads nowhere.\n"
                 "4: An invisible edge is left out. Likewise on line 5.\n"
                 "7: Only the file's first graph is read.\n");
        QCOMPARE(
            remarksOn(
                Mermaid,
                "%%{init: {\n}}%%\nstateDiagram\n[*] --> a : boot\nstate f <<fork>>\nclassDef x fill:red"),
            "1: Styles and settings are left out: `%%{init}%%`, `classDef`.\n"
            "4: The label `boot` of a start is left out.\n"
            "5: A fork's branches do not run side by side in a game: the player picks one.\n");
    }

    void markdownGivesItsFirstDiagramOfOurs() {
        const std::string page =
            "# Plan\n```mermaid\npie\n```\n````text\n```mermaid\ngraph TD\nno\n```\n````\n  ~~~ mermaid\n  "
            "graph TD\n  a --> b\n  ~~~\nc --> d";
        expectGames(Markdown, {{page, "*a: next>b | b ending"}});
        VERIFY_CONTAINS(remarksOn(Markdown, page), "3: Another diagram is left out.\n");
        expectRefusals(Markdown,
                       {{"# Plan", "no block begins with"}, {"\n```mermaid\ngantt\n```", "f:3:1:"}});
    }

    void badInputIsPlaced() {
        expectRefusals(Dot, {{"", "f:1:1: Expected `digraph`"},
                             {"flowchart TD", "found `flowchart`"},
                             {"digraph {}", "no nodes"},
                             {"digraph {\na -> ;\n}", "f:2:6: Expected the node"},
                             {"digraph {\na -- b }", "f:2:3: The edges of a `digraph`"},
                             {"digraph {\na [label=\"x]\n}", "f:2:10: This `\"` lacks"},
                             {"digraph {\na /* b }", "f:2:3: This `/*` lacks"},
                             {"\ndigraph { a", "f:2:9: This `{` lacks"},
                             {"digraph { a }\n}", "f:2:1: Expected nothing"}});
        expectRefusals(Mermaid, {{"%% x\nsequenceDiagram\nA->>B: hi", "f:2:1: Expected `flowchart`"},
                                 {"graph G {\na -- b }", "f:1:7:"},
                                 {"graph TD\na[x --> b\nb --> c[y]", "f:2:2: This `[` lacks"},
                                 {"graph TD\na -> b", "f:2:3: Expected a link"},
                                 {"graph TD\na -->", "f:2:6: Expected a node"},
                                 {"graph TD\nsubgraph s\na", "f:2:1: This `subgraph` lacks"},
                                 {"graph TD\na\nend", "f:3:1: This `end`"},
                                 {"stateDiagram\na -> b", "f:2:3: Expected `-->`"},
                                 {"stateDiagram\nstate a {\nb", "f:2:9: This `{` lacks"},
                                 {"stateDiagram\nnote left of a\nx", "f:2:1: This `note` lacks"}});
    }

    void whatIsPastALimitIsRefused() {
        const std::string many = repeated("n# ", 1000);
        expectRefusals(
            Dot,
            {{"digraph " + std::string(100'000, '{'), "deeper than the limit of 100"},
             {"digraph {" + repeated("n# ", 100'001) + "}", "more nodes than the limit of 100000"},
             {concat("digraph { {", many, "} -> {", many, "} }"), "more edges than the limit of 500000"},
             {concat("digraph { ", std::string(100'000, 'a'), " [label=\"", repeated("\\N", 2000), "\"] }"),
              "unfolds to more"}});
        expectRefusals(
            Mermaid, {{"graph TD\n" + repeated("subgraph g#\n", 1000), "deeper than the limit"},
                      {"stateDiagram\n" + repeated("state g# {\n", 1000), "deeper than the limit"},
                      {concat("graph TD\n", repeated("n# & ", 1000), "a --> ", repeated("n# & ", 1000), "a"),
                       "more edges than the limit"}});
    }
};

QTEST_APPLESS_MAIN(ImportTest)
#include "import_test.moc"
