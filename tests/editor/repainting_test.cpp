// After an edit the window repaints only what has changed, which must leave nothing stale.

#include <random>

#include <QApplication>
#include <QPaintEvent>
#include <QScreen>

#include "editor/findings/live_check.hpp"
#include "tests/editor/editor_driver.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

class PaintedArea final : public QObject {
public:
    explicit PaintedArea(QWidget& widget) { widget.installEventFilter(this); }

    QRect rect;

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) rect |= static_cast<QPaintEvent*>(event)->rect();
        return false;
    }
};

QImage onScreen(const QWidget& widget) {
    for (int round = 0; round < 4; ++round) QTest::qWait(1);
    const QPoint corner = widget.mapTo(widget.window(), QPoint());
    return widget.screen()
        ->grabWindow(widget.window()->winId(), corner.x(), corner.y(), widget.width(), widget.height())
        .toImage();
}

/// Clipping changes antialiased edges a little.
int stalePixelsOf(QWidget& widget) {
    const QImage shown = onScreen(widget);
    widget.repaint();
    const QImage fresh = onScreen(widget);
    int stale = 0;
    for (int y = 0; y < shown.height(); ++y) {
        for (int x = 0; x < shown.width(); ++x)
            stale += std::abs(qGray(shown.pixel(x, y)) - qGray(fresh.pixel(x, y))) > 24;
    }
    return stale;
}

void waitForCheck(const EditorDriver& editor) {
    QTRY_VERIFY_WITH_TIMEOUT(!editor.document().findChild<LiveCheck*>()->isBusy(), 60'000);
}

void editAtRandom(Loop& loop, std::mt19937& random) {
    const std::string words =
        std::string("gold > 1 and hp < 50 or pass and chapter == 2").substr(0, random() % 46);
    Transition& transition = loop.transitions[random() % loop.transitions.size()];
    switch (random() % 6) {
        case 0: loop.label = words; break;
        case 1: loop.text = words; break;
        case 2: loop.kind = loop.kind == LoopKind::Menu ? LoopKind::Stage : LoopKind::Menu; break;
        case 3: transition.label = words; break;
        default: transition.guard = words;
    }
}

}  // namespace

class RepaintingTest : public QObject {
    Q_OBJECT

private slots:
    void editsLeaveNothingStale_data() {
        QTest::addColumn<double>("zoom");
        for (const double zoom : {0.2, 0.45, 1.0}) QTest::addRow("%g", zoom) << zoom;
    }

    void editsLeaveNothingStale() {
        QFETCH(double, zoom);
        EditorDriver editor;
        editor.openCopy("tests/cases/large/rpg.loops.json");
        // With an error the check is quick, and still marks each faulty guard.
        editor.document().edit("Break", [](Game& game) { game.start = "nowhere"; });
        std::mt19937 random(7);
        for (int round = 0; round < 4; ++round) {
            const Place loop = Place::loop(random() % editor.game().loops.size());
            if (editor.game().loops[loop.index].transitions.empty()) continue;
            editor.document().select({round % 2 == 0 ? loop : loop.transitionAt(0)});
            const QPointF centre = editor.canvas().diagram().rectOf(loop).center();
            editor.canvas().setCamera({centre - editor.canvas().rect().center() / zoom, zoom});
            for (int edit = 0; edit < 6; ++edit) {
                editor.document().edit("Edit", [&](Game& game) {
                    game.loops.update(loop.index, [&](Loop& edited) { editAtRandom(edited, random); });
                });
                waitForCheck(editor);
                QTest::qWait(160);  // The minimap lags behind.
                QCOMPARE(stalePixelsOf(editor.canvas()), 0);
                QCOMPARE(stalePixelsOf(*editor.find("outline")), 0);
            }
        }
    }

    void aLetterOfDialogueRepaintsOnlyItsBoxAndNoRowOfTheOutline() {
        EditorDriver editor;
        editor.openCopy("tests/cases/large/metroidvania.loops.json");
        const auto write = [&](const std::string& text) {
            editor.document().edit("Write", [&](Game& game) {
                game.loops.update(5, [&](Loop& loop) { loop.lines = {{.text = text}}; });
            });
            waitForCheck(editor);
            QTest::qWait(200);
        };
        editor.document().goTo(Place::loop(5));
        write("A");
        PaintedArea canvas(editor.canvas());
        PaintedArea outline(*editor.find("outline"));
        write("Ah");
        const QRectF box = editor.canvas().camera().toView(editor.canvas().diagram().rectOf(Place::loop(5)));
        QVERIFY(QRectF(canvas.rect).contains(box));
        QVERIFY(box.adjusted(-40, -40, 40, 40).contains(canvas.rect));
        QVERIFY(outline.rect.isNull());
    }
};

QTEST_MAIN(RepaintingTest)
#include "repainting_test.moc"
