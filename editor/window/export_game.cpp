#include "editor/window/export_game.hpp"

namespace loopgraph {

void addExportGame(QWidget&, Commands&, QMenu*, Document&, FileMenu&, Banner&) {}

}  // namespace loopgraph
