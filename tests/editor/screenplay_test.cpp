#include "editor/dialogue/screenplay.hpp"

#include <random>

#include <QTest>
#include <QTextDocument>

#include "core/format/game_fields.hpp"
#include "core/model/text.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;

namespace {

const Cast cast{{"Smith", "smith.png"}};

class AwkwardTexts {
public:
    explicit AwkwardTexts(unsigned seed) : random_(seed) {}

    bool oneIn(unsigned count) { return random_() % count == 0; }

    std::string text() {
        static constexpr auto pieces = std::to_array<std::string_view>({"Smith",
                                                                        "a",
                                                                        "n",
                                                                        "u2028",
                                                                        " ",
                                                                        " ",
                                                                        ":",
                                                                        ": ",
                                                                        "：",
                                                                        "[",
                                                                        "]",
                                                                        "<",
                                                                        ">",
                                                                        "{",
                                                                        "}",
                                                                        "|",
                                                                        "@",
                                                                        "@{}",
                                                                        "\\",
                                                                        "\n",
                                                                        "\r",
                                                                        "\t",
                                                                        "\u00A0",
                                                                        "\u2028",
                                                                        "\u2029",
                                                                        "\uFDD0",
                                                                        "\uFEFF",
                                                                        "\"",
                                                                        "é",
                                                                        "😀",
                                                                        "one two three four five",
                                                                        R"(@{"x-a": 1})",
                                                                        std::string_view("\0", 1)});
        std::string result;
        for (auto count = random_() % 6; count > 0; --count) result += pieces[random_() % pieces.size()];
        return result;
    }

    DialogueLine line() {
        DialogueLine made{.who = oneIn(3) ? "Smith" : oneIn(2) ? "" : text(), .text = text()};
        if (oneIn(2)) made.image = oneIn(2) ? "smith.png" : text();
        if (oneIn(3)) made.guard = text();
        if (const std::string name = "x-" + text(); oneIn(4))
            made.unknown = {
                {name, jsonString(text()), std::string(nearest(name, fieldNamesOf<DialogueLine>))}};
        return made;
    }

private:
    std::mt19937 random_;
};

/// As the pane holds it.
std::string throughAnEditor(const std::string& text) {
    QTextDocument document;
    document.setPlainText(QString::fromStdString(text));
    return document.toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

}  // namespace

class ScreenplayTest : public QObject {
    Q_OBJECT

private slots:
    void whatWritersTypeReadsAndIsWrittenTheSame() {
        const std::vector<std::pair<std::string, DialogueLine>> cases{
            {"Smith: Good morning.", {"Smith", "Good morning.", "smith.png"}},
            {"Mrs van der Berg: Note: it rains.", {"Mrs van der Berg", "Note: it rains."}},
            {"Jones (whispering): Hush.", {"Jones (whispering)", "Hush."}},
            {"[met and gold > 2] Smith <cross.png>: You again.",
             {"Smith", "You again.", "cross.png", "met and gold > 2"}},
            {"Smith <>: Over here!", {"Smith", "Over here!"}},
            {"<map.png>: A map.", {"", "A map.", "map.png"}},
            {"It is 10:30.", {"", "It is 10:30."}},
            {"[A door slams.]", {"", "[A door slams.]"}},
            {"{met: Hello|Who are you}?", {"", "{met: Hello|Who are you}?"}},
            {"The note on the door reads: gone out.", {"", "The note on the door reads: gone out."}},
            {": Wanted: a cook.", {"", "Wanted: a cook."}},
            {"One\\ntwo", {"", "One\ntwo"}},
            {R"(Hi @{"x-voice": "hi.ogg"})", {"", "Hi", "", {}, {{"x-voice", "\"hi.ogg\"", ""}}}},
        };
        for (const auto& [text, line] : cases) {
            QVERIFY2(parseScreenplay(text, cast) == DialogueLines{line}, text.c_str());
            QCOMPARE(writeScreenplay({line}, cast), text);
        }
        QVERIFY(parseScreenplay("\n  太郎：こんにちは \n\nC:\\games\n", cast) ==
                (DialogueLines{{"太郎", "こんにちは"}, {"", "C:\\games"}}));
    }

    void aConditionThatAFileCouldNotHoldStaysText() {
        const std::string text = concat("[", std::string(limits::expressionLength + 1, 'a'), "] Hi");
        QVERIFY(parseScreenplay(text, cast) == (DialogueLines{{"", text}}));
    }

    void anyLinesComeBackFromTheirText() {
        for (unsigned seed = 0; seed < 3000; ++seed) {
            AwkwardTexts awkward(seed);
            const DialogueLines lines{awkward.line(), awkward.line(), awkward.line()};
            const std::string text = writeScreenplay(lines, cast);
            QVERIFY2(parseScreenplay(throughAnEditor(text), cast) == lines,
                     concat(seed, ": ", jsonString(text)).c_str());
        }
    }

    void anyTextKeepsItsMeaningWhenItIsWrittenAgain() {
        for (unsigned seed = 0; seed < 3000; ++seed) {
            AwkwardTexts awkward(seed);
            const std::string text = awkward.text() + awkward.text() + awkward.text();
            const DialogueLines lines = parseScreenplay(text, cast);
            QVERIFY2(parseScreenplay(writeScreenplay(lines, cast), cast) == lines,
                     concat(seed, ": ", jsonString(text)).c_str());
        }
    }
};

QTEST_MAIN(ScreenplayTest)
#include "screenplay_test.moc"
