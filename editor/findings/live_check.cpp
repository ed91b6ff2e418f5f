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
    : document_(document), pause_(makeDelay(this, pauseInTyping, &LiveCheck::start)) {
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
}

void LiveCheck::start() {
    background_.start([this, game = checked_, files = document_.files()](const BackgroundWorker::Job& job) {
        CheckOptions options;
        options.stop = job.stop;
        options.progress = [&](double seconds) { job.report([this, seconds] { emit progressed(seconds); }); };
        const auto result =
            std::make_shared<const CheckedGame>(CheckedGame{game, check(game, *files, options)});
        job.report([this, result] {
            result_ = result;
            busy_ = false;
            emit finished();
        });
    });
}

}  // namespace loopgraph
