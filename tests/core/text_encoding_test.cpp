#include "core/format/text_encoding.hpp"

#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::string_literals;

class TextEncodingTest : public QObject {
    Q_OBJECT

private slots:
    void theMarkNamesTheEncodingAndAnEditKeepsIt() {
        for (const std::string& bytes : {"é😀\r\n"s, "\uFEFFé😀\r\n"s, "\xFF\xFE\xE9\0\x3D\xD8\0\xDE\r\0\n\0"s,
                                         "\xFE\xFF\0\xE9\xD8\x3D\xDE\0\0\r\0\n"s}) {
            QCOMPARE(decodeText("f", bytes), "é😀\r\n");
            QCOMPARE(encodeTextLike(bytes, "é😀\r\n"), bytes);
        }
    }

    void aDeclaredCharsetAppliesUnlessThereIsAMark() {
        QCOMPARE(decodeText("f", "caf\xE9", "latin1"), "café");
        QCOMPARE(decodeText("f", "é", "latin1"), "Ã©");
        QCOMPARE(decodeText("f", "\uFEFFé", "latin1"), "é");
    }

    void anythingElseIsRefusedWithItsCauseAndPlace() {
        const auto refusal = [](const std::string& bytes, const std::string& charset = "UTF-8") {
            return errorOf([&] { decodeText("f", bytes, charset); });
        };
        VERIFY_CONTAINS(refusal("a\r\rcaf\xE9"), "f:3:4: This character is not UTF-8.");
        VERIFY_CONTAINS(refusal("\xFF\xFEx\0\n\0\0\xDC"s), "f:2:1: This character is not UTF-16LE.");
        VERIFY_CONTAINS(refusal("\xFE\xFF\0x\0"s), "f:1:2: This character is not UTF-16BE.");
        VERIFY_CONTAINS(refusal("x\0y\0"s), "UTF-16 without a byte-order mark");
        VERIFY_CONTAINS(refusal("x", "runes"), "f:1:1: The encoding `runes` is unknown.");
    }
};

QTEST_GUILESS_MAIN(TextEncodingTest)
#include "text_encoding_test.moc"
