#pragma once

#include <memory>
#include <stop_token>

#include <QObject>
#include <QThreadPool>

#include "core/check/check.hpp"

class QTimer;

namespace loopgraph {

class Document;

/// Checks the document after each edit, on a snapshot and off the interface's thread. The next edit cancels
/// it.
class LiveCheck final : public QObject {
    Q_OBJECT

public:
    /// The places of the report are those of that game, which the document may have left behind.
    struct Result {
        Game game;
        CheckReport report;
    };

    explicit LiveCheck(Document& document);
    ~LiveCheck() override;

    const Result& result() const { return *result_; }
    /// Whether the result is out of date, and another on its way.
    bool isBusy() const { return busy_; }

    /// For when the files beside the game may have changed.
    void restart();

signals:
    /// A check has begun to take long enough for a user to notice.
    void progressed(qulonglong states);
    void finished();

private:
    void start();

    Document& document_;
    Game checked_;
    std::shared_ptr<const Result> result_ = std::make_shared<Result>();
    QTimer* pause_;
    std::stop_source cancel_;
    bool busy_ = false;
    QThreadPool worker_;
};

}  // namespace loopgraph
