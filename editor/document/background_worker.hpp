#pragma once

#include <functional>
#include <stop_token>

#include <QThreadPool>

namespace loopgraph {

/// Does one job at a time off the interface's thread. A cancelled job reports nothing more.
class BackgroundWorker final : public QObject {
public:
    struct Job {
        /// Has the interface's thread call `callback`, unless the job is cancelled by then.
        void report(std::function<void()> callback) const;

        std::stop_token stop;
        QObject& receiver;
    };

    BackgroundWorker();
    /// Cancels the job, and waits for it.
    ~BackgroundWorker() override;

    /// Cancels the one before.
    void start(std::function<void(const Job&)> work);
    void cancel() { cancel_.request_stop(); }

private:
    std::stop_source cancel_;
    QThreadPool worker_;
};

}  // namespace loopgraph
