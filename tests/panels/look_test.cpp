#include <QAbstractButton>
#include <QColorDialog>
#include <QListView>
#include <QSignalSpy>
#include <QTimer>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/ui/game_theme.hpp"
#include "editor/panels/gallery.hpp"
#include "editor/panels/inspector.hpp"
#include "tests/panels/panel_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

using Fixture = PanelFixture<Inspector>;

QString placeholderIn(const QWidget& root, const QString& name) {
    return shown<QTextEdit>(root, name)->placeholderText();
}

/// Clicks a button that opens a dialog, and answers that.
void inDialog(Fixture& s, const QString& button, const std::function<void(QDialog&)>& answer) {
    QWidget* opener = shown(s.panel, button);
    QTimer::singleShot(0, [&] { answer(dynamic_cast<QDialog&>(*QApplication::activeModalWidget())); });
    QTest::mouseClick(opener, Qt::LeftButton);
    activate(s.panel);
}

}  // namespace

class LookTest : public QObject {
    Q_OBJECT

private slots:
    void editsEveryKeyOfTheGamesTheme() {
        Fixture s;
        click(s.panel, "Theme");
        for (const auto& [field, text] : {std::pair{"text colour", "#ffeedd"},
                                          {"panel colour", "10203080"},
                                          {"accent colour", " #00FF00 "},
                                          {"corners", "2,5"},
                                          {"status", "Coins {coins}"}}) {
            fill(s.panel, field, text);
        }
        choose(s.panel, "text position", "bottom");
        choose(s.panel, "disabled entries", "dim");
        choose(s.panel, "prompts", "hide");
        click(s.panel, "pixel art");
        Game expected = twoStages();
        expected.version = 2;
        expected.status = "Coins {coins}";
        expected.theme = {
            {}, "#ffeedd", "#10203080", "#00FF00", 2.5, TextPosition::Bottom, DisabledEntries::Dim, false};
        expected.screen.pixelArt = true;
        QCOMPARE(writeGame(s.game()), writeGame(expected));
        QCOMPARE(s.steps(), 9);
        s.document.history().setIndex(0);
        QCOMPARE(writeGame(s.game()), writeGame(twoStages()));
    }

    void refusesWhatIsNoColour() {
        Fixture s;
        click(s.panel, "Theme");
        fill(s.panel, "text colour", "reddish");
        press(Qt::Key_Return);
        QVERIFY(reasonsIn(s.panel).contains("#rrggbb"));
        QCOMPARE(s.steps(), 0);
    }

    void completesNamesInTheStatus() {
        Fixture s;
        fill(s.panel, "status", "{co");
        QCOMPARE(rowsOf(s.panel, "completions"), QStringList{"coins"});
        press(Qt::Key_Escape);
    }

    void overridesSwitchesOffAndInheritsAgain() {
        Fixture s;
        fill(s.panel, "status", "Everywhere");
        s.document.select({meadow});
        QVERIFY(allShown(s.panel, "status").isEmpty());
        click(s.panel, "Look and sound");
        QCOMPARE(placeholderIn(s.panel, "status"), "from game: Everywhere");

        s.document.select({stages});
        click(s.panel, "Look and sound");
        fill(s.panel, "status", "Outside");
        s.document.select({meadow});
        QCOMPARE(placeholderIn(s.panel, "status"), "from stages: Outside");
        click(s.panel, "Switch the status off");
        QVERIFY(s.loop(meadow).status == "");
        QCOMPARE(placeholderIn(s.panel, "status"), "switched off");
        click(s.panel, "Inherit the status");
        QVERIFY(!s.loop(meadow).status);
        fill(s.panel, "status", "Here");
        QVERIFY(s.loop(meadow).status == "Here");

        s.document.select({meadow, castle});
        QCOMPARE(placeholderIn(s.panel, "status"), "Mixed");
        click(s.panel, "Remove the status");
        QVERIFY(!s.loop(meadow).status);
        QCOMPARE(placeholderIn(s.panel, "status"), "from stages: Outside");
    }

    void followsTheColourPickerAsOneStep() {
        Fixture s;
        click(s.panel, "Theme");
        for (const bool accepts : {false, true}) {
            inDialog(s, "Pick the panel colour", [&](QDialog& dialog) {
                auto& picker = dynamic_cast<QColorDialog&>(dialog);
                picker.setCurrentColor(Qt::red);
                QVERIFY(s.game().theme.panel == "#ff0000");
                picker.setCurrentColor({1, 2, 3, 128});
                dialog.done(accepts);
            });
            QCOMPARE(s.steps(), accepts ? 1 : 0);
            QCOMPARE(s.game().theme.panel.value_or(""), accepts ? "#01020380" : "");
        }
    }

    void choosesAReadyThemeByItsPicture() {
        Fixture s({paused});
        click(s.panel, "Look and sound");
        QSet<QRgb> looks;
        inDialog(s, "Choose a theme", [&](QDialog& dialog) {
            const QAbstractItemView& list = *listIn(dialog, "gallery");
            const QImage all = list.viewport()->grab().toImage();
            for (int row = 0; row < list.model()->rowCount(); ++row) {
                const QRect tile = list.visualRect(list.model()->index(row, 0)).adjusted(10, 10, -10, -30);
                looks << all.copy(tile)
                             .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                             .pixel(0, 0);
            }
            clickRow(dialog, "gallery", 1);
            dialog.accept();
        });
        QCOMPARE(looks.size(), std::ssize(readyThemes()));
        QVERIFY(s.loop(paused).theme.panel == readyThemes()[1].theme.panel);
        QCOMPARE(s.steps(), 1);
        click(s.panel, "Remove the theme");
        QVERIFY(s.loop(paused).theme == ThemeFields{});
    }

    void typingFindsAFileInAFolder() {
        QWidget parent;
        const Gallery gallery(parent, "Choose", {"art/dawn.jpg", "art/lineup.jpg", "art/night.jpg"});
        QTest::keyClicks(&gallery.list(), "ni");
        QCOMPARE(gallery.row(), 2);
    }

    void editsCheckpointsAndSettings() {
        Fixture s({paused});
        click(s.panel, "Saves and settings");
        for (const char* flag :
             {"checkpoint", "controls setting", "music setting", "sound setting", "sound setting"})
            click(s.panel, flag);
        QVERIFY(s.loop(paused).checkpoint);
        QVERIFY(s.loop(paused).settings == (std::vector{Setting::Music, Setting::Controls}));
        s.document.select({stages});
        click(s.panel, "checkpoint");
        QVERIFY(s.game().groups[0].checkpoint);
    }

    void clearsFormerNames() {
        Fixture s;
        Game game = twoStages();
        game.version = 2;
        game.loops.update(0, [](Loop& loop) {
            loop.formerly = {"intro"};
            loop.variables[0].formerly = {"men"};
        });
        s.document.reset(game, {});
        s.document.select({title});
        click(s.panel, "Saves and settings");
        click(s.panel, "Forget the former names");
        QVERIFY(s.loop(title).formerly.empty());
        click(s.panel, "Variables");
        click(s.panel, "Forget the former names");
        QVERIFY(s.loop(title).variables[0].formerly.empty());
        QVERIFY(allShown(s.panel, "Forget the former names").isEmpty());
    }

    void editsATransitionsNewFields() {
        Fixture s({paused.transitionAt(0)});
        for (const char* button : {"Look and sound", "Saves", "reset", "erase", "Add an area"})
            click(s.panel, button);
        for (const auto& [field, text] : {std::pair{"chance", "12.5 %"},
                                          {"area x", "1"},
                                          {"area y", "2"},
                                          {"area width", "30"},
                                          {"area height", "40"}})
            fill(s.panel, field, text);
        const Transition edited = s.transition(paused, 0);
        QVERIFY(edited.chance == 12.5 && edited.reset && edited.erase);
        QVERIFY(edited.area == (Box{1, 2, 30, 40}));
        QVERIFY(readGame(Source("game", writeGame(s.game()))) == s.game());

        fill(s.panel, "chance", "0");
        QVERIFY(reasonsIn(s.panel).contains("above 0"));
        fill(s.panel, "chance", "100");
        click(s.panel, "Remove the area");
        choose(s.panel, "verb", "load");
        const Transition loading = s.transition(paused, 0);
        QVERIFY(loading.verb == Verb::Load && !loading.chance && !loading.area && !loading.reset &&
                !loading.erase);
    }

    void summarisesLinesAndAsksForTheirPane() {
        Fixture s({title});
        s.document.edit("Write", [](Game& game) {
            game.loops.update(0, [](Loop& loop) { loop.lines = {{"Smith", "Hello."}, {"", "He nods."}}; });
        });
        QCOMPARE(shown(s.panel, "lines")->accessibleDescription(), "2 lines · Smith: Hello.");
        const QSignalSpy requests(&s.document, &Document::dialogueRequested);
        click(s.panel, "lines");
        QCOMPARE(requests.size(), 1);
    }
};

QTEST_MAIN(LookTest)
#include "look_test.moc"
