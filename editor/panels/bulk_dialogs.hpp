#pragma once

#include "core/model/game.hpp"

class QWidget;

// Each opens its dialog and returns at once. What the dialog does is one undo step.

namespace loopgraph {

class Document;

/// Adds loops that are named by a pattern and lead one to the next, in free space near that point.
void askForChain(Document& document, Point near, QWidget* parent);

/// Gives the selected loops a transition: a copy each, or one on a new group around them.
void askForSharedTransition(Document& document, QWidget* parent);

}  // namespace loopgraph
