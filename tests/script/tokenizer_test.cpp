#include "core/lua/tokenizer.hpp"

#include <QTest>

#include "tests/script/scripted.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class TokenizerTest : public QObject {
    Q_OBJECT

private slots:
    void tokensHaveTheirKindAndPlace() {
        const std::string source =
            "local a<const> =0x1p-2..3e+4 --[=[ ]] \n ]=] b.c...\r\n~= .5 -- end\r'x\n//";
        std::string found;
        for (const LuaToken& token : tokenizeLua(source)) {
            QCOMPARE(source.substr(token.offset, token.text.size()), token.text);
            found += concat(std::string(1, "nk0s#"[static_cast<int>(token.kind)]), token.line, ":",
                            token.text, " ");
        }
        QCOMPARE(
            found,
            "k1:local n1:a #1:< n1:const #1:> #1:= 01:0x1p-2 #1:.. 01:3e+4 n2:b #2:. n2:c #2:... #3:~= 03:.5 "
            "s4:'x #5:// ");
    }

    void aStringHasTheValueThatLuaGivesIt() {
        for (const std::string literal :
             {"\"a\\\"b'\\\\\"", "'\\a\\b\\f\\n\\r\\t\\v'", "'\\65\\0661\\x41\\0'", "'a\\z \n b\\\r\nc'",
              "'\\u{41}\\u{e9}\\u{20AC}\\u{1F600}\\u{3FFFFFF}\\u{7FFFFFFF}'", "[[\r\na\r\n\\n]]",
              "[==[]]]=]]==]", "''"}) {
            const std::vector<LuaToken> tokens = tokenizeLua(literal);
            QCOMPARE(tokens.size(), 1U);
            std::string bytes;
            for (const char byte : tokens[0].value) bytes += concat(" ", static_cast<unsigned char>(byte));
            QCOMPARE(Scripted(concat("log('is', (", literal, "):byte(1, -1))")).output(), "is" + bytes);
        }
    }

    void aStringOrCommentGoesOnInTheNextLine() {
        int state = -1;
        std::string found;
        for (const char* line : {"a --[=[ b", "", "]] c ]=] d 'e\\", "f' g [[", "]] h"}) {
            for (const LuaToken& token : tokenizeLuaLine(line, state))
                found += token.kind == LuaTokenKind::Name ? token.text : "-";
        }
        QCOMPARE(found, "a--d--g--h");
        QVERIFY(state < 0);
    }

    void anyTextIsAccepted() {
        const std::string source = "x = '\\u{1\\z \\x4\\25' .. [==[ ]==] --[[ 0x1p+ \"\\";
        for (std::size_t start = 0; start < source.size(); ++start) {
            for (std::size_t size = 0; start + size <= source.size(); ++size) {
                const std::string part = source.substr(start, size);
                for (const LuaToken& token : tokenizeLua(part))
                    QVERIFY(!token.text.empty() && token.offset + token.text.size() <= size);
            }
        }
    }
};

QTEST_APPLESS_MAIN(TokenizerTest)
#include "tokenizer_test.moc"
