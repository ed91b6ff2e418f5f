#pragma once

class QMenu;
class QWidget;

namespace loopgraph {

class Banner;
class Commands;
class Document;
class FileMenu;

void addExportDiagram(QWidget& window, Commands& commands, QMenu* menu, Document& document, FileMenu& files,
                      Banner& banner);

}  // namespace loopgraph
