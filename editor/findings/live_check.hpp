#pragma once

#include <algorithm>
#include <memory>

#include <QObject>

#include "core/check/check.hpp"
#include "editor/document/background_worker.hpp"

class QTimer;

namespace loopgraph {

class Document;

/// The budget that follows one which was not enough.
inline double longerThan(double seconds) {
    return std::max(seconds * 6, CheckOptions{}.seconds);
}

/// Checks a snapshot of the document in the background after each edit. The next edit cancels it.
class LiveCheck final : public QObject {
    Q_OBJECT

public:
    /// The places of the report are those of that game, which the document may have changed since.
    struct CheckedGame {
        Game game;
        CheckReport report;
        double seconds = 0;  ///< The budget that it had.
    };

    explicit LiveCheck(Document& document);

    const CheckedGame& result() const { return *result_; }
    /// For another thread.
    std::shared_ptr<const CheckedGame> sharedResult() const { return result_; }
    /// Whether the result is out of date, and another on its way.
    bool isBusy() const { return busy_; }

    /// Checks the game again with that budget. After an edit it is the usual one again.
    void searchFor(double seconds);

signals:
    /// The game or one of its files has changed in a way that may change how it plays.
    void outdated();
    /// A check has begun to take long enough for a user to notice.
    void progressed(double seconds);
    void finished();

private:
    void restart();

    Document& document_;
    Game checked_;
    std::shared_ptr<const CheckedGame> result_ = std::make_shared<CheckedGame>();
    QTimer* pause_;
    bool busy_ = false;
    BackgroundWorker background_;
};

}  // namespace loopgraph
