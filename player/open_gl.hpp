#pragma once

#include <memory>
#include <optional>

#include <QString>

class QApplication;

namespace loopgraph {

/// The exit status of a program that cannot show its window.
constexpr int noWindowStatus = 2;

/// Makes the application of a program with a window, and keeps numbers in the C locale.
/// Where no display answers Qt cannot go on, so this prints one sentence and exits with noWindowStatus.
/// `program` leads that sentence, and must last as long as the application.
std::unique_ptr<QApplication> makeApplication(const char* program);

/// The reason, if a GameView cannot be shown here. It needs the application, and any thread may call it.
std::optional<QString> whyNoOpenGl();

}  // namespace loopgraph
