#pragma once

class QWidget;

namespace loopgraph {

/// Opens the pages of docs/, as installed beside the program, in a window with a search.
void showManual(QWidget& parent);

}  // namespace loopgraph
