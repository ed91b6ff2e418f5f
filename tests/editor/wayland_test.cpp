// The real programs under a Wayland compositor, which has a window on the test's own display.

#include <QFile>
#include <QGuiApplication>
#include <QPixmap>
#include <QScreen>

#include "tests/support/running.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace loopgraph::test;

namespace {

constexpr std::string_view game = R"({"format": "loopgraph", "version": 1, "start": "a",
    "loops": [{"id": "a", "script": "a.lua", "position": [0, 0]}]})";
constexpr std::string_view script = R"(function draw() gfx.rect(0, 0, 640, 360, '#ff00ff') end
    function event(e) if e.type == 'press' then log(e.key) end end)";

}  // namespace

class WaylandTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;
    std::optional<Running> weston_;
    const QStringList onWayland_{"-u", "DISPLAY", "WAYLAND_DISPLAY=test", "QT_QPA_PLATFORM=wayland"};

    QString path(std::string_view name) const { return QString::fromStdString(folder_.path(name)); }

    /// It does that again until the check holds, because nothing tells when a window has the keyboard.
    [[nodiscard]] static bool afterTyping(const QString& command, const std::function<bool()>& check) {
        const auto holds = [&] {
            return QProcess::execute("xdotool", command.split(' ')) == 0 && QTest::qWaitFor(check, 5000);
        };
        return QTest::qWaitFor(holds, patience);
    }

private slots:
    void initTestCase() {
        folder_.write("game.loops.json", game);
        folder_.write("a.lua", script);
        QCOMPARE(QProcess::execute("setxkbmap", {"fr"}), 0);
        weston_.emplace(QStringList{"--backend=x11-backend.so", "--use-pixman", "--no-config",
                                    "--socket=test", "--width=1400", "--height=900"},
                        QStringList(), "/usr/bin/weston");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + "/test"), patience);
    }

    void cleanupTestCase() {
        weston_->signal(SIGTERM);
        QCOMPARE(weston_->status(), 0);
    }

    void theGamePaneShowsTheGame() {
        const Running editor({path("game.loops.json")}, onWayland_, "loopgraph-editor");
        QVERIFY(afterTyping("mousemove 700 450 key F5", [] {
            const QImage screen =
                QGuiApplication::primaryScreen()->grabWindow(0, 0, 0, 1400, 900).toImage().scaled(70, 45);
            int shown = 0;
            for (int at = 0; at < 70 * 45; ++at) shown += screen.pixelColor(at % 70, at / 70) == Qt::magenta;
            return shown > 50;
        }));
    }

    void aKeyKeepsItsNameUnderShift() {
        Running player({path("game.loops.json"), "--trace"}, onWayland_);
        // On a French keyboard, the comma is where a US keyboard has M.
        QVERIFY(afterTyping("mousemove 700 450 keydown 50 key 58 keyup 50",
                            [&] { return player.output().contains("Comma"); }));
        QVERIFY(!player.output().contains("\"M\""));
    }
};

QTEST_MAIN(WaylandTest)
#include "wayland_test.moc"
