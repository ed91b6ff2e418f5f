#pragma once

#include "editor/exchange/chart/convert.hpp"
#include "editor/exchange/picture.hpp"

// Diagrams as files, whose names tell their formats. What fails throws FileError, and has written nothing.

namespace loopgraph {

bool isDiagramName(const std::string& path);
bool isPictureName(const std::string& path);

/// Its game is laid out.
Imported importDiagram(const std::string& path);

/// Replaces the file if it is there. A picture needs a QGuiApplication.
void exportDiagram(const Game& game, const std::string& path, const PictureOptions& options = {});

}  // namespace loopgraph
