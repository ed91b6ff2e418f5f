#pragma once

#include <memory>

#include <QObject>

#include "core/check/check.hpp"
#include "editor/document/background_worker.hpp"

class QTimer;

namespace loopgraph {

class Document;

/// Checks a snapshot of the document in the background after each edit. The next edit cancels it.
class LiveCheck final : public QObject {
    Q_OBJECT

public:
    /// The places of the report are those of that game, which the document may have changed since.
    struct CheckedGame {
        Game game;
        CheckReport report;
    };

    explicit LiveCheck(Document& document);

    const CheckedGame& result() const { return *result_; }
    /// Whether the result is out of date, and another on its way.
    bool isBusy() const { return busy_; }

signals:
    /// A check has begun to take long enough for a user to notice.
    void progressed(double seconds);
    void finished();

private:
    void restart();
    void start();

    Document& document_;
    Game checked_;
    std::shared_ptr<const CheckedGame> result_ = std::make_shared<CheckedGame>();
    QTimer* pause_;
    bool busy_ = false;
    BackgroundWorker background_;
};

}  // namespace loopgraph
