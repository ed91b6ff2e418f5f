#include "player/program/player.hpp"

#include <array>
#include <csignal>
#include <future>

#include <QApplication>
#include <QRandomGenerator>
#include <QScreen>
#include <QSocketNotifier>
#include <QTimer>

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "player/game_view.hpp"
#include "player/open_gl.hpp"
#include "player/program/output_files.hpp"

namespace loopgraph {
namespace {

using namespace std::chrono_literals;
using cli::Status;
using std::chrono::milliseconds;

/// Gives a descriptor that can be read once SIGINT, SIGTERM or SIGHUP has come.
int watchForTermination() {
    static std::array<int, 2> ends{-1, -1};
    if (::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) return -1;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // Under nohup the game is meant to outlive its terminal.
        if (signal == SIGHUP && std::signal(signal, SIG_IGN) == SIG_IGN) continue;
        std::signal(signal, [](int) {
            const int before = errno;
            [[maybe_unused]] const ssize_t written = ::write(ends[1], "", 1);
            errno = before;
        });
    }
    return ends[0];
}

/// The largest whole multiple of the game's screen that sits well on the display, if there is one.
QSize windowSizeFor(const Screen& screen, QSize display) {
    const QSize size(screen.width, screen.height);
    const QSize room = (display * 0.95).boundedTo({1600, 1000});
    const int times = std::min(room.width() / size.width(), room.height() / size.height());
    return (times > 0 ? size * times : size.scaled(room, Qt::KeepAspectRatio)).expandedTo({160, 90});
}

/// Output that fails ends the game, since nothing may be thrown through Qt.
void printTrace(std::string_view line, std::optional<std::string>& outputError) {
    if (outputError) return;
    try {
        cli::print(line);
        cli::flushOutput();
    } catch (const FileError& error) {
        outputError = error.what();
        QCoreApplication::exit();
    }
}

std::shared_ptr<Session> startSession(const PlayerOptions& options, const LoadedGame& game,
                                      std::optional<Play> play, std::optional<std::string>& outputError) {
    SessionOptions session{.seed = options.seed,
                           .bodies = options.bodies,
                           .runBodies = !options.noScripts,
                           .play = std::move(play),
                           .save = saveLocationOf(game.program->game, game.path),
                           .recordTo = options.record.value_or(""),
                           .endMode = EndMode::CloseWindow,
                           .showsHints = options.hints,
                           .onWarning = cli::printMessage};
    if (!session.seed && !session.play) session.seed = QRandomGenerator::global()->generate();
    if (options.trace)
        session.onTrace = [&outputError](std::string_view line) { printTrace(line, outputError); };
    return std::make_shared<Session>(game, std::move(session));
}

class PlayerWindow {
public:
    PlayerWindow(const PlayerOptions& options, const LoadedGame& game, std::shared_ptr<Session> session)
        : options_(options), session_(std::move(session)) {
        QObject::connect(&view_, &GameView::frameAdvanced, [this] { countFrame(); });
        QObject::connect(&view_, &GameView::ended, [this] { onGameEnded(); });
        QObject::connect(&view_, &GameView::dismissed, [this] { leave(); });
        QObject::connect(&view_, &GameView::fullScreenToggled,
                         [this] { setFullScreen(!view_.isFullScreen()); });
        QObject::connect(&view_, &GameView::fullScreenChosen, [this](bool isOn) { setFullScreen(isOn); });
        view_.setWindowTitle(
            QString::fromStdString(titleOf(game.program->game, game.path)).replace("[*]", "[*][*]"));
        view_.setMinimumSize(160, 90);
        view_.resize(windowSizeFor(game.program->game.screen, view_.screen()->availableSize()));

        setFullScreen(options.fullScreen || session_->preferences().fullScreen);
        view_.show();
        view_.setFocus();
        view_.play(session_);
    }

    Status run(const std::optional<std::string>& outputError) {
        if (!outputError) QApplication::exec();
        leave();
        if (!session_->flush()) status_ = Status::Refused;
        if (options_.screenshot) writeScreenshot(*options_.screenshot, view_.picture());
        if (outputError) throw FileError(*outputError);
        if (options_.stats) {
            cli::print(concat("{\"steps\": ", session_->run().stepNumber(), ", \"frames\": ", frames_,
                              ", \"seconds\": ", QByteArray::number(seconds_.count(), 'f', 6).toStdString(),
                              "}"));
        }
        return status_;
    }

private:
    void setFullScreen(bool isOn) {
        view_.setWindowState(view_.windowState().setFlag(Qt::WindowFullScreen, isOn));
        view_.setFullScreen(isOn);
    }

    void countFrame() {
        // The game's clock stands still while its first picture loads, and so does this one.
        const Microseconds now = session_->clock(FrameLoop::now());
        if (frames_++ == 0) {
            firstFrame_ = now;
            if (options_.seconds) leaveWhenTimeIsUp();
        }
        seconds_ = now - firstFrame_;
        if (!options_.frames) return;
        // A game that waits for input would never get there.
        frames_ < *options_.frames ? view_.requestFrame() : leave();
    }

    void leaveWhenTimeIsUp() {
        const auto left = firstFrame_ + *options_.seconds * 1s - session_->clock(FrameLoop::now());
        QTimer::singleShot(std::max(std::chrono::ceil<milliseconds>(left), 0ms), Qt::PreciseTimer, &view_,
                           [this, left] { left > 0s ? leaveWhenTimeIsUp() : leave(); });
    }

    void onGameEnded() {
        reportEnd();
        const bool isWatched = !options_.play && !options_.seconds && !options_.frames;
        if (isWatched && session_->run().halt()) return;
        const std::string& finalText = session_->sceneBuilder().finalText();
        if (!isWatched) return leave();
        if (finalText.empty()) return leaveAfterEffects(FrameLoop::now() + 10s);
        QTimer::singleShot(std::chrono::ceil<milliseconds>(readingTime(finalText)) + 2s, &view_,
                           [this] { leave(); });
    }

    /// The sound of the last transition is heard to its end, with the window already gone.
    void leaveAfterEffects(Microseconds deadline) {
        if (!view_.isPlayingEffects() || FrameLoop::now() > deadline) return leave();
        view_.hide();
        QTimer::singleShot(50ms, &view_, [this, deadline] { leaveAfterEffects(deadline); });
    }

    /// Stops at once, since more frames could come before the event loop returns. The end of a play file
    /// leaves the stack as it stands.
    void leave() {
        if (!hasEnded_) view_.stop();
        reportEnd();
        QCoreApplication::exit();
    }

    void reportEnd() {
        if (std::exchange(hasEnded_, true)) return;
        status_ = cli::reportFailures(options_.game, session_->run().halt(), session_->playbackFailure());
    }

    const PlayerOptions& options_;
    std::shared_ptr<Session> session_;
    GameView view_;
    Microseconds firstFrame_{};
    std::chrono::duration<double> seconds_{};
    std::int64_t frames_ = 0;
    Status status_ = Status::Ok;
    bool hasEnded_ = false;
};

}  // namespace

Status playInWindow(const PlayerOptions& options) {
    const LoadedGame game = loadForPlaying(options.game, cli::printMessage);
    std::optional<Play> play;
    if (options.play) play = loadPlay(*options.play, *game.program);
    checkOutputFiles(options, game.program->game);

    const std::unique_ptr<QApplication> application = makeApplication(playerName);
    QSocketNotifier termination(watchForTermination(), QSocketNotifier::Read);
    QObject::connect(&termination, &QSocketNotifier::activated, [] { QCoreApplication::exit(); });
    // The first context loads the driver, which is slow, so the game starts meanwhile.
    auto openGlCheck = std::async(std::launch::async, [] {
        std::optional<QString> reason = whyNoOpenGl();
        malloc_trim(0);  // No other thread would reuse that context's memory.
        return reason;
    });
    std::optional<std::string> outputError;
    std::shared_ptr<Session> session = startSession(options, game, std::move(play), outputError);
    if (const auto reason = openGlCheck.get()) {
        cli::printMessage(concat(playerName, ": ", reason->toStdString()));
        return Status::Refused;
    }
    return PlayerWindow(options, game, std::move(session)).run(outputError);
}

}  // namespace loopgraph
