#pragma once

#include "loopgraph/body.hpp"

class QWidget;

namespace loopgraph {

class Document;

/// Opens the timing lab on the document's game, in a window of its own, or brings that to the front.
void showTimingLab(Document& document, const Bodies& bodies, QWidget& editor);

}  // namespace loopgraph
