#include "editor/document/background_worker.hpp"

#include <utility>

namespace loopgraph {

void BackgroundWorker::Job::report(std::function<void()> callback) const {
    QMetaObject::invokeMethod(&receiver, [token = stop, callback = std::move(callback)] {
        if (!token.stop_requested()) callback();
    });
}

BackgroundWorker::BackgroundWorker() {
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowestPriority);
}

BackgroundWorker::~BackgroundWorker() {
    cancel();
    worker_.waitForDone();
}

void BackgroundWorker::start(std::function<void(const Job&)> work) {
    cancel();
    cancel_ = {};
    worker_.start([work = std::move(work), job = Job{cancel_.get_token(), *this}] {
        if (!job.stop.stop_requested()) work(job);
    });
}

}  // namespace loopgraph
