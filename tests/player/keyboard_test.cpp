// Real key presses under real keyboard layouts, on the test's own display.

#include "player/keyboard.hpp"

#include <QProcess>

#include "tests/player/window.hpp"

using namespace loopgraph;

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyHasOneName_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("codes");
        QTest::addColumn<QString>("names");
        // The places of Q, W, M, comma, slash, 1 and the left Alt on a US keyboard.
        const QString codes = "24 25 58 59 61 10 64";
        for (const char* layout : {"us", "il", "gr", "ru", "ara", "ru,us"})
            QTest::newRow(layout) << layout << codes << "Q W M Comma Slash 1 Alt";
        QTest::newRow("fr") << "fr" << codes << "A Z Comma Semicolon Slash 1 Alt";
        QTest::newRow("de") << "de"
                            << "29 35 59 61 11"
                            << "Z Plus Comma Minus 2";
        QTest::newRow("dvorak") << "us(dvorak)" << codes << "Quote Comma M W Z 1 Alt";
        QTest::newRow("keypad") << "us"
                                << "87 86 104 23 107"
                                << "End Plus Enter Tab PrintScreen";
    }

    void aKeyHasOneName() {
        QFETCH(QString, layout);
        QFETCH(QString, codes);
        QFETCH(QString, names);
        test::Window window(R"("start": "a", "loops": [{"id": "a", "body": "Hero"}])");
        // X gives xdotool's keyboard a layout of its own when it is first used.
        QCOMPARE(QProcess::execute("xdotool", {"key", "Pause"}), 0);
        QTRY_COMPARE(window.trace.count("release Pause"), 1);
        QCOMPARE(QProcess::execute("setxkbmap", {layout}), 0);
        for (const QString modifier : {"", "50", "37"}) {
            window.trace.lines.clear();
            QStringList command = QStringList("key") + codes.split(' ');
            if (!modifier.isEmpty())
                command = QStringList{"keydown", modifier} + command + QStringList{"keyup", modifier};
            QCOMPARE(QProcess::execute("xdotool", command + QStringList{"key", "Pause"}), 0);
            QTRY_COMPARE(window.trace.count("release Pause"), 1);
            QStringList pressed;
            for (const QString& line : window.trace.lines.filter("press "))
                pressed << line.section(' ', -1).chopped(1);
            if (!modifier.isEmpty()) QCOMPARE(pressed.takeFirst(), modifier == "50" ? "Shift" : "Ctrl");
            QCOMPARE(pressed.join(' '), names + " Pause");
        }
    }

    void everyKeyOfAMadeUpEventHasItsName() {
        using enum Qt::Key;
        QStringList names;
        for (const Qt::Key key :
             {Key_Return, Key_Escape, Key_Space, Key_Backtab, Key_Backspace, Key_Control, Key_Alt, Key_Meta,
              Key_Insert, Key_Delete, Key_PageUp, Key_PageDown, Key_CapsLock, Key_Print, Key_F12, Key_Equal,
              Key_QuoteLeft, Key_A, Key_Eacute}) {
            const std::optional<loopgraph::Key> found = keyOf(QKeyEvent(QEvent::KeyPress, key, {}));
            names << (found ? QString::fromStdString(std::string(nameOf(*found))) : "-");
        }
        QCOMPARE(names.join(' '),
                 "Enter Escape Space Tab Backspace Ctrl Alt Meta Insert Delete PageUp PageDown CapsLock "
                 "PrintScreen F12 Equals Backquote A -");
    }
};

QTEST_MAIN(KeyboardTest)
#include "keyboard_test.moc"
