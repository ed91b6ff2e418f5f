#include "editor/document/background.hpp"

#include <utility>

namespace loopgraph {

void Background::Job::report(std::function<void()> news) const {
    QMetaObject::invokeMethod(&home, [token = stop, news = std::move(news)] {
        if (!token.stop_requested()) news();
    });
}

Background::Background() {
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowestPriority);
}

Background::~Background() {
    cancel();
    worker_.waitForDone();
}

void Background::start(std::function<void(const Job&)> work) {
    cancel();
    cancel_ = {};
    worker_.start([work = std::move(work), job = Job{cancel_.get_token(), *this}] {
        if (!job.stop.stop_requested()) work(job);
    });
}

}  // namespace loopgraph
