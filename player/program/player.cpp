#include "player/program/player.hpp"

#include <array>
#include <csignal>
#include <filesystem>

#include <QApplication>
#include <QBuffer>
#include <QElapsedTimer>
#include <QFile>
#include <QRandomGenerator>
#include <QScreen>
#include <QSocketNotifier>
#include <QTimer>

#include <fcntl.h>
#include <unistd.h>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/disk/save.hpp"
#include "core/model/text.hpp"
#include "core/play/recorder.hpp"
#include "core/ui/frame_builder.hpp"
#include "player/game_view.hpp"
#include "player/open_gl.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using cli::Status;
using std::chrono::milliseconds;

/// A recording is wanted most when the player has crashed or had to be killed.
constexpr milliseconds recordingDelay = 2s;

/// Gives a descriptor that can be read once SIGINT or SIGTERM has come.
int watchForTermination() {
    static std::array<int, 2> ends{-1, -1};
    if (::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) return -1;
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) {
            const int before = errno;
            [[maybe_unused]] const ssize_t written = ::write(ends[1], "", 1);
            errno = before;
        });
    }
    return ends[0];
}

/// Finds out before the game, and not after it, that a result cannot be written or would harm an input.
void requireWritable(const std::string& path, const PlayerOptions& options) {
    std::error_code error;
    if (fs::equivalent(path, options.game, error) || fs::equivalent(path, options.play.value_or(""), error))
        throw FileError(concat(path, ": Cannot write there: the player reads that file."));
    const bool exists = fs::exists(path, error);
    if (path.empty() || (exists && !fs::is_regular_file(path, error)))
        throw FileError(concat(path, ": Cannot write there: it is no ordinary file."));
    const fs::path folder = fs::weakly_canonical(fs::absolute(path, error), error).parent_path();
    if (::access(folder.c_str(), W_OK) != 0 || (exists && ::access(path.c_str(), W_OK) != 0))
        throw FileError(
            concat(path, ": Cannot write the file: ", std::generic_category().message(errno), "."));
}

/// The largest whole multiple of the game's screen that sits well on the display, if there is one.
QSize windowSizeFor(const Screen& screen, QSize display) {
    const QSize size(screen.width, screen.height);
    const QSize room = (display * 0.95).boundedTo({1600, 1000});
    const int times = std::min(room.width() / size.width(), room.height() / size.height());
    return (times > 0 ? size * times : size.scaled(room, Qt::KeepAspectRatio)).expandedTo({160, 90});
}

/// Flushes the trace line by line. Output that fails ends the game, since nothing may be thrown through Qt.
class LiveReporter final : public RunObserver {
public:
    explicit LiveReporter(const PlayerOptions& options) : reporter_(options.game, options.trace) {}

    void happened(const TraceEvent& traceEvent) override {
        if (failure) return;
        try {
            reporter_.happened(traceEvent);
            cli::flushOutput();
        } catch (const FileError& error) {
            failure = error.what();
            QCoreApplication::exit();
        }
    }

    std::optional<std::string> failure;

private:
    cli::RunReporter reporter_;
};

class Player {
public:
    Player(const PlayerOptions& options, std::shared_ptr<const Program> program, std::optional<Play> play)
        : options_(options), program_(std::move(program)), play_(std::move(play)), reporter_(options) {
        if (!play_) save_ = std::make_shared<Save>(saveLocationOf(program_->game, options_.game), cli::tell);
        recordingTimer_.setSingleShot(true);
        recordingTimer_.callOnTimeout([this] { keepRecording(); });
        QObject::connect(&view_, &GameView::framed, [this] { countFrame(); });
        QObject::connect(&view_, &GameView::ended, [this] { conclude(); });
        QObject::connect(&view_, &GameView::dismissed, [this] { leave(); });
        QObject::connect(&view_, &GameView::fullScreenToggled,
                         [this] { view_.setWindowState(view_.windowState() ^ Qt::WindowFullScreen); });
        view_.setStandsAlone(true);
        view_.setWindowTitle(
            QString::fromStdString(titleOf(program_->game, options_.game)).replace("[*]", "[*][*]"));
        view_.setMinimumSize(160, 90);
        view_.resize(windowSizeFor(program_->game.screen, view_.screen()->availableSize()));
    }

    Status run() {
        options_.fullScreen ? view_.showFullScreen() : view_.show();
        view_.setFocus();
        play_ ? view_.replay(program_, runOptions(), *play_) : view_.play(program_, runOptions());
        if (!reporter_.failure) QApplication::exec();
        // The end of a play file leaves the stack as it stands.
        if (!hasEnded_) view_.stop();
        return finish();
    }

private:
    RunOptions runOptions() {
        RunOptions run = play_ ? optionsFor(*play_)
                               : RunOptions{.seed = QRandomGenerator::global()->generate(),
                                            .saved = save_->variables(),
                                            .store = save_};
        run.seed = options_.seed.value_or(run.seed);
        run.files = std::make_shared<GameFolder>(options_.game);
        run.bodies = options_.bodies;
        run.runBodies = !options_.noScripts;
        run.observers = {&reporter_};
        if (options_.record) {
            const SavedValues fitting =
                Run(program_, {.saved = run.saved, .runBodies = false}).variables().saved();
            run.observers.push_back(&recorder_.emplace(run.seed, fitting));
            run.store = recorder_->watch(run.store);
        }
        return run;
    }

    void countFrame() {
        if (frames_++ == 0) {
            sinceFirstFrame_.start();
            if (options_.seconds) leaveAfter(milliseconds(std::llround(*options_.seconds * 1e3)));
        }
        lastFrame_ = std::chrono::nanoseconds(sinceFirstFrame_.nsecsElapsed());
        if (recorder_ && !recordingTimer_.isActive()) recordingTimer_.start(recordingDelay);
        if (!options_.frames) return;
        // A game that waits for input would never get there.
        frames_ < *options_.frames ? view_.requestFrame() : leave();
    }

    void keepRecording() const {
        try {
            writeAtomically(*options_.record, recorder_->text());
        } catch (const FileError&) {
            // The write on quitting tries again, and tells.
        }
    }

    void conclude() {
        hasEnded_ = true;
        const bool isWatched = !play_ && !options_.seconds && !options_.frames;
        if (isWatched && view_.run()->halt()) return;
        if (!isWatched || view_.lastWords().empty()) return leave();
        leaveAfter(std::chrono::ceil<milliseconds>(readingTime(view_.lastWords())) + 2s);
    }

    void leaveAfter(milliseconds delay) {
        QTimer::singleShot(delay, Qt::PreciseTimer, &view_, [this] { leave(); });
    }

    /// Stops at once, since more frames could come before the event loop returns.
    void leave() {
        if (!hasEnded_) view_.stop();
        QCoreApplication::exit();
    }

    Status finish() {
        const Run& run = *view_.run();
        const std::optional<std::string> failure = view_.replayFailure();
        if (failure) cli::tell(*failure);
        Status status = failure || run.halt() ? Status::Failed : Status::Ok;
        const auto write = [&](const std::string& path, std::string_view bytes) {
            try {
                writeAtomically(path, bytes);
            } catch (const FileError& error) {
                cli::tell(error.what());
                status = Status::Refused;
            }
        };
        if (save_ && !save_->flush()) status = Status::Refused;
        if (recorder_) write(*options_.record, recorder_->text());
        if (options_.screenshot) {
            QBuffer png;
            view_.picture().convertToFormat(QImage::Format_RGB32).save(&png, "PNG");
            write(*options_.screenshot, png.data().toStdString());
        }
        if (reporter_.failure) throw FileError(*reporter_.failure);
        if (options_.stats) {
            cli::print(concat("{\"steps\": ", run.stepNumber(), ", \"frames\": ", frames_, ", \"seconds\": ",
                              QByteArray::number(lastFrame_.count(), 'f', 6).toStdString(), "}"));
        }
        return status;
    }

    const PlayerOptions& options_;
    std::shared_ptr<const Program> program_;
    std::optional<Play> play_;
    LiveReporter reporter_;
    std::optional<Recorder> recorder_;
    std::shared_ptr<Save> save_;
    QTimer recordingTimer_;
    GameView view_;
    QElapsedTimer sinceFirstFrame_;
    std::chrono::duration<double> lastFrame_{};
    std::int64_t frames_ = 0;
    bool hasEnded_ = false;
};

}  // namespace

Status playInWindow(const PlayerOptions& options) {
    std::shared_ptr<const Program> program = cli::loadProgram(options.game);
    if (!program) return Status::Failed;
    std::optional<Play> play;
    if (options.play)
        play = readPlay(*options.play == "-" ? readStandardInput() : readSource(*options.play), *program);
    for (const auto& path : {options.record, options.screenshot}) {
        if (path) requireWritable(*path, options);
    }

    const std::unique_ptr<QApplication> application = makeApplication(playerName);
    if (const auto reason = whyNoOpenGl()) {
        cli::tell(concat(playerName, ": ", reason->toStdString()));
        return Status::Refused;
    }
    QSocketNotifier termination(watchForTermination(), QSocketNotifier::Read);
    QObject::connect(&termination, &QSocketNotifier::activated, [] { QCoreApplication::exit(); });
    return Player(options, std::move(program), std::move(play)).run();
}

}  // namespace loopgraph
