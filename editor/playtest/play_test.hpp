#pragma once

#include <memory>

#include <QObject>

#include "editor/tools/debugger/debugger.hpp"
#include "editor/tools/edit/edit.hpp"

class QTimer;

namespace loopgraph {

class Document;
class GamePane;

/// Plays the document as it stands, under a debugger, and carries the play over each edit.
class PlayTest final : public QObject, private RunObserver {
    Q_OBJECT

public:
    PlayTest(Document& document, GamePane& pane);
    ~PlayTest() override;

    Document& document() const { return document_; }
    /// Null while nothing plays. Use command() to change it.
    const Debugger* debugger() const { return debugger_.get(); }

    /// The C++ bodies for the plays and tests that start from now on.
    void setBodies(Bodies bodies) { bodies_ = std::move(bodies); }
    /// For whoever is about to run them.
    const Bodies& bodies();
    /// As Debugger::keepPlayIn(), for this play and later ones.
    void keepPlayIn(const QString& path);
    const std::string& isolatedLoop() const { return isolatedLoop_; }

    // Each of these gives the reason if the game cannot be played.
    /// Given a loop, it starts there with nothing beneath it, and the variables of other loops are the
    /// game's.
    std::optional<QString> start(const std::string& isolatedLoop = {});
    std::optional<QString> open(const Source& playFile, Debugger::OpenMode opening);
    /// As Debugger::resume().
    std::optional<QString> resume(const Source& keptPlay, std::int64_t step, const std::string& isolatedLoop);
    /// Follows the host that records to that file.
    std::optional<QString> watch(const QString& path);
    void stop();
    /// As Debugger::restartLoop(), with the edits of the last moment too.
    void restartLoop();

    /// Calls `work(Debugger&)` if something plays, and shows what comes of it.
    template <class Work>
    void command(Work&& work) {
        if (!debugger_) return;
        std::invoke(work, *debugger_);
        show();
    }

    std::optional<QString> whyNotPlayable() const;
    /// Why a file of this play would not pass as a test of the document.
    std::optional<QString> whyNotATest() const;
    /// Why the play is not that of the document, if it is not.
    const QString& outdatedReason() const { return outdatedReason_; }
    /// Where a loop or a transition of the running game is in the document.
    std::optional<Place> placeInDocument(const Place& running) const;

    /// Loops and transitions of the document. They outlast a play.
    const Selection& breakpoints() const { return breakpoints_; }
    void toggleBreakpoints(const Selection& places);
    const std::vector<std::string>& conditions() const { return conditions_; }
    void setConditions(std::vector<std::string> conditions);

signals:
    /// They may crash, so what must outlast that should be written now.
    void bodiesWillRun();
    void started();
    /// Its loops have yet to be ended.
    void stopping();
    void stopped();
    void loopRestarted();
    /// The run or the debugger is in another state. While the game runs freely, a few times a second.
    void changed();
    void stackChanged();
    void fired(loopgraph::TransitionId rule);
    void traced(const QString& line);
    void halted(const loopgraph::Halt& halt);

private:
    void happened(const TraceEvent& event) override;

    /// Calls `prepare` on the new debugger before anything is shown of it.
    std::optional<QString> startWith(const std::string& isolatedLoop,
                                     const std::function<void(Debugger&)>& prepare);
    void followDocument();
    void applyEdits();
    void applyBreakpoints();
    void show();
    void continueWork();
    void followHost();
    Pace advanceTo(Microseconds now);
    void emitChanged();

    Document& document_;
    GamePane& pane_;
    Bodies bodies_;
    std::string playFile_;
    std::unique_ptr<Debugger> debugger_;
    std::weak_ptr<Session> shown_;
    const Program* breakpointsProgram_ = nullptr;
    Game breakpointsGame_;  // The document that the breakpoints are places of.
    Game playedGame_;       // The document that was last handed to the debugger.
    Selection breakpoints_;
    std::vector<std::string> conditions_;
    std::string isolatedLoop_;
    QString outdatedReason_;
    QTimer* workTimer_;
    QTimer* editTimer_;
    QTimer* refreshTimer_;
    QTimer* watchTimer_;
    bool haltAnnounced_ = false;
};

}  // namespace loopgraph
