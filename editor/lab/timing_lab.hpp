#pragma once

class QWidget;

namespace loopgraph {

class Document;

/// Opens the timing lab on the document's game, in a window of its own, or brings that to the front.
void showTimingLab(Document& document, QWidget& editor);

}  // namespace loopgraph
