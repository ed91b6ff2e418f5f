#pragma once

#include <functional>

class QWidget;

namespace loopgraph {

class Document;

/// Calls `refresh` after each change of the game or the selection, but puts that off while nobody can see the
/// panel.
void followWhileSeen(const Document& document, QWidget& panel, std::function<void()> refresh);

}  // namespace loopgraph
