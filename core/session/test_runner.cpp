#include "core/session/test_runner.hpp"

namespace loopgraph {

TestRunner::TestRunner(LoadedGame game, SessionOptions options)
    : game_(std::move(game)), options_(std::move(options)), fired_(game_.program->rules.size()) {}

TestResult TestRunner::run(const Play& play, const std::function<bool()>& goesOn) {
    options_.play = play;
    options_.observers = {this};
    Session session({game_.program, game_.files, play.name}, options_);
    while ((!goesOn || goesOn()) && session.step()) session.compose(1, Microseconds(0));
    return {session.playbackFailure(), session.run().halt()};
}

void TestRunner::happened(const TraceEvent& event) {
    if (event.kind == TraceKind::Fire) fired_[event.rule] = true;
}

}  // namespace loopgraph
