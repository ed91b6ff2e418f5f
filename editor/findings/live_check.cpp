#include "editor/findings/live_check.hpp"

#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

/// In milliseconds. Waiting avoids findings about half-typed words.
constexpr int pauseInTyping = 120;

}  // namespace

LiveCheck::LiveCheck(Document& document)
    : QObject(&document),
      document_(document),
      pause_(makeDelay(this, pauseInTyping, [this] { searchFor(CheckOptions{}.seconds); })) {
    connect(&document, &Document::pathChanged, this, &LiveCheck::restart);
    connect(&document, &Document::filesChanged, this, &LiveCheck::restart);
    connect(&document, &Document::changed, this, [this] {
        if (!playAlike(checked_, document_.game())) restart();
    });
    restart();
}

void LiveCheck::restart() {
    background_.cancel();
    checked_ = document_.game();
    busy_ = true;
    pause_->start();
    emit outdated();
}

void LiveCheck::searchFor(double seconds) {
    pause_->stop();
    background_.start([this, seconds, game = checked_,
                       files = document_.files()](const BackgroundWorker::Job& job) {
        const auto progress = [&](double spent) { job.report([this, spent] { emit progressed(spent); }); };
        const auto result = std::make_shared<const CheckedGame>(CheckedGame{
            game, check(game, *files, {.seconds = seconds, .stop = job.stop, .progress = progress}),
            seconds});
        job.report([this, result] {
            result_ = result;
            busy_ = false;
            emit finished();
        });
    });
}

}  // namespace loopgraph
