#pragma once

#include <cstddef>

#include <QRect>

#include "loopgraph/basics.hpp"

class QWidget;

namespace loopgraph {

class Document;

/// Asks what an area that has been drawn on that loop is called and what it does, and adds it as one undo
/// step. The dialog opens beside `drawn`, which is in the parent's pixels.
void askForNewArea(QWidget& parent, const QRect& drawn, Document& document, std::size_t loop, const Box& box);

}  // namespace loopgraph
