// A random user works in the real editor.
//
//     tests/support/with-display build/test-bin/test_random_user_editor [ACTIONS [SEED]]

#include <cstdio>

#include <QApplication>
#include <QDesktopServices>
#include <QDrag>
#include <QTemporaryDir>
#include <QThread>
#include <QTimer>

#include "tests/random_user/action_log.hpp"
#include "tests/random_user/random_user.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

/// Keeps settings and saves in the scratch folder, and leaves no program to be found.
void confineTo(const QTemporaryDir& scratch) {
    for (const char* folder :
         {"HOME", "PATH", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(folder, QFile::encodeName(scratch.path()));
    qunsetenv("XDG_CURRENT_DESKTOP");
    qputenv("SDL_AUDIODRIVER", "dummy");
    QDir::setCurrent(scratch.path());
}

/// Painting takes most of an action's time, so most actions are done without it.
class PaintSuppressor final : public QObject {
public:
    PaintSuppressor() { qApp->installEventFilter(this); }

    void setActive(bool active) {
        isActive_ = active;
        if (active) return;
        for (QObject* window : std::exchange(unpainted_, {})) {
            if (window) QApplication::postEvent(window, new QEvent(QEvent::UpdateRequest));
        }
    }

private:
    bool eventFilter(QObject* receiver, QEvent* event) override {
        // Not the game's own window: it goes on only as it is painted.
        const bool waits =
            isActive_ && event->type() == QEvent::UpdateRequest && qobject_cast<MainWindow*>(receiver);
        if (waits) unpainted_ << receiver;
        return waits;
    }

    QList<QPointer<QObject>> unpainted_;
    bool isActive_ = false;
};

/// Null if there is none. A user who got stuck somewhere would prove nothing.
const char* tooRareOutcome(int actions) {
    for (const auto& [outcome, actionsForOne] : {std::pair{"edits", 20},
                                                 {"undos", 100},
                                                 {"play-tests", 750},
                                                 {"transitions fired", 1500},
                                                 {"seeks backwards", 1500},
                                                 {"saves read back", 750},
                                                 {"files undone to their first bytes", 1500},
                                                 {"edits: Add Area", 1500},
                                                 {"edits: Write Dialogue", 300},
                                                 {"edits: Show Storyboard", 1500},
                                                 {"edits: Choose Theme", 1500},
                                                 {"edits: Drop File", 1500},
                                                 {"edits: Add Rule", 1500},
                                                 {"edits: Add Continue", 1500},
                                                 {"edits: Add Options", 1500},
                                                 {"questions answered", 1500},
                                                 {"fixes applied", 1500},
                                                 {"advances of a watched host", 1500}}) {
        if (countOf(outcome) < actions / actionsForOne) return outcome;
    }
    return nullptr;
}

}  // namespace

/// Acts from the event loop, so that it goes on in that of a dialog.
class ActionScheduler final : public QObject {
    Q_OBJECT

public:
    ActionScheduler(RandomUser& user, int actions) : user_(user), actions_(actions) {
        QTimer::singleShot(0, this, &ActionScheduler::tick);
    }

public slots:
    /// Stands in for the desktop.
    static void openUrl(const QUrl& /*url*/) { countOutcome("files handed to the desktop"); }

private:
    void tick() {
        QTimer::singleShot(1, this, &ActionScheduler::tick);
        // Dragged text waits in a loop of Qt's for the release, which the action that started it cannot send.
        QDrag::cancel();
        const int level = thread()->loopLevel();
        const bool isAsked = QApplication::activeModalWidget() || QApplication::activePopupWidget();
        if (level <= busyLevel_ || (level > 1 && !isAsked)) return;
        // The outcomes depend on timing too, so a run goes on for those that it still lacks.
        const bool isDone = done_ >= actions_ && (!tooRareOutcome(actions_) || done_ >= 5 * actions_);
        if (isDone && level == 1) return QApplication::exit();
        if (++done_ % 10'000 == 0) {
            std::printf("%d actions\n", done_);
            std::fflush(stdout);
        }
        paintSuppressor_.setActive(done_ % 5 != 0);
        const int outer = std::exchange(busyLevel_, level);
        user_.act();
        busyLevel_ = outer;
    }

    RandomUser& user_;
    PaintSuppressor paintSuppressor_;
    int actions_;
    int done_ = 0;
    int busyLevel_ = 0;
};

int main(int argc, char** argv) {
    const int actions = argc > 1 ? QByteArray(argv[1]).toInt() : 1500;
    const unsigned seed = argc > 2 ? QByteArray(argv[2]).toUInt() : 1;
    const QTemporaryDir scratch;
    confineTo(scratch);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("loopgraph");
    QApplication::setQuitOnLastWindowClosed(false);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    startActionLog();

    EditorFixture fixture(scratch.path());
    RandomUser user(fixture, seed);
    ActionScheduler schedule(user, actions);
    for (const char* scheme : {"file", "http", "https"})
        QDesktopServices::setUrlHandler(scheme, &schedule, "openUrl");
    QApplication::exec();
    for (const char* scheme : {"file", "http", "https"}) QDesktopServices::unsetUrlHandler(scheme);

    finishActionLog();
    if (const char* outcome = tooRareOutcome(actions)) fail(QString("There were too few %1.").arg(outcome));
    std::printf("%d actions with seed %u, and nothing went wrong.\n", actions, seed);
}

#include "editor_test.moc"
