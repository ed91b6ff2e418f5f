#pragma once

#include <QString>

// What the random user has done. Its last lines are printed if the program fails, crashes or hangs.

namespace loopgraph::test {

void startActionLog();
/// Prints the counts. A warning of Qt's fails the run only now, so that a long one shows all that it meets.
void finishActionLog();

/// Begins an action, which must end within two minutes.
void beginAction(const char* kind);
void logDetail(const QString& detail);
/// Counts an outcome of the actions.
void countOutcome(const QString& outcome);
int countOf(const QString& outcome);

[[noreturn]] void fail(const QString& reason);

}  // namespace loopgraph::test
