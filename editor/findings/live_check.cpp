#include "editor/findings/live_check.hpp"

#include <QTimer>

#include "core/edit/relations.hpp"
#include "editor/document/document.hpp"

namespace loopgraph {

LiveCheck::LiveCheck(Document& document) : document_(document), pause_(new QTimer(this)) {
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowestPriority);
    // Half-typed words are not worth a finding.
    pause_->setInterval(120);
    pause_->setSingleShot(true);
    connect(pause_, &QTimer::timeout, this, &LiveCheck::start);
    connect(&document, &Document::pathChanged, this, &LiveCheck::restart);
    connect(&document, &Document::filesChanged, this, &LiveCheck::restart);
    connect(&document, &Document::changed, this, [this] {
        if (!playAlike(checked_, document_.game())) restart();
    });
    restart();
}

LiveCheck::~LiveCheck() {
    cancel_.request_stop();
    worker_.waitForDone();
}

void LiveCheck::restart() {
    cancel_.request_stop();
    checked_ = document_.game();
    busy_ = true;
    pause_->start();
}

void LiveCheck::start() {
    cancel_ = {};
    worker_.start([this, game = checked_, files = document_.files(), stop = cancel_.get_token()] {
        const auto unlessCancelled = [&](auto deliver) {
            QMetaObject::invokeMethod(this, [stop, deliver] {
                if (!stop.stop_requested()) deliver();
            });
        };
        CheckOptions options;
        options.stop = stop;
        options.progress = [&](std::size_t states) {
            unlessCancelled([this, states] { emit progressed(states); });
        };
        const auto result = std::make_shared<const Result>(Result{game, check(game, *files, options)});
        unlessCancelled([this, result] {
            result_ = result;
            busy_ = false;
            emit finished();
        });
    });
}

}  // namespace loopgraph
