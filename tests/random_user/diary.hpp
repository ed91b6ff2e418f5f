#pragma once

#include <QString>

// What the random user has done. Its last lines are printed if the program fails, crashes or hangs.

namespace loopgraph::test {

/// From now on a warning of Qt's is a failure too.
void openDiary();

/// Begins an action, which must end within two minutes.
void beginAction(const char* kind);
void note(const QString& detail);
/// Counts something that has come of the actions.
void tally(const QString& outcome);
int countOf(const QString& outcome);

void printCounts();
[[noreturn]] void fail(const QString& reason);

}  // namespace loopgraph::test
