#include "editor/window/export_diagram.hpp"

namespace loopgraph {

void addExportDiagram(QWidget&, Commands&, QMenu*, Document&, FileMenu&, Banner&) {}

}  // namespace loopgraph
